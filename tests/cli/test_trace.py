"""Each kind of break, in one namespace that all of these tests only read."""

import pytest

from tests.cli.objects import manifest, pod, route, service
from tests.cli.shell import Shell
from tests.harness import eventually, issue, rule


def backend(name, weight):
    return {"kind": "Service", "name": name, "weight": weight}


def routes(namespace):
    def secured(name, certificate_for=None, days=365, key=None):
        host = f"{name}.{namespace}.example.com"
        pair = issue(name, hosts=[certificate_for or host], days=days)
        tls = {"termination": "edge", "certificate": pair.certificate, "key": key or pair.key}
        return route(name, host=host, tls=tls)

    idle = route("no-weight")
    idle["spec"]["to"]["weight"] = 0
    external = {"termination": "edge", "externalCertificate": {"name": "absent"}}
    return [
        route("web", port="http", host=f"{namespace}.example.com"),
        route("api", host=f"paths.{namespace}.example.com", path="/api"),
        route("api-v2", host=f"paths.{namespace}.example.com", path="/api/v2"),
        route("by-number", "named", 8080),
        route("ignored", labels={"sandbox/router": "ignore"}),
        route("no-service", "wbe"),
        route("no-port", port="https"),
        route("own-port", port=80),
        route("alias", "alias"),
        route("split", alternateBackends=[backend("crashing", 100)]),
        route("standby", alternateBackends=[backend("crashing", 0)]),
        route("no-secret", tls=external),
        route("wild", host=f"any.wild.{namespace}.example.com", wildcardPolicy="Subdomain"),
        idle,
        secured("secure", f"*.{namespace}.example.com"),
        secured("expired", days=-1),
        secured("misnamed", "other.example.com"),
        secured("wrong-key", key=issue("other").key),
    ]


@pytest.fixture(scope="module")
def app(kubewright, sandbox, api, tmp_path_factory, new_namespace):
    shell = Shell(kubewright, sandbox, tmp_path_factory.mktemp("trace"), new_namespace())
    pods = [
        pod("web-a"),
        pod("web-b"),
        pod("crashing", "crash", "crashing"),
        pod("half-a", app="half"),
        pod("half-b", "missing", "half"),
        pod("homeless", app="homeless", nodeSelector={"no": "where"}),
    ]
    services = [
        service(),
        service("named", "web"),
        service("misnamed", "metrics"),
        service("undeclared", 9090),
        service("typo", selector="webb"),
        service("manual", selector=None),
        *[service(name, selector=name) for name in ("crashing", "half", "homeless")],
        manifest("v1", "Service", "alias", spec={"type": "ExternalName", "externalName": "a.test"}),
    ]
    shell.write("app.yaml", *pods, *routes(shell.namespace))
    shell("apply -f app.yaml")
    shell("wait pods --for jsonpath={.status.conditions}")
    shell("wait routes -l !sandbox/router")
    # With the Pods settled first, a Service's first slice is its last.
    shell.write("services.yaml", *services)
    shell("apply -f services.yaml")
    api.create(route("zz-claimed", host=f"{shell.namespace}.example.com"), shell.namespace)
    shell("wait route/zz-claimed --for condition=Admitted=False")

    def have_slices():
        slices = api.items("EndpointSlice", shell.namespace)
        return len({it["metadata"]["generateName"] for it in slices}) == len(services) - 2

    eventually(have_slices, "the EndpointSlices")
    return shell


@pytest.mark.parametrize(
    "target", ["route/web", "shop.example.com", "https://shop.example.com/a?b"]
)
def test_a_whole_path(app, target):
    app.shows(
        f"trace {target}",
        """
        ✓ Route shop/web  http://shop.example.com, admitted by default
        └─ ✓ Service web  ClusterIP, http=80:8080, selects app=web
           └─ ✓ EndpointSlice web-xxxxx  port 8080, 2 of 2 ready
              ├─ ✓ Pod web-a  10.x.x.x, ready
              └─ ✓ Pod web-b  10.x.x.x, ready

        The path is whole.
        """,
    )


def test_a_urls_path_picks_the_route(app):
    def traced(path, expect=0):
        trace = app.json(f"trace https://paths.shop.example.com{path}", expect)
        return [link["name"] for link in trace["paths"]], trace["problems"]

    assert traced("") == (["api", "api-v2"], [])
    assert traced("/api?page=/v2") == (["api"], [])
    assert traced("/api/v2/items") == (["api-v2"], [])
    [problem] = traced("/apiary", expect=1)[1]
    assert problem["code"] == "route_missing"
    assert problem["message"].endswith("has the path /apiary")


def test_a_broken_branch(app):
    app.shows(
        "trace route/split",
        """
        ✓ Route shop/split  http://split-shop.apps.sandbox.test, admitted by default
        ├─ ✓ Service web  ClusterIP, http=80:8080, selects app=web, 50% of traffic
        │  └─ ✓ EndpointSlice web-xxxxx  port 8080, 2 of 2 ready
        │     ├─ ✓ Pod web-a  10.x.x.x, ready
        │     └─ ✓ Pod web-b  10.x.x.x, ready
        └─ ✗ Service crashing  ClusterIP, http=80:8080, selects app=crashing, 50% of traffic
           └─ ✗ EndpointSlice crashing-xxxxx  port 8080, 0 of 1 ready
              └─ ✗ Pod crashing  10.x.x.x, CrashLoopBackOff: container web…

        broken: Service/crashing: its Pod is not ready: CrashLoopBackOff
           fix: see why it exits: kubectl logs --previous -n shop crashing
        """,
        status=1,
    )


