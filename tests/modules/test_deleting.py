"""`k8s`: `state: absent`, and objects that name no namespace."""

import pytest

from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.subjects import CHECK, changes, warnings


def labelled(**labels):
    return {"metadata": {"labels": labels}}


@pytest.fixture(scope="module")
def in_context(stage, sandbox):
    """The options of a task whose namespace only the kubeconfig gives."""
    return {"namespace": None, "kubeconfig": stage.file(sandbox.config(namespace=stage.namespace))}


@pytest.mark.compat
@scenario
def test_without_a_namespace_we_delete_only_what_we_wrote(config_map, in_context):
    ours, theirs = config_map(), config_map({})
    *done, refused = yield [
        ours.task({"data": {"a": "1"}}, **in_context),
        ours.task(state="absent", **in_context),
        ours.task(state="absent", **in_context),
        theirs.task(state="absent", **in_context),
    ]
    assert changes(done) == [True, True, False]
    assert done[0]["result"]["metadata"]["namespace"] == ours.namespace
    assert "namespace" in failure(refused) and theirs.untouched


@scenario
def test_without_any_namespace_it_is_default(config_map):
    result = yield config_map().task(namespace=None, keywords=CHECK)
    assert succeeded(result)["result"]["metadata"]["namespace"] == "default"


@scenario
def test_a_selector_reaches_all_namespaces(stage, config_map, new_namespace, in_context):
    batch = stage.name()
    here, spared = config_map(labelled(batch=batch)), config_map(labelled(batch="other"))
    there = config_map(labelled(batch=batch), namespace=new_namespace())
    delete = {"kind": "cm", "state": "absent", "label_selectors": [f"batch={batch}"]}
    delete["kubeconfig"] = in_context["kubeconfig"]
    results = yield [
        task("k8s", keywords=CHECK, **delete),
        task("k8s", **delete),
        task("k8s", **delete),
    ]
    assert changes(results) == [True, True, False]
    assert (here.live, there.live, spared.untouched) == (None, None, True)
    assert len(results[1]["result"]) == 2 and results[2]["result"] == {}


@scenario
def test_a_name_and_a_selector_must_both_match(config_map):
    web, db, other = (config_map(labelled(tier=tier)) for tier in ("web", "db", "web"))
    results = yield [it.task(state="absent", label_selectors="tier=web") for it in (web, db)]
    assert changes(results) == [True, False]
    assert web.live is None and db.untouched and other.untouched


@scenario
def test_delete_all_keeps_to_its_namespace_and_selector(secret, new_namespace):
    namespace, outside = new_namespace(), secret({})
    old, new = (secret(labelled(age=age), namespace=namespace) for age in ("old", "new"))
    everything = {"name": None, "state": "absent", "delete_all": True}
    results = yield [old.task(label_selectors="age=old", **everything), old.task(**everything)]
    assert [succeeded(it)["result"]["details"]["name"] for it in results] == [old.name, new.name]
    assert outside.untouched


@cases(
    "bad",
    {
        "empty name": ({"name": "", "label_selectors": "keep"}, "name is empty"),
        "empty name, all": ({"name": "", "delete_all": True}, "name is empty"),
        "empty name in a document": (
            {"name": None, "definition": {"metadata": {"name": ""}}, "label_selectors": "keep"},
            "name is empty",
        ),
        "empty name beside a document": (
            {"name": "", "definition": {"kind": "ConfigMap"}, "label_selectors": "keep"},
            "name is empty",
        ),
        "empty selector": ({"name": None, "all": True, "label_selectors": ""}, "empty entry"),
        "empty namespace": (
            {"name": None, "namespace": "", "label_selectors": "modules.test/keep"},
            "namespace is empty",
        ),
        "malformed selector": ({"name": None, "label_selectors": "keep in"}, "label_selectors"),
        "other uid": ({"delete_options": {"preconditions": {"uid": "other"}}}, "Conflict"),
    },
)
@scenario
def test_bad_input_deletes_nothing(config_map, bad):
    it = config_map(labelled(keep="yes"))
    assert bad[1] in failure((yield it.task(state="absent", **bad[0]))) and it.untouched


@scenario
def test_a_kind_that_the_server_lacks(stage):
    named = {"name": "shop", "namespace": stage.namespace, "state": "absent"}
    unknown, withdrawn, moved = yield [
        task("k8s", api_version="nowhere.test/v1", kind="Gizmo", **named),
        task("k8s", api_version="batch/v1beta1", kind="CronJob", **named),
        task("k8s", api_version="extensions/v1beta1", kind="Deployment", **named),
    ]
    assert not succeeded(unknown)["changed"] and "Gizmo" in warnings(unknown)
    assert "only as batch/v1" in failure(withdrawn) and "only as apps/v1" in failure(moved)


@scenario
def test_delete_options_reach_the_server(config_map):
    it = config_map({})
    result = yield it.task(state="absent", delete_options={"propagationPolicy": "Orphan"})
    assert succeeded(result)["result"]["metadata"]["finalizers"] == ["orphan"]


@scenario
def test_an_object_that_is_being_deleted_is_present_with_a_warning(config_map):
    it = config_map({"metadata": {"finalizers": ["modules.test/hold"]}})
    _, present, released = yield [
        it.task(state="absent"),
        it.task(),
        it.task({"metadata": {"finalizers": None}}),
    ]
    assert "being deleted" in warnings(succeeded(present))
    assert not warnings(succeeded(released)) and it.live is None
