"""Runs many tasks in one real `ansible-playbook`, and returns each one's result."""

import json
import os
import subprocess
import tempfile
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from tests.harness.command import Command, Variables
from tools import ROOT, toolchain
from tools.build import binary
from tools.sandbox import Object

type Flavour = Literal["newest", "oldest", "originals"]

_FLAVOURS = {"newest": toolchain.dev, "oldest": toolchain.oldest, "originals": toolchain.originals}


@dataclass(frozen=True)
class Run:
    """`run["a task's name"]` and `run[0]` are results, and always have `changed` and `failed`."""

    returncode: int
    stdout: str
    stderr: str
    directory: Path
    records: list[Object]  # name, host, started, ended, result

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    @property
    def results(self) -> list[Object]:
        return [record["result"] for record in self.records]

    def __getitem__(self, task: str | int) -> Object:
        if isinstance(task, int):
            return self.results[task]
        found: list[Object] = [r["result"] for r in self.records if r["name"] == task]
        assert len(found) == 1, f"{len(found)} results for {task!r}\n{self.output[-4000:]}"
        return found[0]

    def assert_no_failure(self) -> None:
        failures = {r["name"]: r["result"] for r in self.records if r["result"]["failed"]}
        assert not failures, json.dumps(failures, indent=2)[:6000]


@dataclass(frozen=True)
class Ansible:
    """Ansible with this checkout's collection and binary.

    Only the flavour `originals` has kubernetes.core, community.okd and the `kubernetes` library.
    """

    home: Path
    kubeconfig: Path | None
    flavour: Flavour | None = None

    def play(
        self,
        tasks: Sequence[Object] | str,
        *,
        hosts: str = "localhost",
        vars: Object | None = None,
        keywords: Object | None = None,
        **options: Any,
    ) -> Run:
        """Run tasks, given as data or YAML. One that fails does not stop the next.

        `keywords` go into the play, such as `module_defaults`. `options` go to `playbook`.
        """
        play = {
            "hosts": hosts,
            "gather_facts": False,
            "ignore_errors": True,
            "vars": vars or {},
            **(keywords or {}),
        }
        text = textwrap.dedent(tasks) if isinstance(tasks, str) else _to_yaml(list(tasks))
        # Text stays text, so that Ansible's own parser resolves its scalars and tags.
        indented = textwrap.indent(text, "    ")
        return self.playbook(f"{_to_yaml([play])}  tasks:\n{indented}", **options)

    def playbook(
        self,
        playbook: Sequence[Object] | str | Path,
        *,
        check: bool = False,
        diff: bool = False,
        verbosity: int = 0,
        inventory: Object | str | None = None,
        files: Mapping[str, str | bytes] | None = None,
        directory: Path | None = None,
        args: Sequence[object] = (),
        env: Variables | None = None,
        wrapper: Sequence[str | Path] = (),
        expect: int | None = 0,
        timeout: float = 900,
    ) -> Run:
        """Run plays, given as data, YAML or a file.

        `files` are written beside the playbook, by relative path. `inventory` is YAML-style data
        or INI text. `wrapper` goes before the command. `expect` is the exit status, or None.
        """
        directory = directory or Path(tempfile.mkdtemp(prefix="play-", dir=self.home))
        contents = dict(files or {})
        if not isinstance(playbook, Path):
            contents["playbook.yml"] = playbook if isinstance(playbook, str) else _to_yaml(playbook)
            playbook = directory / "playbook.yml"
        arguments = [playbook, *args, *["--check"] * check, *["--diff"] * diff, *["-v"] * verbosity]
        if inventory:
            name = "inventory.ini" if isinstance(inventory, str) else "inventory.yml"
            contents[name] = inventory if isinstance(inventory, str) else _to_yaml(inventory)
            arguments += ["--inventory", name]
        _write(directory, contents)

        with tempfile.NamedTemporaryFile(prefix="record-", dir=self.home) as record:
            done = self.command(
                "ansible-playbook",
                *arguments,
                wrapper=wrapper,
                env={"RECORD_FILE": record.name, **(env or {})},
                cwd=directory,
                expect=expect,
                timeout=timeout,
            )
            records = [json.loads(line) for line in record]
        return Run(done.returncode, done.stdout, done.stderr, directory, records)

    def command(
        self,
        name: str,
        *arguments: object,
        wrapper: Sequence[str | Path] = (),
        env: Variables | None = None,
        **options: Any,
    ) -> subprocess.CompletedProcess[str]:
        """Run one of Ansible's programs, such as `ansible-doc`. `options` go to `Command`."""
        variables = {
            "PATH": f"{self.programs}{os.pathsep}{os.environ['PATH']}",
            "KUBEWRIGHT_BINARY": binary(),
            "ANSIBLE_COLLECTIONS_PATH": ROOT / "python",
            "ANSIBLE_CALLBACK_PLUGINS": Path(__file__).with_name("callback_plugins"),
            "ANSIBLE_LOCALHOST_WARNING": "false",
            "ANSIBLE_INVENTORY_UNPARSED_WARNING": "false",
            **(env or {}),
        }
        program, *before = [*wrapper, self.programs / name]
        command = Command(Path(program), self.home, self.kubeconfig)
        return command(*before, *arguments, env=variables, **options)

    @property
    def programs(self) -> Path:
        """The `bin` folder of this flavour."""
        flavour = self.flavour or os.environ.get("KUBEWRIGHT_ANSIBLE", "newest")
        return _FLAVOURS[flavour]()


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_multi_representer(Path, lambda dumper, path: dumper.represent_str(str(path)))


def _to_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def _write(directory: Path, files: Mapping[str, str | bytes]) -> None:
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
