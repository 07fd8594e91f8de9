"""Run examples/shop.yml on a sandbox, run it again to show that nothing changes, then trace it."""

import argparse
import os
import sys

from tests.harness import Ansible, Command, Run
from tools import ROOT, run_task
from tools.build import binary, build
from tools.sandbox import Sandbox

PLAYBOOK = "examples/shop.yml"
TRACE = ["trace", "route/shop", "-n", "shop"]


def show(remark: str, command: str) -> None:
    print(f"\n# {remark}\n$ {command}", flush=True)


def play(ansible: Ansible, remark: str) -> Run:
    show(remark, f"ansible-playbook --diff {PLAYBOOK}")
    colour = sys.stdout.isatty() and "NO_COLOR" not in os.environ
    style = {"ANSIBLE_FORCE_COLOR": str(colour), "ANSIBLE_CALLBACK_RESULT_FORMAT": "yaml"}
    run = ansible.playbook(ROOT / PLAYBOOK, diff=True, env=style, expect=None)
    print(run.output, end="")
    if run.returncode:
        sys.exit("error: the playbook failed")
    return run


def main() -> int:
    argparse.ArgumentParser(prog="cargo xtask demo", description=__doc__).parse_args()
    build(release=False)
    print("Starting a throwaway cluster on loopback.", flush=True)
    with Sandbox() as sandbox:
        home = sandbox.directory / "home"
        home.mkdir()
        ansible = Ansible(home, sandbox.kubeconfig)
        play(ansible, "Deploy an application, expose it, and wait for both.")
        again = play(ansible, "The second run finds nothing to change.")
        if any(result["changed"] for result in again.results):
            sys.exit("error: the second run changed something")

        show("Follow the Route to its Pods.", f"kubewright {' '.join(TRACE)}")
        terminal = {name: os.environ.get(name) for name in ("TERM", "NO_COLOR")}
        kubewright = Command(binary(), home, sandbox.kubeconfig)
        return kubewright.start(*TRACE, env=terminal, stdin=None, stdout=None, stderr=None).wait()


if __name__ == "__main__":
    run_task(main)
