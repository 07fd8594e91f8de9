"""Folders in the user's cache that are built once and shared by every checkout."""

import fcntl
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path


def cached(name: str, pins: Iterable[str], build: Callable[[Path], None]) -> Path:
    """Return the folder for these pins, calling `build` unless an earlier call completed it."""
    key = hashlib.sha256("\n".join(pins).encode()).hexdigest()[:10]
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kubewright"
    folder = root / f"{name}-{key}"
    # Environments hold their own absolute path, so they are built in place and marked.
    complete = folder / ".complete"
    if complete.exists():
        return folder
    root.mkdir(parents=True, exist_ok=True)
    with (root / f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not complete.exists():
            print(f"Installing {name} in {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            build(folder)
            complete.touch()
    return folder
