"""A task goes on with the connection of the one before, and with nothing else of it."""

import pytest

from tests.connection.identity import caller, encode, sign_in, with_cluster
from tests.connection.proxies import HttpProxy
from tests.harness import KeyPair, issue
from tests.harness.faults import FaultProxy, pass_on
from tests.harness.scenarios import cases, failure, scenario, succeeded

pytestmark = pytest.mark.compat

STRANGER = issue("stranger", authority=True).certificate


@scenario
def test_tasks_share_a_connection_and_keep_their_own_logins(stage, sandbox, alice, bob):
    proxy, users = stage.start(FaultProxy(sandbox)), [alice, bob] * 4
    results = yield [sign_in(kubeconfig=proxy.config({"token": user.token})) for user in users]
    assert [caller(result) for result in results] == [user.name for user in users]
    assert len(proxy.connections) < len(users)


@scenario
def test_a_kubeconfig_is_read_again(stage, sandbox, alice, bob):
    file = stage.file(sandbox.config({"token": alice.token}))
    switch = {"copy": {"src": stage.file(sandbox.config({"token": bob.token})), "dest": file}}
    before, _, after = yield [sign_in(kubeconfig=file), switch, sign_in(kubeconfig=file)]
    assert (caller(before), caller(after)) == (alice.name, bob.name)


@scenario
def test_a_client_certificate_does_not_carry_over(sandbox, alice):
    def holder(name):
        pair = issue(name, issuer=KeyPair.read(sandbox.directory / "ca"))
        return {
            "client-certificate-data": encode(pair.certificate),
            "client-key-data": encode(pair.key),
        }

    users = [holder("carol"), holder("dave"), {"token": alice.token}]
    results = yield [sign_in(kubeconfig=sandbox.config(user)) for user in users]
    assert [caller(result) for result in results] == ["carol", "dave", alice.name]


@cases(
    "stricter",
    {
        "another CA": {"certificate-authority-data": encode(STRANGER)},
        "the system's CAs": {"certificate-authority-data": None},
        "another server name": {"tls-server-name": "elsewhere.test"},
    },
)
@cases("first", {"verified": {}, "unverified": {"validate_certs": False}})
@scenario
def test_trust_does_not_carry_over(sandbox, first, stricter):
    accepted, refused = yield [
        sign_in(kubeconfig=sandbox.config(), **first),
        sign_in(kubeconfig=with_cluster(sandbox.config(), stricter)),
    ]
    succeeded(accepted)
    assert "certificate verify failed" in failure(refused)


@scenario
def test_a_ca_that_the_system_has_dropped_is_not_trusted(stage, sandbox):
    bundle = stage.file(sandbox.ca_file.read_text())
    config = with_cluster(sandbox.config(), {"certificate-authority-data": None})
    login = sign_in(kubeconfig=config, env={"SSL_CERT_FILE": bundle})
    accepted, _, refused = yield [login, {"copy": {"content": STRANGER, "dest": bundle}}, login]
    succeeded(accepted)
    assert "certificate verify failed" in failure(refused)


@scenario
def test_another_port_is_another_server(stage, sandbox):
    proxies = [stage.start(FaultProxy(sandbox)) for _ in range(2)]
    yield [sign_in(kubeconfig=proxy.config()) for proxy in proxies]
    assert [len(proxy.writes) for proxy in proxies] == [1, 1]


@scenario
def test_a_proxy_is_neither_skipped_nor_kept(stage, sandbox, alice):
    proxy, config = stage.start(HttpProxy()), sandbox.config({"token": alice.token})
    ways = [{}, {"proxy": proxy.url}, {"proxy": f"http://127.0.0.1:{stage.closed_port()}"}]
    direct, proxied, blocked = yield [sign_in(kubeconfig=config, **way) for way in ways]
    assert caller(direct) == caller(proxied) == alice.name and len(proxy.targets) == 1
    assert "cannot connect" in failure(blocked)


@scenario
def test_a_connection_that_the_server_closed_is_replaced(stage, sandbox, alice):
    def answer_and_close(exchange, proxy):
        pass_on(exchange, proxy)
        exchange.hang_up()

    proxy = stage.start(FaultProxy(sandbox, lambda it: it.is_write and answer_and_close))
    config = proxy.config({"token": alice.token})
    results = yield [sign_in(kubeconfig=config) for _ in range(3)]
    assert [caller(result) for result in results] == [alice.name] * 3
    assert len(proxy.writes) == 3
