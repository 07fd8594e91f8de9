"""The server says no: to part of what a task might ask, or to the task itself."""

import pytest

from tests.faults.objects import config_map, make_ready, waiting_task
from tests.harness import has_condition, rule
from tests.harness.faults import FaultProxy, inject, pass_on
from tests.harness.scenarios import failure, scenario, succeeded, task


@pytest.fixture(scope="module")
def tenant(stage, new_user):
    """May neither list nor watch, and has no rights outside one namespace."""
    return new_user([rule("get create patch delete", "configmaps services")], stage.namespace)


@scenario
def test_many_objects_without_list(stage, tenant):
    definitions = [config_map(stage, key="old") for _ in range(40)]
    updated = [it | {"data": {"key": "new"}} for it in definitions]
    results = yield [
        task("k8s", definition=definitions, kubeconfig=tenant.kubeconfig),
        task("k8s", definition=definitions, kubeconfig=tenant.kubeconfig),
        task("k8s", definition=updated, kubeconfig=tenant.kubeconfig),
        task("k8s", definition=updated, state="absent", wait=True, kubeconfig=tenant.kubeconfig),
    ]
    changed = [
        {it["changed"] for it in succeeded(result)["result"]["results"]} for result in results
    ]
    assert changed == [{True}, {False}, {True}, {True}]


@scenario
def test_a_wait_without_watch(stage, sandbox, tenant):
    def become_ready(exchange, proxy):
        make_ready(sandbox, stage, name)
        pass_on(exchange, proxy)

    name = stage.name()
    second_poll = inject(None, None, become_ready, when=lambda it: it.path.endswith(name))
    proxy = stage.start(FaultProxy(sandbox, second_poll))
    config = proxy.config({"token": tenant.token})
    result = yield waiting_task(stage, name, kubeconfig=config, wait_sleep=1)
    assert has_condition(succeeded(result)["result"], "Ready")


@scenario
def test_a_forbidden_verb_is_named_with_the_user_and_the_kubeconfig(stage, tenant):
    options = {"name": "x", "namespace": stage.namespace, "kubeconfig": tenant.kubeconfig}
    results = yield [
        task("k8s", kind="Secret", **options),
        task("k8s_info", kind="Secret", **options),
    ]
    for result in results:
        message = failure(result).replace("\\", "")
        assert f'"{tenant.name}" cannot get resource "secrets"' in message
        assert f'kubeconfig {tenant.kubeconfig}, in context "sandbox"' in message
        assert tenant.token not in str(result)


@scenario
def test_a_missing_namespace(api):
    result = yield task("k8s_service", name="web", namespace="not-there", ports=[{"port": 80}])
    assert 'namespaces "not-there" not found' in failure(result).replace("\\", "")
    assert not result["changed"]
    assert not api.find("Namespace", "not-there")


@scenario
def test_a_rejected_change_leaves_the_object_as_it_was(stage, api):
    service = {"name": stage.name(), "namespace": stage.namespace}
    created, rejected = yield [
        task("k8s_service", ports=[{"name": "http", "port": 80}], **service),
        task("k8s_service", ports=[{"name": "http", "port": 99999}], **service),
    ]
    assert "must be between 1 and 65535" in failure(rejected)
    assert not rejected["changed"]
    assert api.get("Service", **service) == succeeded(created)["result"]


@scenario
def test_a_typo_that_earns_a_500_is_sent_once(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox))
    options = {"apply": True, "server_side_apply": {"field_manager": "test"}}
    definition = config_map(stage) | {"dta": {"key": "value"}}
    result = yield task("k8s", definition=definition, kubeconfig=proxy.config(), **options)
    assert "dta" in failure(result)
    assert len(proxy.writes) == 1
