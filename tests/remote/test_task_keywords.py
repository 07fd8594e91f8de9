"""Every way in which Ansible runs a task, over SSH and on the controller."""

import json
import os
import pwd
import shutil

import pytest
import yaml

from tests.harness.docs import examples
from tests.harness.tasks import Vault, config_map, files_holding, write

pytestmark = pytest.mark.compat

# Takes sudo's arguments. Only root can really change user without a password.
SUDO = """#!/bin/sh
while [ "$1" != /bin/sh ]; do shift; done
export HOME=/nonexistent KUBECONFIG={kubeconfig}
[ "$(id -u)" = 0 ] && exec setpriv --reuid=nobody --regid={group} --clear-groups "$@"
exec "$@"
"""
ASYNC = {"async": 60, "poll": 1}
NAMESPACE = {"kind": "Namespace", "name": "default"}


@pytest.fixture(scope="module")
def other_user(new_user, public):
    """The cluster account that only a task under `become` has."""
    user = new_user([{"apiGroups": ["*"], "verbs": ["*"], "resources": ["*"]}], None)
    kubeconfig = public / "other-kubeconfig"
    shutil.copy(user.kubeconfig, kubeconfig)
    kubeconfig.chmod(0o644)
    group = pwd.getpwnam("nobody").pw_gid
    (public / "sudo").write_text(SUDO.format(kubeconfig=kubeconfig, group=group))
    (public / "sudo").chmod(0o755)
    return user


@pytest.fixture(scope="module")
def run(ansible, sandbox, sshd, space, public, other_user):
    vault = Vault(public)
    (sshd.home / "there.yml").write_text(json.dumps(config_map("there", space, a="1")))
    (public / "ssh-config").write_text("RequestTTY force")
    (public / "system-tmp").mkdir()
    (public / "system-tmp").chmod(0o1777)

    def become(pipelining):
        variables = {"ansible_pipelining": pipelining, "ansible_remote_tmp": "~/.ansible/tmp"}
        return {"become": True, "vars": variables if pipelining else {}}

    def ssh(options):
        return {"ansible_ssh_extra_args": options}

    def k8s(name, arguments, **keywords):
        return {"name": name, "kubewright.core.k8s": arguments, **keywords}

    # In ansible-core 2.16, async breaks on the space in the bastion's home.
    tmp = {"vars": {"ansible_remote_tmp": str(public / "system-tmp")}}
    local = {"delegate_to": "localhost"}
    login = {"K8S_AUTH_HOST": sandbox.url, "K8S_AUTH_CA_CERT": str(sandbox.ca_file)}
    tasks = [
        write("plain", space),
        *yaml.safe_load(examples("connecting.md", "Remote hosts")[0].replace("shop", space)),
        write("checked", space, check_mode=True, diff=True),
        k8s("remote path", {"src": "~/there.yml"}),
        k8s("controller path", {"src": "vaulted.yml"}),
        k8s("named kubeconfig", {**NAMESPACE, "kubeconfig": "/nonesuch"}),
        k8s("usual kubeconfig", NAMESPACE, environment={"KUBECONFIG": "/nonesuch"}),
        k8s("local kubeconfig", NAMESPACE, environment={"KUBECONFIG": "/nonesuch"}, **local),
        k8s("template", {"template": "t.j2"}),
        k8s("loop", {"definition": config_map("loop-{{ item }}", space)}, loop=["a", "b"]),
        write("until", space, register="got", until="got is not changed", delay=0),
        write("no-log", space, no_log=True),
        k8s("environment", NAMESPACE, environment={**login, "K8S_AUTH_API_KEY": "{{ token }}"}),
        write("terminal", space, vars=ssh("-tt"), environment={"UNUSED": "{{ token }}"}),
        write("unannounced-terminal", space, vars=ssh(f"-F {public}/ssh-config")),
        k8s("async", {"definition": config_map("async", space) | {"colour": 1}}, **ASYNC, **tmp),
        write("become-piped", space, **become(True)),
        write("become-by-file", space, **become(False)),
        write("local-become", space, **local, **become(True)),
        k8s("local async", {"src": "vaulted.yml", "kubeconfig": "config"}, **local, **ASYNC),
        k8s("async failure", {"kind": "Nonesuch", "name": "x"}, **local, **ASYNC),
    ]
    shared = {
        "ansible_become_exe": str(public / "sudo"),
        "ansible_become_user": "nobody",
        "ansible_async_dir": str(public / "async"),
        "ansible_system_tmpdirs": [str(public / "system-tmp")],
    }
    return ansible.play(
        tasks,
        hosts="bastion",
        inventory={"all": {"hosts": {"bastion": sshd.variables()}}},
        vars={"token": "{{ 'not-a-' ~ 'token' }}", **shared},
        files={
            "files/vaulted.yml": vault.encrypt(json.dumps(config_map("vaulted", space, a="1"))),
            "files/config": vault.encrypt(json.dumps(sandbox.config())),
            "templates/t.j2": json.dumps(config_map("{{ inventory_hostname }}", space)),
        },
        env=vault.env,
        verbosity=3,
    )


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("plain", "plain"),
        ("remote path", "there"),
        ("template", "bastion"),
        ("terminal", "terminal"),
        ("unannounced-terminal", "unannounced-terminal"),
        ("async", "async"),
        ("become-piped", "become-piped"),
        ("become-by-file", "become-by-file"),
        ("local-become", "local-become"),
        ("local async", "vaulted"),
    ],
)
def test_the_task_writes_and_reports(run, api, space, task, name):
    assert run[task]["changed"] and not run[task]["failed"], run[task]
    stored = api.get("ConfigMap", name, space)
    assert run[task]["result"]["metadata"]["uid"] == stored["metadata"]["uid"]


