"""`k8s_service`"""

from functools import partial

import pytest
import yaml

from tests.harness.scenarios import cases, failure, scenario, succeeded
from tests.modules.subjects import DIFF, changes, warnings

HTTP = {"name": "http", "port": 80, "targetPort": 8080}
METRICS = {"name": "metrics", "port": 9100}
DNS = [{"name": "udp", "port": 53, "protocol": "UDP"}, {"name": "tcp", "port": 53}]
STRATEGIES = {"patch": {}, "merge": {"merge_type": "merge"}, "apply": {"apply": True}}
EVERY_STRATEGY = STRATEGIES | {"force": {"force": True}}


@pytest.fixture(scope="module")
def service(subject):
    return partial(subject, "k8s_service", "v1/Service")


def live(ports=(HTTP,), **spec):
    return {"spec": {"selector": {"app": "web"}, "ports": list(ports), **spec}}


def ports(stored, *fields):
    return [tuple(port.get(field) for field in fields) for port in stored["spec"]["ports"]]


@pytest.mark.compat
@scenario
def test_results_from_create_to_delete(service):
    web = service()
    present = web.task(ports=[HTTP], selector={"app": "web"})
    absent = web.task(state="absent")
    results = yield [present, present, web.task(type="NodePort", keywords=DIFF), absent, absent]
    created, _, updated, _, gone = results
    assert changes(results) == [True, False, True, True, False]
    assert [it["method"] for it in results] == ["create", "update", "update", "delete", "delete"]
    assert created["result"].keys() == {"apiVersion", "kind", "metadata", "spec", "status"}
    assert updated["diff"]["before"]["spec"]["type"] == "ClusterIP"
    assert updated["diff"]["after"]["spec"]["type"] == "NodePort"
    assert "selector" not in updated["diff"]["after"]["spec"]
    assert gone["result"] == {} and web.live is None


@cases("empty", {"omitted": {}, "empty": {"ports": [], "selector": {}, "definition": {}}})
@cases("strategy", STRATEGIES)
@scenario
def test_what_is_not_given_stays(service, strategy, empty):
    web = service(live(type="NodePort"))
    succeeded((yield web.task(**strategy, **empty)))
    assert web.spec == web.seeded["spec"]


@cases("strategy", STRATEGIES)
@scenario
def test_a_satisfied_service_is_not_written(service, reader, strategy):
    web = service(type="NodePort", ports=[HTTP, *DNS], selector={"app": "web"}, **strategy)
    assert changes((yield [web.task(), web.task(**reader)])) == [True, False]


@cases("strategy", {"patch": {}, "apply": {"apply": True}})
@scenario
def test_a_renumbered_port_keeps_its_node_port_and_its_neighbours(service, strategy):
    web = service(live([HTTP, METRICS], type="NodePort"))
    again = web.task(ports=[HTTP | {"port": 81}], **strategy)
    assert changes((yield [again, again])) == [True, False]
    assert ports(web.live, "name", "port") == [("http", 81), ("metrics", 9100)]
    assert ports(web.live, "nodePort") == ports(web.seeded, "nodePort")


@scenario
def test_a_renumbered_port_still_reaches_the_same_pod_port(service):
    web = service(live([HTTP, METRICS]))
    succeeded((yield web.task(ports=[{"name": "http", "port": 81}, METRICS | {"port": 9200}])))
    assert ports(web.live, "port", "targetPort") == [(81, 8080), (9200, 9100)]


@scenario
def test_a_target_that_an_apply_left_to_default_follows_a_new_number(service):
    web = service(apply=True)
    results = yield [web.task(ports=[METRICS]), web.task(ports=[METRICS | {"port": 9200}])]
    assert changes(results) == [True, True]
    assert ports(web.live, "port", "targetPort") == [(9200, 9200)]


@scenario
def test_the_replace_directive_removes_the_other_ports(service):
    web = service(live([HTTP, METRICS]))
    again = web.task(ports=[HTTP, {"$patch": "replace"}])
    assert changes((yield [again, again])) == [True, False]
    assert ports(web.live, "name") == [("http",)]


@scenario
def test_a_renamed_port_pairs_by_number(service):
    web = service(live([HTTP, METRICS], type="NodePort"))
    succeeded((yield web.task(ports=[{"name": "www", "port": 80}])))
    assert ports(web.live, "name", "targetPort") == [("www", 8080), ("metrics", 9100)]
    assert ports(web.live, "nodePort") == ports(web.seeded, "nodePort")


