"""One task that writes or reads thousands of objects."""

import shlex
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from tools.bench.bundle import Bundle
from tools.bench.lab import Lab
from tools.bench.modules import fact, lookup_task, module_task
from tools.bench.objects import HELD_OUT, TUNED, ObjectSet
from tools.bench.row import Row
from tools.bench.samples import Measurement, Sample, WrongResultError
from tools.build import binary
from tools.sandbox import Object

_COLLECTIONS = {"ours": "kubewright.core", "peer": "kubernetes.core"}


def _task(creates: bool, side: str, file: Path, namespace: str) -> Object:
    parallel = {"parallel": True} if creates and side == "ours" else {}
    return {f"{_COLLECTIONS[side]}.k8s": {"src": file, "namespace": namespace, **parallel}}


def write(lab: Lab, creates: bool, side: str, file: Path, namespace: str) -> Sample:
    return lab.task(_task(creates, side, file, namespace), changed=creates)[0]


def _replayed(lab: Lab, task: Object) -> Callable[[], Sample]:
    """The task with a stand-in for the binary, which only prints what the binary answered."""
    answer, stand_in = shlex.quote(str(lab.home / "answer")), lab.home / "stand-in"

    def run(script: str) -> Sample:
        stand_in.write_text(f"#!/bin/sh\n{script}\n")
        stand_in.chmod(0o755)
        return lab.task(task, changed=False, env={"KUBEWRIGHT_BINARY": stand_in})[0]

    run(f'head -n 1 | {shlex.quote(str(binary()))} "$@" > {answer}; cat {answer}')
    return partial(run, f"head -n 1 > /dev/null; cat {answer}")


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
    taken = lab.interleave(
        peer=partial(write, lab, False, "peer", bundle.file, bundle.created("peer")),
        ours=partial(write, lab, False, "ours", bundle.file, bundle.created("ours")),
        floor=_replayed(lab, _task(False, "ours", bundle.file, bundle.created("ours"))),
    )
    bundle.expect_same()
    return taken


@cache
def _crowded_namespace(lab: Lab) -> str:
    namespace, body = lab.namespace(), TUNED.one("ConfigMap", "web")
    names = (f"web-{number:04}" for number in range(lab.size(5000)))
    lab.populate(({**body, "metadata": {**body["metadata"], "name": n}} for n in names), namespace)
    return namespace


def _read(
    name: str, call: Callable[[str, Object], Object], found: Callable[[Object], object], lab: Lab
) -> Measurement:
    namespace = _crowded_namespace(lab)
    stored = lab.api.items("ConfigMap", namespace)
    expected = [{"apiVersion": "v1", "kind": "ConfigMap", **body} for body in stored]

    def task(side: str) -> Object:
        return call(f"{_COLLECTIONS[side]}.{name}", {"kind": "ConfigMap", "namespace": namespace})

    def run(side: str) -> Sample:
        sample, result = lab.task(task(side), changed=False)
        if found(result) != expected:
            raise WrongResultError(f"{side} did not return the stored objects")
        return sample

    return lab.interleave(
        peer=lambda: run("peer"),
        ours=lambda: run("ours"),
        floor=_replayed(lab, task("ours")),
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
