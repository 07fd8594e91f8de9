"""Jobs that are much larger than usual, to show that time and memory grow no faster than they."""

import json
from functools import cache, partial
from itertools import count

from tools.bench.lab import Lab
from tools.bench.objects import TUNED, core
from tools.bench.row import Row
from tools.bench.rows import command_line, documents
from tools.bench.sameness import expect_same
from tools.bench.samples import Measurement, Sample
from tools.sandbox import Object
from tools.sandbox.custom_kinds import crd


def _documents(lab: Lab) -> Measurement:
    bundle = command_line.bundle_of(lab, TUNED, 10_000)
    file, namespace = bundle.file, bundle.created("ours")
    return lab.interleave(ours=lambda: documents.write(lab, False, "ours", file, namespace))


def _config_map(revision: int) -> Object:
    line = f"revision {revision} of a long file of settings".ljust(99) + "\n"
    return core("ConfigMap", "big", data={"settings": line * 10_000})


def _big_crd(lab: Lab) -> Measurement:
    """An update, since only kubewright would wait for a new CRD to be served."""
    text = {"type": "string", "description": "One of the many settings of this operator. " * 4}
    section = {"type": "object", "properties": {f"field{n}": text for n in range(40)}}
    sections = {f"section{n}": section for n in range(lab.size(50))}
    groups = {side: f"{side}.kubewright.test" for side in ("peer", "ours")}
    revisions, file = {side: count() for side in groups}, lab.home / "crd.json"

    def apply(side: str) -> Sample:
        added = {f"added{next(revisions[side])}": text}
        file.write_text(json.dumps(crd(groups[side], "Engine", spec=sections | added)))
        return command_line.run(lab, "apply", side, file, "default")

    for side in groups:
        apply(side)
    taken = lab.compare(apply)
    kind = "CustomResourceDefinition"
    expect_same({g: lab.api.get(kind, f"engines.{g}")["spec"] for g in groups.values()})
    return taken


def _three_of_many(lab: Lab) -> Measurement:
    namespace = lab.namespace()
    names = (f"other-{number}" for number in range(lab.size(20_000)))
    lab.populate((core("Secret", name, stringData={"key": name}) for name in names), namespace)
    wanted = [core("Secret", f"wanted-{n}", stringData={"key": "value"}) for n in range(3)]
    file = lab.home / "wanted.json"
    file.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": wanted}))

    def apply(side: str) -> Sample:
        return command_line.run(lab, "apply", side, file, namespace)

    apply("ours")
    apply("peer")
    before = [lab.api.get("Secret", body["metadata"]["name"], namespace) for body in wanted]
    taken = lab.compare(apply, rounds=9)
    after = [lab.api.get("Secret", body["metadata"]["name"], namespace) for body in wanted]
    expect_same({"before": before, "after": after})
    return taken


@cache
def _install_many_crds(lab: Lab) -> None:
    properties = {"size": {"type": "integer"}}
    numbers = range(lab.size(300))
    crds = [crd(f"vendor{n // 5}.kubewright.test", f"Part{n}", spec=properties) for n in numbers]
    lab.populate(crds)
    for body in reversed(crds[-5:]):
        lab.api.install_crd(body)
    lab.command("peer", "api-resources")  # Refreshes kubectl's cache.


def _part(size: int) -> Object:
    return core("Part0", "web", apiVersion="vendor0.kubewright.test/v1", spec={"size": size})


def _apply_among_crds(lab: Lab) -> Measurement:
    _install_many_crds(lab)
    return command_line.apply_each_time(lab, _part)


def _get_among_crds(lab: Lab) -> Measurement:
    _install_many_crds(lab)
    return command_line.get_each_time(lab, _part(1))


ROWS = [
    Row(
        "large.create",
        "`apply`, 10,000 new objects",
        partial(command_line.create, TUNED, 10_000),
        tenth="cli.create.tuned",
    ),
    Row(
        "large.unchanged",
        "`apply`, 10,000 unchanged",
        partial(command_line.unchanged, "apply", TUNED, 10_000),
        tenth="cli.unchanged.tuned",
    ),
    Row(
        "large.documents",
        "`k8s`, 10,000 documents unchanged",
        _documents,
        tenth="documents.unchanged.tuned",
    ),
    Row(
        "large.config-map",
        "`apply`, a changed ConfigMap of 1 MB",
        partial(command_line.apply_each_time, revise=_config_map, rounds=5),
    ),
    Row("large.three-of-many", "`apply`, 3 unchanged Secrets among 20,000", _three_of_many),
    Row("large.crd", "`apply`, a changed CRD of 400 kB", _big_crd),
    Row("large.many-crds.apply", "`apply`, one object among 300 CRDs", _apply_among_crds),
    Row("large.many-crds.get", "`get`, one object among 300 CRDs", _get_among_crds),
]
