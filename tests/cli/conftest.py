import pytest

from tests.cli.shell import Shell


@pytest.fixture
def shell(kubewright, sandbox, tmp_path, namespace):
    return Shell(kubewright, sandbox, tmp_path, namespace)
