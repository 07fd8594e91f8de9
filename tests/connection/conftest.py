import pytest

from tests.connection.identity import let_anyone_sign_in
from tests.harness.scenarios import played, stage

__all__ = ["played", "stage"]


@pytest.fixture(scope="session", autouse=True)
def anyone_may_sign_in(api):
    let_anyone_sign_in(api)


@pytest.fixture(scope="session")
def alice(new_user):
    return new_user([])


@pytest.fixture(scope="session")
def bob(new_user):
    return new_user([])
