"""Finds and builds the binary that the demo, the tests and the benchmark run."""

import os
import subprocess
import sys
from pathlib import Path

from tools import ROOT

_VARIABLE = "KUBEWRIGHT_BINARY"


def binary() -> Path:
    """The debug build of this checkout, unless KUBEWRIGHT_BINARY names another."""
    return Path(os.environ.get(_VARIABLE) or _output("debug")).absolute()


def build(*, release: bool) -> None:
    """Build what `binary` returns from then on, unless KUBEWRIGHT_BINARY names one already."""
    if os.environ.get(_VARIABLE):
        return
    command = ["cargo", "build", "--locked", "--package", "kubewright", *["--release"] * release]
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)
    os.environ[_VARIABLE] = str(_output("release" if release else "debug"))


def _output(profile: str) -> Path:
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / profile / "kubewright"
