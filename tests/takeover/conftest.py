import pytest

from tests.harness import binary


@pytest.fixture(scope="session")
def takeover():
    """Options for a playbook that has only the binary, as after `cargo install`."""

    def options(**env):
        alone = {"ANSIBLE_COLLECTIONS_PATH": None, "KUBEWRIGHT_BINARY": None}
        return {"wrapper": [binary(), "takeover", "--"], "env": {**alone, **env}}

    return options
