"""The summary of a row's samples, as it is stored, and how it stands against its targets."""

import os
import platform
import re
from dataclasses import asdict
from datetime import date
from pathlib import Path
from statistics import median, median_low

from tools.bench.row import Row
from tools.bench.samples import Measurement, Sample
from tools.sandbox import Object

# A row that misses a ratio is held up by its floor if it is this close to it.
_NEAR_THE_FLOOR = 1.2


def summarise(row: Row, taken: Measurement) -> Object:
    sides = {side: _side(row, samples) for side, samples in taken.items()}
    cores = os.process_cpu_count()
    return {**sides, "cores": cores, "processor": _processor(), "date": date.today().isoformat()}


def ratio(figures: Object) -> float | None:
    return figures["peer"]["median"] / figures["ours"]["median"] if "peer" in figures else None


def over_debug(figures: Object) -> float | None:
    return figures["ours"]["median"] / figures["debug"]["median"] if "debug" in figures else None


def least(row: Row, figures: Object) -> float | None:
    """The time that Ansible takes, and the API server for the requests that we send."""
    ours = figures["ours"]
    if row.writes_all:
        return float(ours["server_cpu"] / figures["cores"])
    return figures["floor"]["median"] + ours["server_time"] if "floor" in figures else None


def verdict(row: Row, figures: Object) -> str:
    ours = figures["ours"]
    if not (row.ratio or row.over_debug or row.limit):
        return ""
    if row.limit and ours["median"] > row.limit:
        return "missed"
    near_debug = not row.over_debug or (over_debug(figures) or 0) <= row.over_debug
    if near_debug and (not row.ratio or (ratio(figures) or 0) >= row.ratio):
        return "met"
    floor = least(row, figures) or 0
    return "at the floor" if ours["median"] <= floor * _NEAR_THE_FLOOR else "missed"


def _side(row: Row, samples: list[Sample]) -> Object:
    columns = {key: [asdict(sample)[key] for sample in samples] for key in asdict(samples[0])}
    values = columns[row.figure]
    summary = {
        "median": median(values),
        "min": min(values),
        "max": max(values),
        "runs": len(values),
    }
    for key in columns.keys() - {"seconds"}:
        if None not in columns[key]:
            summary[key] = median_low(columns[key])
    return {key: round(value, 5) for key, value in summary.items()}


def _processor() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return model[1] if model else platform.machine()
