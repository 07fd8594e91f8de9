"""The playbooks of docs/connecting.md. Those for remote hosts are run with the tests of SSH."""

import re

from tests.connection.proxies import HttpProxy
from tools import ROOT


def test_the_examples_run(ansible, stage, sandbox):
    page = (ROOT / "docs/connecting.md").read_text().partition("\n## Remote hosts")[0]
    plays = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    home, config = stage.folder(), sandbox.config()
    config["contexts"][0]["name"] = "staging"
    stage.file(config, home / ".kube/config")
    proxy = stage.start(HttpProxy("deploy:s3cr3t"))
    variables = {
        "api_url": sandbox.url,
        "api_token": sandbox.token,
        "proxy_url": proxy.url,
        "proxy_password": "s3cr3t",
    }
    run = ansible.playbook(
        "".join(play.replace("  tasks:", "  gather_facts: false\n  tasks:") for play in plays),
        files={"files/cluster-ca.crt": sandbox.authority.certificate},
        args=["--extra-vars", f"@{stage.file(variables)}"],
        env={"HOME": home},
    )
    assert [len(result["resources"]) for result in run.results] == [1, 1, 1]
    assert len(proxy.targets) == 1
