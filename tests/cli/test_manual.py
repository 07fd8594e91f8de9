"""docs/commands.md and `--help` agree with the program, and their examples run."""

import os
import re
import subprocess

import pytest

from tools import ROOT

PAGE = (ROOT / "docs/commands.md").read_text()
COMMANDS = ["apply", "diff", "get", "service", "route", "wait", "trace", "delete", "man"]


@pytest.fixture
def bash(shell, kubewright):
    """Runs a line with the page's manifest at hand."""
    (shell.folder / "manifests").mkdir()
    (shell.folder / "manifests/web.yaml").write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.S)[1])
    path = f"{kubewright.program.parent}{os.pathsep}{os.environ['PATH']}"
    env = kubewright.environment({**shell.env, "PATH": path})

    def run(line):
        command = ["bash", "-c", re.sub(r"\bshop\b", shell.namespace, line)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(command, env=env, cwd=shell.folder, text=True, check=False, **pipes)

    return run


def test_the_pages_examples_print_what_it_shows(shell, bash):
    sessions = "".join(re.findall(r"```console\n(.*?)```", PAGE, re.S))
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*?)(?=\$ |\Z)", sessions, re.M)
    assert len(examples) == PAGE.count("\n$ ")
    for line, shown in examples:
        shell.compare(bash(line).stdout, "", shell.steady(shown))


def test_the_examples_in_help_work(shell, bash):
    for command in [*COMMANDS, "completions"]:
        examples = shell(f"{command} --help").stdout.partition("Examples:\n")[2].splitlines()
        assert examples, command
        for line in examples:
            done = bash(line)
            is_an_answer = command == "diff" or ".example.com" in line
            assert done.returncode in ((0, 1) if is_an_answer else (0,)), f"{line}\n{done.stdout}"


def test_the_page_has_every_option_and_no_other(kubewright):
    helps = [kubewright(command, "--help", expect=0).stdout for command in COMMANDS]
    options = set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", "".join(helps), re.M))
    assert set(re.findall(r"`(--[a-z-]+)", PAGE)) == options - {"--help"}
