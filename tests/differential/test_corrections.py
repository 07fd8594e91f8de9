"""Every difference that a case allows is on the page that tells users of them."""

import yaml

from tests.differential.cases import CASES, HERE
from tools import ROOT

CORRECTIONS = yaml.safe_load((HERE / "corrections.yml").read_text())


def test_each_allowed_difference_names_a_correction():
    named = {key for case in CASES for task in case.tasks for key in task.differs}
    assert named == CORRECTIONS.keys()


def test_each_correction_is_documented():
    page = (ROOT / "docs/differences.md").read_text()
    assert [key for key, text in CORRECTIONS.items() if text not in page] == []
