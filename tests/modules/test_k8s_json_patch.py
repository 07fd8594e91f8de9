from base64 import b64encode

from tests.harness import rule
from tests.harness.scenarios import failure, scenario, succeeded, task
from tests.modules.workloads import CHECK, config_map, deploy, live, workload


@scenario
def test_a_remove_can_be_repeated_on_request(api, stage):
    address = config_map(api, stage.namespace, stage.name(), old="1", kept="2")
    patch = [{"op": "remove", "path": "/data/old"}, {"op": "remove", "path": "/data/no/parent"}]
    first, second, strict = yield [
        task("k8s_json_patch", **address, patch=patch, ignore_missing=True),
        task("k8s_json_patch", **address, patch=patch, ignore_missing=True),
        task("k8s_json_patch", **address, patch=patch),
    ]
    assert (succeeded(first)["changed"], succeeded(second)["changed"]) == (True, False)
    assert "Failed to patch existing object" in failure(strict)
    assert (strict["status"], strict["reason"]) == (422, "Unprocessable Entity")
    assert live(api, address)["data"] == {"kept": "2"}


@scenario
def test_a_patch_that_changes_nothing_is_not_sent(api, stage, new_user):
    address = config_map(api, stage.namespace, stage.name(), size="large")
    user = new_user([rule("*", "configmaps")], stage.namespace)
    patch = [{"op": "replace", "path": "/data/size", "value": "large"}]
    result = yield task("k8s_json_patch", **address, patch=patch, kubeconfig=user.kubeconfig)
    assert not succeeded(result)["changed"]
    assert [request["verb"] for request in user.take_requests()] == ["get"]


@scenario
def test_a_secret_stays_out_of_the_diff_and_of_a_refusal(api, stage):
    name, hidden = stage.name(), b64encode(b"correct horse").decode()
    secret = {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": name},
        "data": {"a": "eA=="},
    }
    api.create(secret, stage.namespace)
    address = {"kind": "Secret", "name": name, "namespace": stage.namespace}
    add = {"op": "add", "path": "/data/word", "value": hidden}
    checked, refused = yield [
        task("k8s_json_patch", **address, patch=[add], keywords=CHECK),
        task(
            "k8s_json_patch", **address, patch=[add, {"op": "add", "path": "/data/b", "value": 1}]
        ),
    ]
    assert "word" in succeeded(checked)["diff"]["after"]["data"]
    assert hidden not in str(checked | {"result": None})
    assert failure(refused) and hidden not in str(refused)
    assert live(api, address)["data"] == {"a": "eA=="}


@scenario
def test_hidden_fields_apply_after_a_wait(api, stage):
    address = deploy(api, stage.namespace, workload(stage.name()))
    patch = [{"op": "replace", "path": "/spec/replicas", "value": 2}]
    result = yield task(
        "k8s_json_patch", **address, patch=patch, wait=True, hidden_fields=["spec.template"]
    )
    assert succeeded(result)["result"]["status"]["availableReplicas"] == 2
    assert "template" not in result["result"]["spec"]
