"""What is measured of one run, and how runs are taken in turns."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from tools.sandbox import Object


class WrongResultError(Exception):
    """A side did not do the work that it was timed for."""


@dataclass(frozen=True)
class Sample:
    seconds: float
    requests: int = 0
    round_trips: int = 0
    memory: int | None = None  # The process's peak, in bytes.
    server_cpu: float | None = None  # Seconds, of the API server and etcd.
    server_time: float = 0  # Seconds in which the API server had a request to answer.


# The samples of "ours", and where a row has them, of "peer", "debug" and "floor".
type Measurement = dict[str, list[Sample]]

# A side that has used this many seconds on a row sits out the remaining rounds.
PATIENCE = 12


def interleave(sides: Mapping[str, Callable[[], Sample]], rounds: int) -> Measurement:
    """Run the sides in turns, so that a slow spell of the machine hits them all."""
    taken: Measurement = {side: [] for side in sides}
    for _ in range(rounds):
        for side, run in sides.items():
            if sum(sample.seconds for sample in taken[side]) < PATIENCE:
                taken[side].append(run())
    return taken


type Span = tuple[float, float]


def span(event: Object) -> Span:
    """When the server received the request of an audit event, and when it answered."""
    start, end = event["requestReceivedTimestamp"], event["stageTimestamp"]
    return datetime.fromisoformat(start).timestamp(), datetime.fromisoformat(end).timestamp()


def round_trips(spans: Iterable[Span]) -> int:
    """The longest chain of requests in which each began after the one before had ended."""
    count, free_at = 0, float("-inf")
    for start, end in sorted(spans, key=lambda span: span[1]):
        if start >= free_at:
            count, free_at = count + 1, end
    return count


def busy_time(spans: Iterable[Span]) -> float:
    """How long at least one of the requests was unanswered."""
    total, covered = 0.0, float("-inf")
    for start, end in sorted(spans):
        total, covered = total + max(end - max(start, covered), 0), max(covered, end)
    return total
