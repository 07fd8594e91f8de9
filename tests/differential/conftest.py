import pytest

from tests.differential.stored import install_stand_ins
from tools.sandbox import Sandbox


@pytest.fixture(scope="module")
def cluster():
    """A sandbox of its own: the cases read whole clusters, and add kinds that OpenShift has."""
    with Sandbox() as sandbox:
        install_stand_ins(sandbox.api)
        yield sandbox