@scenario
def test_two_ports_swap_numbers(service):
    web = service(live([HTTP, METRICS], type="NodePort"))
    succeeded((yield web.task(ports=[HTTP | {"port": 9100}, METRICS | {"port": 80}])))
    assert ports(web.live, "name", "port") == [("http", 9100), ("metrics", 80)]
    assert ports(web.live, "nodePort") == ports(web.seeded, "nodePort")


@scenario
def test_a_task_may_name_another_node_port(service):
    web, donor = service(live(type="NodePort")), service(live(type="NodePort"))
    free = donor.seeded["spec"]["ports"][0]["nodePort"]
    results = yield [donor.task(state="absent"), web.task(ports=[HTTP | {"nodePort": free}])]
    assert changes(results) == [True, True]
    assert ports(web.live, "nodePort") == [(free,)]


@cases("given", {"one": [{"port": 81}], "several": [HTTP, METRICS]})
@scenario
def test_a_lone_unnamed_port_is_replaced(service, given):
    web = service(live([{"port": 70}]))
    result = succeeded((yield web.task(ports=given)))
    assert ports(web.live, "port") == [(port["port"],) for port in given]
    assert not warnings(result)


@pytest.mark.compat
@cases("strategy", EVERY_STRATEGY)
@scenario
def test_one_number_for_tcp_and_udp(service, strategy):
    dns = service(**strategy)
    moved = dns.task(ports=[DNS[0], DNS[1] | {"targetPort": 5353}])
    assert changes((yield [dns.task(ports=DNS), moved, moved])) == [True, True, False]
    assert ports(dns.live, "protocol", "targetPort") == [("UDP", 53), ("TCP", 5353)]


@scenario
def test_tcp_is_added_beside_udp(service):
    dns = service(live(DNS[:1]))
    succeeded((yield dns.task(ports=DNS[1:])))
    assert sorted(ports(dns.live, "name", "protocol")) == [("tcp", "TCP"), ("udp", "UDP")]


@scenario
def test_unlisted_ports_and_selector_keys_stay_with_a_warning(service):
    web = service(live([HTTP, METRICS], selector={"app": "web", "track": "blue"}))
    result = succeeded((yield web.task(ports=[HTTP], selector={"app": "web"})))
    assert not result["changed"] and web.untouched
    assert all(word in warnings(result) for word in ["metrics", "track", "apply: true"])


@scenario
def test_apply_removes_only_what_it_set(service):
    web = service()
    results = yield [
        web.task(apply=True, ports=[HTTP, METRICS], selector={"app": "web", "track": "blue"}),
        web.task(ports=[{"name": "debug", "port": 7}], selector={"zone": "a"}),
        web.task(apply=True, ports=[HTTP], selector={"app": "web"}),
    ]
    assert changes(results) == [True] * 3 and results[2]["method"] == "apply"
    assert sorted(ports(web.live, "name")) == [("debug",), ("http",)]
    assert web.spec["selector"] == {"app": "web", "zone": "a"}


@scenario
def test_null_removes_a_selector_key(service):
    web = service(live(selector={"app": "web", "track": "blue"}))
    removal = web.task(selector={"track": None})
    assert changes((yield [removal, removal])) == [True, False]
    assert web.spec["selector"] == {"app": "web"}


@cases("strategy", EVERY_STRATEGY)
@scenario
def test_each_type_becomes_the_next(service, strategy):
    web = service(ports=[HTTP], **strategy)
    balanced = {"externalTrafficPolicy": "Local", "loadBalancerSourceRanges": ["127.0.0.0/8"]}
    external = {"spec": {"externalName": "db.sandbox.test"}}
    results = yield [
        web.task({"spec": balanced}, type="LoadBalancer"),
        web.task(type="NodePort"),
        web.task(external, type="ExternalName"),
        web.task(type="NodePort"),
        web.task(type="ClusterIP"),
    ]
    assert changes(results) == [True] * 5
    balancer, node_port, name, _, cluster_ip = (result["result"] for result in results)
    assert ports(node_port, "nodePort") == ports(balancer, "nodePort")
    assert not node_port["spec"].keys() & {"healthCheckNodePort", "loadBalancerSourceRanges"}
    assert "clusterIP" not in name["spec"]
    assert ports(name, "nodePort") == ports(cluster_ip, "nodePort") == [(None,)]
    assert not cluster_ip["spec"].keys() & {"externalTrafficPolicy", "externalName"}


