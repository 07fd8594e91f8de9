"""Finding, merging and reading kubeconfigs."""

import textwrap

import pytest
import yaml
from ansible.parsing.vault import VaultLib, VaultSecret

from tests.connection.identity import caller, encode, sign_in, with_cluster
from tests.harness import issue
from tests.harness.faults import FaultProxy, always, pass_on
from tests.harness.scenarios import VAULT_PASSWORD, cases, failure, scenario, succeeded, task

pytestmark = pytest.mark.compat


def config_of(sandbox, user, context="sandbox"):
    """A kubeconfig whose context and user have a name of their own."""
    return sandbox.config() | {
        "users": [{"name": context, "user": {"token": user.token}}],
        "contexts": [{"name": context, "context": {"cluster": "sandbox", "user": context}}],
        "current-context": context,
    }


def vaulted(text):
    return VaultLib().encrypt(text, VaultSecret(VAULT_PASSWORD.encode()))


@scenario
def test_a_path_a_dictionary_and_the_variable(stage, sandbox, alice):
    inline = config_of(sandbox, alice)
    results = yield [
        sign_in(kubeconfig=alice.kubeconfig),
        sign_in(kubeconfig=inline),
        sign_in(env={"KUBECONFIG": alice.kubeconfig}),
    ]
    assert [caller(result) for result in results] == [alice.name] * 3
    assert alice.token not in str(results)


@scenario
def test_encrypted_files_in_the_files_folder(stage, sandbox):
    files, carol = stage.directory / "files", issue("carol", issuer=sandbox.authority)
    stage.file(vaulted(yaml.dump(sandbox.config())), files / "kubeconfig")
    stage.file(vaulted(carol.key), files / "carol.key")
    stage.file(carol.certificate, files / "carol.crt")
    results = yield [
        sign_in(kubeconfig="kubeconfig", env={"KUBECONFIG": stage.name()}),
        sign_in(client_cert="carol.crt", client_key="carol.key"),
    ]
    assert [caller(result) for result in results] == ["admin", "carol"]


@scenario
def test_the_home_folder(stage, sandbox, alice, bob):
    home = stage.folder()
    stage.file(config_of(sandbox, alice), home / ".kube/config")
    stage.file(sandbox.config({"tokenFile": "~/token"}), home / "other")
    stage.file(bob.token, home / "token")
    results = yield [
        sign_in(env={"HOME": home, "KUBECONFIG": ""}),
        sign_in(env={"HOME": home, "K8S_AUTH_KUBECONFIG": "~/other"}),
        sign_in(env={"HOME": home, "K8S_AUTH_KUBECONFIG": "${HOME}/other"}),
    ]
    assert [caller(result) for result in results] == [alice.name, bob.name, bob.name]


@scenario
def test_the_variable_merges_as_for_kubectl(stage, sandbox, kubectl, alice, bob):
    first = stage.file(config_of(sandbox, alice, "one") | {"clusters": None})
    shadowed, last = (stage.file(config_of(sandbox, bob, name)) for name in ("one", "two"))
    env = {"KUBECONFIG": f"{stage.directory}/missing::{stage.file('')}:{first}:{shadowed}:{last}"}
    default, chosen = yield [sign_in(env=env), sign_in(context="two", env=env)]
    assert caller(default) == alice.name
    assert alice.name in kubectl("auth", "whoami", env=env, expect=0).stdout
    assert "disagree on current-context" in str(default["warnings"])
    assert caller(chosen) == bob.name
    assert not chosen.get("warnings")


@scenario
def test_the_last_current_context_of_the_option_wins(stage, sandbox, alice, bob):
    first, last = config_of(sandbox, alice, "one"), config_of(sandbox, bob, "two")
    result = yield sign_in(kubeconfig=f"{stage.file(first)}:{stage.file(last)}")
    assert caller(result) == bob.name


@scenario
def test_relative_paths_start_at_the_file_that_holds_them(stage, sandbox):
    clusters, users = stage.folder(), stage.folder()
    stage.file(sandbox.authority.certificate, clusters / "tls/ca.crt")
    issue("carol", issuer=sandbox.authority).write(users / "carol")
    config = sandbox.config({"client-certificate": "carol.crt", "client-key": "./carol.key"})
    fields = {"certificate-authority-data": None, "certificate-authority": "tls/ca.crt"}
    stage.file(with_cluster(config, fields) | {"users": []}, clusters / "config")
    stage.file({"users": config["users"]}, users / "config")
    result = yield sign_in(env={"KUBECONFIG": f"{clusters}/config:{users}/config"})
    assert caller(result) == "carol"


