"""`ansible-doc` renders every page."""

import pytest

from tools import ROOT

PLUGINS = ROOT / "python/ansible_collections/kubewright/core/plugins"


@pytest.mark.compat
@pytest.mark.parametrize(
    ("kind", "folder"), [("module", "modules"), ("lookup", "lookup"), ("filter", "filter")]
)
def test_every_page_renders(ansible, kind, folder):
    names = [file.stem for file in (PLUGINS / folder).glob("*.py")]
    assert names
    shown = ansible.command("ansible-doc", "-t", kind, *(f"kubewright.core.{n}" for n in names))
    assert (shown.returncode, shown.stderr) == (0, "")
    pages = len(set(names) - {"async_launcher"})
    assert shown.stdout.count("EXAMPLES:") == pages
    assert shown.stdout.count("RETURN VALUES:") == pages
