"""Wherever we skip a write, the server's dry run of that write must change nothing."""

import base64
import copy
import json
import os
import random
from contextlib import suppress

import pytest

from tests.harness import ApiError
from tests.proof.objects import KINDS, Definition, gadgets

SEED = int(os.environ.get("PROOF_SEED", "1"))
PER_KIND = int(os.environ.get("PROOF_OBJECTS", "25"))
MANAGER = "proof"
REPLACED = ("three-way", "PodDisruptionBudget")
STRATEGIES = {
    "strategic": {},
    "merge": {"merge_type": ["merge"]},
    "three-way": {"apply": True},
    "server-side": {
        "apply": True,
        "server_side_apply": {"field_manager": MANAGER, "force_conflicts": True},
    },
}


def kind_of(body):
    return f"{body['apiVersion']}/{body['kind']}"


def run_module(kubewright, namespace, bodies, options, check=False):
    """Calls the binary as the action plugin does, which spares Ansible's time for more cases."""
    arguments = {"namespace": namespace, "resource_definition": bodies, "continue_on_error": True}
    call = {"module": "k8s", "args": arguments | options, "check_mode": check}
    call |= {"verbosity": 3, "diff": True}
    result = json.loads(kubewright("ansible-module", stdin=json.dumps(call), expect=0).stdout)
    assert not result.get("failed"), result["msg"]
    return result


def dry_run(api, namespace, body, strategy):
    body, query = copy.deepcopy(body), f"dryRun=All&fieldManager={MANAGER}"
    if strategy == "server-side":
        # We fold these first, or a key that is dropped later would stay.
        for key, value in body.pop("stringData", {}).items():
            body.setdefault("data", {})[key] = base64.b64encode(value.encode()).decode()
        content, query = "apply-patch+yaml", f"{query}&force=true"
    # A three-way apply merges into the one struct that a strategic patch replaces.
    elif strategy == "merge" or body["kind"] == "Gadget" or (strategy, body["kind"]) == REPLACED:
        content = "merge-patch+json"
    else:
        content = "strategic-merge-patch+json"
    path = api.path(kind_of(body), body["metadata"]["name"], namespace)
    return api.request("PATCH", f"{path}?{query}", body, f"application/{content}")


def essence(body, strategy):
    """All that counts as a change."""
    metadata = body["metadata"]
    owners = {
        (entry["manager"], entry["operation"]): entry["fieldsV1"]
        for entry in metadata.get("managedFields", [])
        # The server files the fields of an object that has no owner at all under this name.
        if entry["manager"] not in ("kube-controller-manager", "before-first-apply")
    }
    # The Deployment controller adds one of its own at any moment.
    annotations = {k: v for k, v in metadata.get("annotations", {}).items() if "/" not in k}
    content = {key: value for key, value in body.items() if key not in ("metadata", "status")}
    return content, metadata.get("labels"), annotations, strategy == "server-side" and owners


def server_mixes_up_ports(*bodies):
    """A strategic patch pairs ports by number alone, so it is no witness where numbers repeat."""
    text = json.dumps(bodies)
    return any(mark in text for mark in ('"UDP"', '"SCTP"'))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_skipped_write_would_have_changed_nothing(api, kubewright, namespace, strategy):
    api.install_crd(gadgets())
    dice, options = random.Random(f"{SEED} {strategy}"), STRATEGIES[strategy]
    names = [
        (kind, f"{kind.split('/')[-1].lower()}-{n}") for kind in KINDS for n in range(PER_KIND)
    ]
    first = [Definition(kind, name, dice) for kind, name in names]
    run_module(kubewright, namespace, [d.body for d in first], options | {"parallel": True})

    for definition in dice.sample(first, len(first) // 4):
        theirs = definition.edited(2).body
        # An edit may touch an immutable field.
        with suppress(ApiError):
            if dice.random() < 0.5:
                api.apply(theirs, namespace, "another")
            else:
                api.patch(kind_of(theirs), theirs["metadata"]["name"], namespace, theirs)

    skipped = 0
    for edits in (0, 1, 1, 2):
        bodies = [definition.edited(edits).body for definition in first]
        result = run_module(kubewright, namespace, bodies, options | {"parallel": True}, check=True)
        written = {line.split()[1].split("?")[0] for line in result["requests"] if "dryRun" in line}
        for body, entry in zip(bodies, result["result"]["results"], strict=True):
            path = api.path(kind_of(body), body["metadata"]["name"], namespace)
            if path in written or entry["changed"] or "error" in entry:
                continue
            live = entry["result"]
            if strategy in ("strategic", "three-way") and server_mixes_up_ports(body, live):
                continue
            skipped += 1
            after = dry_run(api, namespace, body, strategy)
            assert essence(after, strategy) == essence(live, strategy), json.dumps(body)
    assert skipped > len(first) // 2, "too few writes were skipped for this to show anything"


@pytest.mark.parametrize("strategy", ["strategic", "three-way", "server-side"])
def test_a_repeated_definition_changes_nothing_and_is_rarely_sent(
    api, kubewright, namespace, strategy
):
    api.install_crd(gadgets())
    dice, options = random.Random(f"{SEED} again"), STRATEGIES[strategy] | {"parallel": True}
    first = [Definition(kind, f"n{i}-{n}", dice) for i, kind in enumerate(KINDS) for n in range(10)]
    run_module(kubewright, namespace, [definition.body for definition in first], options)
    bodies = [definition.edited(3).body for definition in first]
    entries = run_module(kubewright, namespace, bodies, options)["result"]["results"]
    accepted = [body for body, entry in zip(bodies, entries, strict=True) if "error" not in entry]
    assert len(accepted) > len(bodies) * 0.85, [entry.get("error") for entry in entries]

    if strategy == "server-side":
        # The server drops a map that an apply has emptied, and the next apply stores it as `{}`.
        run_module(kubewright, namespace, accepted, options)
    again = run_module(kubewright, namespace, accepted, options)
    pairs = zip(accepted, again["result"]["results"], strict=True)
    for body, entry in pairs:
        assert not entry["changed"] and "error" not in entry, json.dumps([body, entry.get("diff")])
    writes = [line for line in again["requests"] if not line.startswith("GET")]
    assert len(writes) < len(accepted) / 3, writes
