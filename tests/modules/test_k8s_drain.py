import threading

from tests.harness import eventually, rule
from tests.harness.scenarios import failure, scenario, succeeded, task
from tests.modules.workloads import CHECK, deploy, new_node, workload

FORCE = {"force": True}


def node_with_pod(api, stage, image="shop:1", metadata=None, **spec):
    """The Node and its Pod have one name."""
    name = new_node(api, stage.name())
    pod = {
        "metadata": {"name": name, "labels": {"app": name}, **(metadata or {})},
        "spec": {"nodeName": name, "containers": [{"name": "main", "image": image}], **spec},
    }
    api.create({"apiVersion": "v1", "kind": "Pod", **pod}, stage.namespace)
    if not image.endswith(":manual"):
        eventually(lambda: api.get("Pod", name, stage.namespace)["status"]["phase"] != "Pending")
    return name


def protect(api, stage, name):
    spec = {"minAvailable": 1, "selector": {"matchLabels": {"app": name}}}
    budget = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "spec": spec}
    api.create(budget | {"metadata": {"name": name}}, stage.namespace)
    eventually(lambda: api.get(budget["kind"], name, stage.namespace)["status"]["currentHealthy"])


def is_cordoned(api, node):
    return api.get("Node", node)["spec"].get("unschedulable", False)


@scenario
def test_a_blocked_eviction_is_retried(api, stage, new_user):
    name, user = node_with_pod(api, stage), new_user([rule("*", "*")])
    protect(api, stage, name)

    def relent():
        eventually(lambda: "eviction" in str(user.take_requests()), "a refused eviction", 300)
        api.delete("PodDisruptionBudget", name, stage.namespace)

    threading.Thread(target=relent, daemon=True).start()
    options = FORCE | {"wait_timeout": 60}
    result = yield task("k8s_drain", name=name, delete_options=options, kubeconfig=user.kubeconfig)
    assert "1 Pod(s) deleted" in succeeded(result)["result"]
    assert api.find("Pod", name, stage.namespace) is None


@scenario
def test_a_budget_that_never_relents_fails_the_drain(api, stage):
    name = node_with_pod(api, stage)
    protect(api, stage, name)
    result = yield task("k8s_drain", name=name, delete_options=FORCE | {"wait_timeout": 1})
    assert "disruption budget" in failure(result)
    assert result["changed"] and is_cordoned(api, name)
    assert "deletionTimestamp" not in api.get("Pod", name, stage.namespace)["metadata"]


@scenario
def test_a_pod_that_stays_fails_the_drain(api, stage):
    name = node_with_pod(api, stage, metadata={"finalizers": ["example.com/hold"]})
    result = yield task("k8s_drain", name=name, delete_options=FORCE | {"wait_timeout": 1})
    assert "timeout reached" in failure(result) and "example.com/hold" in failure(result)


@scenario
def test_an_ownerless_pod_always_needs_force(api, stage):
    name = node_with_pod(api, stage, volumes=[{"name": "scratch", "emptyDir": {}}])
    result = yield task("k8s_drain", name=name, delete_options={"delete_emptydir_data": True})
    assert "not managed by" in failure(result)
    assert not result["changed"] and not is_cordoned(api, name)
    assert "deletionTimestamp" not in api.get("Pod", name, stage.namespace)["metadata"]


@scenario
def test_the_successor_of_a_pod_is_not_awaited(api, stage):
    name = new_node(api, stage.name())
    deploy(api, stage.namespace, workload(name, "StatefulSet", pod={"nodeName": name}))
    before = eventually(lambda: api.find("Pod", f"{name}-0", stage.namespace))
    succeeded((yield task("k8s_drain", name=name, delete_options={"wait_timeout": 60})))
    after = eventually(lambda: api.find("Pod", f"{name}-0", stage.namespace))
    assert after["metadata"]["uid"] != before["metadata"]["uid"]


@scenario
def test_a_finished_pod_needs_no_consent(api, stage):
    name = node_with_pod(api, stage, "report:done", restartPolicy="Never")
    succeeded((yield task("k8s_drain", name=name)))
    assert api.find("Pod", name, stage.namespace) is None


@scenario
def test_a_grace_period_of_zero_is_sent(api, stage):
    pods = [api.get("Pod", node_with_pod(api, stage), stage.namespace)["metadata"] for _ in "ab"]
    options = FORCE | {"terminate_grace_period": 0}
    results = yield [
        task("k8s_drain", name=pod["name"], delete_options=options | {"disable_eviction": direct})
        for pod, direct in zip(pods, (False, True), strict=True)
    ]
    for pod, result in zip(pods, results, strict=True):
        succeeded(result)
        events = api.watch("Pod", pod["resourceVersion"], stage.namespace)
        states = (event["object"]["metadata"] for event in events)
        first = next(s for s in states if s["uid"] == pod["uid"] and "deletionTimestamp" in s)
        assert first["deletionGracePeriodSeconds"] == 0


@scenario
def test_check_mode_writes_nothing_and_names_a_budget(api, stage):
    free, protected = node_with_pod(api, stage), node_with_pod(api, stage)
    protect(api, stage, protected)
    results = yield [
        task("k8s_drain", name=name, delete_options=FORCE, keywords=CHECK)
        for name in (free, protected)
    ]
    assert all("Would have deleted 1 Pod(s)" in succeeded(result)["result"] for result in results)
    assert "disruption budget" in results[1]["warnings"][0]
    for name in (free, protected):
        assert not is_cordoned(api, name)
        assert "deletionTimestamp" not in api.get("Pod", name, stage.namespace)["metadata"]
