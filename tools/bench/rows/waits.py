"""The delay from a Deployment becoming ready to the end of the wait for it."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.harness import Command, eventually
from tools.bench.lab import Lab
from tools.bench.objects import TUNED
from tools.bench.row import Row
from tools.bench.samples import Measurement, Sample, round_trips, span
from tools.sandbox import Object

_COUNTS = ("replicas", "updatedReplicas", "readyReplicas", "availableReplicas")
_READY = {
    "observedGeneration": 1,
    "conditions": [{"type": "Available", "status": "True"}],
    **dict.fromkeys(_COUNTS, 2),
}


def _delay(wait: Callable[[Lab, str], float], lab: Lab) -> Measurement:
    """`wait` takes a namespace, and returns the monotonic time at which it ended."""

    def sample() -> Sample:
        namespace = lab.namespace()
        lab.api.create(TUNED.one("Deployment", "web"), namespace)
        requests: list[Object] = []

        def watching() -> bool:
            requests.extend(lab.user.take_requests())
            return waiting.done() or any(event["verb"] == "watch" for event in requests)

        lab.user.take_requests()
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(wait, lab, namespace)
            eventually(watching, "the watch to start")
            # The clock starts before the write, so the delay includes the server's part.
            ready = time.monotonic()
            lab.api.patch("Deployment", "web", namespace, {"status": _READY}, "status")
            delay = waiting.result() - ready
        assert delay > 0, "the wait ended before the Deployment was ready"
        return Sample(delay, len(requests), round_trips(map(span, requests)))

    return lab.interleave(5, ours=sample)


def _command(lab: Lab, namespace: str) -> float:
    kubewright = Command(lab.programs["ours"], lab.home, lab.user.kubeconfig)
    arguments = ["deployment/web", "--for=condition=Available", "--timeout=60s", "-n", namespace]
    kubewright("wait", *arguments, expect=0, timeout=None)
    return time.monotonic()


def _task(lab: Lab, namespace: str) -> float:
    arguments = {"kind": "Deployment", "name": "web", "namespace": namespace, "wait": True}
    run = lab.ansible.play([{"kubewright.core.k8s_info": {"api_version": "apps/v1", **arguments}}])
    run.assert_no_failure()
    return float(run.records[0]["ended"])


ROWS = [
    Row("wait.command", "`kubewright wait`", partial(_delay, _command), limit=0.1),
    Row("wait.task", "A task with `wait: true`", partial(_delay, _task), limit=0.1),
]
