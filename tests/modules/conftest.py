from functools import partial

import pytest

from tests.harness import crd, rule
from tests.harness.scenarios import played, stage
from tests.modules.subjects import Subject

__all__ = ["played", "stage"]


@pytest.fixture(scope="module")
def subject(stage, api):
    """`subject("k8s", "v1/ConfigMap")` has a fresh name in the module's namespace."""

    def new(module, kind, live=None, *, namespace=None, **options):
        made = Subject(api, module, kind, stage.name(), namespace or stage.namespace, options)
        if live is not None:
            made.seed(live)
        return made

    return new


@pytest.fixture(scope="module")
def config_map(subject):
    return partial(subject, "k8s", "v1/ConfigMap")


@pytest.fixture(scope="module")
def secret(subject):
    return partial(subject, "k8s", "v1/Secret")


@pytest.fixture(scope="module")
def workload(subject):
    return partial(subject, "k8s", "apps/v1/Deployment")


@pytest.fixture(scope="module")
def widget(subject, api):
    api.install_crd(crd("modules.test", "Widget"))
    return partial(subject, "k8s", "modules.test/v1/Widget")


@pytest.fixture(scope="module")
def reader(new_user):
    """The option for a user who may only `get`: a task that tries to write fails."""
    return {"kubeconfig": new_user([rule("get", "*")]).kubeconfig}
