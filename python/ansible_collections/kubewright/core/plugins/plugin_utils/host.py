"""Runs the binary through the task's connection: on another host, or as another user."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from shlex import quote
from typing import IO, Any

from ansible import constants
from ansible.plugins.action import ActionBase

from . import binary
from .arguments import Json
from .failure import TaskError
from .host_scripts import Report, Scripts, read_report

# A terminal would echo the request, and -vvv would print that.
ASKS_FOR_TERMINAL = re.compile(r"(^|\s)-[46AaCqvXxY]*t|(?i:RequestTTY\W+(force|yes))")
OBSTACLES = {
    "foreign": "this collection has no binary for its platform, {}",
    "unusable": "{} does not start there (is the folder noexec, or is the C library not glibc?)",
    "homeless": "neither remote_tmp nor system_tmpdirs gives the user a private folder",
}


class Host:
    """Sends the binary when the host lacks it. With it cached, a task is one command."""

    def __init__(self, action: ActionBase, *, local: bool, path: str | None) -> None:
        self._action = action
        self._name = str(action._play_context.remote_addr)
        if getattr(action._connection._shell, "_IS_WINDOWS", False):
            raise binary.unsupported(self._name, "Windows is not supported")
        native = binary.native()
        binaries = binary.bundled() | ({binary.PLATFORM: native} if native else {})
        hashes = {platform: _content_hash(file) for platform, file in binaries.items()}
        self._files = {hashes[platform]: file for platform, file in binaries.items()}
        folders = [
            action.get_shell_option("remote_tmp", "~/.ansible/tmp"),
            *action.get_shell_option("system_tmpdirs", []),
        ]
        self._scripts = Scripts(hashes, folders, first=native if local else None, path=path)
        self._can_pipe = _can_pipe(action)
        self._last: Mapping[str, Any] = {}

    def run(self, request: bytes) -> Json:
        report = self._execute(self._scripts.run(), request)
        if report.status == "missing":
            self.locate()
            report = self._execute(self._scripts.run(), request)
        self._expect(report, "found")
        return binary.result(self._last["rc"], report.rest, self._last["stderr"])

    def locate(self) -> str:
        """The binary's path on the host, once it is there."""
        report = self._execute(self._scripts.locate())
        if report.status == "missing":
            # Of the forks that share a bastion, one sends the binary and the rest find it.
            with _locked(f"host {self._name}"):
                report = self._execute(self._scripts.locate())
                if report.status == "missing":
                    content = Path(self._files[report.detail]).read_bytes()
                    sent = self._execute(self._scripts.install(report.detail), content)
                    self._expect(sent, "installed")
                    report = self._execute(self._scripts.locate())
        self._expect(report, "found")
        return report.detail

    def _expect(self, report: Report, status: str) -> None:
        if report.status in OBSTACLES:
            raise binary.unsupported(self._name, OBSTACLES[report.status].format(report.detail))
        if report.status != status:
            raise TaskError(
                f"Could not put an intact kubewright on {self._name} ({report.status}: "
                f"{report.detail}). It needs free space, and sha256sum or shasum. "
                f"{self._last['stderr'].strip()}"
            )

    def _execute(self, script: str, data: bytes | None = None) -> Report:
        command = f"/bin/sh -c {quote(script)}"
        if data is not None and not self._can_pipe:
            command, data = f"{command} <{quote(self._upload(data))}", None
        self._last = self._action._low_level_execute_command(command, in_data=data)
        report = read_report(self._last["stdout"])
        if report is None:
            # With input, stdout may be a terminal's echo of it.
            output = self._last["stderr"] + ("" if data else self._last["stdout"])
            raise TaskError(
                f"Could not start kubewright on {self._name} (status {self._last['rc']}): "
                f"{output.strip()}"
            )
        if report.status == "terminal" and self._can_pipe:
            self._can_pipe = False
            return self._execute(script, data)
        return report

    def _upload(self, data: bytes) -> str:
        """Puts `data` in the task's temporary folder, which Ansible removes after the task."""
        action, shell = self._action, self._action._connection._shell
        folder = shell.tmpdir or action._make_tmp_path()
        file: str = shell.join_path(folder, f"input-{os.urandom(4).hex()}")
        action._transfer_data(file, data)
        action._fixup_perms2([folder, file], execute=False)
        return file


def _can_pipe(action: ActionBase) -> bool:
    """Ansible's `pipelining` is off by default only because `become` may need a terminal."""
    if action._connection.become:
        return bool(action._is_pipelining_enabled("new"))
    options = ("ssh_args", "ssh_common_args", "ssh_extra_args")
    ssh = " ".join(action.get_connection_option(name) or "" for name in options)
    return bool(action._connection.has_pipelining) and not ASKS_FOR_TERMINAL.search(ssh)


def _content_hash(file: str) -> str:
    """Hashes a binary once a run, and not once a task."""
    try:
        with _locked(f"hash {file} {os.stat(file).st_mtime_ns}") as memo:
            memo.seek(0)
            if not (digest := memo.read()):
                digest = hashlib.sha256(Path(file).read_bytes()).hexdigest()
                memo.write(digest)
            return digest
    except OSError as error:
        raise TaskError(f"Could not read {file}: {error.strerror}") from None


@contextlib.contextmanager
def _locked(key: str) -> Iterator[IO[str]]:
    """A file that this run's forks share, held by one at a time."""
    name = f"kubewright-{hashlib.sha256(key.encode()).hexdigest()}"
    folder = constants.DEFAULT_LOCAL_TMP  # type: ignore[attr-defined]
    with open(os.path.join(folder, name), "a+", encoding="ascii") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield file
