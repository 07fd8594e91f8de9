"""`k8s`: how a definition meets the live object."""

import base64
import json

import pytest
import yaml

from tests.harness import crd, rule
from tests.harness.faults import FaultProxy, inject, pass_on
from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.subjects import DIFF, LAST_APPLIED, MASK, changes, deployment, pod_spec, warnings

SERVER_SIDE = {"apply": True, "server_side_apply": {"field_manager": "shop"}}
STRATEGIES = {"patch": {}, "apply": {"apply": True}, "server side": SERVER_SIDE}
EVERY_STRATEGY = STRATEGIES | {"force": {"force": True}, "merge": {"merge_type": "merge"}}


def pods(stored):
    return stored["spec"]["template"]["spec"]


def managers(stored):
    return {entry["manager"] for entry in stored["metadata"]["managedFields"]}


@pytest.mark.compat
@cases("strategy", STRATEGIES)
@scenario
def test_a_satisfied_object_is_not_written(workload, secret, widget, reader, strategy):
    container = {"ports": [{"containerPort": 80}], "resources": {"limits": {"cpu": 0.5}}}
    its = [
        (workload(**strategy), deployment(pod_spec(**container), replicas=0)),
        (secret(**strategy), {"stringData": {"password": "swordfish"}}),
        (widget(**strategy), {"spec": {"sizes": [1, 2], "owner": {"name": "shop"}}}),
    ]
    results = yield [it.task(body, **user) for it, body in its for user in ({}, reader)]
    assert changes(results) == [True, False] * 3


@cases("strategy", EVERY_STRATEGY)
@scenario
def test_what_the_server_normalises_is_no_change(subject, strategy):
    limits = [{"type": "Container", "max": {"cpu": "0.5", "memory": "1024Mi"}, "min": {}}]
    it = subject("k8s", "v1/LimitRange", **strategy)
    write = it.task({"metadata": {"labels": {}}, "spec": {"limits": limits}})
    assert changes((yield [write, write])) == [True, False]


@cases("strategy", {"patch": {}, "apply": {"apply": True}})
@scenario
def test_null_removes_and_omission_keeps(config_map, strategy):
    it = config_map({"metadata": {"labels": {"a": "1", "b": "2"}}, "data": {"c": "3", "d": "4"}})
    removal = it.task({"metadata": {"labels": {"a": None}}, "data": {"c": None}}, **strategy)
    assert changes((yield [removal, removal])) == [True, False]
    assert (it.live["metadata"]["labels"], it.live["data"]) == ({"b": "2"}, {"d": "4"})


@cases("strategy", EVERY_STRATEGY)
@scenario
def test_null_creates_nothing(config_map, strategy):
    it = config_map(**strategy)
    write = it.task({"metadata": {"labels": {"a": None}}, "data": {"b": None, "c": "1"}})
    assert changes((yield [write, write])) == [True, False]
    assert "labels" not in it.live["metadata"] and it.live["data"] == {"c": "1"}


@cases("strategy", EVERY_STRATEGY)
@scenario
def test_the_empty_values_of_generated_manifests_are_no_change(workload, strategy):
    env = [{"name": "A", "value": ""}, {"name": "B", "value": None}]
    container = pod_spec(env=env, resources={}, args=[], volumeMounts=None, securityContext={})
    body = deployment(container | {"volumes": None, "tolerations": []}, replicas=0, strategy={})
    body["spec"]["template"]["metadata"] |= {"creationTimestamp": None, "annotations": None}
    body |= {"metadata": {"creationTimestamp": None, "annotations": {}}, "status": {}}
    write = workload(wait=True, **strategy).task(body)
    assert changes((yield [write, write])) == [True, False]


@scenario
def test_a_custom_resource_is_patched_and_replaced(widget):
    it = widget({"spec": {"a": 1}})
    patched, refused, replaced = yield [
        it.task({"spec": {"b": 2}}),
        it.task({"spec": {"c": 3}}, merge_type="strategic-merge"),
        it.task({"spec": {"d": 4}}, force=True),
    ]
    assert succeeded(patched)["result"]["spec"] == {"a": 1, "b": 2}
    assert failure(refused) and refused["reason"] == "Unsupported Media Type"
    assert succeeded(replaced)["method"] == "replace" and it.spec == {"d": 4}


