"""The commands in docs/switching.md, and the image's steps in docs/install.md."""

import json
import os

import pytest
import yaml

from tests.harness import Command, binary
from tests.harness.docs import examples
from tests.harness.tasks import write


@pytest.fixture
def shell(ansible, sandbox, api, namespace, tmp_path):
    """Runs a script beside a site.yml for the originals, and checks that we carried it out."""
    tasks = [
        write("site", namespace, "kubernetes.core.k8s"),
        {"oc_service": {"state": "list", "namespace": namespace}},
    ]
    play = {"hosts": "localhost", "gather_facts": False, "tasks": tasks}
    (tmp_path / "site.yml").write_text(json.dumps([play]))
    path = os.pathsep.join([str(binary().parent), str(ansible.programs), os.environ["PATH"]])

    def run(script):
        Command("sh", tmp_path, sandbox.kubeconfig)("-ec", script, env={"PATH": path}, expect=0)
        fields = api.get("ConfigMap", "site", namespace)["metadata"]["managedFields"]
        assert fields[0]["manager"] == "kubewright"

    return run


@pytest.mark.parametrize("heading", ["Switching an existing playbook", "Without the wrapper"])
def test_switching(shell, heading):
    shell("".join(examples("switching.md", heading)))


def test_execution_environment(shell, tmp_path):
    (definition,) = examples("install.md", "Execution environments")
    # The steps before these install the wheel, as tests/packaging does.
    steps = yaml.safe_load(definition)["additional_build_steps"]["append_final"][-3:]
    script = "\n".join(step.removeprefix("RUN ").replace("ENV ", "export ") for step in steps)
    shell(script.replace("/opt/", f"{tmp_path}/") + "\nansible-playbook site.yml")
