"""Every way to name a proxy, and to go around one."""

from urllib.parse import quote

from tests.connection.identity import caller, encode, sign_in, with_cluster
from tests.connection.proxies import HttpProxy, SocksProxy
from tests.harness import LOOPBACK, issue
from tests.harness.faults import FaultProxy
from tests.harness.scenarios import cases, failure, scenario

PASSWORD = "p@ss/w0rd"
LOGIN = f"me:{PASSWORD}"
KINDS = {"HTTP": HttpProxy, "SOCKS5": SocksProxy}
# The environment's proxy is never used for loopback. This spelling of 127.0.0.1 passes for a name.
DISGUISED = "127.1"


def far_away(sandbox, fields=None):
    config = sandbox.config(url=f"https://{DISGUISED}:{sandbox.port}")
    return with_cluster(config, {"tls-server-name": "localhost", **(fields or {})})


def with_login(proxy, password=PASSWORD):
    return proxy.url.replace("//", f"//me:{quote(password, safe='')}@")


@cases("kind", KINDS)
@cases(
    "name_it",
    {
        "the option": lambda url, config: {"proxy": url, "kubeconfig": config()},
        "proxy-url": lambda url, config: {"kubeconfig": config({"proxy-url": url})},
        **{
            name: lambda url, config, name=name: {"env": {name: url}, "kubeconfig": config()}
            for name in ("K8S_AUTH_PROXY", "HTTPS_PROXY", "https_proxy")
        },
    },
)
@scenario
def test_naming_a_proxy(stage, sandbox, kind, name_it):
    proxy = stage.start(kind(LOGIN))
    options = name_it(with_login(proxy), lambda fields=None: far_away(sandbox, fields))
    result = yield sign_in(**options)
    assert caller(result) == "admin"
    assert proxy.targets == [f"{DISGUISED}:{sandbox.port}"]
    assert "w0rd" not in str(result)


@scenario
def test_the_option_beats_the_kubeconfig_which_beats_the_environment(stage, sandbox):
    option, file, variable = (stage.start(HttpProxy()) for _ in range(3))
    options = {
        "kubeconfig": far_away(sandbox, {"proxy-url": file.url}),
        "env": {"HTTPS_PROXY": variable.url},
    }
    results = yield [sign_in(proxy=option.address, **options), sign_in(**options)]
    assert [caller(result) for result in results] == ["admin"] * 2
    assert [len(proxy.targets) for proxy in (option, file, variable)] == [1, 1, 0]


@cases(
    ("options", "env", "used"),
    {
        "NO_PROXY": ({}, {"NO_PROXY": f"other.test, {DISGUISED}"}, False),
        "no_proxy": ({}, {"no_proxy": "*"}, False),
        "another host": ({}, {"NO_PROXY": "other.test"}, True),
        "the option": ({"no_proxy": DISGUISED}, {}, False),
        "the option's variable": ({}, {"K8S_AUTH_NO_PROXY": DISGUISED}, False),
        "the option replaces NO_PROXY": ({"no_proxy": "other.test"}, {"NO_PROXY": "*"}, True),
        "loopback": ({"kubeconfig": None}, {}, False),
    },
)
@scenario
def test_going_around_the_environments_proxy(stage, sandbox, options, env, used):
    proxy = stage.start(HttpProxy())
    options = {"kubeconfig": far_away(sandbox), **options}
    result = yield sign_in(env={"HTTPS_PROXY": proxy.url, **env}, **options)
    assert (caller(result), bool(proxy.targets)) == ("admin", used)


@scenario
def test_going_around_a_named_proxy(stage, sandbox):
    avoided, kept = stage.start(HttpProxy()), stage.start(HttpProxy())
    config = with_cluster(sandbox.config(), {"proxy-url": kept.url})
    results = yield [
        sign_in(proxy=avoided.url, no_proxy="127.0.0.0/8"),
        sign_in(proxy=avoided.url, env={"NO_PROXY": "127.0.0.1"}),
        sign_in(kubeconfig=config, env={"NO_PROXY": "*"}),
    ]
    assert [caller(result) for result in results] == ["admin"] * 3
    assert (len(avoided.targets), len(kept.targets)) == (0, 1)


