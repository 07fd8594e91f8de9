"""The binary goes to a host once, is checked before it runs, and may be one installed there."""

import hashlib
import os
import shutil

import pytest

from tests.harness import binary
from tests.harness.tasks import write


@pytest.fixture
def cache(sshd):
    """The bastion's cache, which each test starts without."""
    for folder in (".ansible", "bin"):
        shutil.rmtree(sshd.home / folder, ignore_errors=True)
    (sshd.home / "bin").mkdir()
    return sshd.home / f".ansible/tmp/kubewright-{os.geteuid()}"


@pytest.fixture
def play(ansible, sshd):
    def run(tasks, **options):
        inventory = {"all": {"hosts": {"bastion": sshd.variables()}}}
        return ansible.play(tasks, hosts="bastion", inventory=inventory, **options)

    return run


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def on_controller(command):
    return {"ansible.builtin.raw": command, "delegate_to": "localhost"}


def test_it_is_cached_by_content_and_then_a_task_is_one_command(play, sshd, cache, namespace):
    # More than SSH buffers, so the host has to read a request that it cannot yet serve.
    large = {"PADDING": "{{ 'x' * 8000000 }}"}
    play([write("first", namespace, environment=large)]).assert_no_failure()
    (copy,) = cache.iterdir()
    assert copy.name == hashlib.sha256(binary().read_bytes()).hexdigest()
    assert cache.stat().st_mode & 0o777 == 0o700

    before = sshd.sessions()
    play([write(name, namespace) for name in "abc"]).assert_no_failure()
    assert sshd.sessions() - before == 3


def test_a_changed_copy_never_runs(play, sshd, cache, namespace):
    witness = sshd.home / "witness"
    script(sshd.home / "changed", f"touch '{witness}'")
    change = f"chmod 777 '{cache}' && cp '{sshd.home}/changed' '{cache}'/*"
    run = play([write("a", namespace), on_controller(change), write("b", namespace)])
    run.assert_no_failure()
    assert not witness.exists()
    assert [copy.read_bytes() == binary().read_bytes() for copy in cache.iterdir()] == [True]
    assert cache.stat().st_mode & 0o777 == 0o700


def test_a_link_in_place_of_the_cache_is_not_followed(play, cache, namespace, tmp_path):
    cache.parent.mkdir(parents=True)
    cache.symlink_to(tmp_path)
    result = play([write("a", namespace)], vars={"ansible_system_tmpdirs": []})[0]
    assert "gives the user a private folder" in result["msg"]
    assert list(tmp_path.iterdir()) == []


def test_another_platform_needs_an_installed_binary(play, sshd, cache, namespace):
    installed = sshd.home / "bin/kubewright"
    script(sshd.home / "bin/uname", "echo FreeBSD riscv")
    script(installed, "echo kubewright 0.0.1")
    upgrade = on_controller(f"ln -sf '{binary()}' '{installed}'")
    run = play([write("old", namespace), upgrade, write("same", namespace)])
    assert run["old"]["failed"]
    assert "no binary for its platform, FreeBSD riscv. Install kubewright " in run["old"]["msg"]
    assert run["same"]["changed"]
    assert not cache.exists()


def test_a_binary_that_does_not_start_there(play, cache, namespace, tmp_path):
    script(tmp_path / "kubewright", "exit 127")
    result = play([write("a", namespace)], env={"KUBEWRIGHT_BINARY": tmp_path / "kubewright"})[0]
    assert "does not start there" in result["msg"]


def test_fifty_forks_share_one_service_and_one_upload(ansible, api, sshd, cache, namespace):
    uploads = sshd.home / "uploads"
    script(sshd.home / "bin/mv", f"echo >>'{uploads}'; exec /bin/mv \"$@\"")
    service = {
        "name": "shared",
        "namespace": namespace,
        "ports": [{"name": "http", "port": 80}],
        "selector": "{{ {inventory_hostname: 'here'} }}",
    }
    hosts = {f"web{number}": {} for number in range(50)}
    inventory = {"all": {"hosts": {"bastion": sshd.variables()}}, "web": {"hosts": hosts}}
    task = {"name": "share", "kubewright.core.k8s_service": service, "delegate_to": "bastion"}
    run = ansible.play([task], hosts="web", inventory=inventory, args=["--forks=50"])
    run.assert_no_failure()
    assert [result["changed"] for result in run.results] == [True] * 50
    assert api.get("Service", "shared", namespace)["spec"]["selector"].keys() == hosts.keys()
    assert uploads.read_text() == "\n"
