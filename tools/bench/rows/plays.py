"""A long loop, a task over SSH, and a whole role under takeover."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from tests.harness.sshd import Sshd
from tools import toolchain
from tools.bench.lab import DEBUG, Lab
from tools.bench.modules import SERVICE, Subject, module_task
from tools.bench.row import Row
from tools.bench.rows.tasks import time_module
from tools.bench.sameness import expect_same, expect_same_objects
from tools.bench.samples import Measurement, Sample
from tools.build import binary
from tools.sandbox import Object

# The original starts a process for each item, so a part of the loop gives the time of the whole.
_ITEMS, _PEER_ITEMS = 200, 5
_ITEM_NAME = "web-{{ '%03d' % item }}"
_ROLE_KINDS = [
    "ServiceAccount",
    "Role",
    "RoleBinding",
    "ConfigMap",
    "Secret",
    "Deployment",
    "Service",
    "Route",
]


def _loop(creates: bool, lab: Lab) -> Measurement:
    items = lab.size(_ITEMS)
    peer_items = 2 if lab.quick else _PEER_ITEMS
    namespaces: dict[str, str] = {}

    def loop(task: Object, count: int, changed: bool) -> Sample:
        return lab.task({**task, "loop": list(range(count))}, changed)[0]

    def write(side: str, count: int, changed: bool) -> Sample:
        return loop(SERVICE.task(side, Subject(lab, namespaces[side], _ITEM_NAME)), count, changed)

    def create(side: str, count: int) -> Sample:
        namespaces[side] = lab.namespace()
        return write(side, count, changed=True)

    if not creates:
        create("peer", peer_items)
        create("ours", items)
    run = create if creates else partial(write, changed=False)

    recorded = Subject(lab, lab.namespace(), "web")
    _, result = lab.task(SERVICE.task("ours", recorded), changed=True)
    arguments = SERVICE.arguments(replace(recorded, name=_ITEM_NAME))
    replay = lab.replay(module_task, arguments, result | {"changed": creates})
    taken = lab.interleave(
        5,
        peer=lambda: run("peer", peer_items),
        ours=lambda: run("ours", items),
        floor=lambda: loop(replay, items, changed=creates),
    )
    expect_same({name: lab.api.items("Service", name)[:peer_items] for name in namespaces.values()})
    scale = items / peer_items
    taken["peer"] = [
        Sample(part.seconds * scale, round(part.requests * scale), round(part.round_trips * scale))
        for part in taken["peer"]
    ]
    return taken


def _over_ssh(pipelining: bool, lab: Lab) -> Measurement:
    with Sshd(lab.home / "bastion") as sshd:
        host = sshd.variables(toolchain.originals() / "python") | {"ansible_pipelining": pipelining}
        creation = replace(
            SERVICE,
            cases=("create",),
            arguments=lambda s: {**SERVICE.arguments(s), "kubeconfig": lab.user.kubeconfig},
        )
        floor = {"ansible.builtin.raw": "true"}
        inventory = {"all": {"hosts": {"bastion": host}}}
        return time_module(lab, creation, floor, hosts="bastion", inventory=inventory)["create"]


def _role(lab: Lab) -> Measurement:
    role = Path(__file__).parent.parent / "roles/stack"
    part = {"tasks_from": "component"} if lab.quick else {}
    namespaces: dict[str, str] = {}

    def run(side: str, *wrapper: str | Path) -> Sample:
        namespaces[side] = lab.namespace()
        return lab.whole_play(
            [{"import_role": {"name": str(role), **part}}],
            vars={"target": namespaces[side], "app": "web"},
            wrapper=wrapper,
        )

    taken = lab.interleave(
        peer=lambda: run("peer"),
        ours=lambda: run("ours", binary(), "takeover", "--"),
        floor=lambda: lab.whole_play([DEBUG] * (12 if lab.quick else 60)),
    )
    expect_same_objects(lab.api, _ROLE_KINDS, namespaces.values())
    return taken


ROWS = [
    Row(
        "play.loop.create",
        "A loop that creates 200 Services",
        partial(_loop, True),
        ratio=50,
        charted=True,
    ),
    Row("play.loop.unchanged", "The same, with no change", partial(_loop, False), ratio=50),
    Row("play.ssh.default", "A task over SSH", partial(_over_ssh, False), ratio=5, charted=True),
    Row("play.ssh.pipelining", "The same, with pipelining", partial(_over_ssh, True), ratio=5),
    Row("play.takeover", "A role of 60 tasks under takeover", _role, ratio=12, charted=True),
]
