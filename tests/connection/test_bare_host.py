"""When a task gives `host` alone, the kubeconfig's credentials go only to their own cluster."""

import ssl

from tests.connection.identity import caller, encode, sign_in, with_cluster
from tests.harness import LOOPBACK, issue
from tests.harness.faults import FaultProxy
from tests.harness.scenarios import cases, failure, scenario

OTHER_CA = issue("another CA", authority=True)


def stranger(stage, sandbox):
    certificate = issue("stranger", issuer=OTHER_CA, hosts=LOOPBACK)
    proxy = FaultProxy(sandbox, certificate=certificate)
    proxy.tls.verify_mode = ssl.CERT_OPTIONAL
    proxy.tls.load_verify_locations(sandbox.ca_file)
    return stage.start(proxy)


@cases(
    "trusted_by",
    {
        "ca_cert": lambda ca: {"ca_cert": ca},
        "no verification": lambda _: {"validate_certs": False},
        "the system": lambda _: {},
    },
)
@scenario
def test_a_stranger_gets_no_credentials(stage, sandbox, trusted_by):
    server, ca = stranger(stage, sandbox), stage.file(OTHER_CA.certificate)
    carol = issue("carol", issuer=sandbox.authority)
    user = {
        "client-certificate-data": encode(carol.certificate),
        "client-key-data": encode(carol.key),
    }
    env = {
        "KUBECONFIG": stage.file(sandbox.config(user | {"token": sandbox.token})),
        "SSL_CERT_FILE": ca,
    }
    result = yield sign_in(host=server.url, env=env, **trusted_by(ca))
    assert "No credentials were sent" in failure(result)
    assert "were not sent to" in str(result["warnings"])
    assert server.requests
    for request in server.requests:
        assert not request.header("authorization")
        assert not request.connection.client_certificate


@cases(
    "cluster",
    {
        "the system's roots": {"certificate-authority-data": None},
        "no verification": {"certificate-authority-data": None, "insecure-skip-tls-verify": True},
    },
)
@scenario
def test_only_a_named_ca_can_vouch_for_a_host(stage, sandbox, cluster):
    server = stranger(stage, sandbox)
    config = stage.file(with_cluster(sandbox.config(), cluster))
    env = {"KUBECONFIG": config, "SSL_CERT_FILE": stage.file(OTHER_CA.certificate)}
    result = yield sign_in(host=server.url, env=env)
    assert "No credentials were sent" in failure(result)
    assert {request.header("authorization") for request in server.requests} == {None}


@scenario
def test_plain_http_gets_no_credentials(stage, sandbox):
    server = stage.start(FaultProxy(sandbox, certificate=False))
    assert "No credentials were sent" in failure((yield sign_in(host=server.url)))
    assert {request.header("authorization") for request in server.requests} == {None}


@scenario
def test_naming_the_kubeconfig_or_the_context_sends_them(stage, sandbox):
    options = {"host": stranger(stage, sandbox).url, "ca_cert": stage.file(OTHER_CA.certificate)}
    results = yield [
        sign_in(kubeconfig=sandbox.kubeconfig, **options),
        sign_in(context="sandbox", **options),
    ]
    assert [caller(result) for result in results] == ["admin"] * 2


@scenario
def test_the_clusters_own_ca_vouches_for_another_address(stage, sandbox):
    host = stage.start(FaultProxy(sandbox)).url
    results = yield [sign_in(host=host), sign_in(host=host, validate_certs=False)]
    assert [caller(result) for result in results] == ["admin"] * 2


@scenario
def test_a_server_gets_the_user_of_the_context_that_names_it(stage, sandbox, alice, bob):
    server = stranger(stage, sandbox)

    def through(name, user):
        cluster = {
            "server": f"{server.url}/",
            "certificate-authority-data": encode(OTHER_CA.certificate),
        }
        return stage.file(
            {
                "clusters": [{"name": name, "cluster": cluster}],
                "users": [{"name": name, "user": {"token": user.token}}],
                "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
            }
        )

    paths = f"{sandbox.kubeconfig}:{through('one', alice)}"
    single, ambiguous = yield [
        sign_in(host=server.url, env={"KUBECONFIG": paths}),
        sign_in(host=server.url, env={"KUBECONFIG": f"{paths}:{through('two', bob)}"}),
    ]
    assert caller(single) == alice.name
    assert '"one" and "two"' in failure(ambiguous)
