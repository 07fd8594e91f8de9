"""The server carried out a write, and its reply was lost."""

from tests.faults.objects import config_map
from tests.harness import faults
from tests.harness.faults import FaultProxy, after_processing, error_page, inject, refusal
from tests.harness.scenarios import cases, scenario, succeeded, task

LOSSES = {
    "reset": after_processing(faults.reset),
    "broken stream": after_processing(faults.break_stream),
    "cut reply": faults.cut,
    "500": after_processing(refusal(500)),
    "503 page": after_processing(error_page(503)),
    "504": after_processing(refusal(504)),
}


def losing(stage, sandbox, loss=LOSSES["reset"]):
    return stage.start(FaultProxy(sandbox, inject(loss, when=lambda it: it.is_write)))


@cases("loss", LOSSES | {"never arrived": faults.reset})
@scenario
def test_a_generated_name_is_created_once(stage, sandbox, loss):
    prefix, proxy = f"{stage.name()}-", losing(stage, sandbox, loss)
    definition = config_map(stage) | {"metadata": {"generateName": prefix}}
    options = {"namespace": stage.namespace, "kubeconfig": proxy.config()}
    result = yield task("k8s", definition=definition, **options)
    assert (succeeded(result)["changed"], len(proxy.faulted)) == (True, 1)
    names = [it["metadata"]["name"] for it in sandbox.api.items("ConfigMap", stage.namespace)]
    assert [name for name in names if name.startswith(prefix)] == [
        result["result"]["metadata"]["name"]
    ]


@cases("exists", {"create": False, "update": True})
@cases(
    "options",
    {
        "patch": {},
        "replace": {"force": True},
        "apply": {"apply": True},
        "server-side apply": {
            "apply": True,
            "server_side_apply": {"field_manager": "test", "force_conflicts": True},
        },
    },
)
@scenario
def test_a_change_is_reported_with_its_diff(stage, sandbox, exists, options):
    definition, proxy = config_map(stage, key="new"), losing(stage, sandbox)
    if exists:
        sandbox.api.create(definition | {"data": {"key": "old"}})
    options = {"kubeconfig": proxy.config(), "keywords": {"diff": True}, **options}
    result = yield task("k8s", definition=definition, **options)
    assert (succeeded(result)["changed"], len(proxy.faulted)) == (True, 1)
    assert result["result"] == sandbox.api.get("ConfigMap", **definition["metadata"])
    assert result["result"]["data"] == result["diff"]["after"]["data"] == {"key": "new"}


@scenario
def test_a_write_that_changed_nothing_is_not_reported(stage, sandbox):
    definition, proxy = config_map(stage, key="same"), losing(stage, sandbox)
    sandbox.api.create(definition)
    result = yield task("k8s", definition=definition, force=True, kubeconfig=proxy.config())
    assert not succeeded(result)["changed"]


@scenario
def test_a_delete_is_reported(stage, sandbox):
    definition, proxy = config_map(stage), losing(stage, sandbox)
    sandbox.api.create(definition)
    result = yield task("k8s", definition=definition, state="absent", kubeconfig=proxy.config())
    assert (succeeded(result)["changed"], len(proxy.faulted)) == (True, 1)
    assert not sandbox.api.find("ConfigMap", **definition["metadata"])


@scenario
def test_a_delete_spares_a_successor(stage, sandbox):
    definition = config_map(stage)
    sandbox.api.create(definition)

    def recreate(exchange, _):
        sandbox.api.create(definition)
        exchange.hang_up()

    proxy = losing(stage, sandbox, after_processing(recreate))
    result = yield task("k8s", definition=definition, state="absent", kubeconfig=proxy.config())
    assert succeeded(result)["changed"]
    assert sandbox.api.find("ConfigMap", **definition["metadata"])


@cases("loss", {"done": LOSSES["reset"], "never arrived": faults.reset})
@scenario
def test_a_json_patch_appends_once(stage, sandbox, loss):
    definition, proxy = config_map(stage), losing(stage, sandbox, loss)
    metadata = definition["metadata"]
    sandbox.api.create(definition | {"kind": "ServiceAccount", "secrets": [{"name": "a"}]})
    patch = [{"op": "add", "path": "/secrets/-", "value": {"name": "b"}}]
    options = {"kind": "ServiceAccount", "kubeconfig": proxy.config(), **metadata}
    result = yield task("k8s_json_patch", patch=patch, **options)
    assert (succeeded(result)["changed"], len(proxy.faulted)) == (True, 1)
    assert sandbox.api.get("ServiceAccount", **metadata)["secrets"] == [
        {"name": "a"},
        {"name": "b"},
    ]


@scenario
def test_the_create_only_module_reports_its_own_create(stage, sandbox):
    definition, proxy = config_map(stage), losing(stage, sandbox)
    login = {"api_key": sandbox.token, "certificate_authority_data": sandbox.authority.certificate}
    result = yield task("kubernetes", inline_data=definition, api_endpoint=proxy.url, **login)
    assert (succeeded(result)["changed"], len(proxy.faulted)) == (True, 1)
