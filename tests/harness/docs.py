"""The manual's examples, for tests to run."""

import re

from tools import ROOT


def examples(page: str, heading: str) -> list[str]:
    """The code blocks between a heading of a page in docs/ and the next heading."""
    text = (ROOT / "docs" / page).read_text()
    section = re.split(r"^##+ ", text.split(f"# {heading}\n", 1)[1], flags=re.MULTILINE)[0]
    blocks = re.findall(r"^```\w*\n(.*?)^```", section, flags=re.MULTILINE | re.DOTALL)
    assert blocks, f"{page} has no example under {heading}"
    return blocks
