"""Runs a program in an environment that holds nothing of the developer's own clusters."""

import atexit
import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

# None removes a variable.
type Variables = Mapping[str, str | Path | None]


@cache
def _short_name(folder: Path) -> Path:
    """A link to it. Ansible puts a socket in TMPDIR, whose path has room for 107 bytes."""
    holder = Path(tempfile.mkdtemp(prefix="kw-"))
    atexit.register(shutil.rmtree, holder, ignore_errors=True)
    holder.chmod(0o755)
    (holder / "tmp").symlink_to(folder.absolute())
    return holder / "tmp"


def clean_environment(home: Path, *overrides: Variables) -> dict[str, str]:
    (home / "tmp").mkdir(parents=True, exist_ok=True)
    merged: dict[str, str | Path | None] = {
        "PATH": os.environ["PATH"],
        "HOME": home,
        "TMPDIR": _short_name(home / "tmp"),
        "LC_ALL": "C.UTF-8",
    }
    for variables in overrides:
        merged.update(variables)
    return {name: str(value) for name, value in merged.items() if value is not None}


@dataclass(frozen=True)
class Command:
    """A program that finds a cluster through KUBECONFIG."""

    program: Path
    home: Path
    kubeconfig: Path | None

    def __call__(
        self,
        *arguments: object,
        stdin: str = "",
        env: Variables | None = None,
        cwd: Path | None = None,
        expect: int | None = None,
        timeout: float | None = 180,
    ) -> subprocess.CompletedProcess[str]:
        """Run it to its end. With `expect`, any other exit status fails the test."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            input=stdin,
            env=self.environment(env),
            cwd=cwd or self.home,
            capture_output=True,
            text=True,
            timeout=timeout,
            check=False,
        )
        report = f"exit status {done.returncode}\n{done.stdout[-4000:]}{done.stderr[-4000:]}"
        assert expect in (None, done.returncode), report
        return done

    def start(
        self, *arguments: object, env: Variables | None = None, **options: Any
    ) -> subprocess.Popen[str]:
        """Leave it running, by default with pipes. `options` go to `Popen`."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(
            [self.program, *map(str, arguments)],
            env=self.environment(env),
            text=True,
            **{"cwd": self.home, **pipes, **options},
        )

    def environment(self, env: Variables | None = None) -> dict[str, str]:
        return clean_environment(self.home, {"KUBECONFIG": self.kubeconfig}, env or {})