@scenario
def test_entries_change_their_type_and_their_neighbours_stay(workload):
    env = [{"name": "A", "value": "1"}, {"name": "B", "value": "2"}]
    volumes = [{"name": name, "emptyDir": {}} for name in ("data", "cache")]
    containers = (
        pod_spec(env=env, args=["serve"])["containers"] + pod_spec(name="side")["containers"]
    )
    it = workload(deployment({"containers": containers, "volumes": volumes}, replicas=0))
    variable = {"name": "A", "valueFrom": {"secretKeyRef": {"name": "shop", "key": "a"}}}
    volume = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
    patch = {"containers": [{"name": "web", "env": [variable]}], "volumes": [volume]}
    change = it.task({"spec": {"template": {"spec": patch}}})
    assert changes((yield [change, change])) == [True, False]
    web, side = pods(it.seeded)["containers"]
    assert pods(it.live)["containers"] == [web | {"env": [variable, env[1]]}, side]
    assert pods(it.live)["volumes"] == [volume, volumes[1]]


@scenario
def test_variables_keep_their_order_and_their_repeats(workload):
    a, b1, b2, b3 = ({"name": it[0], "value": it} for it in ("A", "B1", "B2", "B3"))
    field = {
        "name": "A",
        "valueFrom": {"fieldRef": {"apiVersion": "v1", "fieldPath": "spec.nodeName"}},
    }
    steps = [[b1, b2], [a, b1, b3], [a, b1], [{"name": "FIRST", "value": "1"}, field, b1]]
    it = workload()
    results = yield [it.task(deployment(pod_spec(env=env), replicas=0)) for env in steps]
    assert [pods(succeeded(it)["result"])["containers"][0]["env"] for it in results] == steps


@scenario
def test_a_refused_patch_reports_its_own_error(workload):
    it = workload(deployment(replicas=0))
    result = yield it.task(deployment(app="other"))
    assert failure(result).startswith("Failed to patch object") and "immutable" in result["msg"]
    assert result["reason"] == "Unprocessable Entity" and it.spec == it.seeded["spec"]


@scenario
def test_a_value_of_the_wrong_type_is_named(workload):
    it = workload(deployment(replicas=0))
    result = yield it.task(deployment(pod_spec(env=[{"name": "PORT", "value": 80}])))
    assert "env.value" in failure(result)


@scenario
def test_force_on_a_deployment_can_be_repeated(workload):
    replace = workload().task(deployment(replicas=0), force=True, wait=True)
    assert changes((yield [replace, replace])) == [True, False]


@scenario
def test_a_container_serves_one_number_by_tcp_and_udp(workload):
    tcp, udp = ({"containerPort": 53, "protocol": it} for it in ("TCP", "UDP"))
    its = [workload(), workload(apply=True)]
    results = yield [
        it.task(deployment(pod_spec(ports=ports), replicas=0))
        for it in its
        for ports in ([tcp], [tcp, udp], [tcp, udp])
    ]
    assert changes(results) == [True, True, False] * 2
    assert [pods(it.live)["containers"][0]["ports"] for it in its] == [[tcp, udp]] * 2


@scenario
def test_apply_drops_a_map_and_leaves_the_keys_of_others(config_map):
    it = config_map()
    results = yield [
        it.task({"metadata": {"labels": {"ours": "1"}}, "data": {"ours": "1"}}, apply=True),
        it.task({"metadata": {"labels": {"theirs": "1"}}, "data": {"theirs": "1"}}),
        it.task(apply=True),
    ]
    assert changes(results) == [True] * 3
    assert it.live["metadata"]["labels"] == it.live["data"] == {"theirs": "1"}


@scenario
def test_the_last_applied_annotation_keeps_its_format(kubectl, config_map, reader):
    new, same, changed = config_map(apply=True), config_map(apply=True), config_map(apply=True)
    body = {"data": {"page": "<é>"}}
    kubectl("apply", "-f", "-", stdin=yaml.dump_all(it.document(body) for it in (same, changed)))
    by_kubectl = changed.live["metadata"]["annotations"][LAST_APPLIED]
    results = yield [
        new.task(body),
        same.task(body, **reader),
        changed.task({"data": {"page": "<è>"}}),
    ]
    assert changes(results) == [True, False, True]
    compact = json.dumps(new.document(body), sort_keys=True, separators=(",", ":"))
    assert new.live["metadata"]["annotations"][LAST_APPLIED] == compact
    assert changed.live["metadata"]["annotations"][LAST_APPLIED] == by_kubectl.replace("é", "è")


