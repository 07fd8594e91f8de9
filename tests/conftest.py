"""Fixtures for every test. All but `namespace` last the session, so any scope can use them."""

import os
import secrets
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from tests.harness import Ansible, Command, User, binary, eventually
from tools import toolchain
from tools.sandbox import SHARED, Cluster, Sandbox


def _share_a_sandbox(config):
    if not os.environ.get(SHARED):
        stack = ExitStack()
        config.add_cleanup(stack.close)
        os.environ[SHARED] = str(stack.enter_context(Sandbox()).kubeconfig)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    _share_a_sandbox(config)


@pytest.fixture(scope="session")
def sandbox(pytestconfig):
    """The cluster that all tests share. To restart or reconfigure one, use `with Sandbox()`."""
    _share_a_sandbox(pytestconfig)
    return Cluster(Path(os.environ[SHARED]))


@pytest.fixture(scope="session")
def api(sandbox):
    return sandbox.api


@pytest.fixture(scope="session")
def new_namespace(api):
    """Makes namespaces. They stay until the sandbox goes, since deleting one is slow."""
    names = []

    def create(labels=None):
        name = f"test-{secrets.token_hex(4)}"
        metadata = {"name": name, "labels": labels or {}}
        api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
        # Wait for what the controllers add, so that no test sees it arrive.
        eventually(lambda: api.find("ServiceAccount", "default", name), "the default account")
        eventually(lambda: api.find("ConfigMap", "kube-root-ca.crt", name), "the root CA")
        names.append(name)
        return name

    yield create
    # These reach beyond their namespace, and would meet the next run on a reused sandbox.
    for name in names:
        api.delete("Route", namespace=name)
        api.delete("DaemonSet", namespace=name)


@pytest.fixture
def namespace(new_namespace):
    return new_namespace()


@pytest.fixture(scope="session")
def new_user(sandbox):
    """`new_user([rule("get patch", "services")], namespace)`"""
    return partial(User, sandbox)


@pytest.fixture(scope="session")
def kubewright(sandbox, tmp_path_factory):
    return Command(binary(), tmp_path_factory.mktemp("home"), sandbox.kubeconfig)


@pytest.fixture(scope="session")
def kubectl(sandbox, tmp_path_factory):
    program = toolchain.kubectl() / "kubectl"
    return Command(program, tmp_path_factory.mktemp("home"), sandbox.kubeconfig)


@pytest.fixture(scope="session")
def ansible(sandbox, tmp_path_factory):
    """Ansible without the originals: the newest, or the oldest if KUBEWRIGHT_ANSIBLE says so."""
    return Ansible(tmp_path_factory.mktemp("home"), sandbox.kubeconfig)


@pytest.fixture(scope="session")
def ansible_with_originals(sandbox, tmp_path_factory):
    return Ansible(tmp_path_factory.mktemp("home"), sandbox.kubeconfig, "originals")
