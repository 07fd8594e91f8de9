from tests.harness import crd, rule
from tests.harness.scenarios import failure, scenario, succeeded, task
from tests.modules.workloads import CHECK, deploy, job, live, workload


@scenario
def test_the_right_to_scale_is_enough(api, stage, new_user):
    address = deploy(api, stage.namespace, workload(stage.name(), replicas=0))
    rules = [rule("get", "deployments"), rule("get patch", "deployments/scale")]
    access = {"kubeconfig": new_user(rules, stage.namespace).kubeconfig, **address}
    up, down = yield [
        task("k8s_scale", **access, replicas=2, current_replicas=0),
        task("k8s_scale", **access, replicas=0),
    ]
    assert succeeded(up)["result"]["status"]["readyReplicas"] == 2
    assert succeeded(down)["changed"]
    assert live(api, address)["spec"]["replicas"] == 0


@scenario
def test_a_custom_kind_is_scaled_through_its_subresource(api, stage):
    group = f"{stage.name()}.test"
    paths = {"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}
    definition = crd(group, "Herd")
    definition["spec"]["versions"][0]["subresources"] = {"scale": paths}
    api.install_crd(definition)
    herd = {"apiVersion": f"{group}/v1", "kind": "Herd", "metadata": {"name": "goats"}}
    api.create(herd | {"spec": {"replicas": 2}}, stage.namespace)
    result = yield task("k8s_scale", definition=herd, namespace=stage.namespace, replicas=0)
    assert succeeded(result)["changed"] and result["result"]["spec"] == {"replicas": 0}


@scenario
def test_several_jobs_count_as_changed(api, stage):
    case = stage.name()
    for name in (stage.name(), stage.name()):
        api.create(job(name, labels={"case": case}, suspend=True), stage.namespace)
    selector = {"kind": "Job", "namespace": stage.namespace, "label_selectors": [f"case={case}"]}
    first, second = yield [task("k8s_scale", **selector, replicas=3)] * 2
    assert (succeeded(first)["changed"], succeeded(second)["changed"]) == (True, False)
    jobs = api.items("Job", stage.namespace, labelSelector=f"case={case}")
    assert [entry["spec"]["parallelism"] for entry in jobs] == [3, 3]


@scenario
def test_check_mode_asks_the_server_and_writes_nothing(api, stage):
    address = deploy(api, stage.namespace, workload(stage.name(), replicas=0))
    valid, invalid = yield [
        task("k8s_scale", **address, replicas=count, keywords=CHECK) for count in (4, -1)
    ]
    assert succeeded(valid)["diff"]["after"] == {"spec": {"replicas": 4}}
    assert "Scale request failed" in failure(invalid)
    assert live(api, address)["spec"]["replicas"] == 0


@scenario
def test_a_timeout_admits_the_change(api, stage):
    address = deploy(api, stage.namespace, workload(stage.name(), image="shop:unready"))
    result = yield task("k8s_scale", **address, replicas=2, wait_timeout=0)
    assert "Resource scaling timed out" in failure(result)
    assert result["changed"]


@scenario
def test_an_empty_name_scales_nothing(api, new_namespace):
    address = deploy(api, new_namespace(), workload("shop", replicas=0))
    result = yield task("k8s_scale", **address | {"name": ""}, replicas=1)
    assert "name is empty" in failure(result)
    assert live(api, address)["spec"]["replicas"] == 0


@scenario
def test_a_selector_stays_in_the_namespace_of_the_context(api, sandbox, stage, new_namespace):
    name = stage.name()
    body = workload(name, labels={"case": name}, replicas=0)
    near, far = deploy(api, stage.namespace, body), deploy(api, new_namespace(), body)
    result = yield task(
        "k8s_scale",
        kubeconfig=sandbox.config(namespace=stage.namespace),
        kind="Deployment",
        label_selectors=[f"case={name}"],
        replicas=1,
    )
    succeeded(result)
    assert [live(api, address)["spec"]["replicas"] for address in (near, far)] == [1, 0]
