"""Under takeover, each module's and each group's defaults reach the right tasks and no others.

Every entry of `module_defaults` sets an unknown option named after itself, so that a task's
refusal lists exactly the entries that reached it.
"""

import re

import pytest

from tools import toolchain

CORE = [
    f"kubernetes.core.{name}"
    for name in [
        "k8s",
        "k8s_cluster_info",
        "k8s_drain",
        "k8s_info",
        "k8s_json_patch",
        "k8s_rollback",
        "k8s_scale",
        "k8s_service",
        "k8s_taint",
    ]
]
OKD = ["community.okd.k8s", "community.okd.openshift_route"]
BARE = ["oc_service", "kubernetes"]
GROUPS = {"group/kubernetes.core.k8s": CORE, "group/community.okd.okd": OKD}
SHORT = {"k8s": "kubernetes.core.k8s", "k8s_info": "kubernetes.core.k8s_info"}
# What each module requires, since Ansible reports only the first kind of error.
REQUIRED = {
    "k8s_drain": {"name": "x"},
    "k8s_info": {"kind": "x"},
    "k8s_json_patch": {"kind": "x", "name": "x", "patch": []},
    "k8s_scale": {"replicas": 1},
    "k8s_service": {"name": "x", "namespace": "x"},
    "k8s_taint": {"name": "x", "taints": []},
    "k8s_rollback": {"kind": "x", "name": "x"},
    "openshift_route": {"namespace": "x"},
    "kubernetes": {"api_endpoint": "x", "inline_data": "x"},
}


def option(entry):
    return "set_by_" + re.sub(r"\W", "_", entry)


def reached(result):
    return set(re.findall(r"set_by_\w+", result["msg"]))


@pytest.fixture(scope="module", params=["absent", "installed"])
def run(request, ansible, takeover):
    names = [*CORE, *OKD, *BARE]
    tasks = [{"name": n, n: REQUIRED.get(n.rpartition(".")[2], {})} for n in [*names, *SHORT]]
    defaults = {entry: {option(entry): 1} for entry in [*names, *GROUPS]}
    path = toolchain.original_collections() if request.param == "installed" else None
    options = takeover(ANSIBLE_COLLECTIONS_PATH=path)
    return ansible.play(tasks, keywords={"module_defaults": defaults}, **options)


@pytest.mark.compat
@pytest.mark.parametrize("task", [*CORE, *OKD, *BARE, *SHORT])
def test_defaults_reach_their_own_tasks_only(run, task):
    module = SHORT.get(task, task)
    entries = [module, *(group for group, members in GROUPS.items() if module in members)]
    assert reached(run[task]) == set(map(option, entries)), run[task]


@pytest.mark.compat
def test_a_task_keeps_the_cluster_that_the_originals_gave_it(ansible, takeover, sandbox):
    """The originals give okd's `k8s` and `k8s_info` both groups. Playbooks rely on it."""
    arguments = {"kind": "Namespace", "name": "default"}
    cluster = {"kubeconfig": "{{ config }}", "context": "{{ omit }}"}

    def block(group, module, defaults):
        return {"module_defaults": {group: defaults}, "block": [{module: arguments}]}

    tasks = [
        block("group/kubernetes.core.k8s", "community.okd.k8s", cluster),
        block("group/community.okd.okd", "kubernetes.core.k8s_info", cluster),
        block("group/k8s", "k8s_info", cluster),
        block("group/community.okd.okd", "kubernetes.core.k8s", cluster),
        block("group/kubernetes.core.k8s", "community.okd.k8s", {"set_by_group": 1}),
    ]
    run = ansible.play(tasks, vars={"config": sandbox.kubeconfig}, **takeover(KUBECONFIG=None))
    assert [result["failed"] for result in run.results] == [False, False, False, True, True]
    assert reached(run[4]) == set()
