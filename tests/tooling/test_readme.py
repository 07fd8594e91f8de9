"""The README's examples of use, and the links of every page."""

import json
import os
import re

from tests.harness import Command, binary
from tests.harness.docs import examples
from tools import ROOT

DEPLOYMENT = {
    "apiVersion": "apps/v1",
    "kind": "Deployment",
    "metadata": {"name": "shop"},
    "spec": {
        "selector": {"matchLabels": {"app": "shop"}},
        "template": {
            "metadata": {"labels": {"app": "shop"}},
            "spec": {"containers": [{"name": "shop", "image": "shop:1"}]},
        },
    },
}


def test_the_examples_of_use(ansible, sandbox, api, namespace, tmp_path):
    takeover, tasks, commands = (
        re.sub(r"(namespace:|-n) shop", rf"\1 {namespace}", example)
        for example in examples("../README.md", "Use")
    )
    (tmp_path / "tasks.yml").write_text(tasks)
    play = {"hosts": "localhost", "gather_facts": False, "tasks": [{"import_tasks": "tasks.yml"}]}
    (tmp_path / "site.yml").write_text(json.dumps([play]))
    (tmp_path / "manifests").mkdir()
    (tmp_path / "manifests/shop.json").write_text(json.dumps(DEPLOYMENT))
    path = os.pathsep.join([str(binary().parent), str(ansible.programs), os.environ["PATH"]])

    shell = Command("sh", tmp_path, sandbox.kubeconfig)
    done = shell("-ec", takeover + commands, env={"PATH": path}, expect=0)
    assert "The path is whole." in done.stdout
    assert api.get("Route", "shop", namespace)["spec"]["tls"]["termination"] == "edge"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    links = [
        (page, *link)
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
        for link in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    assert len(links) > 30
    for page, file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), f"{page.name} links to {file}"
        assert not anchor or anchor in anchors(target), f"{page.name} links to {file}#{anchor}"
