"""`k8s`: `apply_set`, and what keeps pruning from deleting too much."""

import pytest

from tests.harness import crd
from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.subjects import CHECK, DIFF, changes, claim, warnings

PART_OF = "applyset.kubernetes.io/part-of"
SERVER_SIDE = {"apply": True, "server_side_apply": {"field_manager": "shop"}}


@pytest.fixture(scope="module")
def new_set(stage):
    def new(**common):
        name = stage.name()

        def apply(*documents, prune=True, kinds=(), **options):
            chosen = {"name": name, "prune": prune, "prune_kinds": list(kinds)}
            given = {"namespace": stage.namespace, "apply_set": chosen} | common | options
            return task("k8s", definition=list(documents), **given)

        apply.name = name
        return apply

    return new


def pruned(result):
    return [entry["name"] for entry in succeeded(result)["pruned"]]


@cases(
    "strategy",
    {
        "patch": {},
        "apply": pytest.param({"apply": True, "parallel": True}, marks=pytest.mark.compat),
        "server side": SERVER_SIDE,
    },
)
@scenario
def test_what_the_input_no_longer_holds_is_pruned(api, new_set, config_map, secret, strategy):
    apply, kept, bystander = new_set(**strategy), config_map(), config_map({})
    dropped = secret(namespace="kube-public")
    results = yield [
        apply(kept.document(), dropped.document({"stringData": {"a": "swordfish"}})),
        apply(kept.document(), prune=False),
        apply(kept.document(), keywords=CHECK | DIFF),
        apply(kept.document()),
        apply(kept.document()),
    ]
    assert changes(results) == [True, False, True, True, False]
    assert [pruned(result) for result in results[2:]] == [[dropped.name], [dropped.name], []]
    assert dropped.name in str(results[2]["diff"]) and "swordfish" not in str(results[2])
    assert kept.live and dropped.live is None and bystander.untouched
    parent = api.get("ConfigMap", apply.name, kept.namespace)["metadata"]
    assert parent["labels"]["applyset.kubernetes.io/id"] == kept.live["metadata"]["labels"][PART_OF]
    assert parent["annotations"]["applyset.kubernetes.io/contains-group-kinds"] == "ConfigMap"


@scenario
def test_an_object_that_moved_to_another_set_stays(new_set, config_map):
    old, new, kept, moved = new_set(), new_set(), config_map(), config_map()
    results = yield [
        old(kept.document(), moved.document()),
        new(moved.document()),
        old(kept.document()),
    ]
    assert pruned(results[2]) == [] and moved.live


@scenario
def test_a_copied_label_or_another_owner_spares_an_object(new_set, config_map):
    apply, kept, owned, copy = new_set(), config_map(), config_map(), config_map()
    owner = config_map({}).seeded["metadata"]
    reference = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "name": owner["name"],
        "uid": owner["uid"],
    }
    copied = {"metadata": {"labels": "{{ member.result.metadata.labels }}"}}
    as_controller = {"apply": True, "server_side_apply": {"field_manager": "controller"}}
    results = yield [
        apply(kept.document(), owned.document({"metadata": {"ownerReferences": [reference]}})),
        kept.task(keywords={"register": "member"}),
        copy.task(copied, **as_controller),
        apply(kept.document()),
    ]
    assert PART_OF in copy.live["metadata"]["labels"] and owned.live
    assert pruned(results[3]) == [] and owned.name in warnings(results[3])


@scenario
def test_a_claim_is_pruned_only_when_its_kind_is_named(new_set, config_map, subject):
    apply, kept, volume = new_set(), config_map(), subject("k8s", "v1/PersistentVolumeClaim")
    _, spared, named = yield [
        apply(kept.document(), volume.document(claim())),
        apply(kept.document()),
        apply(kept.document(), kinds=["pvc"]),
    ]
    assert pruned(spared) == [] and volume.name in warnings(spared)
    assert pruned(named) == [volume.name]


@scenario
def test_a_namespace_or_crd_that_members_need_is_never_pruned(stage, api, new_set):
    name = stage.name()
    apply, definition = new_set(namespace=name), crd(f"{name}.test", "Gadget")
    gadget = {"apiVersion": f"{name}.test/v1", "kind": "Gadget", "metadata": {"name": "first"}}
    created, spared = yield [
        apply({"kind": "Namespace", "metadata": {"name": name}}, definition, gadget),
        apply(gadget, kinds=["Namespace", "crd"]),
    ]
    assert [entry["method"] for entry in succeeded(created)["result"]["results"]] == ["create"] * 3
    assert pruned(spared) == [] and warnings(spared).count("still needs it") == 2
    api.delete("CustomResourceDefinition", definition["metadata"]["name"])


@scenario
def test_the_namespace_of_the_parent_is_never_pruned(stage, new_set, config_map):
    name, elsewhere = stage.name(), config_map()
    apply = new_set(namespace=name)
    results = yield [
        apply({"kind": "Namespace", "metadata": {"name": name}}, elsewhere.document()),
        apply(elsewhere.document(), kinds=["Namespace"]),
    ]
    assert pruned(results[1]) == []


@cases(
    "risk",
    {
        "no input": ([], {}, "no object"),
        "a failed document": ([{"data": {"?": ""}}], {}, "valid config key"),
        "a selector": ([{}], {"label_selectors": "a"}, "label_selectors"),
        "a loop": ([{}], {"keywords": {"loop": [1]}}, "loop"),
        "absent": ([{}], {"state": "absent"}, "present"),
        "no namespace": ([{}], {"namespace": ""}, "namespace"),
    },
)
@scenario
def test_nothing_is_pruned_with(new_set, config_map, risk):
    apply, member, (bodies, options, cause) = new_set(), config_map(), risk
    documents = [config_map().document(body) for body in bodies]
    _, refused = yield [apply(member.document()), apply(*documents, **options)]
    assert failure(refused) and cause in str(refused.get("results", [refused])[0]["msg"])
    assert member.live


@scenario
def test_nothing_is_pruned_after_an_error_that_was_passed_over(new_set, config_map):
    apply, member = new_set(continue_on_error=True), config_map()
    _, result = yield [apply(member.document()), apply(member.document({"data": {"?": ""}}))]
    assert "Nothing is pruned" in warnings(succeeded(result)) and member.live


@cases("tooling", {"no set": None, "kubectl": "kubectl/v1.34"})
@scenario
def test_a_config_map_of_others_is_not_taken_for_the_parent(new_set, config_map, tooling):
    apply, parent, member = new_set(), config_map(), config_map()
    parent.name = apply.name
    parent.seed(
        {"metadata": {"annotations": tooling and {"applyset.kubernetes.io/tooling": tooling}}}
    )
    assert "another name" in failure((yield apply(member.document())))
    assert parent.untouched and member.live is None
