"""Finds the kubewright binary on the controller, and speaks its protocol."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from contextlib import suppress
from multiprocessing.util import Finalize
from pathlib import Path

from .arguments import Json
from .failure import TaskError, UnsupportedHostError
from .version import VERSION

COLLECTION = Path(__file__).parents[2]
VERSION_LINE = f"kubewright {VERSION}"
SUBCOMMAND = "ansible-module"
# `uname -s` and `uname -m` in lower case, with Apple's name for the processor made Linux's.
PLATFORM = f"{os.uname().sysname}-{os.uname().machine}".lower().replace("arm64", "aarch64")


def bundled() -> dict[str, str]:
    """The binaries that came inside the collection, by platform."""
    prefix = f"kubewright-{VERSION}-"
    files = (COLLECTION / "bin").glob(f"{prefix}*")
    return {file.name.removeprefix(prefix): str(file) for file in files}


def native() -> str | None:
    """The binary for the controller itself."""
    if chosen := os.environ.get("KUBEWRIGHT_BINARY"):
        return os.path.abspath(chosen)
    inside = f"{COLLECTION}/bin/kubewright-{VERSION}-{PLATFORM}"
    if os.access(inside, os.X_OK):
        return inside
    site = COLLECTION.parents[2]
    if (site / f"kubewright-{VERSION}.dist-info").is_dir():
        # Where pip puts a wheel's programs: with --target, and otherwise.
        for script in (f"{site}/bin/kubewright", f"{site}/../../../bin/kubewright"):
            if os.access(script, os.X_OK):
                return os.path.abspath(script)
    if on_path := shutil.which("kubewright"):
        version = subprocess.run([on_path, "--version"], capture_output=True, check=False).stdout
        if version.strip() == VERSION_LINE.encode():
            return os.path.abspath(on_path)
    return None


def unsupported(host: str, cause: str) -> UnsupportedHostError:
    return UnsupportedHostError(
        f"Cannot run kubewright on {host}: {cause}. Install kubewright {VERSION} there, with pip "
        "or cargo, so that it is on PATH, or delegate the task to a host that can run it."
    )


def request(module: str, arguments: Json, **context: object) -> bytes:
    """What the binary reads on standard input."""
    defaults = {
        "check_mode": False,
        "diff": False,
        "verbosity": 0,
        "environment": {},
        "files": {},
        "in_loop": False,
        "remote": False,
    }
    return json.dumps({"module": module, "args": arguments, **defaults, **context}).encode()


class Process:
    """The binary, running here as this user. It answers each request until it is closed."""

    def __init__(self, folder: str | None = None) -> None:
        binary = native()
        if binary is None:
            raise unsupported("the controller", f"this collection has no binary for {PLATFORM}")
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                [binary, SUBCOMMAND], stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder
            )
        except OSError as error:
            cause = f"{binary} did not start ({error.strerror})"
            raise unsupported("the controller", cause) from None

    @property
    def is_open(self) -> bool:
        return self._child.returncode is None

    def ask(self, message: bytes) -> Json:
        child = self._child
        assert child.stdin and child.stdout
        try:
            with suppress(BrokenPipeError):
                child.stdin.write(message + b"\n")
                child.stdin.flush()
            answer = child.stdout.readline()
        except BaseException:  # A task's `timeout`, or Ctrl-C.
            child.kill()
            self.close()
            raise
        errors = "" if answer.endswith(b"\n") else self.close()
        return result(child.returncode, answer.decode(), errors)

    def close(self) -> str:
        """Returns what the binary wrote to standard error."""
        return self._child.communicate()[1].decode(errors="replace") if self.is_open else ""


_of_this_worker: dict[str, Process] = {}


def for_worker(folder: str) -> Process:
    """One process for all the items of a loop. It ends with the task's worker."""
    if folder not in _of_this_worker or not _of_this_worker[folder].is_open:
        _of_this_worker[folder] = Process(folder)
        Finalize(None, _of_this_worker[folder].close, exitpriority=0)
    return _of_this_worker[folder]


def result(status: int, stdout: str, stderr: str) -> Json:
    """Reads the binary's answer. A remote shell may print more after it."""
    try:
        answer: Json = json.JSONDecoder().raw_decode(stdout, max(stdout.find("{"), 0))[0]
    except ValueError:
        raise TaskError(
            f"kubewright ended with status {status} and no result: {stderr.strip()}"
        ) from None
    return answer
