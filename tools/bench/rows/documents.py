"""One task that writes or reads thousands of objects."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from tools.bench.bundle import Bundle
from tools.bench.lab import Call, Lab
from tools.bench.modules import fact, lookup_task, module_task
from tools.bench.objects import HELD_OUT, TUNED, ObjectSet
from tools.bench.row import Row
from tools.bench.samples import Measurement, Sample, WrongResultError
from tools.sandbox import Object

_COLLECTIONS = {"ours": "kubewright.core", "peer": "kubernetes.core"}


def write(lab: Lab, creates: bool, side: str, file: Path, namespace: str) -> Sample:
    parallel = {"parallel": True} if creates and side == "ours" else {}
    task = {f"{_COLLECTIONS[side]}.k8s": {"src": file, "namespace": namespace, **parallel}}
    return lab.task(task, changed=creates)[0]


def _replayed(lab: Lab, call: Call, name: str, arguments: Object) -> Callable[[], Sample]:
    _, result = lab.task(call(f"{_COLLECTIONS['ours']}.{name}", arguments), changed=False)
    replay = lab.replay(call, arguments, result)
    return lambda: lab.task(replay, changed=False)[0]


@cache
def _bundle(lab: Lab, objects: ObjectSet) -> Bundle:
    return Bundle(lab, objects, 1000, partial(write, lab, True))


def _create(objects: ObjectSet, lab: Lab) -> Measurement:
    bundle = _bundle(lab, objects)
    taken = lab.compare(bundle.create)
    bundle.expect_same()
    return taken


def _unchanged(objects: ObjectSet, lab: Lab) -> Measurement:
    bundle = _bundle(lab, objects)
    arguments = {"src": bundle.file, "namespace": bundle.created("ours")}
    taken = lab.interleave(
        peer=partial(write, lab, False, "peer", bundle.file, bundle.created("peer")),
        ours=partial(write, lab, False, "ours", bundle.file, bundle.created("ours")),
        floor=_replayed(lab, module_task, "k8s", arguments),
    )
    bundle.expect_same()
    return taken


@cache
def _crowded_namespace(lab: Lab) -> str:
    namespace, body = lab.namespace(), TUNED.one("ConfigMap", "web")
    names = (f"web-{number:04}" for number in range(lab.size(5000)))
    lab.populate(({**body, "metadata": {**body["metadata"], "name": n}} for n in names), namespace)
    return namespace


def _read(name: str, call: Call, found: Callable[[Object], object], lab: Lab) -> Measurement:
    namespace = _crowded_namespace(lab)
    stored = lab.api.items("ConfigMap", namespace)
    expected = [{"apiVersion": "v1", "kind": "ConfigMap", **body} for body in stored]
    arguments = {"kind": "ConfigMap", "namespace": namespace}

    def run(side: str) -> Sample:
        sample, result = lab.task(call(f"{_COLLECTIONS[side]}.{name}", arguments), changed=False)
        if found(result) != expected:
            raise WrongResultError(f"{side} did not return the stored objects")
        return sample

    return lab.interleave(
        peer=lambda: run("peer"),
        ours=lambda: run("ours"),
        floor=_replayed(lab, call, name, arguments),
    )


ROWS = [
    *(
        Row(
            f"documents.{name}.{objects.name}",
            f"`k8s`, 1,000 documents {title} ({objects.name})",
            partial(measure, objects),
            ratio=ratio,
            writes_all=name == "create",
            charted=objects is TUNED,
        )
        for objects in (TUNED, HELD_OUT)
        for name, title, measure, ratio in [
            ("create", "created with `parallel`", _create, 4),
            ("unchanged", "unchanged", _unchanged, 15),
        ]
    ),
    Row(
        "documents.k8s_info",
        "`k8s_info`, 5,000 objects",
        partial(_read, "k8s_info", module_task, lambda result: result["resources"]),
        ratio=3,
        charted=True,
    ),
    Row(
        "documents.lookup",
        "The lookup, 5,000 objects",
        partial(_read, "k8s", lookup_task, fact),
        ratio=3,
    ),
]
