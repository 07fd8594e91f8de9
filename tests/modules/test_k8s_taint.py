from tests.harness.scenarios import failure, scenario, succeeded, task
from tests.modules.workloads import CHECK, new_node

GPU, DISK = ({"key": key, "effect": "NoSchedule"} for key in ("gpu", "disk"))


def taints(api, node):
    return api.get("Node", node)["spec"].get("taints", [])


@scenario
def test_replace_acts_even_when_no_taint_is_new(api, stage):
    node = new_node(api, stage.name(), taints=[GPU, DISK])
    first, second = yield [task("k8s_taint", name=node, taints=[GPU], replace=True)] * 2
    assert (succeeded(first)["changed"], succeeded(second)["changed"]) == (True, False)
    assert taints(api, node) == [GPU]


@scenario
def test_the_result_has_snake_case_fields_and_untouched_labels(api, stage):
    node = new_node(api, stage.name(), providerID="sandbox://one")
    api.patch("Node", node, None, {"metadata": {"labels": {"example.com/rackName": "a"}}})
    result = succeeded((yield task("k8s_taint", name=node, taints=[GPU])))["result"]
    assert result["spec"]["provider_id"] == "sandbox://one"
    assert result["spec"]["taints"] == [GPU | {"value": None, "time_added": None}]
    assert result["metadata"]["labels"] == {"example.com/rackName": "a"}


@scenario
def test_check_mode_asks_the_server_and_writes_nothing(api, stage):
    node = new_node(api, stage.name(), taints=[GPU])
    valid, invalid = yield [
        task("k8s_taint", name=node, taints=[{"key": "gpu"}], state="absent", keywords=CHECK),
        task("k8s_taint", name=node, taints=[GPU | {"key": "no key"}], keywords=CHECK),
    ]
    assert succeeded(valid)["diff"]["before"] == {"spec": {"taints": [GPU]}}
    assert "Failed to patch node" in failure(invalid)
    assert taints(api, node) == [GPU]


def test_forks_that_taint_one_node_lose_nothing(ansible, api, stage):
    node, hosts = new_node(api, stage.name()), [f"host{number}" for number in range(8)]
    ansible.play(
        [task("k8s_taint", name=node, taints=[GPU | {"key": "{{ inventory_hostname }}"}])],
        hosts="all",
        inventory="".join(f"{host} ansible_connection=local\n" for host in hosts),
        args=["--forks", len(hosts)],
    ).assert_no_failure()
    assert sorted(taint["key"] for taint in taints(api, node)) == hosts
