"""Development tools behind `cargo xtask`. Nothing here is shipped."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