BREAKS = """
route/nothing | route_missing | it does not exist in shop | check the name…
no.shop.example.com | route_missing | no Route in any namespace has this host | check the name…
route/ignored | route_not_admitted | no router has admitted it | check that a router runs…
route/zz-claimed | route_not_admitted | router default rejected it: HostAlreadyClaimed… | choose…
route/no-weight | no_weight | every backend has the weight 0 | give a backend a weight above 0
route/expired | certificate_expired | its certificate expired on DATE | renew the certificate
route/misnamed | certificate_wrong_host | …for other.example.com, not misnamed.shop.… | use a…
route/wrong-key | certificate_invalid | its key is for another certificate | give the Route…
route/no-secret | certificate_invalid | its certificate's Secret absent does not exist | create…
route/no-service | service_missing | it does not exist | use the Service web if that was meant…
route/no-port | service_port_missing | …port https, which this Service lacks | …port to http
route/own-port | service_port_missing | …port 80, the Service's own number… | …port to http
route/alias | external_name | it is an ExternalName… | route to a Service with endpoints
svc/typo | selector_matches_nothing | …app=webb…nearest is web-a, with app=web | …to app=web,…
svc/misnamed | named_port_missing | no container has a port named metrics | …targetPort to web,…
svc/homeless | pods_not_ready | its Pod is not ready: Unschedulable | lower its requests…
svc/manual | no_endpoints | it has no ready endpoint | give it a selector…
"""


@pytest.mark.parametrize("row", BREAKS.strip().splitlines(), ids=lambda row: row.split()[0])
def test_each_break_is_named_with_its_fix(app, row):
    target, code, message, fix = row.split(" | ")
    trace = app.json(f"trace {target}", expect=1)
    assert not trace["whole"]
    (problem,) = trace["problems"]
    app.compare("{code}\n{message}\n{fix}".format(**problem), "", f"{code}\n{message}\n{fix}")


@pytest.mark.parametrize(
    ("target", "concerns"),
    [
        ("route/secure", []),
        ("route/by-number", []),
        ("other.wild.shop.example.com", []),
        ("service/alias", []),
        ("route/standby", ["pods_not_ready"]),
        ("service/half", ["pods_not_ready"]),
        ("service/undeclared", ["port_not_declared"]),
    ],
)
def test_what_lets_traffic_through_is_no_break(app, target, concerns):
    trace = app.json(f"trace {target}")
    assert (trace["whole"], trace["problems"]) == (True, [])
    assert [concern["code"] for concern in trace["concerns"]] == concerns


def test_a_user_with_few_rights_learns_what_they_can(app, new_user):
    user = new_user([rule("get list", "routes services endpointslices")], app.namespace)
    trace = app.json(f"trace shop.example.com --as {user.name}")
    assert [concern["code"] for concern in trace["concerns"]] == ["not_checked"]
    app(f"trace service/crashing --as {user.name}", expect=1)
    assert "forbidden" in app("trace route/web --as nobody", expect=2).stderr


def test_the_module_returns_the_same_data(app, ansible):
    starts = [{"route": "web"}, {"service": "typo"}, {"hostname": f"{app.namespace}.example.com"}]
    tasks = [{"kubewright.core.trace": {**it, "namespace": app.namespace}} for it in [*starts, {}]]
    *results, nothing = ansible.play(tasks, check=True).results
    for result, target in zip(results, ["route/web", "svc/typo", "shop.example.com"], strict=True):
        expected = {**app.json(f"trace {target}", None), "changed": False, "failed": False}
        assert {key: result[key] for key in expected} == expected
    assert "one of the following is required" in nothing["msg"]


def test_an_external_certificate_and_a_long_slice_made_by_hand(shell):
    pair = issue("old", hosts=[f"{shell.namespace}.example.com"], days=-1)
    pem = {"tls.crt": pair.certificate, "tls.key": pair.key}
    tls = {"termination": "edge", "externalCertificate": {"name": "tls"}}
    endpoints = [
        {"addresses": [f"10.0.0.{10 + index}"], "conditions": {"ready": index < 11}}
        for index in range(12)
    ]
    fields = {
        "addressType": "IPv4",
        "ports": [{"name": "http", "port": 81}],
        "endpoints": endpoints,
    }
    labels = {"kubernetes.io/service-name": "web"}
    shell.write(
        "app.yaml",
        manifest("v1", "Secret", "tls", type="kubernetes.io/tls", stringData=pem),
        manifest("discovery.k8s.io/v1", "EndpointSlice", "own", labels, **fields),
        service(selector=None),
        route(port=81, host=f"{shell.namespace}.example.com", tls=tls),
    )
    shell("apply -f app.yaml --wait")
    ready = "\n".join(["              ├─ ✓ Address 10.x.x.x  ready"] * 9)
    shell.shows(
        "trace route/web",
        f"""
        ✗ Route shop/web  https://shop.example.com, edge, admitted by default
        └─ ✓ Service web  ClusterIP, http=80:8080, no selector
           └─ ✓ EndpointSlice own  port 81, 11 of 12 ready
              ├─ ! Address 10.x.x.x  not ready\n{ready}
              └─ and 2 more

        broken: Route/web: its certificate expired on DATE
           fix: renew the certificate
        """,
        status=1,
    )
