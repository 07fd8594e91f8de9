"""One line of the benchmark's table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tools.bench.lab import Lab
from tools.bench.samples import Measurement


@dataclass(frozen=True)
class Row:
    name: str  # Rows whose names share the part before the first dot share a sandbox.
    title: str
    measure: Callable[[Lab], Measurement]
    figure: Literal["seconds", "memory"] = "seconds"
    # Targets: the least ratio of the peer to us, the most of us to `debug`, and our own most.
    ratio: float | None = None
    over_debug: float | None = None
    limit: float | None = None
    writes_all: bool = False  # No client can spare the server its work, so that is a floor.
    tenth: str | None = None  # The row that does a tenth of this one's work.
    charted: bool = False

    @property
    def group(self) -> str:
        return self.name.partition(".")[0]
