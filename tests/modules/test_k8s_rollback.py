from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.workloads import CHECK, deploy, live, workload


def image(body):
    return body["spec"]["template"]["spec"]["containers"][0]["image"]


def revised(api, namespace, name, *images, **options):
    return [deploy(api, namespace, workload(name, image=i, **options)) for i in images][-1]


@cases("kind", {"Deployment": "Deployment", "DaemonSet": "DaemonSet"})
@scenario
def test_history_is_found_by_owner(api, stage, kind):
    # Both select on the key `app`, and the other's history is the longer.
    revised(api, stage.namespace, stage.name(), "other:1", "other:2", "other:3", kind=kind)
    address = revised(api, stage.namespace, stage.name(), "shop:1", "shop:2", kind=kind)
    result = yield task("k8s_rollback", **address)
    assert succeeded(result)["changed"]
    assert image(live(api, address)) == "shop:1"


@scenario
def test_annotations_stay_and_the_change_cause_returns(api, stage):
    name = stage.name()
    for number, more in ((1, {}), (2, {"example.com/owner": "tills"})):
        body = workload(name, image=f"shop:{number}")
        body["metadata"]["annotations"] = {
            "kubernetes.io/change-cause": f"release {number}",
            **more,
        }
        address = deploy(api, stage.namespace, body)
    succeeded((yield task("k8s_rollback", **address)))
    annotations = live(api, address)["metadata"]["annotations"]
    assert annotations["example.com/owner"] == "tills"
    assert annotations["kubernetes.io/change-cause"] == "release 1"


@scenario
def test_a_selector_rolls_back_each_match(api, stage):
    labels = {"case": stage.name()}
    addresses = [
        revised(api, stage.namespace, stage.name(), "shop:1", "shop:2", labels=labels)
        for _ in range(2)
    ]
    selector = {"name": None, "label_selectors": [f"case={labels['case']}"]}
    result = yield task("k8s_rollback", **addresses[0] | selector)
    assert [entry["changed"] for entry in succeeded(result)["rollback_info"]] == [True, True]
    assert [image(live(api, address)) for address in addresses] == ["shop:1", "shop:1"]


@scenario
def test_a_change_that_has_no_revision_yet_is_the_one_undone(api, stage):
    name = stage.name()
    revised(api, stage.namespace, name, "shop:1", "shop:2")
    address = revised(api, stage.namespace, name, "shop:3", paused=True)
    succeeded((yield task("k8s_rollback", **address)))
    assert image(live(api, address)) == "shop:2"


@scenario
def test_nothing_is_written_in_check_mode_or_without_a_target(api, stage):
    address = revised(api, stage.namespace, stage.name(), "shop:1", "shop:2")
    checked, unnamed = yield [
        task("k8s_rollback", **address, keywords=CHECK),
        task("k8s_rollback", **address | {"name": None}),
    ]
    assert succeeded(checked)["changed"]
    assert image(checked["diff"][0]["after"]) == "shop:1"
    assert "name" in failure(unnamed)
    assert image(live(api, address)) == "shop:2"
