"""`openshift_route`: its target, host, metadata and waits."""

import pytest

from tests.harness import rule
from tests.harness.scenarios import cases, failure, scenario, succeeded
from tests.modules.routes import route, route_namespace
from tests.modules.subjects import CHECK, changes, warnings

__all__ = ["route", "route_namespace"]

UNANSWERED = {"labels": {"sandbox/router": "ignore"}}
EVERYWHERE = pytest.mark.parametrize("admission", ["on", "off"])


def ingress(host, status, router="one"):
    condition = {"type": "Admitted", "status": status, "reason": "Judged"}
    return {"host": host, "routerName": router, "conditions": [condition]}


@pytest.mark.compat
@EVERYWHERE
@scenario
def test_results_from_create_to_delete(route, reader, admission):
    web = route(admission=admission)
    given = {"hostname": web.host, "termination": "edge", "labels": {"tier": 1}}
    absent = web.task(state="absent", wait=True)
    results = yield [
        web.task(wait=True, **given),
        web.task(**given, **reader),
        web.task(path="/shop"),
        absent,
        absent,
    ]
    created, gone = results[0], results[-1]
    assert changes(results) == [True, False, True, True, False]
    assert [it["method"] for it in results] == ["create", "update", "update", "delete", "delete"]
    assert created["result"]["spec"] == {
        "host": web.host,
        "port": {"targetPort": "http"},
        "tls": {"termination": "edge"},
        "to": {"kind": "Service", "name": "web", "weight": 100},
        "wildcardPolicy": "None",
    }
    assert created["result"]["status"]["ingress"][0]["host"] == web.host
    assert isinstance(created["duration"], int)
    assert gone["result"] == {} and web.live is None


@cases("port", {"number": (8080, 8080), "digits": ("8080", 8080), "name": ("web", "web")})
@scenario
def test_a_given_port_needs_no_service(route, port):
    web = route()
    succeeded((yield web.task(svc="later", service=None, port=port[0])))
    assert web.spec["port"] == {"targetPort": port[1]}


@cases(
    "service",
    {
        "unnamed": ([{"port": 80, "targetPort": 8080}], {"targetPort": 8080}),
        "named target": ([{"port": 80, "targetPort": "web"}], None),
        "UDP first": (
            [{"name": "dns", "port": 53, "protocol": "UDP"}, {"name": "ui", "port": 80}],
            {"targetPort": "ui"},
        ),
        "only UDP": ([{"port": 53, "protocol": "UDP"}], None),
    },
)
@scenario
def test_the_port_and_the_name_come_from_the_service(subject, route, service):
    web = route()
    web.name = subject("k8s", "v1/Service", {"spec": {"ports": service[0]}}).name
    expose = web.task(name=None, service=web.name)
    assert changes((yield [expose, expose])) == [True, False]
    assert web.spec.get("port") == service[1]


@cases("port", {"name": ("admin", "admin"), "number": (9000, 9000), "stale": ("old", "http")})
@scenario
def test_the_live_port_stays_while_the_service_has_it(route, port):
    web = route({"port": {"targetPort": port[0]}})
    succeeded((yield web.task()))
    assert web.spec["port"] == {"targetPort": port[1]}


@scenario
def test_the_live_port_stays_when_the_service_offers_no_other(subject, route):
    external = {"spec": {"type": "ExternalName", "externalName": "db.sandbox.test"}}
    web = route({"port": {"targetPort": 443}})
    succeeded((yield web.task(service=subject("k8s", "v1/Service", external).name)))
    assert web.spec["port"] == {"targetPort": 443}


@cases(
    "blank",
    {"omitted": {}, "empty": {"labels": {}, "annotations": {}, "hostname": "", "path": ""}},
)
@EVERYWHERE
@scenario
def test_what_is_not_given_stays(stage, route, reader, admission, blank):
    spec = {
        "host": f"www.{stage.name()}.test",
        "path": "/shop",
        "wildcardPolicy": "Subdomain",
        "tls": {"termination": "edge", "insecureEdgeTerminationPolicy": "Redirect"},
        "to": {"kind": "Service", "name": "web", "weight": 7},
        "alternateBackends": [{"kind": "Service", "name": "next", "weight": 3}],
    }
    web = route(spec, {"labels": {"a": "1"}, "annotations": {"b": "2"}}, admission=admission)
    results = yield [web.task(**blank, **reader), web.task(port="admin", **blank)]
    assert changes(results) == [False, True]
    assert web.spec == spec | {"port": {"targetPort": "admin"}}
    assert web.live["metadata"]["labels"] == {"a": "1"}
    assert web.live["metadata"]["annotations"] == {"b": "2"}