def test_the_manuals_example(run, space):
    assert run["Create a namespace from the bastion"]["result"]["metadata"]["name"] == space


def test_check_and_diff_mode_reach_the_host(run, api, space):
    assert run["checked"]["changed"] and run["checked"]["diff"]
    assert api.find("ConfigMap", "checked", space) is None


def test_a_remote_task_does_not_read_the_controllers_files(run):
    assert run["controller path"]["failed"]
    assert "vaulted.yml on the remote host" in run["controller path"]["msg"]


def test_a_missing_kubeconfig_says_where_it_was_looked_for(run):
    assert "/nonesuch on the remote host" in run["named kubeconfig"]["msg"]
    assert "/nonesuch on the remote host" in run["usual kubeconfig"]["msg"]
    assert "/nonesuch" in run["local kubeconfig"]["msg"]
    assert "remote" not in run["local kubeconfig"]["msg"]


def test_loop_until_and_no_log(run, api, space):
    names = [item["result"]["metadata"]["name"] for item in run["loop"]["results"]]
    assert names == ["loop-a", "loop-b"]
    assert (run["until"]["attempts"], run["until"]["changed"]) == (2, False)
    assert api.get("ConfigMap", "no-log", space)["metadata"]["uid"] not in run.output


def test_environment_reaches_the_binary_but_no_command_line(run):
    assert "Unauthorized" in run["environment"]["msg"]
    assert "not-a-token" not in run.output


def test_async_passes_on_warnings_and_failures(run):
    assert 'unknown field "colour"' in run.stderr
    assert "DEPRECATION" not in run.stderr
    assert run["async failure"]["failed"]
    assert "Nonesuch" in run["async failure"]["msg"]


def test_become_runs_as_the_other_user(run, other_user, public):
    created = [event for event in other_user.take_requests() if event["verb"] == "create"]
    assert len(created) == 3
    # That user has no home, so its copy is in the system's folder, and is closed to others.
    user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else os.geteuid()
    cache = (public / f"system-tmp/kubewright-{user}").stat()
    assert (cache.st_uid, cache.st_mode & 0o777) == (user, 0o700)


def test_no_request_is_left_behind(run, ansible, sandbox, sshd, public):
    assert files_holding(sandbox.token, ansible.home, run.directory) == []
    left = [*(sshd.home / ".ansible/tmp").iterdir(), *(public / "system-tmp").iterdir()]
    assert [path for path in left if not path.name.startswith("kubewright-")] == []
