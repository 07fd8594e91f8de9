"""Finds the kubewright binary on the controller, and speaks its protocol."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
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
    return json.dumps({"module": module, "args": arguments, **context}).encode()


def result(status: int | None, stdout: str, stderr: str) -> Json:
    """Reads the binary's answer. A remote shell may print more after it."""
    try:
        answer: Json = json.JSONDecoder().raw_decode(stdout, max(stdout.find("{"), 0))[0]
    except ValueError:
        ending = "no result" if status is None else f"status {status} and no result"
        raise TaskError(f"kubewright ended with {ending}: {stderr.strip()}") from None
    return answer