@scenario
def test_server_side_apply_counts_ownership_and_reports_conflicts(config_map):
    it, body = config_map(), {"data": {"a": "1"}}
    other = {"apply": True, "server_side_apply": {"field_manager": "other"}}
    forced = {
        "apply": True,
        "server_side_apply": {"field_manager": "other", "force_conflicts": True},
    }
    *shared, conflict, taken = yield [
        it.task(body, **SERVER_SIDE),
        it.task(body, **other),
        it.task({"data": {"a": "2"}}, **other),
        it.task({"data": {"a": "2"}}, **forced),
    ]
    assert changes([*shared, taken]) == [True] * 3 and managers(it.live) == {"other"}
    assert "shop" in failure(conflict) and conflict["reason"] == "Conflict"
    assert "annotations" not in it.live["metadata"]


@scenario
def test_the_field_manager_is_kubewright(config_map):
    it = config_map()
    succeeded((yield it.task({"data": {"a": "1"}})))
    assert managers(it.live) == {"kubewright"}


@cases("strategy", STRATEGIES | {"force": {"force": True}})
@scenario
def test_patched_never_creates(config_map, strategy):
    it = config_map()
    result = succeeded((yield it.task(state="patched", **strategy)))
    assert (result["changed"], result["result"], it.live) == (False, {}, None)
    assert "was not found but will not be created" in warnings(result)


def racing(stage, sandbox, rival):
    """A kubeconfig through which `rival` acts just before the task's first write."""

    def race(exchange, proxy):
        rival()
        pass_on(exchange, proxy)

    proxy = FaultProxy(sandbox, inject(race, when=lambda exchange: exchange.is_write))
    return stage.file(stage.start(proxy).config())


@scenario
def test_two_that_create_one_object_both_succeed(stage, sandbox, config_map):
    it = config_map()
    kubeconfig = racing(stage, sandbox, lambda: it.seed({"data": {"theirs": "1"}}))
    result = succeeded((yield it.task({"data": {"ours": "1"}}, kubeconfig=kubeconfig)))
    assert result["result"]["data"] == it.live["data"] == {"ours": "1", "theirs": "1"}


@scenario
def test_a_port_that_another_adds_meanwhile_stays(stage, sandbox, api, subject):
    http, theirs = {"name": "http", "port": 80}, {"name": "theirs", "port": 7}
    it = subject("k8s", "v1/Service", {"spec": {"ports": [http]}})
    both = {"spec": {"ports": [http, theirs]}}
    kubeconfig = racing(stage, sandbox, lambda: api.patch("Service", it.name, it.namespace, both))
    succeeded((yield it.task({"spec": {"ports": [http | {"port": 81}]}}, kubeconfig=kubeconfig)))
    assert [port["port"] for port in it.spec["ports"]] == [81, 7]


@scenario
def test_a_status_update_meanwhile_is_no_change(stage, sandbox, api, subject):
    body = {"spec": {"type": "LoadBalancer", "ports": [{"port": 80}]}}
    it = subject("k8s", "v1/Service", body)
    status = {"status": {"loadBalancer": {"ingress": [{"hostname": "lb.sandbox.test"}]}}}
    kubeconfig = racing(
        stage, sandbox, lambda: api.patch("Service", it.name, it.namespace, status, "status")
    )
    result = succeeded((yield it.task(body, force=True, kubeconfig=kubeconfig)))
    assert not result["changed"] and result["result"]["status"]["loadBalancer"]["ingress"]


@cases("strategy", STRATEGIES | {"force": {"force": True}})
@scenario
def test_a_resource_version_is_a_precondition(config_map, strategy):
    it = config_map({})
    guarded = {"metadata": {"resourceVersion": it.seeded["metadata"]["resourceVersion"]}}
    fresh, stale = yield [it.task(guarded | {"data": {"a": it_is}}, **strategy) for it_is in "12"]
    assert succeeded(fresh)["changed"] and failure(stale) and stale["reason"] == "Conflict"


@cases("strategy", {"patch": {}, "apply": {"apply": True}, "force": {"force": True}})
@scenario
def test_an_object_that_is_written_back_undoes_nothing(config_map, strategy):
    it, clone = config_map({"data": {"a": "1"}}), config_map()
    edited = [it.seeded | {"data": {"a": value}} for value in "23"]
    renamed = it.seeded | {"metadata": it.seeded["metadata"] | {"name": clone.name}}
    fresh, stale, cloned = yield [it.task(body, **strategy) for body in [*edited, renamed]]
    assert changes([fresh, cloned]) == [True, True] and clone.live["data"] == {"a": "1"}
    assert failure(stale) and stale["reason"] == "Conflict" and it.live["data"] == {"a": "2"}


@scenario
def test_force_with_an_unedited_copy_loses_nothing(subject, api):
    api.install_crd(crd("plain.test", "Note"))
    body = {"metadata": {"annotations": {LAST_APPLIED: "{}"}}, "status": {"seen": True}}
    it = subject("k8s", "plain.test/v1/Note", body)
    assert changes((yield [it.task(it.seeded, force=True)])) == [False] and it.live == it.seeded


