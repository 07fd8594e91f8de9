import threading

from tests.harness import eventually, rule
from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.workloads import config_map, deploy, job, workload


def names(result):
    return [resource["metadata"]["name"] for resource in succeeded(result)["resources"]]


@scenario
def test_a_list_is_read_to_its_last_page(api, new_namespace):
    namespace, wanted = new_namespace(), [f"entry-{number:03}" for number in range(510)]
    for name in wanted:
        config_map(api, namespace, name, {"set": "long"})
    result = yield task(
        "k8s_info", kind="cm", namespace=namespace, label_selectors="set", metadata_only=True
    )
    assert names(result) == wanted
    assert result["resources"][0].keys() == {"apiVersion", "kind", "metadata"}


@scenario
def test_no_namespace_means_all_of_them(api, stage, new_namespace):
    name = stage.name()
    for namespace in (stage.namespace, new_namespace()):
        config_map(api, namespace, name, {"case": name})
    by_label, by_name = yield [
        task("k8s_info", kind="ConfigMap", label_selectors=[f"case={name}"]),
        task("k8s_info", kind="ConfigMap", name=name),
    ]
    assert names(by_label) == names(by_name) == [name, name]


@cases(
    "selector",
    {
        "label": {"label_selectors": ["app in shop"]},
        "field": {"field_selectors": ["data.size=large"]},
    },
)
@scenario
def test_a_malformed_selector_is_an_error(stage, selector):
    result = yield task("k8s_info", kind="ConfigMap", namespace=stage.namespace, **selector)
    assert "selector" in failure(result).lower() or "field label" in failure(result)


@scenario
def test_a_wait_for_nothing_is_an_empty_success_with_a_warning(stage):
    wait = {"kind": "Pod", "namespace": stage.namespace, "wait": True, "wait_timeout": 0}
    results = yield [
        task("k8s_info", name="never", **wait),
        task("k8s_info", label_selectors=["app=never"], **wait),
    ]
    for result in results:
        assert names(result) == []
        assert "appeared" in result["warnings"][0]


@scenario
def test_a_wait_sees_an_object_arrive_and_get_its_field(api, stage, new_user):
    name, user = stage.name(), new_user([rule("get", "configmaps")], stage.namespace)

    def arrive():
        eventually(user.take_requests, "the first read", 300)
        config_map(api, stage.namespace, name, phase="early")
        eventually(user.take_requests, "the next read")
        api.patch("ConfigMap", name, stage.namespace, {"data": {"phase": "done", "noise": "x"}})

    threading.Thread(target=arrive, daemon=True).start()
    result = yield task(
        "k8s_info",
        kubeconfig=user.kubeconfig,
        kind="ConfigMap",
        name=name,
        namespace=stage.namespace,
        wait=True,
        wait_fields=[{"path": ".data.phase", "value": "done"}],
        hidden_fields=["data.noise"],
    )
    assert succeeded(result)["resources"][0]["data"] == {"phase": "done"}


@scenario
def test_a_wait_moves_on_from_a_pod_that_a_rollout_replaces(api, stage, new_user):
    name, user = stage.name(), new_user([rule("*", "pods")], stage.namespace)
    deploy(api, stage.namespace, workload(name, image="shop:unready"))

    def roll_out():
        eventually(lambda: "watch" in str(user.take_requests()), "the wait", 300)
        deploy(api, stage.namespace, workload(name, image="shop:2"))

    threading.Thread(target=roll_out, daemon=True).start()
    selector = {"kind": "Pod", "namespace": stage.namespace, "label_selectors": [f"app={name}"]}
    result = yield task("k8s_info", **selector, wait=True, kubeconfig=user.kubeconfig)
    [pod] = succeeded(result)["resources"]
    assert pod["spec"]["containers"][0]["image"] == "shop:2"


@scenario
def test_a_wait_that_times_out_says_what_it_saw(api, stage):
    address = deploy(api, stage.namespace, workload(stage.name(), image="shop:unready"))
    result = yield task("k8s_info", **address, wait=True, wait_timeout=0, metadata_only=True)
    assert "Failed to gather information about Deployment(s)" in failure(result)
    assert "availableReplicas is 0" in failure(result)


@scenario
def test_a_failed_job_is_returned_unless_success_was_awaited(api, stage):
    name = stage.name()
    api.create(job(name, "report:crash", backoffLimit=0), stage.namespace)
    address = {"kind": "Job", "name": name, "namespace": stage.namespace, "wait": True}
    returned, refused = yield [
        task("k8s_info", **address),
        task("k8s_info", **address, wait_condition={"type": "Complete"}),
    ]
    assert succeeded(returned)["resources"][0]["status"]["failed"] == 1
    assert "BackoffLimitExceeded" in failure(refused)


@scenario
def test_an_unreachable_server_is_never_an_empty_success(stage):
    host = f"https://127.0.0.1:{stage.closed_port()}"
    result = yield task("k8s_info", host=host, api_key="x", kind="Gizmo", wait=True, wait_timeout=0)
    assert host in failure(result)
