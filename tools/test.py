"""Run the linters, the type checker and the tests."""

import argparse
import os
import shlex
import subprocess
import time

from tools import ROOT, run_task, toolchain
from tools.sandbox import SHARED, Sandbox


class Steps:
    """Runs every step even after a failure, so that one run shows all that is wrong."""

    def __init__(self) -> None:
        self.summary: list[str] = []
        self.failed = False

    def run(self, command: str, **variables: str) -> bool:
        print(f"\n$ {command}", flush=True)
        path = f"{toolchain.dev()}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"PATH": path} | variables
        started = time.monotonic()
        done = subprocess.run(shlex.split(command), cwd=ROOT, env=environment, check=False)
        passed = done.returncode == 0
        verdict = "ok" if passed else "FAILED"
        self.summary.append(f"{verdict:7}{time.monotonic() - started:4.0f} s  {command}")
        self.failed |= not passed
        return passed


def lint(steps: Steps) -> None:
    steps.run("cargo fmt --all --check")
    steps.run("cargo clippy --locked --workspace --all-targets -- -D warnings")
    steps.run("ruff format --check")
    steps.run("ruff check")
    steps.run("mypy")
    steps.run("ansible-lint --offline examples", ANSIBLE_COLLECTIONS_PATH=str(ROOT / "python"))


def test(steps: Steps, full: bool) -> None:
    if not steps.run("cargo build --locked --workspace --all-targets"):
        return
    with Sandbox() as sandbox:
        shared = {SHARED: str(sandbox.kubeconfig)}
        steps.run("cargo test --locked --workspace --no-fail-fast", **shared)
        steps.run(_pytest("" if full else "not full"), **shared)

    print(f"\nAgain, on the oldest ansible-core and Kubernetes {toolchain.OLDER_KUBERNETES}:")
    oldest = {"KUBEWRIGHT_ANSIBLE": "oldest", "KUBEWRIGHT_KUBERNETES": toolchain.OLDER_KUBERNETES}
    steps.run(_pytest("" if full else "compat and not full"), **oldest, **{SHARED: ""})


def _pytest(markers: str) -> str:
    selection = ["-m", markers] if markers else []
    return shlex.join(["pytest", "--quiet", "--numprocesses=3", "--durations=10", *selection])


def main() -> int:
    parser = argparse.ArgumentParser(prog="cargo xtask test", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--full",
        action="store_true",
        help="add the slow tests, and repeat every test on the oldest supported versions",
    )
    mode.add_argument("--lint", action="store_true", help="run no tests")
    mode.add_argument(
        "--pytest",
        nargs=argparse.REMAINDER,
        help="only build, and run pytest with the arguments that follow",
    )
    options = parser.parse_args()

    steps = Steps()
    if options.pytest is None:
        lint(steps)
        if not options.lint:
            test(steps, options.full)
    elif steps.run("cargo build --locked --package kubewright"):
        steps.run(shlex.join(["pytest", *options.pytest]))
    print("", *steps.summary, sep="\n")
    return int(steps.failed)


if __name__ == "__main__":
    run_task(main)
