"""`oc_service`"""

from functools import partial

import pytest

from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.subjects import CHECK, changes

HTTP = {"name": "http", "port": 80}
LIVE = {
    "metadata": {"labels": {"a": "1"}, "annotations": {"b": "2"}},
    "spec": {
        "type": "NodePort",
        "sessionAffinity": "ClientIP",
        "selector": {"app": "web", "track": "blue"},
        "ports": [HTTP | {"targetPort": 8080}, {"name": "metrics", "port": 9100}],
    },
}


@pytest.fixture(scope="module")
def service(subject):
    return partial(subject, "oc_service", "v1/Service")


def record(result):
    assert succeeded(result)["results"] == result["module_results"]
    return result["module_results"]


@pytest.mark.compat
@scenario
def test_results_from_create_to_delete(service, reader):
    web = service(ports=[HTTP], selector={"app": "web"})
    absent, read = web.task(state="absent"), web.task(state="list")
    without_oc = {"PATH": "/nowhere"}
    results = yield [web.task(env=without_oc), web.task(**reader), read, absent, absent, read]
    created, same, listed, deleted, gone, missing = results
    assert changes(results) == [True, False, False, True, False, False]
    assert [it["state"] for it in results[1:4]] == ["present", "list", "absent"]
    (stored,) = record(created)["results"]
    assert (stored["spec"]["type"], stored["spec"]["sessionAffinity"]) == ("ClusterIP", "None")
    assert record(created) == record(same) == record(listed)
    assert record(created) == {
        "returncode": 0,
        "cmd": f"oc get service {web.name} -o json -n {web.namespace}",
        "clusterip": stored["spec"]["clusterIP"],
        "results": [stored],
    }
    assert record(deleted)["results"] == {} and "clusterip" not in record(deleted)
    assert not gone.keys() & {"results", "module_results"}
    assert record(missing).keys() >= {"stderr", "stdout"}
    assert [record(missing)[key] for key in ("results", "clusterip", "returncode")] == [[{}], "", 0]


@scenario
def test_list_without_a_name(service, new_namespace):
    web = service(LIVE, namespace=new_namespace())
    (listed,) = record((yield web.task(state="list", name=None)))["results"]
    assert listed["kind"] == "List"
    assert [(it["kind"], it["metadata"]["name"]) for it in listed["items"]] == [
        ("Service", web.name)
    ]


@scenario
def test_the_namespace_is_default_whatever_the_context_says(stage, sandbox):
    kubeconfig = stage.file(sandbox.config(namespace=stage.namespace))
    result = yield task("oc_service", state="list", name="kubernetes", kubeconfig=kubeconfig)
    assert record(result)["results"][0]["metadata"]["namespace"] == "default"


@scenario
def test_an_update_sets_ports_and_selector_exactly_and_keeps_the_rest(service):
    metadata = LIVE["metadata"] | {"finalizers": ["modules.test/hold"]}
    web = service(LIVE | {"metadata": metadata})
    update = web.task(ports=[HTTP | {"port": "81"}], selector={"app": "shop"})
    assert changes((yield [update, update])) == [True, False]
    node_port = web.seeded["spec"]["ports"][0]["nodePort"]
    port = {"name": "http", "port": 81, "targetPort": 81, "protocol": "TCP", "nodePort": node_port}
    assert web.spec == web.seeded["spec"] | {"ports": [port], "selector": {"app": "shop"}}
    assert web.live["metadata"].items() >= metadata.items()


@scenario
def test_labels_or_annotations_alone_are_an_update(service, reader):
    web = service(LIVE)
    results = yield [
        web.task(**reader),
        web.task(labels={"c": 3}),
        web.task(annotations={"b": None}),
    ]
    assert changes(results) == [False, True, True]
    assert web.live["metadata"]["labels"] == {"a": "1", "c": "3"}
    assert "annotations" not in web.live["metadata"] and web.spec == web.seeded["spec"]


@scenario
def test_type_affinity_and_external_ips_change(service):
    web = service(LIVE)
    update = web.task(service_type="ClusterIP", session_affinity="None", externalips=["192.0.2.7"])
    assert changes((yield [update, update])) == [True, False]
    assert (web.spec["type"], web.spec["sessionAffinity"]) == ("ClusterIP", "None")
    assert web.spec["externalIPs"] == ["192.0.2.7"] and len(web.spec["ports"]) == 2


@cases("given", {"alone": {"portalip": "None"}, "both": {"clusterip": "None", "portalip": "x"}})
@scenario
def test_portalip_stands_in_for_clusterip(service, given):
    create = service().task(ports=[HTTP], **given)
    results = yield [create, create]
    assert changes(results) == [True, False] and record(results[0])["clusterip"] == "None"


@scenario
def test_check_mode_says_what_it_would_do(service):
    old, new = service(LIVE, keywords=CHECK), service(keywords=CHECK)
    results = yield [new.task(ports=[HTTP]), old.task(ports=[HTTP]), old.task(state="absent")]
    assert changes(results) == [True] * 3 and old.untouched and new.live is None
    assert [result["msg"] for result in results] == [
        f"CHECK_MODE: Would have performed {it}." for it in ("a create", "an update", "a delete")
    ]


@scenario
def test_a_refused_delete_fails_with_the_record(service, reader):
    web = service(LIVE)
    result = yield web.task(state="absent", **reader)
    assert failure(result).keys() == {"returncode", "cmd", "results", "stderr", "stdout"}
    assert result["msg"]["returncode"] != 0 and "forbidden" in result["msg"]["stderr"]
    assert not result["changed"] and web.untouched


@cases(
    "bad",
    {
        "new cluster IP": ({"clusterip": "None"}, "cannot be changed"),
        "unknown type": ({"service_type": "Balanced"}, "Balanced"),
        "bare port": ({"ports": [80]}, "ports"),
        "no name": ({"name": None}, "name"),
        "missing kubeconfig": ({"kubeconfig": "/nowhere/admin.kubeconfig"}, "/nowhere/admin"),
        "missing namespace": ({"namespace": "nowhere", "ports": [HTTP]}, "nowhere"),
    },
)
@scenario
def test_bad_input_changes_nothing(service, bad):
    web = service(LIVE)
    assert bad[1] in str(failure((yield web.task(**bad[0])))) and web.untouched
