"""What goes over the wire, and what comes back to the user."""

import gzip
import re

import yaml

from tests.connection.identity import encode, with_cluster
from tests.faults.objects import config_map
from tests.harness import LOOPBACK, issue
from tests.harness.faults import FaultProxy, always
from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.harness.web import WebServer


@scenario
def test_the_log_shows_each_request_and_no_secret(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox))
    definition = config_map(stage, password="s3cr3t")
    result = yield task("k8s", definition=definition, kubeconfig=proxy.config())
    log = [
        re.fullmatch(r"(\S+) (\S+) (\d+) \d+ ms", line) for line in succeeded(result)["requests"]
    ]
    assert sorted(line.group(1, 2) for line in log) == sorted(
        (it.method, it.target) for it in proxy.requests
    )
    assert log[-1][3] == "201"
    assert sandbox.token not in str(result)


@scenario
def test_many_objects_share_one_connection(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox))
    account = {"apiVersion": "v1", "kind": "ServiceAccount"}
    definitions = [config_map(stage) for _ in range(20)]
    definitions += [account | {"metadata": it["metadata"]} for it in definitions]
    succeeded((yield task("k8s", definition=definitions, kubeconfig=proxy.config())))
    assert len(proxy.writes) == 40
    assert len(proxy.connections) == 1


@scenario
def test_the_servers_warnings_reach_the_user(stage):
    result = yield task("k8s", definition=config_map(stage) | {"dta": {}, "imutable": True})
    for field in ("dta", "imutable"):
        assert sum(f'unknown field "{field}"' in it for it in succeeded(result)["warnings"]) == 1


@scenario
def test_an_rbac_name_is_used_as_it_is(stage, api):
    name = "system:odd name?with#marks"
    role = {"kind": "Role", "api_version": "rbac.authorization.k8s.io/v1", "name": name}
    results = yield [task("k8s", namespace=stage.namespace, **role)] * 2
    assert [succeeded(result)["changed"] for result in results] == [True, False]
    assert api.find("Role", name, stage.namespace)


@cases("name", {name: name for name in ("../secrets/kept", "..", ".", "%2e%2e", "x/../kept")})
@scenario
def test_a_name_cannot_reach_another_url(stage, sandbox, name):
    proxy = stage.start(FaultProxy(sandbox))
    options = {"kind": "ConfigMap", "state": "absent", "kubeconfig": proxy.config()}
    results = yield [
        task("k8s", name=name, namespace=stage.namespace, **options),
        task("k8s", name="kept", namespace=name, **options),
    ]
    assert all(name in failure(result) for result in results)
    assert {request.path for request in proxy.requests} <= {"/api/v1"}


@scenario
def test_a_redirect_is_not_followed(stage, sandbox):
    elsewhere = stage.start(FaultProxy(sandbox))
    location = [("location", f"{elsewhere.url}/login?state=s3cr3t")]
    proxy = stage.start(FaultProxy(sandbox, always(lambda it, _: it.respond(307, b"", location))))
    result = yield task("k8s", definition=config_map(stage), kubeconfig=proxy.config())
    assert f"a redirect to {elsewhere.url}/login." in failure(result)
    assert not elsewhere.connections


@cases(
    ("host", "fields", "compressed"),
    {
        "loopback": ("127.0.0.1", {}, False),
        "elsewhere": ("127.1", {}, True),
        "turned off": ("127.1", {"disable-compression": True}, False),
    },
)
@scenario
def test_compression(stage, sandbox, host, fields, compressed):
    """The API server compresses replies from 128 KiB up, and `127.1` passes for a name."""
    definition = config_map(stage, text="x" * 200_000)
    sandbox.api.create(definition)
    proxy = stage.start(FaultProxy(sandbox))
    fields = {"server": f"https://{host}:{proxy.port}", "tls-server-name": "localhost", **fields}
    options = {"kubeconfig": with_cluster(sandbox.config(), fields), **definition["metadata"]}
    result = yield task("k8s", kind="ConfigMap", **options)
    assert succeeded(result)["result"]["data"] == definition["data"]
    assert {it.header("accept-encoding") for it in proxy.requests} == {
        "gzip" if compressed else None
    }


@scenario
def test_a_download_carries_no_credentials_but_its_own(stage):
    definition, authority = config_map(stage), issue("a public CA", authority=True)
    certificate = issue("web", issuer=authority, hosts=LOOPBACK)
    body = gzip.compress(yaml.dump(definition).encode())
    mirror = stage.start(
        WebServer(lambda it: it.respond(200, body, [("content-encoding", "gzip")]), certificate)
    )
    moved = [("location", f"{mirror.url}/app.yml")]
    origin = stage.start(WebServer(lambda it: it.respond(302, b"", moved), certificate))
    url = origin.url.replace("//", "//me:d0wnload@") + "/latest"
    untrusted, trusted = yield [
        task("k8s", src=url),
        task("k8s", src=url, env={"SSL_CERT_FILE": stage.file(authority.certificate)}),
    ]
    assert "certificate verify failed" in failure(untrusted)
    assert succeeded(trusted)["result"]["metadata"]["name"] == definition["metadata"]["name"]
    assert [it.header("authorization") for it in origin.requests] == [
        f"Basic {encode('me:d0wnload')}"
    ]
    assert [it.header("authorization") for it in mirror.requests] == [None]
    assert "d0wnload" not in str([untrusted, trusted])


@cases(
    ("status", "location", "cause"),
    {
        "missing": (404, "", "HTTP Error 404"),
        "a loop": (302, "again", "redirects more than 10 times"),
        "a downgrade": (302, "http://127.0.0.1:1/", "not encrypted"),
    },
)
@scenario
def test_a_download_that_fails(stage, status, location, cause):
    certificate = issue("web", hosts=LOOPBACK)
    web = stage.start(
        WebServer(lambda it: it.respond(status, b"", [("location", location)]), certificate)
    )
    env = {"SSL_CERT_FILE": stage.file(certificate.certificate)}
    assert cause in failure((yield task("k8s", src=f"{web.url}/app.yml", env=env)))