@scenario
def test_the_type_alone_changes_in_one_request(service):
    web = service(live([HTTP, *DNS], type="NodePort"))
    result = succeeded((yield web.task(type="ClusterIP")))
    assert ports(web.live, "name", "nodePort") == [("http", None), ("udp", None), ("tcp", None)]
    assert [line.split()[0] for line in result["requests"]] == ["GET", "PATCH"]


@cases("strategy", EVERY_STRATEGY)
@scenario
def test_numbers_from_templates(service, strategy):
    given = [{"name": "a", "port": "80", "targetPort": "8080"}, {**METRICS, "targetPort": "web"}]
    web = service(ports=given, selector={"version": 2, "ratio": 1.5}, **strategy)
    assert changes((yield [web.task(), web.task()])) == [True, False]
    assert ports(web.live, "port", "targetPort") == [(80, 8080), (9100, "web")]
    assert web.spec["selector"] == {"version": "2", "ratio": "1.5"}


@scenario
def test_empty_port_fields_from_templates_stay(service):
    web = service(live(type="NodePort"))
    blank = {"name": "http", "port": 80, "targetPort": "", "nodePort": "", "protocol": ""}
    assert not succeeded((yield web.task(ports=[blank])))["changed"]


@scenario
def test_force_replaces_and_keeps_the_addresses(service):
    web = service(live([HTTP, METRICS], type="NodePort") | {"metadata": {"labels": {"a": "b"}}})
    replace = web.task(force=True, type="NodePort", ports=[HTTP | {"port": 81}])
    results = yield [replace, replace]
    assert changes(results) == [True, False] and results[0]["method"] == "replace"
    assert "labels" not in web.live["metadata"] and "selector" not in web.spec
    assert web.spec["clusterIP"] == web.seeded["spec"]["clusterIP"]
    assert ports(web.live, "nodePort") == ports(web.seeded, "nodePort")[:1]


@scenario
def test_options_win_over_the_document(stage, service):
    web = service()
    document = live([METRICS]) | {"metadata": {"name": "other", "namespace": "kube-public"}}
    source = stage.file(yaml.dump(document))
    succeeded((yield web.task(src=source, ports=[HTTP], selector={"track": "blue"})))
    assert ports(web.live, "name") == [("http",)]
    assert web.spec["selector"] == {"app": "web", "track": "blue"}


@scenario
def test_merge_type_json_is_a_strategic_patch(service):
    web = service(live())
    result = succeeded((yield web.task(merge_type="json", ports=[METRICS])))
    assert sorted(ports(web.live, "name")) == [("http",), ("metrics",)]
    assert "k8s_json_patch" in warnings(result)


@scenario
def test_a_misspelt_field_is_reported_on_every_run(service):
    web = service(ports=[{"port": 80, "targetport": 8080}])
    results = yield [web.task(), web.task(), web.task(apply=True), web.task(apply=True)]
    assert all("targetport" in warnings(succeeded(result)) for result in results)


@cases(
    "bad",
    {
        "two documents": ({"definition": [live(), live()]}, "2 documents"),
        "another kind": ({"definition": {"kind": "ConfigMap"}}, "ConfigMap"),
        "another group": ({"definition": {"apiVersion": "serving.knative.dev/v1"}}, "knative"),
        "apply and merge_type": ({"apply": True, "merge_type": "merge"}, "mutually exclusive"),
        "src and definition": ({"src": __file__, "definition": live()}, "mutually exclusive"),
        "port out of range": ({"ports": [HTTP | {"port": 70000}]}, "between 1 and 65535"),
        "port that is text": ({"ports": [HTTP | {"port": "eighty"}]}, "port"),
        "ports that are no list": ({"definition": {"spec": {"ports": "80"}}}, "ports"),
        "new cluster IP": ({"definition": {"spec": {"clusterIP": "None"}}}, "may not change"),
        "empty name": ({"name": ""}, "name"),
    },
)
@scenario
def test_bad_input_changes_nothing(service, bad):
    web, (arguments, cause) = service(live([HTTP, METRICS])), bad
    result = yield web.task(**arguments)
    assert cause in failure(result) and not result["changed"] and web.untouched