@scenario
def test_a_review_needs_no_name():
    question = {"spec": {"resourceAttributes": {"verb": "get", "resource": "pods"}}}
    kind = {"api_version": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview"}
    (answer,) = yield [task("k8s", definition=question, **kind)]
    assert succeeded(answer)["result"]["status"]["allowed"]


@cases("field", {"stringData": MASK, "data": base64.b64encode(MASK.encode()).decode()})
@scenario
def test_the_mask_is_never_stored(secret, field):
    it = secret({"stringData": {"password": "swordfish"}})
    body = {"stringData" if field == MASK else "data": {"password": field}}
    assert "in place of a secret" in failure((yield it.task(body))) and it.untouched


@scenario
def test_unknown_fields(config_map):
    old, strict, typo = config_map({}), config_map(), {"dta": {"a": "1"}}
    plain, lenient, refused = yield [
        old.task(typo),
        old.task(typo, validate={"fail_on_error": False}),
        strict.task(typo, validate={"fail_on_error": True}),
    ]
    assert "dta" in warnings(succeeded(plain))
    assert "resource definition validation error" in warnings(succeeded(lenient))
    assert "resource definition validation error" in failure(refused) and strict.live is None


@scenario
def test_hidden_fields(config_map):
    hidden = ["data[noise.txt]", "metadata.managedFields"]
    it = config_map({"data": {"a": "1"}}, hidden_fields=hidden, wait=True, keywords=DIFF)
    results = yield [
        it.task({"data": {"noise.txt": "1"}}),
        it.task({"data": {"noise.txt": "2", "a": "2"}}),
    ]
    assert changes(results) == [False, True] and it.live["data"]["noise.txt"] == "2"
    assert (
        results[1]["diff"]["after"]
        == {"data": {"a": "2"}}
        == {"data": results[1]["result"]["data"]}
    )
    assert "managedFields" not in results[1]["result"]["metadata"]


@cases("kind", {"ConfigMap": "ConfigMap", "short name": "cm"})
@scenario
def test_append_hash_gives_the_known_name(stage, kind):
    named = {"kind": kind, "name": "h", "namespace": stage.namespace}
    result = yield task("k8s", definition={"data": {"a": "1"}}, append_hash=True, **named)
    assert succeeded(result)["result"]["metadata"]["name"] == "h-h5t56b2k8g"


@scenario
def test_append_hash_covers_all_content(secret, config_map):
    its = [(secret(), "stringData"), (config_map(), "binaryData")]
    results = yield [
        it.task({field: {"a": value}}, append_hash=True)
        for it, field in its
        for value in ("MQ==", "Mg==")
    ]
    assert len({succeeded(result)["result"]["metadata"]["name"] for result in results}) == 4


@scenario
def test_generate_name_creates_on_every_run(config_map):
    create = config_map().task(name=None, generate_name="batch-")
    results = yield [create, create]
    assert changes(results) == [True, True]
    first, second = (result["result"]["metadata"]["name"] for result in results)
    assert first != second and first.startswith("batch-")


@scenario
def test_many_custom_resources_are_proved_unchanged_by_their_defaults(stage, api, new_user):
    group, namespace = f"{stage.name()}.test", stage.namespace
    step = {"run": {"type": "string"}, "tries": {"type": "integer", "default": 2}}
    steps = {"type": "array", "items": {"type": "object", "properties": step}}
    api.install_crd(crd(group, "Plan", spec={"steps": steps}))
    head = {"apiVersion": f"{group}/v1", "kind": "Plan", "spec": {"steps": [{"run": "a"}]}}
    plans = [{**head, "metadata": {"name": f"plan-{number}"}} for number in range(6)]
    for plan in plans[1:]:
        api.create(plan, namespace)
    api.create({**plans[0], "spec": {"steps": [{"run": "a", "tries": 5}]}}, namespace)
    write = {"definition": plans, "namespace": namespace}
    tenant = new_user([rule("*", "plans", group)], namespace)

    first, again, without_the_crd = yield [
        task("k8s", **write),
        task("k8s", **write),
        task("k8s", **write, kubeconfig=tenant.kubeconfig),
    ]
    assert [entry["changed"] for entry in first["result"]["results"]] == [True] + [False] * 5
    assert [line.split()[0] for line in again["requests"]] == ["GET"] * 3
    assert not succeeded(without_the_crd)["changed"]
    assert sum("customresourcedefinitions" in line for line in without_the_crd["requests"]) == 1
