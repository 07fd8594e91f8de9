"""The binary on the controller: tasks share it, and it ends with them."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.harness import binary, eventually
from tests.harness.tasks import config_map, write

pytestmark = pytest.mark.compat


class Script:
    """Notes its process, and then runs `body`."""

    def __init__(self, path, body):
        self.path, self.log = path, path.with_suffix(".pids")
        self.log.touch()
        path.write_text(f'#!/bin/sh\necho $$ >> "{self.log}"\n{body}\n')
        path.chmod(0o755)
        self.env = {"KUBEWRIGHT_BINARY": path}

    @property
    def pids(self):
        return [int(line) for line in self.log.read_text().split()]

    def assert_ended(self):
        assert self.pids
        eventually(lambda: not any(map(is_running, self.pids)), f"the end of {self.path}", 20)


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@pytest.fixture
def program(tmp_path):
    return Script(tmp_path / "kubewright", f'exec "{binary()}" "$@"')


@pytest.fixture
def slow_login(tmp_path):
    return Script(tmp_path / "login", "exec sleep 600")


def waiting_for(login, sandbox, **keywords):
    plugin = {"apiVersion": "client.authentication.k8s.io/v1", "command": str(login.path)}
    options = {"kind": "Namespace", "kubeconfig": sandbox.config({"exec": plugin})}
    return {"kubewright.core.k8s_info": options, **keywords}


def test_tasks_share_a_process_and_so_do_lookups(ansible, namespace, program):
    query = f"query('kubewright.core.k8s', kind='ConfigMap', namespace='{namespace}')"
    tasks = [write("a", namespace), write("b", namespace, loop=[1, 2])] * 3
    tasks += [{"debug": {"msg": f"{{{{ {query} | map(attribute='metadata.name') | list }}}}"}}] * 3
    run = ansible.play(tasks, env=program.env)
    run.assert_no_failure()
    assert run[-1]["msg"] == ["a", "b", "kube-root-ca.crt"]
    # A busy machine may leave one idle for too long.
    assert len(program.pids) <= 3
    program.assert_ended()


def test_an_idle_process_ends_while_the_play_goes_on(ansible, namespace, program):
    gone = f"! grep -qs '^State:.[^Z]' /proc/$(cat '{program.log}')/status"
    pause = {"shell": gone, "register": "it", "until": "it.rc == 0", "retries": 30, "delay": 1}
    run = ansible.play([write("a", namespace), pause, write("b", namespace)], env=program.env)
    run.assert_no_failure()
    assert run["b"]["changed"] and len(program.pids) == 2


def test_a_process_that_was_killed_while_idle_is_replaced(ansible, namespace, program):
    kill = {"shell": f"kill -KILL $(cat '{program.log}') || true"}
    run = ansible.play([write("a", namespace), kill, write("b", namespace)], env=program.env)
    run.assert_no_failure()
    assert run["b"]["changed"]


def test_a_task_that_a_process_began_is_not_repeated(ansible, namespace, tmp_path):
    dying = Script(
        tmp_path / "dying", "read -r _; echo ' {}'; read -r _; printf ' '; echo out of memory >&2"
    )
    run = ansible.play([write("a", namespace), write("b", namespace)], env=dying.env)
    assert run["b"]["msg"] == "kubewright ended with no result: out of memory"
    assert len(dying.pids) == 1


def test_a_timeout_stops_the_work(ansible, sandbox, namespace, program, slow_login):
    gone = f"! grep -qs '^State:.[^Z]' /proc/$(cat '{slow_login.log}')/status"
    check = {"shell": gone, "register": "it", "until": "it.rc == 0", "retries": 20, "delay": 1}
    stuck = waiting_for(slow_login, sandbox, timeout=3)
    run = ansible.play(
        [write("a", namespace), stuck, check, write("b", namespace)], env=program.env
    )
    assert [result["failed"] for result in run.results] == [False, True, False, False]
    slow_login.assert_ended()


def test_a_process_that_is_stuck_in_a_read_ends_too(ansible, namespace, program, tmp_path):
    os.mkfifo(tmp_path / "silent")
    stuck = {"kubewright.core.k8s": {"src": tmp_path / "silent"}, "timeout": 2}
    assert ansible.play([write("a", namespace), stuck], env=program.env)[1]["failed"]
    program.assert_ended()


def test_ctrl_c_stops_the_work(ansible, sandbox, namespace, program, slow_login, tmp_path):
    main = Script(tmp_path / "main", 'exec setsid "$@"')
    login_wrapper = Script(tmp_path / "wrapper", f'"{slow_login.path}" || true')
    tasks = [write("a", namespace), waiting_for(login_wrapper, sandbox)]
    with ThreadPoolExecutor() as pool:
        play = pool.submit(ansible.play, tasks, env=program.env, wrapper=[main.path], expect=None)
        eventually(lambda: slow_login.pids, "the login", 120)
        os.killpg(main.pids[0], signal.SIGINT)
    assert play.result().returncode != 0
    program.assert_ended()
    slow_login.assert_ended()


@pytest.mark.parametrize("strategy", ["linear", "free"])
def test_each_fork_gets_its_own_answer(ansible, namespace, program, strategy):
    hosts = {f"host-{number}": {"ansible_connection": "local"} for number in range(12)}
    body = config_map("{{ inventory_hostname }}", namespace, turn="{{ turn }}")
    tasks = [
        {"name": turn, "kubewright.core.k8s": {"definition": body}, "vars": {"turn": turn}}
        for turn in "abcd"
    ]
    run = ansible.play(
        tasks,
        hosts="all",
        inventory={"all": {"hosts": hosts}},
        keywords={"strategy": strategy},
        args=["--forks=6"],
        env=program.env,
    )
    run.assert_no_failure()
    assert len(run.records) == 48
    for record in run.records:
        written = record["result"]["result"]
        assert written["metadata"]["name"] == record["host"]
        assert written["data"]["turn"] == record["name"]
    program.assert_ended()


def test_each_task_has_its_own_folder_and_environment(ansible, sandbox, tmp_path):
    """The variable names a file that only the first playbook has beside it."""
    play = """
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      tasks:
        - kubewright.core.k8s_info: {kind: Namespace, name: default}
          environment: {K8S_AUTH_KUBECONFIG: config}
        - kubewright.core.k8s_info: {kind: Namespace, name: default}
    """
    files = {"one/play.yml": play, "two/play.yml": play}
    files["one/config"] = sandbox.kubeconfig.read_text()
    run = ansible.playbook(Path("one/play.yml"), args=["two/play.yml"], files=files)
    assert [result["failed"] for result in run.results] == [False, False, True, False]


def test_a_lookup_works_in_a_folder_that_is_gone(ansible, tmp_path):
    (tmp_path / "start").mkdir()
    elsewhere = Script(tmp_path / "main", f'cd "{tmp_path}/start" && exec "$@"')
    query = "lookup('kubewright.core.k8s', kind='Namespace', resource_name='default')"
    tasks = [
        {"file": {"path": tmp_path / "start", "state": "absent"}},
        {"debug": {"msg": f"{{{{ {query}.metadata.name }}}}"}},
    ]
    assert ansible.play(tasks, wrapper=[elsewhere.path])[1]["msg"] == "default"
