import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.harness.sshd import Sshd


@pytest.fixture(scope="module")
def public():
    """A folder that another user can enter, which pytest's own are not."""
    with tempfile.TemporaryDirectory(prefix="kubewright-remote-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def sshd(public, sandbox):
    """A bastion whose user has the sandbox as its default cluster."""
    (public / "a home/.kube").mkdir(parents=True)
    shutil.copy(sandbox.kubeconfig, public / "a home/.kube/config")
    with Sshd(public / "a home") as server:
        yield server


@pytest.fixture(scope="module")
def space(new_namespace):
    return new_namespace()
