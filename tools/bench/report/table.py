"""The figures as Markdown."""

from collections.abc import Callable

from tools.bench.report.figures import least, over_debug, ratio, verdict
from tools.bench.row import Row
from tools.bench.rows import GROUPS, ROWS
from tools.sandbox import Object


def tables(results: Object) -> str:
    runs = {(r["date"], r["cores"], r["processor"]) for r in results.values()}
    parts = [f"Measured on {day}, on {cores} cores ({cpu})." for day, cores, cpu in sorted(runs)]
    for group, heading in GROUPS.items():
        lines = [cells(row, results) for row in ROWS if row.group == group and row.name in results]
        if lines:
            parts += [f"### {heading}", _table(lines)]
    return "\n\n".join(parts)


def cells(row: Row, results: Object) -> dict[str, str]:
    figures = results[row.name]
    show = _megabytes if row.figure == "memory" else _duration
    debug, floor = over_debug(figures), least(row, figures)
    timed = row.figure == "seconds"
    return {
        "Work": row.title,
        "kubewright": _spread(figures["ours"], show),
        "Peer": _spread(figures["peer"], show) if "peer" in figures else "",
        "Ratio": times(ratio(figures)),
        "`debug`": f"{show(figures['debug']['median'])} ({debug:.2f}x)" if debug else "",
        "Ansible": show(figures["floor"]["median"]) if "floor" in figures else "",
        "Floor": f"{show(floor)} ({figures['ours']['median'] / floor:.2f}x)" if floor else "",
        "Target": _target(row, figures, show),
        "Requests": _both(figures, "requests", "{:,}".format) * timed,
        "Round trips": _both(figures, "round_trips", "{:,}".format) * timed,
        "Server CPU": _both(figures, "server_cpu", _duration) * timed,
        "Memory": _both(figures, "memory", _megabytes) * timed,
        "Growth": _growth(figures["ours"], results.get(row.tenth or "", {}).get("ours")),
    }


def times(factor: float | None) -> str:
    return "" if factor is None else f"{factor:.{0 if factor >= 10 else 1}f}x"


def _table(lines: list[dict[str, str]]) -> str:
    columns = [column for column in lines[0] if any(line[column] for line in lines)]
    rows = [columns, ["---"] * len(columns), *([line[c] for c in columns] for line in lines)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _spread(side: Object, show: Callable[[float], str]) -> str:
    if side["runs"] == 1:
        return f"{show(side['median'])} (one run)"
    return f"{show(side['median'])} ({show(side['min'])} to {show(side['max'])})"


def _target(row: Row, figures: Object, show: Callable[[float], str]) -> str:
    targets = [
        row.ratio and f"{row.ratio:g}x",
        row.over_debug and f"{row.over_debug:g}x `debug`",
        row.limit and f"under {show(row.limit)}",
    ]
    wanted = ", ".join(target for target in targets if target)
    return wanted and f"{wanted}: {verdict(row, figures)}"


def _both(figures: Object, key: str, show: Callable[[float], str]) -> str:
    sides = [figures[side] for side in ("ours", "peer") if key in figures.get(side, {})]
    return " / ".join(show(side[key]) for side in sides)


def _growth(large: Object, small: Object | None) -> str:
    names = {"median": "time", "memory": "memory"}
    known = [key for key in names if small and key in small and key in large]
    return ", ".join(f"{names[key]} {times(large[key] / small[key])}" for key in known if small)


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def _megabytes(size: float) -> str:
    return f"{size / 1e6:.3g} MB"
