"""Polling, for what has no watch."""

import time
from collections.abc import Callable


def eventually[T](check: Callable[[], T | None], what: str = "a check", timeout: float = 60) -> T:
    """Return the first true value of `check`."""
    deadline = time.monotonic() + timeout
    pause = 0.02
    while not (value := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.25)
    return value
