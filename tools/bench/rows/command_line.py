"""`kubewright` beside kubectl with server-side apply, each as a whole process."""

import json
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from pathlib import Path

from tools.bench.bundle import Bundle
from tools.bench.delay_proxy import delay_proxy
from tools.bench.lab import Lab
from tools.bench.objects import HELD_OUT, TUNED, ObjectSet
from tools.bench.row import Row
from tools.bench.sameness import expect_same, expect_same_objects, stored
from tools.bench.samples import Measurement, Sample, WrongResultError
from tools.sandbox import Object

_KUBECTL_FLAGS = {"apply": "--server-side", "diff": "--server-side", "delete": "--wait=false"}


def run(lab: Lab, verb: str, side: str, file: Path, namespace: str, *flags: str) -> Sample:
    """Any exit status but 0 is an error, so `diff` must find no difference."""
    if side == "peer":
        flags = (*flags, _KUBECTL_FLAGS[verb])
    return lab.command(side, verb, "-f", file, "-n", namespace, *flags)[0]


@cache
def bundle_of(lab: Lab, objects: ObjectSet, size: int) -> Bundle:
    return Bundle(lab, objects, size, partial(run, lab, "apply"))


@cache
def create(objects: ObjectSet, size: int, lab: Lab) -> Measurement:
    bundle = bundle_of(lab, objects, size)
    taken = lab.compare(bundle.create)
    bundle.expect_same()
    return taken


def unchanged(verb: str, objects: ObjectSet, size: int, lab: Lab) -> Measurement:
    bundle = bundle_of(lab, objects, size)
    taken = lab.compare(lambda side: run(lab, verb, side, bundle.file, bundle.created(side)))
    bundle.expect_same()
    return taken


def _ten_changed(objects: ObjectSet, size: int, lab: Lab) -> Measurement:
    bundle = bundle_of(lab, objects, size)
    revisions = {side: count(2) for side in ("ours", "peer")}

    def change(side: str) -> Sample:
        return run(lab, "apply", side, bundle.revised(next(revisions[side])), bundle.created(side))

    taken = lab.compare(change)
    while len(taken["peer"]) != len(taken["ours"]):  # End both at the same revision.
        behind = min(taken, key=lambda side: len(taken[side]))
        taken[behind].append(change(behind))
    bundle.expect_same()
    for side in revisions:
        bundle.forget(side)
    return taken


def _delete(objects: ObjectSet, size: int, lab: Lab) -> Measurement:
    bundle = bundle_of(lab, objects, size)

    def delete(side: str) -> Sample:
        namespace = bundle.created(side)
        bundle.forget(side)
        sample = run(lab, "delete", side, bundle.file, namespace)
        if left := stored(lab.api, objects.kinds, namespace):
            raise WrongResultError(f"{side} left {len(left)} objects")
        return sample

    return lab.compare(delete, rounds=2)


def _create_far_away(lab: Lab) -> Measurement:
    with delay_proxy(lab.sandbox.port, round_trip=0.020) as port:
        config = lab.sandbox.config({"token": lab.user.token}, f"https://127.0.0.1:{port}")
        (lab.home / "far").write_text(json.dumps(config))
        flag = f"--kubeconfig={lab.home / 'far'}"
        lab.command("peer", "get", "namespaces", flag)  # Fills kubectl's cache for this address.
        bundle = Bundle(lab, TUNED, 1000, lambda *where: run(lab, "apply", *where, flag))
        taken = lab.compare(bundle.create)
    bundle.expect_same()
    return taken


def apply_each_time(lab: Lab, revise: Callable[[int], Object], rounds: int = 9) -> Measurement:
    """Time updates of one namespaced object, which `revise` gives at each revision."""
    namespaces = {side: lab.namespace() for side in ("peer", "ours")}
    file = lab.home / "one.json"
    taken: Measurement = {side: [] for side in namespaces}
    for revision in range(lab.rounds(rounds) + 1):
        file.write_text(json.dumps(revise(revision)))
        for side, namespace in namespaces.items():
            taken[side].append(run(lab, "apply", side, file, namespace))
    kind = "{apiVersion}/{kind}".format_map(revise(0))
    expect_same_objects(lab.api, [kind], namespaces.values())
    return {side: samples[1:] for side, samples in taken.items()}  # The first one created it.


def get_each_time(lab: Lab, body: Object) -> Measurement:
    namespace, name = lab.namespace(), body["metadata"]["name"]
    lab.api.create(body, namespace)
    printed: dict[str, object] = {}

    def get(side: str) -> Sample:
        sample, text = lab.command(
            side, "get", body["kind"].lower(), name, "-n", namespace, "-ojson"
        )
        printed[side] = json.loads(text)
        return sample

    taken = lab.compare(get, rounds=9)
    expect_same(printed)
    return taken


_BULK: list[tuple[str, str, Callable[[ObjectSet, int, Lab], Measurement], float]] = [
    ("create", "`apply`, 1,000 new objects", create, 2.5),
    ("unchanged", "`apply`, 1,000 unchanged", partial(unchanged, "apply"), 10),
    ("diff", "`diff`, 1,000 unchanged", partial(unchanged, "diff"), 10),
    ("changed", "`apply`, 10 of 1,000 changed", _ten_changed, 10),
    ("delete", "`delete`, 1,000 objects", _delete, 2.5),
]
ROWS = [
    *(
        Row(
            f"cli.{name}.{objects.name}",
            f"{title} ({objects.name})",
            partial(measure, objects, 1000),
            ratio=ratio,
            writes_all=name in ("create", "delete"),
            charted=objects is TUNED and name != "changed",
        )
        for objects in (TUNED, HELD_OUT)
        for name, title, measure, ratio in _BULK
    ),
    Row(
        "cli.far",
        "`apply`, 1,000 new, 20 ms away",
        _create_far_away,
        ratio=10,
        writes_all=True,
        charted=True,
    ),
    Row(
        "cli.one.apply",
        "`apply`, one changed object",
        partial(apply_each_time, revise=partial(TUNED.one, "Deployment", "web")),
        ratio=5,
        charted=True,
    ),
    Row(
        "cli.one.get",
        "`get`, one object",
        lambda lab: get_each_time(lab, TUNED.one("Deployment", "web")),
        ratio=5,
    ),
    Row(
        "cli.memory",
        "Peak memory, 1,000 new objects",
        partial(create, TUNED, 1000),
        figure="memory",
        ratio=2,
    ),
]
