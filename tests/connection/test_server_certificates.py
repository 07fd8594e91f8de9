"""Which servers are trusted."""

import ssl

from cryptography.hazmat.primitives.asymmetric import ec, rsa

from tests.connection.identity import caller, encode, sign_in, with_cluster
from tests.harness import LOOPBACK, KeyPair, issue
from tests.harness.faults import FaultProxy
from tests.harness.scenarios import cases, failure, scenario

CA = issue("a CA", authority=True)
P521_CA = issue("P-521", authority=True, key=ec.generate_private_key(ec.SECP521R1()))
INTERMEDIATE = issue("an intermediate", issuer=CA, authority=True)


def server(issuer=CA, **options):
    return issue("server", issuer=issuer, **{"hosts": LOOPBACK, **options})


def own_ca(**options):
    certificate = server(None, authority=True, **options)
    return certificate, certificate


def chained():
    leaf = server(INTERMEDIATE)
    return KeyPair(leaf.certificate + INTERMEDIATE.certificate, leaf.key)


def trusting(proxy, authority, fields=None):
    data = {"certificate-authority-data": encode(authority.certificate)}
    return with_cluster(proxy.config(), data | (fields or {}))


@cases(
    ("certificate", "authority"),
    {
        "RSA": (server(key=rsa.generate_private_key(65537, 2048)), CA),
        "P-521": (server(P521_CA, key=ec.generate_private_key(ec.SECP521R1())), P521_CA),
        "a chain": (chained(), CA),
        "an intermediate as the root": (server(INTERMEDIATE), INTERMEDIATE),
        "its own CA": own_ca(),
    },
)
@scenario
def test_what_kubectl_accepts(stage, sandbox, kubectl, certificate, authority):
    proxy = stage.start(FaultProxy(sandbox, certificate=certificate))
    config = stage.file(trusting(proxy, authority))
    assert caller((yield sign_in(kubeconfig=config))) == "admin"
    kubectl("get", "--raw", "/version", env={"KUBECONFIG": config}, expect=0)


@cases(
    ("certificate", "authority", "cause"),
    {
        "another CA": (server(P521_CA), CA, "not signed by a CA in certificate-authority-data"),
        "a CA of the same name": (server(issue("a CA", authority=True)), CA, "not signed by"),
        "self-signed": (own_ca()[0], CA, "not signed by"),
        "expired": (server(days=-1), CA, "has expired"),
        "another name": (server(hosts=["other.test"]), CA, "tls-server-name"),
        "its own CA, expired": (*own_ca(days=-1), "has expired"),
        "its own CA, another name": (*own_ca(hosts=["other.test"]), "other.test"),
    },
)
@scenario
def test_an_untrusted_server_gets_no_request(stage, sandbox, certificate, authority, cause):
    proxy = stage.start(FaultProxy(sandbox, certificate=certificate))
    message = failure((yield sign_in(kubeconfig=trusting(proxy, authority))))
    assert "certificate verify failed" in message
    assert cause in message
    assert proxy.url in message
    assert not proxy.requests


@scenario
def test_the_systems_roots_count_only_without_a_ca(stage, sandbox):
    login, env = {"host": sandbox.url, "api_key": sandbox.token}, {"SSL_CERT_FILE": sandbox.ca_file}
    unknown, known, overruled = yield [
        sign_in(**login),
        sign_in(**login, env=env),
        sign_in(**login, env=env, ca_cert=stage.file(CA.certificate)),
    ]
    assert "not signed by a CA that this system trusts" in failure(unknown)
    assert caller(known) == "admin"
    assert "certificate verify failed" in failure(overruled)


@scenario
def test_turning_verification_off_and_on(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox, certificate=server(days=-1, hosts=[])))
    skipping = with_cluster(proxy.config(), {"insecure-skip-tls-verify": True})
    by_option, by_file, insisted = yield [
        sign_in(kubeconfig=proxy.config(), verify_ssl=False),
        sign_in(kubeconfig=skipping),
        sign_in(kubeconfig=skipping, validate_certs=True),
    ]
    assert caller(by_option) == caller(by_file) == "admin"
    assert "certificate verify failed" in failure(insisted)


@scenario
def test_tls_server_name_is_asked_for_and_verified(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox, certificate=server(hosts=["api.test"])))
    result = yield sign_in(kubeconfig=trusting(proxy, CA, {"tls-server-name": "api.test"}))
    assert caller(result) == "admin"
    assert [connection.server_name for connection in proxy.connections] == ["api.test"]


@scenario
def test_tls_12_with_http_11(stage, sandbox):
    proxy = FaultProxy(sandbox, http2=False)
    proxy.tls.maximum_version = ssl.TLSVersion.TLSv1_2
    assert caller((yield sign_in(kubeconfig=stage.start(proxy).config()))) == "admin"
    assert len(proxy.connections) == 1


@scenario
def test_plain_http(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox, certificate=False))
    plain, mistaken = yield [
        sign_in(host=proxy.url, api_key=sandbox.token),
        sign_in(host=f"127.0.0.1:{proxy.port}", api_key=sandbox.token),
    ]
    assert caller(plain) == "admin"
    assert "start its URL with http://" in failure(mistaken)


@scenario
def test_a_ca_file_without_a_certificate(stage):
    path = stage.file(CA.key)
    assert f"{path} (ca_cert) holds no PEM certificate" in failure((yield sign_in(ca_cert=path)))
