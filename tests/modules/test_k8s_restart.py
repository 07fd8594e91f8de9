from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.workloads import CHECK, deploy, live, workload

RESTARTED_AT = "kubectl.kubernetes.io/restartedAt"


def stamp(body):
    return body["metadata"].get("annotations", {}).get(RESTARTED_AT)


@cases("kind", {kind: kind for kind in ("Deployment", "DaemonSet", "StatefulSet")})
@scenario
def test_each_restart_replaces_the_pods(api, stage, kind):
    address = deploy(api, stage.namespace, workload(stage.name(), kind))
    results = yield [task("k8s_restart", **address), task("k8s_restart", **address, wait=True)]
    first, second = (stamp(succeeded(r)["resources"][0]["spec"]["template"]) for r in results)
    assert first < second
    pods = api.items("Pod", stage.namespace, labelSelector=f"app={address['name']}")
    assert [stamp(pod) for pod in pods if "deletionTimestamp" not in pod["metadata"]] == [second]


@scenario
def test_a_failed_wait_admits_the_restart(api, stage):
    address = deploy(api, stage.namespace, workload(stage.name(), image="shop:unready"))
    result = yield task("k8s_restart", **address, wait=True, wait_timeout=0)
    assert "Timed out waiting" in failure(result)
    assert result["changed"]


@scenario
def test_one_that_cannot_restart_stops_all_before_any_write(api, stage):
    labels = {"case": stage.name()}
    running = deploy(api, stage.namespace, workload(f"a{stage.name()}", labels=labels))
    deploy(api, stage.namespace, workload(f"b{stage.name()}", labels=labels, paused=True))
    selector = {"name": None, "label_selectors": [f"case={labels['case']}"]}
    refused, checked, missing = yield [
        task("k8s_restart", **running | selector),
        task("k8s_restart", **running, keywords=CHECK),
        task("k8s_restart", **running | {"name": "missing"}),
    ]
    assert "paused" in failure(refused)
    assert succeeded(checked)["changed"] and RESTARTED_AT in str(checked["diff"])
    assert "not found" in failure(missing)
    assert stamp(live(api, running)["spec"]["template"]) is None
