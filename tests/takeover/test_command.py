"""Takeover is transparent to the command, and reads the user's settings as Ansible does."""

import json
import signal

import pytest

SETTINGS = ("COLLECTIONS_PATHS", "DEFAULT_ACTION_PLUGIN_PATH", "BECOME_PLUGIN_PATH")
CONFIG = """[defaults]
collections_path = ./a:~/b:$HOME/c:{{CWD}}/100% ; a comment
action_plugins: ../actions
home = state
"""


def test_status_input_and_output_pass_through(kubewright):
    done = kubewright(
        "takeover", "--", "sh", "-c", 'cat; echo "$0" >&2; exit 7', "--help", stdin="in"
    )
    assert (done.returncode, done.stdout, done.stderr) == (7, "in", "--help\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGPIPE])
def test_signals_reach_the_command(kubewright, number):
    with kubewright.start("takeover", "--", "sh", "-c", "echo started; exec cat") as process:
        assert process.stdout.readline() == "started\n"
        process.send_signal(number)
        assert process.wait(timeout=60) == -number


def test_failures_name_their_cause(kubewright, tmp_path):
    assert "could not run nonesuch" in kubewright("takeover", "--", "nonesuch", expect=127).stderr
    assert "Usage:" in kubewright("takeover", expect=2).stderr
    no_python = kubewright("takeover", "--", "true", env={"PATH": tmp_path}, expect=125)
    assert "needs ansible-core on PATH" in no_python.stderr

    runtime = tmp_path / "ansible_collections/kubernetes/core/meta/runtime.yml"
    runtime.parent.mkdir(parents=True)
    runtime.write_text("plugin_routing: [")
    env = {"ANSIBLE_COLLECTIONS_PATH": tmp_path}
    assert f"{runtime}: line " in kubewright("takeover", "--", "true", env=env, expect=125).stderr

    (tmp_path / "ansible.cfg").write_text("no section")
    done = kubewright("takeover", "--", "true", cwd=tmp_path, expect=125)
    assert "ansible.cfg is not a valid INI file" in done.stderr


@pytest.mark.compat
@pytest.mark.parametrize(
    "env",
    [
        {},
        {"ANSIBLE_CONFIG": "conf"},
        {"ANSIBLE_CONFIG": "conf/ansible.cfg", "ANSIBLE_COLLECTIONS_PATH": "x:~/y"},
    ],
)
def test_the_users_paths_follow_ours(ansible, takeover, tmp_path, env):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf/ansible.cfg").write_text(CONFIG)
    options = takeover(**env)

    def paths(**wrapper):
        dump = ["ansible-config", "dump", "--format=json"]
        done = ansible.command(*dump, cwd=tmp_path, env=options["env"], expect=0, **wrapper)
        values = {entry.get("name"): entry.get("value") for entry in json.loads(done.stdout)}
        return [values[name] for name in SETTINGS]

    assert [each[1:] for each in paths(wrapper=options["wrapper"])] == paths()
