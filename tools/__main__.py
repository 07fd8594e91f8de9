"""The entry point of `cargo xtask`: installs the development environment and runs a task in it."""

import os
import subprocess
import sys

from tools import ROOT, toolchain

TASKS = {
    "demo": "run the example playbook on a sandbox, twice",
    "test": "run the linters, the type checker and the tests",
    "sandbox": "keep a throwaway cluster running",
    "bench": "time kubewright beside the tools that it replaces",
    "dist": "build the wheels, the source distribution and the collection archive",
}


def main() -> None:
    task, *arguments = sys.argv[1:] or ["--help"]
    if task not in TASKS:
        print("usage: cargo xtask TASK [--help]\n")
        print("\n".join(f"  {name:9}{summary}" for name, summary in TASKS.items()))
        sys.exit(0 if task in ("-h", "--help") else 2)
    try:
        python = toolchain.dev() / "python"
    except subprocess.CalledProcessError:
        sys.exit("error: installing the tools failed. It needs access to PyPI and conda-forge.")
    os.chdir(ROOT)
    os.execv(python, [str(python), "-m", f"tools.{task}", *arguments])


main()
