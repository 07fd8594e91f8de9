"""The benchmark's own checks and arithmetic. No test here depends on a measured time."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.harness import binary
from tools import ROOT
from tools.bench.report import page
from tools.bench.report.figures import summarise, verdict
from tools.bench.rows import ROWS
from tools.bench.sameness import expect_same
from tools.bench.samples import Sample, WrongResultError, busy_time, interleave, round_trips

BY_NAME = {row.name: row for row in ROWS}


def figures(name, server_cpu=0.0, **seconds):
    taken = {side: [Sample(value, server_cpu=server_cpu)] for side, value in seconds.items()}
    return summarise(BY_NAME[name], taken) | {"cores": 2}


def test_sides_take_turns_and_a_slow_one_sits_out():
    order = []

    def side(name, seconds):
        return lambda: order.append(name) or Sample(seconds)

    interleave({"peer": side("peer", 7), "ours": side("ours", 1)}, rounds=3)
    assert order == ["peer", "ours", "peer", "ours", "ours"]


def test_concurrent_requests_are_one_round_trip():
    assert round_trips([(0, 1), (1, 2), (2, 3)]) == 3
    assert round_trips([(0, 1), (1, 3), (1.5, 2.5), (2, 4)]) == 2


def test_concurrent_requests_keep_the_server_busy_once():
    assert busy_time([(5, 6), (0, 3), (1, 2), (2, 4)]) == 5


def test_only_incidental_fields_may_differ():
    def service(namespace, port):
        metadata = {"namespace": namespace, "uid": namespace[::-1]}
        return [{"metadata": metadata, "spec": {"ports": [{"port": port}]}}]

    expect_same({"left": service("left", 80), "right": service("right", 80)})
    with pytest.raises(WrongResultError, match="81"):
        expect_same({"left": service("left", 80), "right": service("right", 81)})
    with pytest.raises(WrongResultError, match="nothing"):
        expect_same({"left": [], "right": []})


@pytest.mark.parametrize(
    ("name", "seconds", "expected"),
    [
        ("task.k8s.create", {"ours": 3, "peer": 90, "debug": 2, "floor": 2}, "met"),
        ("task.k8s.create", {"ours": 3, "peer": 90, "debug": 1, "floor": 2}, "missed"),
        ("task.k8s.create", {"ours": 3, "peer": 50, "debug": 2, "floor": 2}, "missed"),
        ("task.k8s.create", {"ours": 2.3, "peer": 50, "debug": 2, "floor": 2}, "at the floor"),
        ("task.k8s.create", {"ours": 2.3, "peer": 90, "debug": 1, "floor": 2}, "at the floor"),
        ("cli.create.tuned", {"ours": 2.2, "peer": 4, "server_cpu": 4}, "at the floor"),
        # Needless writes keep the server busy, and are no excuse.
        ("cli.unchanged.tuned", {"ours": 2.2, "peer": 4, "server_cpu": 4}, "missed"),
        ("wait.command", {"ours": 0.2}, "missed"),
    ],
)
def test_verdicts(name, seconds, expected):
    assert verdict(BY_NAME[name], figures(name, **seconds)) == expected


def test_figures_reach_the_table_and_the_chart():
    name = "cli.unchanged.tuned"
    files = page.files({name: figures(name, ours=0.25, peer=4)})
    assert "| 250 ms (one run) | 4 s (one run) | 16x | 10x: met |" in files[page.PAGE]
    assert "16x" in ElementTree.fromstring(files[page.PAGE.with_suffix(".svg")]).itertext()


def test_the_page_matches_the_stored_figures():
    for path, text in page.files(page.load()).items():
        assert path.read_text() == text, "run `cargo xtask bench --render`"


def test_rows_are_selected_by_name_first_part_or_pattern():
    command = [sys.executable, "-m", "tools", "bench", "--list", "task.k8s", "cli.d*.tuned"]
    lines = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert [line.split()[0] for line in lines] == [
        *(f"task.k8s.{case}" for case in ("create", "check", "update", "unchanged")),
        "cli.diff.tuned",
        "cli.delete.tuned",
    ]


@pytest.mark.full
def test_every_row_runs(monkeypatch):
    monkeypatch.setenv("KUBEWRIGHT_BINARY", str(binary()))
    command = [sys.executable, "-m", "tools", "bench", "--quick", "*"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) == len(ROWS)
