"""Development tools behind `cargo xtask`. Nothing here is shipped."""

import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run_task(main: Callable[[], int]) -> None:
    """Exit with the status of `main`, and without a traceback on Ctrl-C."""
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
