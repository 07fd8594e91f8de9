"""Tokens, passwords and impersonation, and who wins when there are several."""

import json
from base64 import b64encode

import pytest

from tests.connection.identity import caller, encode, sign_in, signing_request
from tests.harness import issue
from tests.harness.faults import FaultProxy, always, pass_on, refusal
from tests.harness.scenarios import cases, failure, scenario

PASSWORD = "pässword:with colon"


@pytest.fixture(scope="module")
def gateway(stage, sandbox, bob):
    """API servers no longer take passwords. This one in front turns Bob's into his token."""

    def check(exchange, proxy):
        if exchange.header("authorization") != f"Basic {encode(f'bob:{PASSWORD}')}":
            return refusal(401)(exchange, proxy)
        exchange.headers = list(
            (dict(exchange.headers) | {"authorization": f"Bearer {bob.token}"}).items()
        )
        return pass_on(exchange, proxy)

    return stage.start(FaultProxy(sandbox, always(check)))


@scenario
def test_a_host_with_a_token_reads_no_kubeconfig(stage, sandbox, alice):
    options = {
        "api_key": alice.token,
        "ca_cert": sandbox.ca_file,
        "env": {"KUBECONFIG": stage.file("[")},
    }
    hosts = [sandbox.url, f"{sandbox.url}//", f"localhost:{sandbox.port}"]
    results = yield [sign_in(host=host, **options) for host in hosts]
    assert [caller(result) for result in results] == [alice.name] * 3


@cases("ending", {"none": "", "LF": "\n", "CRLF": "\r\n", "blank lines": " \n\n"})
@scenario
def test_what_follows_a_token_is_dropped(stage, sandbox, alice, ending):
    token = alice.token + ending
    results = yield [
        sign_in(api_key=token),
        sign_in(kubeconfig=sandbox.config({"token": token})),
        sign_in(kubeconfig=sandbox.config({"tokenFile": stage.file(token)})),
    ]
    assert [caller(result) for result in results] == [alice.name] * 3


@cases("option", {name: name for name in ("api_key", "impersonate_user")})
@scenario
def test_a_line_break_never_enters_a_header(stage, sandbox, option):
    proxy = stage.start(FaultProxy(sandbox, http2=False))
    result = yield sign_in(kubeconfig=proxy.config(), **{option: "first line\r\nX-Second: line"})
    assert "holds a line break" in failure(result)
    assert not proxy.requests


@scenario
def test_basic_authentication(sandbox, gateway, bob):
    login = {"username": "bob", "password": PASSWORD}
    results = yield [
        sign_in(host=gateway.url, ca_cert=sandbox.ca_file, **login),
        sign_in(kubeconfig=gateway.config(login)),
        sign_in(kubeconfig=gateway.config({}), **login),
    ]
    assert [caller(result) for result in results] == [bob.name] * 3
    assert PASSWORD not in str(results)


@scenario
def test_a_password_yields_to_any_other_login(sandbox, alice):
    login = {"username": "bob", "password": PASSWORD}
    results = yield [
        sign_in(kubeconfig=alice.kubeconfig, **login),
        sign_in(host=sandbox.url, ca_cert=sandbox.ca_file, api_key=alice.token, **login),
    ]
    for result in results:
        assert caller(result) == alice.name
        assert "username and password were ignored" in str(result["warnings"])


@scenario
def test_a_password_that_the_server_ignores(sandbox):
    result = yield sign_in(kubeconfig=sandbox.config({"username": "bob", "password": PASSWORD}))
    assert "accept no passwords" in failure(result)


@scenario
def test_a_given_login_replaces_the_user_whole(stage, sandbox, alice):
    """The server would prefer the kubeconfig's certificate to a token, and obey its `as`."""
    root = issue("root", issuer=sandbox.authority, groups=["system:masters"])
    user = {
        "client-certificate-data": encode(root.certificate),
        "client-key-data": encode(root.key),
    }
    config = sandbox.config(user | {"as": "someone", "exec": {"command": "missing"}})
    crt, key = issue("carol", issuer=sandbox.authority).write(stage.folder() / "carol")
    stranger = issue("stranger").write(stage.folder() / "stranger")
    token, certificate, refused = yield [
        sign_in(kubeconfig=config, api_key=alice.token),
        sign_in(kubeconfig=config, client_cert=crt, client_key=key),
        sign_in(client_cert=stranger[0], client_key=stranger[1]),
    ]
    assert (caller(token), caller(certificate)) == (alice.name, "carol")
    assert "came from client_cert" in failure(refused)


@scenario
def test_a_refused_login_names_its_source(stage, sandbox):
    path = stage.file(sandbox.config({"token": "not-the-right-token"}))
    results = yield [sign_in(kubeconfig=path), sign_in(api_key="not-the-right-token")]
    assert "Unauthorized" in failure(results[0])
    assert f'user "sandbox" of kubeconfig {path}, in context "sandbox"' in failure(results[0])
    assert "came from api_key" in failure(results[1])
    assert "not-the-right-token" not in str(results)