@scenario
def test_proxy_headers_reach_the_proxy_alone(stage, sandbox):
    proxy, server = stage.start(HttpProxy(LOGIN)), stage.start(FaultProxy(sandbox))
    headers = {"proxy_basic_auth": LOGIN, "basic_auth": "you:0ther-pass", "user_agent": "agent/7"}
    env = {f"K8S_AUTH_PROXY_HEADERS_{key.upper()}": value for key, value in headers.items()}
    options = {"kubeconfig": server.config(), "proxy": proxy.url}
    results = yield [sign_in(proxy_headers=headers, **options), sign_in(env=env, **options)]
    assert [caller(result) for result in results] == ["admin"] * 2
    seen = [(fields["authorization"], fields["user-agent"]) for fields in proxy.headers]
    assert seen == [(f"Basic {encode('you:0ther-pass')}", "agent/7")] * 2
    for request in server.requests:
        assert request.header("proxy-authorization") is None
        assert request.header("user-agent").startswith("kubewright/")


@scenario
def test_an_https_proxy_is_verified_and_sees_no_client_certificate(stage, sandbox):
    authority = issue("the proxy's CA", authority=True)
    proxy = HttpProxy(certificate=issue("proxy", issuer=authority, hosts=LOOPBACK))
    proxy.ask_for_certificates(sandbox.ca_file)
    crt, key = issue("carol", issuer=sandbox.authority).write(stage.folder() / "carol")
    options = {"proxy": stage.start(proxy).url, "client_cert": crt, "client_key": key}
    trusted, *untrusted = yield [
        sign_in(env={"SSL_CERT_FILE": stage.file(authority.certificate)}, **options),
        sign_in(**options),
        sign_in(host=f"http://127.0.0.1:{stage.closed_port()}", **options),
    ]
    assert caller(trusted) == "carol"
    assert proxy.client_certificates == [None]
    assert all("at the proxy: certificate verify failed" in failure(it) for it in untrusted)


@scenario
def test_plain_http_goes_through_http_proxy(stage, sandbox):
    def strip_origin(exchange):
        exchange.target = "/" + exchange.target.split("/", 3)[3]

    server = stage.start(FaultProxy(sandbox, strip_origin, certificate=False))
    proxy = stage.start(HttpProxy(LOGIN))
    env = {"HTTP_PROXY": with_login(proxy), "HTTPS_PROXY": f"127.0.0.1:{stage.closed_port()}"}
    result = yield sign_in(host=f"http://{DISGUISED}:{server.port}", api_key=sandbox.token, env=env)
    assert caller(result) == "admin"
    assert proxy.targets == [f"{DISGUISED}:{server.port}"]


@cases("kind", KINDS)
@scenario
def test_a_refused_login(stage, kind):
    proxy = stage.start(kind(LOGIN))
    results = yield [sign_in(proxy=proxy.url), sign_in(proxy=with_login(proxy, "wr0ng-pass"))]
    for result in results:
        assert f"through the proxy {proxy.url} (from the proxy option)" in failure(result)
        assert "proxy_basic_auth" in failure(result)
        assert "wr0ng-pass" not in str(result)


@scenario
def test_a_proxy_that_is_down_or_misspelt(stage, sandbox):
    address = f"127.0.0.1:{stage.closed_port()}"
    down, misspelt = yield [
        sign_in(kubeconfig=far_away(sandbox), env={"HTTPS_PROXY": address}),
        sign_in(proxy=f"socks4://me:wr0ng-pass@{address}"),
    ]
    assert f"http://{address} (from HTTPS_PROXY): Connection refused" in failure(down)
    assert "socks5://" in failure(misspelt)
    assert "wr0ng-pass" not in str(misspelt)
