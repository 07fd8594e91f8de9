"""Exec credential plugins."""

import json
import os
import time
from base64 import b64decode
from datetime import datetime, timedelta, timezone

from tests.connection.identity import caller, sign_in, with_cluster
from tests.faults.objects import make_ready, waiting_task
from tests.harness import issue, rule
from tests.harness.faults import FaultProxy, inject, refusal
from tests.harness.scenarios import cases, failure, scenario, succeeded

VERSION = "client.authentication.k8s.io/v1"


class Plugin:
    """A shell script that counts its runs, and prints `status` or runs `script`."""

    def __init__(self, stage, status=None, script=None):
        self.folder = stage.folder()
        self.issue(status)
        script = script or f'cat "{self.folder}/reply"'
        self.path = self.folder / "plugin"
        self.path.write_text(f'#!/bin/sh\necho >> "{self.folder}/runs"\n{script}\n')
        self.path.chmod(0o755)

    def issue(self, status):
        reply = {"apiVersion": VERSION, "kind": "ExecCredential", "status": status}
        (self.folder / "reply").write_text(json.dumps(reply))

    def user(self, **fields):
        return {"exec": {"apiVersion": VERSION, "command": str(self.path), **fields}}

    @property
    def runs(self):
        return len((self.folder / "runs").read_text())


@cases(
    "expiry",
    {
        "never": None,
        "later": (datetime.now(timezone(timedelta(hours=-8))) + timedelta(hours=2)).isoformat(),
        "a wrong clock": "2001-01-01T00:00:00Z",
    },
)
@scenario
def test_it_runs_once_a_task(stage, sandbox, alice, expiry):
    plugin = Plugin(stage, {"token": alice.token, "expirationTimestamp": expiry})
    result = yield sign_in(kubeconfig=sandbox.config(plugin.user()))
    assert (caller(result), plugin.runs) == (alice.name, 1)
    assert alice.token not in str(result)


@scenario
def test_a_loop_logs_in_again_only_when_its_settings_change(stage, sandbox, alice, new_user):
    plugin, bob = Plugin(stage, {"token": alice.token}), new_user([])
    login = sign_in(kubeconfig=sandbox.config(plugin.user()), api_key="{{ item }}")
    login["kubewright.core.k8s"]["definition"]["metadata"] = {"generateName": "sign-in-"}
    result = yield login | {"loop": ["", "", "", bob.token, ""]}
    callers = [item["result"]["spec"]["username"] for item in result["results"]]
    assert callers == [alice.name] * 3 + [bob.name, alice.name]
    assert plugin.runs == 2


@scenario
def test_each_retry_logs_in_afresh(stage, sandbox):
    plugin = Plugin(stage, {"token": "not-yet-valid"})
    retries = {"register": "tried", "until": "tried is succeeded", "retries": 2, "delay": 0}
    once = Plugin(stage, {"token": "not-yet-valid"})
    results = yield [
        sign_in(kubeconfig=sandbox.config(once.user())),
        sign_in(kubeconfig=sandbox.config(plugin.user())) | retries,
    ]
    assert all("Unauthorized" in failure(result) for result in results)
    assert plugin.runs == 3 * once.runs


@scenario
def test_it_may_print_a_certificate(stage, sandbox):
    carol = issue("carol", issuer=sandbox.authority)
    plugin = Plugin(stage, {"clientCertificateData": carol.certificate, "clientKeyData": carol.key})
    assert caller((yield sign_in(kubeconfig=sandbox.config(plugin.user())))) == "carol"


@scenario
def test_it_is_found_beside_the_kubeconfig_or_in_the_tasks_path(stage, sandbox, alice):
    plugin = Plugin(stage, {"token": alice.token})
    beside = stage.file(sandbox.config(plugin.user(command="./plugin")), plugin.folder / "config")
    path = {"PATH": f"{plugin.folder}:{os.environ['PATH']}"}
    results = yield [
        sign_in(kubeconfig=beside),
        sign_in(kubeconfig=sandbox.config(plugin.user(command="plugin")), env=path),
    ]
    assert [caller(result) for result in results] == [alice.name] * 2