@scenario
def test_null_removes_a_label_or_annotation(route):
    web = route({}, {"labels": {"a": "1", "b": "2"}, "annotations": {"c": "3"}})
    removal = web.task(labels={"a": None}, annotations={"c": None, "timeout": 5})
    assert changes((yield [removal, removal])) == [True, False]
    assert web.live["metadata"]["labels"] == {"b": "2"}
    assert web.live["metadata"]["annotations"].keys() == {"timeout", "openshift.io/host.generated"}


@EVERYWHERE
@scenario
def test_traffic_is_split(route, admission):
    web = route(admission=admission)
    split = web.task(weight=0, alternate_backends=[{"name": "a", "weight": 0}, {"name": "b"}])
    assert changes((yield [split, split])) == [True, False]
    backends = [web.spec["to"], *web.spec["alternateBackends"]]
    assert [(it["name"], it["weight"]) for it in backends] == [("web", 0), ("a", 0), ("b", 100)]


@scenario
def test_force_replaces_and_keeps_a_generated_host(route):
    web = route({"path": "/old", "tls": {"termination": "edge"}}, {"labels": {"a": "1"}})
    replace = web.task(force=True, termination="passthrough")
    results = yield [replace, replace]
    assert changes(results) == [True, False] and results[0]["method"] == "replace"
    assert web.spec["host"] == web.seeded["spec"]["host"]
    assert "path" not in web.spec and "labels" not in web.live["metadata"]


@scenario
def test_a_new_wildcard_policy_is_refused_with_a_hint(route):
    web = route({})
    message = failure((yield web.task(wildcard_policy="Subdomain")))
    assert "immutable" in message and "delete the Route" in message and web.untouched


@scenario
def test_a_new_host_is_refused_with_a_hint(stage, route, new_user):
    user = new_user([rule("*", "routes services")], stage.namespace)
    old, new = route({}), route()
    results = yield [it.task(hostname=it.host, kubeconfig=user.kubeconfig) for it in (old, new)]
    assert all("routes/custom-host" in failure(result) for result in results)
    assert old.untouched and new.live is None


@scenario
def test_a_service_that_may_not_be_read(route, new_user):
    result = yield route().task(port=80, kubeconfig=new_user([]).kubeconfig)
    assert failure(result).startswith("Failed to retrieve service to be exposed")
    assert (result["error"], result["status"], result["reason"]) == (403, 403, "Forbidden")


@cases(
    "bad",
    {
        "no service": ({"service": None}, "'service' must be provided"),
        "no port": ({"service": "later"}, "You need to provide the 'port' argument"),
        "absent, unnamed": ({"state": "absent", "name": None, "service": None}, "'name'"),
        "weight": ({"weight": 1000}, "256"),
        "path": ({"path": "shop"}, "spec.path"),
    },
)
@scenario
def test_bad_input_changes_nothing(route, bad):
    web = route({})
    assert bad[1] in failure((yield web.task(**bad[0]))) and web.untouched


@scenario
def test_check_mode_neither_waits_nor_needs_the_service(route):
    web = route()
    result = succeeded((yield web.task(service="later", wait=True, keywords=CHECK)))
    assert result["changed"] and "duration" not in result and web.live is None
    assert "later" in warnings(result)


@scenario
def test_a_rejection_fails_the_wait_at_once(route):
    first, second = route(), route()
    results = yield [it.task(hostname=first.host, wait=True) for it in (first, second)]
    rejected = results[1]
    assert "HostAlreadyClaimed" in failure(rejected) and "Timed out" not in rejected["msg"]
    assert rejected["changed"]


@scenario
def test_only_the_current_host_counts(api, route):
    admitted, rejected, mixed = (route({}, UNANSWERED) for _ in range(3))
    host = mixed.seeded["spec"]["host"]
    for web, entries in [
        (admitted, [ingress("old.test", "False"), ingress(admitted.spec["host"], "True", "two")]),
        (rejected, [ingress("old.test", "True")]),
        (mixed, [ingress(host, "True"), ingress(host, "False", "two")]),
    ]:
        api.patch("Route", web.name, web.namespace, {"status": {"ingress": entries}}, "status")
    results = yield [it.task(wait=True, wait_timeout=0) for it in (admitted, rejected, mixed)]
    succeeded(results[0])
    assert "Timed out waiting on resource to be admitted" in failure(results[1])
    assert (
        "Timed out" in failure(results[2]) and "router two: Admitted is False" in results[2]["msg"]
    )


@scenario
def test_a_condition_is_found_in_the_ingress_entries(route):
    web = route(wait=True)
    met, unmet = yield [
        web.task(wait_condition={"type": "Admitted"}),
        web.task(wait_condition={"type": "Admitted", "status": "Unknown"}, wait_timeout=0),
    ]
    succeeded(met)
    assert "Admitted is True" in failure(unmet)
