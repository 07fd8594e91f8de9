"""Tasks share a process, yet no connection or login of one reaches the next."""

import pytest

from tests.connection.identity import caller, sign_in
from tests.harness.faults import FaultProxy
from tests.harness.scenarios import cases, scenario, task

pytestmark = pytest.mark.compat


@scenario
def test_each_task_has_a_new_connection_and_its_own_login(stage, sandbox, alice, bob):
    """A load balancer that is switched to another cluster lets open connections drain."""
    proxy, users = stage.start(FaultProxy(sandbox)), [alice, bob] * 4
    results = yield [sign_in(kubeconfig=proxy.config({"token": user.token})) for user in users]
    assert [caller(result) for result in results] == [user.name for user in users]
    assert len({write.connection for write in proxy.writes}) == len(users)


@scenario
def test_each_retry_and_lookup_has_a_new_connection(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox))
    read = {"kind": "Namespace", "kubeconfig": str(stage.file(proxy.config()))}
    retries = {"until": "false", "retries": 2, "delay": 0, "loop": [1]}
    lookup = {"debug": {"msg": f"{{{{ query('kubewright.core.k8s', **{read}) | length }}}}"}}
    yield [task("k8s_info", **read, keywords=retries), lookup, lookup]
    assert len({request.connection for request in proxy.requests}) == len(proxy.requests) == 5


@scenario
def test_a_kubeconfig_is_read_again(stage, sandbox, alice, bob):
    file = stage.file(sandbox.config({"token": alice.token}))
    switch = {"copy": {"src": stage.file(sandbox.config({"token": bob.token})), "dest": file}}
    before, _, after = yield [sign_in(kubeconfig=file), switch, sign_in(kubeconfig=file)]
    assert (caller(before), caller(after)) == (alice.name, bob.name)


@scenario
def test_each_item_of_a_loop_that_pauses_has_a_new_connection(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox))
    pausing = {"loop": [1, 2], "loop_control": {"pause": 0.1}}
    yield task("k8s_info", kind="Namespace", kubeconfig=proxy.config(), keywords=pausing)
    assert len({request.connection for request in proxy.requests}) == 2


@cases("source", {name: name for name in ("kubeconfig", "token file", "environment")})
@scenario
def test_a_loop_follows_a_login_that_changes_between_items(stage, sandbox, alice, bob, source):
    file, users = stage.folder() / "current", [alice, alice, bob]
    # Each item's arguments copy that item's file into place.
    path = f"{{{{ lookup('pipe', 'cp ' ~ item ~ ' {file}; echo {file}') }}}}"
    login = {
        "kubeconfig": sign_in(kubeconfig=path),
        "token file": sign_in(kubeconfig=sandbox.config({"tokenFile": path})),
        "environment": sign_in(env={"KUBECONFIG": "{{ item }}"}),
    }[source]
    login["kubewright.core.k8s"]["definition"]["metadata"] = {"generateName": "sign-in-"}
    contents = [
        user.token if source == "token file" else sandbox.config({"token": user.token})
        for user in users
    ]
    result = yield login | {"loop": [str(stage.file(content)) for content in contents]}
    callers = [item["result"]["spec"]["username"] for item in result["results"]]
    assert callers == [user.name for user in users]