@scenario
def test_what_it_is_told(stage, sandbox, alice):
    script = 'cd "${0%/*}"; printf "%s\\n" "$@" "$PROFILE" "$REGION" "$KUBERNETES_EXEC_INFO" > told'
    plugin = Plugin(stage, {"token": alice.token}, f"{script}; cat reply")
    env = [{"name": "PROFILE", "value": "of the kubeconfig"}]
    user = plugin.user(args=["a b", "$HOME"], env=env, provideClusterInfo=True)
    extension = {"name": "client.authentication.k8s.io/exec", "extension": {"audience": "x"}}
    config = with_cluster(sandbox.config(user), {"extensions": [extension]})
    succeeded((yield sign_in(kubeconfig=config, env={"PROFILE": "lost", "REGION": "of the task"})))
    *words, info = (plugin.folder / "told").read_text().splitlines()
    assert words == ["a b", "$HOME", "of the kubeconfig", "of the task"]
    info = json.loads(info)
    assert (info["apiVersion"], info["spec"]["interactive"]) == (VERSION, False)
    cluster = info["spec"]["cluster"]
    assert (cluster["server"], cluster["config"]) == (sandbox.url, {"audience": "x"})
    assert (
        b64decode(cluster["certificate-authority-data"]).decode() == sandbox.authority.certificate
    )


@scenario
def test_it_runs_again_when_its_credential_expires_during_a_wait(stage, sandbox, new_user):
    """The plugin dates its first token as it runs, and the first watch outlasts that."""
    name = stage.name()
    script = """soon=$(($(date +%s) + 2))
        expiry=$(date -u +%FT%TZ -d @$soon 2>/dev/null || date -u -r $soon +%FT%TZ)
        sed "s/EXPIRY/$expiry/" "${0%/*}/reply"
    """
    plugin = Plugin(stage, {"token": sandbox.token, "expirationTimestamp": "EXPIRY"}, script)
    successor = new_user([rule("*", "*")], stage.namespace)

    def outlast(exchange, _):
        exchange.start(200)
        plugin.issue({"token": successor.token})
        time.sleep(2)
        make_ready(sandbox, stage, name)
        exchange.end()

    proxy = stage.start(FaultProxy(sandbox, inject(outlast, when=lambda it: it.is_watch)))
    succeeded((yield waiting_task(stage, name, kubeconfig=proxy.config(plugin.user()))))
    assert proxy.requests[-1].header("authorization") == f"Bearer {successor.token}"


@scenario
def test_it_runs_again_when_its_credential_is_revoked(stage, sandbox, alice, bob):
    plugin = Plugin(stage, {"token": alice.token})

    def revoke(exchange, proxy):
        plugin.issue({"token": bob.token})
        refusal(401)(exchange, proxy)

    proxy = stage.start(FaultProxy(sandbox, inject(revoke, when=lambda it: it.is_write)))
    result = yield sign_in(kubeconfig=proxy.config(plugin.user()))
    assert (caller(result), plugin.runs) == (bob.name, 2)


@scenario
def test_a_token_file_is_read_again_when_its_token_is_revoked(stage, sandbox, alice, bob):
    file = stage.file(alice.token)

    def revoke(exchange, proxy):
        file.write_text(bob.token)
        refusal(401)(exchange, proxy)

    proxy = stage.start(FaultProxy(sandbox, inject(revoke, when=lambda it: it.is_write)))
    assert caller((yield sign_in(kubeconfig=proxy.config({"tokenFile": file})))) == bob.name


@scenario
def test_a_credential_that_never_worked_is_not_asked_for_again(stage, sandbox):
    plugin = Plugin(stage, {"token": "not-the-right-token"})
    assert "Unauthorized" in failure((yield sign_in(kubeconfig=sandbox.config(plugin.user()))))
    assert plugin.runs == 1


@cases(
    ("script", "fields", "cause"),
    {
        "it fails": (
            "echo s3cr3t; echo 'SSO session expired' >&2; exit 3",
            {},
            "3): SSO session expired",
        ),
        "not JSON": ("echo token s3cr3t", {}, "did not print JSON"),
        "no credential": ("""echo '{"token": "s3cr3t"}'""", {}, "neither a token nor"),
        "it hangs": ("exec sleep 30", {}, "did not finish within 0.5 s"),
        "not installed": ("", {"command": "no-such-plugin", "installHint": "Get\nit."}, "Get it."),
        "it needs a person": ("", {"interactiveMode": "Always"}, "needs a terminal"),
    },
)
@scenario
def test_its_failure_is_explained(stage, sandbox, script, fields, cause):
    config = sandbox.config(Plugin(stage, script=script).user(**fields))
    env = {"KUBEWRIGHT_REQUEST_TIMEOUT": 0.5 if "sleep" in script else 60}
    result = yield sign_in(kubeconfig=config, env=env)
    assert cause in failure(result)
    assert 'named by user "sandbox"' in failure(result)
    assert "s3cr3t" not in str(result)
