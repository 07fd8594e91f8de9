"""Build the wheels, the source distribution and the collection archive for ansible-galaxy.

A release has a wheel for each Linux processor, linked against glibc 2.17. Each wheel and the
archive carry every binary, so that any controller can serve any Linux host.
"""

import argparse
import base64
import hashlib
import os
import shutil
import stat
import subprocess
import tempfile
import tomllib
import zipfile
from pathlib import Path

from tools import ROOT, run_task, toolchain

COLLECTION = "ansible_collections/kubewright/core"
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
# Reuses what `cargo build` compiled, but leaves alone the binary that tests may be running.
DEV_BUILD = {"CARGO_BUILD_BUILD_DIR": str(TARGET), "CARGO_TARGET_DIR": str(TARGET / "dist")}


def dev_wheel(scratch: Path) -> dict[str, Path]:
    """A wheel for this machine alone, by its platform."""
    _run("maturin", "build", "--profile=dev", "--compatibility=linux", "-o", scratch, **DEV_BUILD)
    system = os.uname()
    platform = f"{system.sysname}-{system.machine}".lower().replace("arm64", "aarch64")
    return {platform: next(scratch.glob("*.whl"))}


def release_wheels(scratch: Path) -> dict[str, Path]:
    """The portable wheels, by platform."""
    variables = {
        "PATH": os.pathsep.join([str(toolchain.release_rust()), os.environ["PATH"]]),
        "CARGO_ZIGBUILD_PYTHON_PATH": str(toolchain.zig() / "python"),
        "CARGO_TARGET_DIR": str(TARGET / "dist"),
    }
    wheels = {}
    for target in toolchain.RELEASE_TARGETS:
        options = ["--release", "--zig", "--compatibility=manylinux2014", f"--target={target}"]
        _run("maturin", "build", *options, "-o", scratch / target, **variables)
        wheels[f"linux-{target.partition('-')[0]}"] = next((scratch / target).glob("*.whl"))
    return wheels


def binary_in(wheel: Path) -> bytes:
    with zipfile.ZipFile(wheel) as archive:
        return archive.read(f"kubewright-{VERSION}.data/scripts/kubewright")


def copy_wheel(wheel: Path, out: Path, programs: dict[str, bytes]) -> None:
    """Copies a wheel into `out`, with `programs` added to its collection."""
    with zipfile.ZipFile(wheel) as old, zipfile.ZipFile(out / wheel.name, "w") as new:
        records = ""
        for path, content in programs.items():
            entry = zipfile.ZipInfo(f"{COLLECTION}/{path}")
            entry.external_attr = (stat.S_IFREG | 0o755) << 16
            new.writestr(entry, content, zipfile.ZIP_DEFLATED)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            records += f"{entry.filename},sha256={digest.decode()},{len(content)}\n"
        for entry in old.infolist():
            added = records.encode() if entry.filename.endswith(".dist-info/RECORD") else b""
            new.writestr(entry, added + old.read(entry))


def build_archive(scratch: Path, out: Path, programs: dict[str, bytes]) -> None:
    folder = scratch / "collection"
    shutil.copytree(ROOT / "python" / COLLECTION, folder)
    shutil.copy(ROOT / "LICENSE", folder)
    (folder / "bin").mkdir()
    for path, content in programs.items():
        (folder / path).write_bytes(content)
        (folder / path).chmod(0o755)
    options = ["--force", "--output-path", str(out)]
    _run("ansible-galaxy", "collection", "build", folder, *options, ANSIBLE_HOME=str(scratch))


def _run(program: str, *arguments: str | Path, **variables: str) -> None:
    command = [toolchain.dev() / program, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, check=False)
    if done.returncode:
        raise SystemExit(f"error: {program} failed")


def main() -> int:
    parser = argparse.ArgumentParser(prog="cargo xtask dist", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist")
    parser.add_argument(
        "--dev", action="store_true", help="a quick debug build, for this machine alone"
    )
    options = parser.parse_args()
    out = options.out.resolve()
    out.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        built = dev_wheel(scratch) if options.dev else release_wheels(scratch)
        wheels = {f"bin/kubewright-{VERSION}-{platform}": built[platform] for platform in built}
        programs = {path: binary_in(wheel) for path, wheel in wheels.items()}
        for own, wheel in wheels.items():
            copy_wheel(wheel, out, {path: programs[path] for path in programs if path != own})
        build_archive(scratch, out, programs)
    _run("maturin", "sdist", "-o", out)
    print("", *sorted(out.glob(f"kubewright*-{VERSION}[-.]*")), sep="\n")
    return 0


if __name__ == "__main__":
    run_task(main)
