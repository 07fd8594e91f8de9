"""Time kubewright beside its peers, and merge the figures into docs/performance.md."""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from itertools import groupby
from pathlib import Path

from tools import run_task
from tools.bench.lab import Lab
from tools.bench.objects import custom_kinds
from tools.bench.report import page
from tools.bench.report.figures import summarise
from tools.bench.report.table import cells
from tools.bench.row import Row
from tools.bench.rows import ROWS
from tools.bench.samples import WrongResultError
from tools.build import build
from tools.sandbox import Sandbox


def parse_arguments() -> tuple[argparse.Namespace, list[Row]]:
    parser = argparse.ArgumentParser(prog="cargo xtask bench", description=__doc__)
    parser.add_argument(
        "rows",
        nargs="*",
        help="names, their first parts or glob patterns, such as `cli` or `task.*.create`"
        " (default: all but `large`)",
    )
    parser.add_argument("--list", action="store_true", help="only list the rows")
    parser.add_argument("--render", action="store_true", help="only render the stored figures")
    parser.add_argument("--no-save", action="store_true", help="only print the figures")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="check the benchmark itself: tiny jobs, the debug build, nothing saved",
    )
    options = parser.parse_args()

    def matches(row: Row, pattern: str) -> bool:
        return fnmatch(row.name, pattern) or fnmatch(row.name, f"{pattern}.*")

    for pattern in options.rows:
        if not any(matches(row, pattern) for row in ROWS):
            parser.error(f"no row matches {pattern}; see --list")
    if not options.rows:
        return options, [row for row in ROWS if options.list or row.group != "large"]
    return options, [row for row in ROWS if any(matches(row, p) for p in options.rows)]


@contextmanager
def new_lab(quick: bool) -> Iterator[Lab]:
    # Controllers would spend the cores on Pods, in the time of whichever side runs next.
    with Sandbox(controllers=False) as sandbox, tempfile.TemporaryDirectory() as home:
        for crd in custom_kinds():
            sandbox.api.install_crd(crd)
        lab = Lab(sandbox, Path(home), quick)
        # The peers keep discovery on disk, and are timed with it there.
        lab.command("peer", "api-resources")
        lab.play([{"kubernetes.core.k8s_info": {"kind": "Namespace", "name": "default"}}])
        yield lab


def main() -> int:
    options, rows = parse_arguments()
    if options.list:
        print("\n".join(f"{row.name:34}{row.title}" for row in rows))
        return 0
    results = page.load()
    if options.render:
        page.save(results)
        return 0

    build(release=not options.quick)
    failed, started = [], time.monotonic()
    for _, group in groupby(rows, lambda row: row.group):
        with new_lab(options.quick) as lab:
            for row in group:
                try:
                    results[row.name] = summarise(row, row.measure(lab))
                except (WrongResultError, AssertionError, TimeoutError) as error:
                    print(f"{row.name}: FAILED: {error}", file=sys.stderr)
                    failed.append(row.name)
                    continue
                if not (options.quick or options.no_save):
                    page.save(results)
                shown = [f"{k}: {v}" for k, v in cells(row, results).items() if v and k != "Work"]
                print(
                    f"[{time.monotonic() - started:3.0f} s] {row.name}",
                    *shown,
                    sep=" | ",
                    flush=True,
                )
    if failed:
        print(f"error: these rows failed: {' '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


run_task(main)
