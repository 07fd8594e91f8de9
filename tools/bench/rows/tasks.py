"""Single tasks, taken in turns with the original's, `debug` and the floor in one play."""

import shlex
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tools import toolchain
from tools.bench import new_connection
from tools.bench.lab import DEBUG, Lab, expect_changed
from tools.bench.modules import MODULES, ROUTE, SERVICE, Module, Subject
from tools.bench.row import Row
from tools.bench.sameness import expect_same
from tools.bench.samples import Measurement, Sample
from tools.build import binary
from tools.sandbox import Object
from tools.sandbox.waiting import eventually

_TITLES = {
    "create": "create",
    "check": "check mode",
    "update": "update",
    "unchanged": "no change",
    "read": "read",
}
# The cheap sides get more samples, and change places often, since a machine's speed drifts.
_ROUND = ["peer", *(["ours"] * 3 + ["debug"] * 3 + ["floor"] * 3) * 2]
_ROUNDS = 5


def time_module(
    lab: Lab, module: Module, floor: Object | None = None, **options: Any
) -> dict[str, Measurement]:
    """Take each of the module's cases in order, over the same objects.

    Unless `floor` names a task, it replays our result.
    """
    rounds = lab.rounds(_ROUNDS)
    sides = ["peer", "ours"] if module.original else ["ours"]
    namespaces = {side: lab.namespace() for side in sides}

    @cache
    def subject(side: str, number: int | str) -> Subject:
        new = Subject(lab, namespaces[side], f"{namespaces[side]}-{number}")
        module.prepare(new)
        return new

    def target(case: str, side: str, number: int | str) -> Subject:
        return replace(subject(side, number), revision=1 if case == "create" else 2)

    def work(case: str, side: str, number: int | str) -> Object:
        return {**module.task(side, target(case, side, number)), "check_mode": case == "check"}

    @cache
    def replays() -> dict[str, Object]:
        recorded = lab.play([work(case, "ours", "recorded") for case in module.cases])
        return {
            case: lab.replay(module.call, module.arguments(target(case, "ours", 0)), result)
            for case, (_, result) in zip(module.cases, recorded, strict=True)
        }

    def task(case: str, side: str, number: int | str) -> Object:
        if side == "floor":
            return floor or replays()[case]
        return DEBUG if side == "debug" else work(case, side, number)

    everyone = [*sides, *([] if floor else ["debug"]), "floor"]
    # These fill Ansible's and the original's caches, and are not counted.
    warm_up = [*module.opening, *(task(module.cases[0], side, "first") for side in everyone)]
    turns = [side for side in (everyone if module.pause else _ROUND) * rounds if side in everyone]
    plan = [
        (case, side, turns[:index].count(side))
        for case in module.cases
        for index, side in enumerate(turns)
    ]
    pause = [{"ansible.builtin.raw": f"sleep {module.pause}"}] if module.pause else []
    tasks = [each for step in plan for each in (*pause, task(*step))]
    timed = lab.play([*warm_up, *tasks], **options)[len(warm_up) + len(pause) :: len(pause) + 1]

    taken: dict[str, Measurement] = {case: {} for case in module.cases}
    outcomes: dict[str, list[object]] = {namespace: [] for namespace in namespaces.values()}
    connecting = new_connection.server_share(lab)
    for (case, side, number), (sample, result) in zip(plan, timed, strict=True):
        server_time = sample.server_time + connecting * bool(sample.requests)
        taken[case].setdefault(side, []).append(replace(sample, server_time=server_time))
        if side in sides:
            expect_changed(result, case not in ("unchanged", "read"))
            if number < rounds:
                outcomes[namespaces[side]].append(module.left(subject(side, number), result))
    expect_same(outcomes)
    return taken


_time_once = cache(time_module)


def _case(module: Module, case: str, lab: Lab) -> Measurement:
    return _time_once(lab, module)[case]


def _memory(lab: Lab) -> Measurement:
    report, wrapper = lab.home / "task-memory", lab.home / "measured-kubewright"
    timer = [str(toolchain.gnu_time() / "time"), "--format=%M", "--append", f"--output={report}"]
    wrapper.write_text(f'#!/bin/sh\nexec {shlex.join([*timer, str(binary())])} "$@"\n')
    wrapper.chmod(0o755)
    subject = Subject(lab, lab.namespace(), "web")
    steps = [replace(subject, revision=revision) for revision in (1, 2, 2)]
    tasks = [module.task("ours", step) for module in (SERVICE, ROUTE) for step in steps]
    lab.play(tasks, env={"KUBEWRIGHT_BINARY": wrapper})
    # One process serves them all, and ends just after Ansible does.
    peak = eventually(report.read_text, "the end of the binary")
    return {"ours": [Sample(0, memory=max(map(int, peak.split())) << 10)]}


ROWS = [
    *(
        Row(
            f"task.{module.name}.{case}",
            module.title or f"`{module.name}`, {_TITLES[case]}",
            partial(_case, module, case),
            ratio=module.ratio if module.original else None,
            over_debug=1.8,
            charted=module in (SERVICE, ROUTE) and case == "update",
        )
        for module in MODULES
        for case in module.cases
    ),
    Row("task.memory", "The binary's peak memory", _memory, figure="memory", limit=20e6),
]
