"""The examples of `ansible-doc` and the reference pages run, and pass ansible-lint."""

import secrets

import pytest
import yaml

from tools import ROOT, toolchain

EXAMPLES = sorted((ROOT / "crates/ansible/examples").glob("*.yml"))
FILES = {
    "files/web.conf": "listen 8080\n",
    "files/manifests/account.yml": "{apiVersion: v1, kind: ServiceAccount, metadata: {name: shop}}",
}


def play(example, **variables):
    heading = {"name": f"Run {example.stem}", "hosts": "localhost", "gather_facts": False}
    tasks = [{"name": "Import it", "ansible.builtin.import_tasks": str(example)}]
    return {**heading, "ignore_errors": True, "vars": variables, "tasks": tasks}


@pytest.fixture
def node(api):
    name = f"example-{secrets.token_hex(4)}"
    api.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}})
    yield name
    api.delete("Node", name)


@pytest.mark.compat
def test_every_example_runs(ansible, sandbox, new_namespace, node):
    cluster = {
        "node": node,
        "api_server": sandbox.url,
        "api_token": sandbox.token,
        "api_authority": sandbox.ca_file.read_text(),
    }
    plays = [play(example, project=new_namespace(), **cluster) for example in EXAMPLES]
    run = ansible.playbook(plays, files=FILES)
    run.assert_no_failure()
    names = [task["name"] for example in EXAMPLES for task in yaml.safe_load(example.read_text())]
    assert [record["name"] for record in run.records] == names
    assert [result["warnings"] for result in run.results if result.get("warnings")] == []


def test_the_examples_pass_ansible_lint(ansible, tmp_path):
    (tmp_path / "tasks").mkdir()
    for example in EXAMPLES:
        (tmp_path / "tasks" / example.name).write_bytes(example.read_bytes())
    linter = [toolchain.dev() / "ansible-lint", "--offline", "--strict", "tasks"]
    ansible.command(*linter, cwd=tmp_path)
