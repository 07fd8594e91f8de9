"""Each case gives the same facts on both sides, apart from the differences that it declares."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.differential.cases import CASES
from tests.differential.compare import complaints
from tests.differential.runner import run

PARAMETERS = [
    pytest.param(case, id=case.title, marks=[] if case.quick else [pytest.mark.full])
    for case in CASES
]


@pytest.fixture(scope="module")
def runs(request, cluster, tmp_path_factory):
    """Runs the selected cases. The originals are slow, so two playbooks share their side."""
    selected = [item for item in request.session.items if item.module is request.module]
    cases = [item.callspec.params["case"] for item in selected]
    parts = [("orig", cases[::2]), ("orig", cases[1::2]), ("ours", cases)]
    outcomes = {"orig": {}, "ours": {}}
    with ThreadPoolExecutor(len(parts)) as pool:
        started = [
            (side, pool.submit(run, cluster, part, side, tmp_path_factory.mktemp(side)))
            for side, part in parts
            if part
        ]
        for side, future in started:
            outcomes[side] |= future.result()
    return outcomes


@pytest.mark.parametrize("case", PARAMETERS)
def test_both_sides_agree(case, runs):
    found = complaints(case, runs["orig"][case.title], runs["ours"][case.title])
    assert not found, "\n".join(found)
