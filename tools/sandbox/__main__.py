"""Keep a sandbox running until Ctrl-C, and print the path of its kubeconfig."""

import argparse
import sys
import time

from tools import run_task, toolchain
from tools.sandbox import Sandbox


def main() -> int:
    parser = argparse.ArgumentParser(prog="cargo xtask sandbox", description=__doc__)
    parser.add_argument(
        "--kubernetes",
        dest="version",
        help=f"a version that conda-forge has (default: {toolchain.KUBERNETES})",
    )
    for name, part in [
        ("controllers", "kube-controller-manager and the simulated Nodes"),
        ("routes", "the Route API"),
        ("admission", "the Route admission webhook"),
    ]:
        parser.add_argument(f"--no-{name}", dest=name, action="store_false", help=f"omit {part}")
    options = vars(parser.parse_args())

    with Sandbox(**options) as sandbox:
        print(sandbox.kubeconfig, flush=True)
        print("Set KUBECONFIG to that path. Ctrl-C stops the sandbox.", file=sys.stderr)
        while True:
            sandbox.check()
            time.sleep(2)


run_task(main)
