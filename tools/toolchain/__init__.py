"""Every program that development needs, pinned, and installed on first use.

Each function returns a `bin` folder. This package runs on the user's own Python, so it imports
only the standard library.
"""

import subprocess
import sys
from pathlib import Path

from tools.toolchain.cache import cached

KUBERNETES = "1.34.3"
OLDER_KUBERNETES = "1.30.3"
RELEASE_RUST = "1.94.0"
RELEASE_TARGETS = ("x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu")

_HERE = Path(__file__).parent
_REQUIREMENTS = _HERE / "requirements"


def kubernetes(version: str = KUBERNETES) -> Path:
    """etcd, kube-apiserver and kube-controller-manager."""
    return _conda("kubernetes", "etcd=3.4.16", f"kubernetes-server={version}")


def kubectl() -> Path:
    return _conda("kubectl", f"kubernetes-client={KUBERNETES}")


def openssh() -> Path:
    return _conda("openssh", "openssh=10.2p1")


def gnu_time() -> Path:
    return _conda("time", "time=1.9")


def release_rust() -> Path:
    """A Rust that has the standard library of each platform that a release carries."""
    libraries = (f"rust-std-{target}={RELEASE_RUST}" for target in RELEASE_TARGETS)
    return _conda("rust", f"rust={RELEASE_RUST}", *libraries)


def zig() -> Path:
    """A Python with zig, which links against an old glibc and for other processors."""
    return _venv("zig", python="3.13")


def dev() -> Path:
    """The newest ansible-core, pytest and the linters. It has no Kubernetes library."""
    return _venv("dev", python="3.13")


def originals() -> Path:
    """The newest ansible-core with kubernetes.core, community.okd and what they need."""
    return _venv("originals", python="3.13")


def oldest() -> Path:
    """The oldest supported ansible-core, alone."""
    return _venv("oldest", python="3.11")


def original_collections() -> Path:
    """The folder that holds the originals' `ansible_collections`."""
    return next(originals().parent.glob("lib/python*/site-packages"))


def _installers() -> Path:
    requirements = _REQUIREMENTS / "installers.txt"

    def build(folder: Path) -> None:
        _run(sys.executable, "-m", "venv", folder)
        _run(folder / "bin/python", "-m", "pip", "install", "--quiet", "-r", requirements)

    return cached("installers", _pins(requirements), build) / "bin"


def _conda(name: str, *specs: str) -> Path:
    def build(folder: Path) -> None:
        _run(_installers() / "python", _HERE / "conda.py", folder, *specs)

    return cached(name, specs, build) / "bin"


def _venv(name: str, python: str) -> Path:
    requirements = _REQUIREMENTS / f"{name}.txt"

    def build(folder: Path) -> None:
        uv: list[str | Path] = [_installers() / "uv", "--quiet", "--no-config"]
        interpreter = _conda("python", f"python={python}") / "python"
        _run(*uv, "venv", "--seed", "--python", interpreter, folder)
        # As overrides, our pins beat the ansible-core version that the `ansible` package asks for.
        pins = ["-r", requirements.name, "--override", requirements.name]
        _run(*uv, "--directory", _REQUIREMENTS, "pip", "install", "--python", folder, *pins)

    return cached(name, [python, *_pins(requirements)], build) / "bin"


def _pins(requirements: Path) -> list[str]:
    return sorted(line for line in requirements.read_text().splitlines() if line[:1].isalpha())


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)
