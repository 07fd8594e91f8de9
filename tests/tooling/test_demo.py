"""The README's first command."""

import os
import re
import subprocess
import sys

from tests.harness import binary
from tools import ROOT


def test_the_demo_deploys_then_changes_nothing_then_traces():
    done = subprocess.run(
        [sys.executable, "-m", "tools", "demo"],
        cwd=ROOT,
        env=os.environ | {"KUBEWRIGHT_BINARY": str(binary())},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.findall(r"changed=(\d+)", done.stdout) == ["4", "0"]
    assert re.search(r"^\+ +termination: edge$", done.stdout, re.MULTILINE)
    assert "WARNING" not in done.stdout
    trace = done.stdout.partition("$ kubewright trace")[2]
    assert "shop-shop.apps.sandbox.test" in trace
    assert len(set(re.findall(r"shop-\w+-\w{5}\b", trace))) == 2
