"""A sandbox leaves nothing behind, however it ends, and keeps its objects over a restart."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import eventually
from tools import ROOT
from tools.sandbox import Cluster, Sandbox


def processes():
    """The parent and the process group of each live process."""
    columns = ["ps", "-A", "-o", "ppid=,pgid=,stat="]
    rows = [line.split() for line in subprocess.check_output(columns, text=True).splitlines()]
    return [(int(parent), int(group)) for parent, group, state in rows if state[0] != "Z"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_command(ending, tmp_path):
    users_own = tmp_path / "kubeconfig"
    with subprocess.Popen(
        [sys.executable, "-m", "tools", "sandbox", "--no-controllers", "--no-routes"],
        cwd=ROOT,
        env=os.environ | {"KUBECONFIG": str(users_own)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as owner:
        try:
            cluster = Cluster(Path(owner.stdout.readline().strip()))
            assert cluster.api.get("Namespace", "default")
            groups = [group for parent, group in processes() if parent == owner.pid]
            assert len(groups) == 3  # etcd, the API server and their janitor
        finally:
            owner.send_signal(ending)
        assert "Traceback" not in owner.stderr.read()

    eventually(lambda: all(group not in groups for _, group in processes()), "the servers to end")
    assert not cluster.directory.exists()
    assert not users_own.exists()


def test_objects_and_the_router_outlive_a_restart(monkeypatch):
    monkeypatch.delenv("KUBEWRIGHT_ROUTE_CRD", raising=False)
    route = {
        "apiVersion": "route.openshift.io/v1",
        "kind": "Route",
        "metadata": {"generateName": "web-"},
        "spec": {"to": {"name": "web"}},
    }
    with Sandbox(controllers=False, admission=False) as sandbox:
        api = sandbox.api
        assert api.create(route, "default")["spec"]["to"]["weight"] == 100
        sandbox.stop_api_server()
        with pytest.raises(ConnectionError):
            api.items("Route")
        sandbox.start_api_server()
        api.create(route, "default")
        eventually(lambda: sum("status" in item for item in api.items("Route")) == 2, "the router")
