"""`k8s`: `create_only`, `recreate` and `parallel`."""

import pytest

from tests.harness import crd, rule
from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.subjects import CHECK, changes, claim, deployment, job, pod_spec, warnings

FROZEN = {"immutable": True, "data": {"a": "1"}}
THAWED = {"immutable": True, "data": {"a": "2"}}


def uid(stored):
    return stored["metadata"]["uid"]


@scenario
def test_create_only_returns_the_first_password(secret, reader):
    it = secret(create_only=True)
    first, second, both = yield [
        it.task({"stringData": {"password": "first"}}),
        it.task({"stringData": {"password": "second"}}, **reader),
        it.task(force=True),
    ]
    assert changes([first, second]) == [True, False]
    assert first["result"]["data"] == second["result"]["data"] == it.live["data"]
    assert "create_only" in failure(both)


@cases(
    "change",
    {
        "ConfigMap": ("v1/ConfigMap", FROZEN, THAWED),
        "Job": ("batch/v1/Job", job("work:1"), job("work:2")),
        "Pod": ("v1/Pod", {"spec": pod_spec()}, {"spec": pod_spec(args=["new"])}),
        "selector": ("apps/v1/Deployment", deployment(replicas=0), deployment(app="b", replicas=0)),
        "headless": (
            "v1/Service",
            {"spec": {"ports": [{"port": 80}]}},
            {"spec": {"ports": [{"port": 80}], "clusterIP": "None"}},
        ),
    },
)
@scenario
def test_recreate(subject, change):
    kind, before, after = change
    it = subject("k8s", kind, before)
    refused, checked, *real = yield [
        it.task(after, force=True),
        it.task(after, recreate=True, keywords=CHECK),
        it.task(after, recreate=True),
        it.task(after, recreate=True),
    ]
    assert failure(refused) and changes([checked, *real]) == [True, True, False]
    assert uid(it.seeded) != uid(it.live) == uid(real[0]["result"])


@scenario
def test_recreate_deletes_only_when_it_must(config_map):
    it = config_map({})
    assert succeeded((yield it.task(THAWED, recreate=True)))["changed"]
    assert uid(it.live) == uid(it.seeded)


@scenario
def test_recreate_never_deletes_what_it_cannot_create(stage, config_map, subject, new_user):
    invalid, forbidden, patched = (config_map(FROZEN, recreate=True) for _ in range(3))
    volume = subject("k8s", "v1/PersistentVolumeClaim", claim())
    user = new_user([rule("get patch delete", "configmaps")], stage.namespace)
    results = yield [
        invalid.task({"data": {"not a key": "2"}}),
        forbidden.task(THAWED, kubeconfig=user.kubeconfig),
        patched.task(THAWED, state="patched"),
        volume.task(claim("ReadWriteMany"), recreate=True),
    ]
    assert all(map(failure, results)) and "never recreated" in results[3]["msg"]
    assert invalid.untouched and forbidden.untouched and patched.untouched
    assert not volume.live["metadata"].get("deletionTimestamp")


@scenario
def test_recreate_puts_the_old_object_back_if_the_new_one_is_refused(subject):
    it, other = (subject("k8s", "v1/Service", {"spec": {"ports": [{"port": 80}]}}) for _ in "ab")
    taken = {"ports": [{"port": 81}], "clusterIP": other.spec["clusterIP"]}
    result = yield it.task({"spec": taken}, recreate=True)
    assert "already allocated" in failure(result) and "old one was put back" in warnings(result)
    assert result["changed"] and it.spec == it.seeded["spec"]


@pytest.mark.compat
@scenario
def test_parallel_orders_the_writes_and_not_the_results(stage):
    name = stage.name()
    documents = [
        {"apiVersion": f"{name}.test/v1", "kind": "Gadget", "metadata": {"name": "gadget"}},
        {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}} | deployment(),
        *({"kind": "ConfigMap", "metadata": {"name": f"map-{n}"}} for n in range(20)),
        crd(f"{name}.test", "Gadget"),
        {"kind": "ns", "metadata": {"name": name}},
    ]
    common = {"namespace": name, "parallel": True}
    write = task("k8s", definition=documents, wait=True, **common)
    results = yield [write, write, task("k8s", definition=documents[:-1], state="absent", **common)]
    assert changes(results) == [True, False, True]
    stored = [entry["result"] for entry in results[0]["result"]["results"]]
    assert [it["metadata"]["name"] for it in stored] == [it["metadata"]["name"] for it in documents]
    assert stored[1]["status"]["availableReplicas"] == 1


@scenario
def test_parallel_writes_repeats_of_one_object_in_order(config_map):
    it = config_map()
    documents = [it.document({"data": {"n": str(n)}}) for n in range(6)]
    succeeded((yield task("k8s", definition=documents, parallel=True)))
    assert it.live["data"] == {"n": "5"}


@scenario
def test_parallel_starts_no_later_stage_after_a_failure(config_map, workload):
    good, bad, web = config_map(), config_map(), workload()
    documents = [web.document(deployment()), good.document(), bad.document({"data": {"?": ""}})]
    result = yield task("k8s", definition=documents, parallel=True)
    assert good.name in failure(result) and result["changed"] and web.live is None
    entries = result["result"]["results"]
    assert [entry["changed"] for entry in entries] == [False, True, False]