@scenario
def test_the_namespace_of_the_context(stage, sandbox):
    config = sandbox.config(namespace=stage.namespace)
    result = yield task("k8s", kind="ConfigMap", name=stage.name(), kubeconfig=config)
    assert succeeded(result)["result"]["metadata"]["namespace"] == stage.namespace


@scenario
def test_a_server_url_with_a_path(stage, sandbox):
    def rancher(exchange, proxy):
        exchange.target = exchange.target.partition("/k8s/clusters/c-1")[2] or "/elsewhere"
        pass_on(exchange, proxy)

    proxy = stage.start(FaultProxy(sandbox, always(rancher)))
    result = yield sign_in(kubeconfig=sandbox.config(url=f"{proxy.url}/k8s/clusters/c-1/"))
    assert caller(result) == "admin"


@cases(
    "save",
    {
        "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
        "a byte order mark": lambda text: text.encode("utf-8-sig"),
        "UTF-16 from PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        "document markers": lambda text: f"# Production\n---\n{text}---\n",
        "indented": lambda text: textwrap.indent(text, "    "),
    },
)
@scenario
def test_as_people_save_it(stage, sandbox, alice, save):
    result = yield sign_in(kubeconfig=stage.file(save(yaml.dump(config_of(sandbox, alice)))))
    assert caller(result) == alice.name


@cases(
    "paste",
    {
        "wrapped": lambda pem: "\n".join(textwrap.wrap(encode(pem), 76)) + "\n",
        "unpadded": lambda pem: encode(pem).rstrip("="),
        "not encoded": lambda pem: pem,
    },
)
@scenario
def test_certificate_data_as_people_paste_it(stage, sandbox, paste):
    data = {"certificate-authority-data": paste(sandbox.authority.certificate)}
    assert caller((yield sign_in(kubeconfig=with_cluster(sandbox.config(), data)))) == "admin"


SECRET = "s3cr3t-t0k3n"
SKELETON = """
current-context: c
contexts: [{name: c, context: {cluster: k, user: u}}]
clusters: [{name: k, cluster: {server: "https://127.0.0.1:1"}}]
users: [{name: u, user: {%s}}]
"""


@cases(
    ("text", "cause"),
    {
        "bad YAML": (f"users:\n- user:\n    token: {SECRET}\n   x: [", "line 4"),
        "not a mapping": (SECRET, "not a mapping"),
        "two joined": (f"{SKELETON % ''}---{SKELETON % ''}", "several YAML documents"),
        "empty": ("", "no current-context"),
        "an unknown context": ("current-context: x\ncontexts: [{name: c}]", 'contexts are "c"'),
        "an unknown user": (SKELETON.replace("name: u", "name: v") % "", 'no user "u"'),
        "no server": (SKELETON.replace("server", "host") % "", "has no server"),
        "a wrong shape": (SKELETON % f"exec: {SECRET}", 'exec of user "u"'),
        "a bare number": (SKELETON % "username: u, password: 0123", "Put it in quotes"),
        "a missing token file": (SKELETON % "tokenFile: gone", "gone: No such file"),
        "a broken token": (SKELETON % f'token: "{SECRET}\\nx: y"', "holds a line break"),
        "damaged data": (SKELETON % f"client-certificate-data: {SECRET}", "neither PEM"),
        "a retired provider": (SKELETON % "auth-provider: {name: gcp}", "use an exec plugin"),
        "binary": (b"\x89PNG\r\n\x1a\n\xff\x00", "UTF-8"),
    },
)
@scenario
def test_a_malformed_file(stage, text, cause):
    path = stage.file(text)
    result = yield sign_in(kubeconfig=path)
    assert cause in failure(result)
    assert str(path) in failure(result)
    assert SECRET not in str(result)


@scenario
def test_what_is_not_a_kubeconfig_file(stage, sandbox):
    missing, encrypted = stage.directory / "missing", stage.file(vaulted("{}"))
    results = yield [
        sign_in(env={"K8S_AUTH_KUBECONFIG": missing}),
        sign_in(env={"KUBECONFIG": missing}),
        sign_in(kubeconfig=stage.folder()),
        sign_in(env={"KUBECONFIG": encrypted}),
        sign_in(kubeconfig=yaml.dump(sandbox.config())),
    ]
    causes = [f"{missing}: No such", f"exists at {missing}", "directory", "Vault", "from_yaml"]
    for result, cause in zip(results, causes, strict=True):
        assert cause in failure(result)
    assert sandbox.token not in str(results)
