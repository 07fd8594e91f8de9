"""Check mode and diff mode, in every module that writes a definition."""

import pytest

from tests.harness import crd, rule
from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.subjects import CHECK, DIFF, changes, warnings, writes

SERVICE = "v1/Service"
SERVER_SIDE = {"apply": True, "server_side_apply": {"field_manager": "shop"}}


def by_ports(it, port, **options):
    return it.task(ports=[{"name": "http", "port": port}], **options)


def by_port(it, port, **options):
    return it.task(service="web", port=port, **options)


def by_definition(it, port, **options):
    return it.task({"spec": {"ports": [{"name": "http", "port": port}]}}, **options)


def by_inline_data(it, port, state=None, **options):
    document = it.document({"spec": {"ports": [{"name": "http", "port": port}]}})
    state = state or ("present" if port == 80 else "update")
    return task("kubernetes", inline_data=document, state=state, **options)


@cases(
    "case",
    {
        "k8s_service": ("k8s_service", SERVICE, by_ports, {}),
        "openshift_route": ("openshift_route", "route.openshift.io/v1/Route", by_port, {}),
        "oc_service": ("oc_service", SERVICE, by_ports, {}),
        "kubernetes": ("kubernetes", SERVICE, by_inline_data, {}),
        "k8s": pytest.param(("k8s", SERVICE, by_definition, {}), marks=pytest.mark.compat),
        "k8s apply": ("k8s", SERVICE, by_definition, {"apply": True}),
        "k8s force": ("k8s", SERVICE, by_definition, {"force": True}),
        "k8s server side": ("k8s", SERVICE, by_definition, SERVER_SIDE),
        "openshift_k8s": ("openshift_k8s", SERVICE, by_definition, {}),
    },
)
@scenario
def test_check_mode_foretells_each_step_and_writes_nothing(stage, subject, new_user, case):
    module, kind, step, options = case
    it, checker = subject(module, kind, **options), new_user([rule("*", "*")], stage.namespace)
    actor = new_user([rule("*", "*")], stage.namespace)
    steps = [(80, None), (81, None), (81, None), (81, "absent")]
    results = yield [
        step(it, port, state=state, kubeconfig=user.kubeconfig, keywords=DIFF | mode)
        for port, state in steps
        for user, mode in [(checker, CHECK), (actor, {})]
    ]
    checked, real = results[::2], results[1::2]
    assert changes(checked) == changes(real) == [True, True, False, True]
    assert writes(checker) == [] and writes(actor)
    for created, updated, same, deleted in (checked, real):
        assert created["diff"]["before"] == {} and created["diff"]["after"]["spec"]
        assert "80" in str(updated["diff"]["before"]) and "81" in str(updated["diff"]["after"])
        assert not same.get("diff")
        assert deleted["diff"]["after"] == {} and deleted["diff"]["before"]["spec"]
    assert checked[1]["diff"] == real[1]["diff"]
    assert "managedFields" not in str([result.get("diff") for result in results])


@scenario
def test_an_invalid_object_fails_in_check_mode(config_map):
    bad = {"data": {"not a key": "1"}}
    results = yield [it.task(bad, keywords=CHECK) for it in (config_map(), config_map({}))]
    assert all("a valid config key" in failure(result) for result in results)


@scenario
def test_a_new_namespace_and_a_new_kind_are_predicted(stage, api):
    name = stage.name()
    documents = [
        {"kind": "Namespace", "metadata": {"name": name}},
        {"kind": "ConfigMap", "metadata": {"name": "settings"}},
        crd(f"{name}.test", "Gadget"),
        {"apiVersion": f"{name}.test/v1", "kind": "Gadget", "metadata": {"name": "first"}},
    ]
    result = yield task("k8s", definition=documents, namespace=name, wait=True, keywords=CHECK)
    assert [entry["changed"] for entry in succeeded(result)["result"]["results"]] == [True] * 4
    assert f"did not validate ConfigMap {name}/settings" in warnings(result)
    assert "did not validate Gadget" in warnings(result)
    assert api.find("Namespace", name) is None


@cases(
    "options", {"patch": {}, "apply": {"apply": True}, "force": {"force": True}, "ssa": SERVER_SIDE}
)
@scenario
def test_a_user_who_may_not_write_gets_a_prediction(config_map, reader, options):
    it, checked = config_map(**options), {"keywords": CHECK | DIFF, **reader}
    one, two = {"data": {"a": "1", "b": "1"}}, {"data": {"a": "2", "b": "1"}}
    results = yield [
        it.task(one, **checked),
        it.task(one),
        it.task(one, **checked),
        it.task(two, **checked),
        it.task(state="absent", **checked),
    ]
    assert changes(results) == [True, True, False, True, True] and it.live["data"] == one["data"]
    assert results[3]["diff"]["after"]["data"] == {"a": "2"}
    assert all("did not validate" in warnings(results[index]) for index in (0, 3, 4))


@scenario
def test_a_prediction_sees_the_keys_that_would_go(config_map, reader):
    its = [config_map(**options) for options in ({"apply": True}, {"force": True}, SERVER_SIDE)]
    results = yield [
        *(it.task({"data": {"a": "1", "b": "1"}}) for it in its),
        *(it.task({"data": {"a": "1"}}, keywords=CHECK, **reader) for it in its),
    ]
    assert changes(results) == [True] * 6


@scenario
def test_each_document_has_its_diff(config_map):
    same, new = config_map({}), config_map()
    result = yield task("k8s", definition=[same.document(), new.document()], keywords=DIFF)
    assert [bool(entry["diff"]) for entry in succeeded(result)["result"]["results"]] == [
        False,
        True,
    ]
    (shown,) = result["diff"]
    assert new.name in shown["after_header"]


@scenario
def test_a_masked_diff_shows_which_keys_changed(secret):
    it = secret(apply=True, keywords=DIFF)
    results = yield [
        it.task({"stringData": {"kept": "kept-value", "changed": "old-value", "gone": "x-value"}}),
        it.task({"stringData": {"kept": "kept-value", "changed": "new-value", "new": "y-value"}}),
    ]
    before, after = (results[1]["diff"][side]["data"] for side in ("before", "after"))
    assert (before.keys(), after.keys()) == ({"changed", "gone"}, {"changed", "new"})
    assert before["changed"] != after["changed"]
    assert "-value" not in str([(result["diff"], result.get("invocation")) for result in results])
    assert results[1]["result"]["data"] == it.live["data"]
