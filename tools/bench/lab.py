"""A sandbox, and the means to time commands and tasks against it."""

import json
import os
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from tests.harness import Ansible, Command, User, rule
from tools import ROOT, toolchain
from tools.bench import samples
from tools.bench.samples import Measurement, Sample, Span, WrongResultError
from tools.build import binary
from tools.sandbox import Object, Sandbox

DEBUG: Object = {"ansible.builtin.debug": {"msg": "the least that a task costs"}}
_COLLECTIONS = os.pathsep.join([str(ROOT / "python"), str(Path(__file__).parent)])

# Makes the task that calls a module, a lookup or a filter of this name with these arguments.
type Call = Callable[[str, Object], Object]


class Lab:
    """`quick` shrinks every job, to check the benchmark itself."""

    def __init__(self, sandbox: Sandbox, home: Path, quick: bool) -> None:
        self.sandbox, self.api, self.home, self.quick = sandbox, sandbox.api, home, quick
        # Unlike the administrator, this user is audited and is subject to flow control.
        self.user = User(sandbox, [rule("*", "*")])
        self.ansible = Ansible(home, self.user.kubeconfig, "originals")
        self.programs = {"ours": binary(), "peer": toolchain.kubectl() / "kubectl"}
        self._timer = Command(toolchain.gnu_time() / "time", home, self.user.kubeconfig)
        self._numbers = count()

    def size(self, full: int) -> int:
        return max(full // 100, 20) if self.quick else full

    def rounds(self, full: int = 3) -> int:
        return 1 if self.quick else full

    def interleave(self, rounds: int = 3, **sides: Callable[[], Sample]) -> Measurement:
        return samples.interleave(sides, self.rounds(rounds))

    def compare(self, run: Callable[[str], Sample], rounds: int = 3) -> Measurement:
        return self.interleave(rounds, peer=lambda: run("peer"), ours=lambda: run("ours"))

    def namespace(self) -> str:
        name = f"bench-{next(self._numbers):04}"
        self.api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
        return name

    def populate(self, objects: Iterable[Object], namespace: str | None = None) -> None:
        with ThreadPoolExecutor(8) as pool:
            for _ in pool.map(lambda body: self.api.create(body, namespace), objects):
                pass

    def command(self, side: str, *arguments: object) -> tuple[Sample, str]:
        """Time `kubewright` or kubectl as a whole process, and return its output too."""
        # A child of this large process would report this process's peak as its own.
        report = self.home / "peak-memory"
        timed = ["--format=%M", f"--output={report}", self.programs[side], *arguments]
        cpu, start = self._server_cpu(), time.time()
        done = self._timer(*timed, expect=0, timeout=None)
        end, cpu = time.time(), self._server_cpu() - cpu
        sample = _sample(start, end, self.take_spans())
        return replace(sample, memory=int(report.read_text()) << 10, server_cpu=cpu), done.stdout

    def play(self, tasks: Sequence[Object], **options: Any) -> list[tuple[Sample, Object]]:
        """Each task's time, from the end of the one before, and its result."""
        env = {"ANSIBLE_COLLECTIONS_PATH": _COLLECTIONS, **options.pop("env", {})}
        run = self.ansible.play([DEBUG, *tasks], env=env, **options)
        run.assert_no_failure()
        spans, clock = self.take_spans(), time.time() - time.monotonic()
        return [
            (_sample(record["started"] + clock, record["ended"] + clock, spans), record["result"])
            for record in run.records[1:]
        ]

    def task(self, task: Object, changed: bool, **options: Any) -> tuple[Sample, Object]:
        """Time one long task in a play of its own."""
        cpu = self._server_cpu()
        [(sample, result)] = self.play([task], **options)
        expect_changed(result, changed)
        return replace(sample, server_cpu=self._server_cpu() - cpu), result

    def replay(self, call: Call, arguments: Object, result: Object) -> Object:
        """A task that costs Ansible what ours does, with a plugin that only returns `result`."""
        answer = self.home / f"answer-{next(self._numbers)}.json"
        answer.write_text(json.dumps(result.get("ansible_facts", {}).get("found", result)))
        return call("bench.floor.replay", {**arguments, "answer": str(answer)})

    def whole_play(self, tasks: Sequence[Object], **options: Any) -> Sample:
        """Time `ansible-playbook` from start to end."""
        start = time.time()
        run = self.ansible.play(tasks, **options)
        end = time.time()
        run.assert_no_failure()
        return _sample(start, end, self.take_spans())

    def take_spans(self) -> list[Span]:
        return [samples.span(event) for event in self.user.take_requests()]

    def _server_cpu(self) -> float:
        ticks = 0
        for pid in self.sandbox.pids:
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += int(fields[11]) + int(fields[12])  # utime and stime
        return ticks / os.sysconf("SC_CLK_TCK")


def expect_changed(result: Object, changed: bool) -> None:
    if result["changed"] != changed or result.get("skipped"):
        raise WrongResultError(f"expected changed={changed}, got {str(result)[:1000]}")


def _sample(start: float, end: float, spans: list[Span]) -> Sample:
    within = [span for span in spans if start <= span[0] <= end]
    trips, busy = samples.round_trips(within), samples.busy_time(within)
    return Sample(end - start, len(within), trips, server_time=busy)