@scenario
def test_impersonation(sandbox, alice):
    acting = {"token": sandbox.token, "as": "erin", "as-groups": ["ops"], "as-uid": "7"}
    config = sandbox.config(acting | {"as-user-extra": {"sandbox.test/team": ["a", "b"]}})
    by_option, by_file, overridden, lone_group, refused = yield [
        sign_in(impersonate_user="zoë", impersonate_groups=["dev", "a, b"]),
        sign_in(kubeconfig=config),
        sign_in(kubeconfig=config, impersonate_user="dave"),
        sign_in(impersonate_groups=["dev"]),
        sign_in(kubeconfig=alice.kubeconfig, impersonate_user="dave"),
    ]
    assert caller(by_option) == "zoë"
    assert caller(by_option, "groups") == ["dev", "a, b", "system:authenticated"]
    assert [caller(by_file, field) for field in ("username", "uid")] == ["erin", "7"]
    assert caller(by_file, "extra") == {"sandbox.test/team": ["a", "b"]}
    assert (caller(overridden), caller(overridden, "groups")) == ("dave", ["system:authenticated"])
    assert "needs a user" in failure(lone_group)
    assert 'cannot impersonate resource "users"' in failure(refused)


@scenario
def test_the_variables(stage, sandbox, gateway, alice, bob):
    """Those for proxies and for `persist_config` are tested with their subjects."""
    crt, key = issue("carol", issuer=sandbox.authority).write(stage.folder() / "carol")
    host, token = {"HOST": sandbox.url}, {"API_KEY": alice.token}
    config = stage.file(sandbox.config({"token": bob.token}) | {"current-context": ""})
    table = [
        (bob.name, {"KUBECONFIG": config, "CONTEXT": "sandbox"}),
        (alice.name, host | token | {"CA_CERT": sandbox.ca_file, "SSL_CA_CERT": "missing"}),
        (alice.name, host | token | {"SSL_CA_CERT": sandbox.ca_file}),
        (alice.name, host | token | {"VALIDATE_CERTS": "No"}),
        (alice.name, host | token | {"VERIFY_SSL": False}),
        ("carol", {"CLIENT_CERT": crt, "CLIENT_KEY": key}),
        ("carol", {"CERT_FILE": crt, "KEY_FILE": key}),
        (bob.name, {"HOST": gateway.url, "VERIFY_SSL": 0, "USERNAME": "bob", "PASSWORD": PASSWORD}),
        ("dave", {"IMPERSONATE_USER": "dave", "IMPERSONATE_GROUPS": "dev, ops"}),
    ]
    results = yield [
        sign_in(env={f"K8S_AUTH_{name}": value for name, value in variables.items()})
        for _, variables in table
    ]
    assert [caller(result) for result in results] == [user for user, _ in table]
    assert caller(results[-1], "groups")[:2] == ["dev", "ops"]


@scenario
def test_an_option_beats_its_variable_unless_it_is_empty(alice, bob):
    env = {"K8S_AUTH_API_KEY": bob.token}
    results = yield [sign_in(api_key=alice.token, env=env), sign_in(api_key="", env=env)]
    assert [caller(result) for result in results] == [alice.name, bob.name]


def test_a_variable_of_the_whole_run(ansible, alice, bob):
    tasks = [sign_in(), sign_in(env={"K8S_AUTH_API_KEY": bob.token})]
    run = ansible.play(tasks, env={"K8S_AUTH_API_KEY": alice.token}, verbosity=3)
    assert [caller(result) for result in run.results] == [alice.name, bob.name]
    assert alice.token not in run.output


def test_the_service_account_of_a_pod(kubewright, sandbox, namespace, alice):
    """A test cannot mount /var/run/secrets, so those files arrive the way decrypted ones do."""
    mounted = {
        "token": alice.token,
        "ca.crt": sandbox.authority.certificate,
        "namespace": namespace,
    }
    folder = "/var/run/secrets/kubernetes.io/serviceaccount"

    def run(definition, **arguments):
        request = {
            "module": "k8s",
            "args": {"resource_definition": definition, "state": "present", **arguments},
            "environment": {
                "KUBERNETES_SERVICE_HOST": "127.0.0.1",
                "KUBERNETES_SERVICE_PORT": str(sandbox.port),
            },
            "files": {
                f"{folder}/{name}": b64encode(text.encode()).decode()
                for name, text in mounted.items()
            },
        }
        return {"failed": False} | json.loads(
            kubewright("ansible-module", stdin=json.dumps(request)).stdout
        )

    assert caller(run(signing_request())) == alice.name
    assert caller(run(signing_request(), context="sandbox")) == "admin"
    refused = failure(run({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "x"}}))
    assert f'in the namespace "{namespace}"' in refused.replace("\\", "")
    assert "came from this Pod's service account" in refused
