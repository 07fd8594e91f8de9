"""Each artefact, installed outside the checkout, runs a playbook with nothing configured."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.harness import Ansible
from tests.harness.sshd import Sshd
from tests.harness.tasks import write
from tools import ROOT, toolchain
from tools.dist import COLLECTION, DEV_BUILD, VERSION

UNCONFIGURED = {"ANSIBLE_COLLECTIONS_PATH": None, "KUBEWRIGHT_BINARY": None}
ARCHIVE = f"kubewright-core-{VERSION}.tar.gz"
SOURCES = f"kubewright-{VERSION}.tar.gz"
DEV_PROFILE = {"MATURIN_PEP517_ARGS": "--profile=dev", **DEV_BUILD}
# Under another profile, a copy's crates cannot take the place of the checkout's in Cargo's cache.
COPY_PROFILE = {"CARGO_INCREMENTAL": "0", **DEV_PROFILE}


def call(*command, cwd=ROOT, **env):
    path = f"{toolchain.dev()}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path} | env
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@dataclass(frozen=True)
class Venv(Ansible):
    """A new virtual environment that borrows Ansible, pip and maturin, so that none is fetched."""

    @property
    def programs(self):
        return self.home / "venv/bin"

    def create(self):
        call(sys.executable, "-m", "venv", "--without-pip", self.programs.parent)
        site = next(self.programs.parent.glob("lib/*/site-packages"))
        (site / "tools.pth").write_text(sysconfig.get_path("purelib"))
        for name in ("ansible-playbook", "ansible-galaxy"):
            script = (toolchain.dev() / name).read_text()
            (self.programs / name).write_text(f"#!{self.programs}/python\n{script}")
            (self.programs / name).chmod(0o755)

    def pip_install(self, *arguments, **env):
        options = ["--no-index", "--no-build-isolation", "--no-cache-dir"]
        pip = [self.programs / "python", "-m", "pip", "install", *options]
        call(*pip, *arguments, cwd=self.home, **env)

    def check(self, namespace, module="kubewright.core.k8s", env=None, **options):
        # The environment is not activated, so PATH cannot lead to the binary.
        env = UNCONFIGURED | {"PATH": "/usr/bin:/bin"} | (env or {})
        result = self.play(
            [write(os.urandom(4).hex() + "x", namespace, module)], env=env, **options
        )[0]
        assert result["changed"] and not result["failed"], result


@pytest.fixture
def venv(sandbox, tmp_path):
    venv = Venv(tmp_path, sandbox.kubeconfig)
    venv.create()
    return venv


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return build(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module", params=["dev", pytest.param("release", marks=pytest.mark.full)])
def dist(request, tmp_path_factory):
    if request.param == "release":
        return request.getfixturevalue("release")
    return build(tmp_path_factory.mktemp("dev"), "--dev")


def build(folder, *options):
    call(sys.executable, "-m", "tools.dist", "--out", folder, *options)
    return folder


def test_the_wheel(dist, venv, namespace):
    venv.pip_install("--find-links", dist, "--only-binary=:all:", "kubewright")
    kubewright = venv.programs / "kubewright"
    assert call(kubewright, "--version") == f"kubewright {VERSION}\n"
    venv.check(namespace)
    venv.check(namespace, "kubernetes.core.k8s", wrapper=[kubewright, "takeover", "--"])


def test_the_wheel_in_a_target_folder(dist, venv, namespace):
    target = venv.home / "vendor"
    venv.pip_install("--find-links", dist, "--only-binary=:all:", "--target", target, "kubewright")
    venv.check(namespace, env={"ANSIBLE_COLLECTIONS_PATH": target})


def test_the_archive_here_and_over_ssh(dist, venv, sandbox, namespace):
    install = ["ansible-galaxy", "collection", "install", "--offline", dist / ARCHIVE]
    venv.command(*install, env=UNCONFIGURED, expect=0)
    venv.check(namespace)
    with Sshd(venv.home / "bastion") as sshd:
        venv.check(
            namespace,
            hosts="bastion",
            inventory={"all": {"hosts": {"bastion": sshd.variables()}}},
            keywords={"environment": {"KUBECONFIG": sandbox.kubeconfig}},
        )


def test_a_checkout(venv, namespace):
    venv.pip_install(ROOT, **DEV_PROFILE)
    venv.check(namespace)


def test_a_git_url(venv, namespace):
    """The repository is made from the working tree, so that it has what is not yet committed."""
    repository = venv.home / "repository"
    listing = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in filter(lambda name: (ROOT / name).is_file(), listing.split("\0")):
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "All"]):
        call(*git, *step)
    venv.pip_install(f"git+{repository.as_uri()}", **COPY_PROFILE)
    venv.check(namespace)


@pytest.mark.full
def test_the_source_distribution(release, venv, namespace):
    # With the archive's fixed dates, Cargo would take the crates of an earlier copy for current.
    call("tar", "-xmf", release / SOURCES, cwd=venv.home)
    venv.pip_install(venv.home / f"kubewright-{VERSION}", **COPY_PROFILE)
    venv.check(namespace)


@pytest.mark.full
def test_cargo_install_is_enough_for_takeover(venv, namespace):
    options = ["--debug", "--locked", "--root", venv.home / "cargo"]
    call("cargo", "install", "--path", "crates/kubewright", *options, **DEV_BUILD)
    wrapper = [venv.home / "cargo/bin/kubewright", "takeover", "--"]
    venv.check(namespace, "kubernetes.core.k8s", wrapper=wrapper)


@pytest.mark.full
def test_a_release_carries_both_processors_and_needs_only_glibc_2_17(release):
    machines = {"x86_64": 62, "aarch64": 183}  # ELF's numbers for them
    with tarfile.open(release / ARCHIVE) as archive:
        for machine, number in machines.items():
            program = archive.extractfile(f"bin/kubewright-{VERSION}-linux-{machine}").read()
            assert program[18] == number
            assert max(map(int, re.findall(rb"GLIBC_2\.(\d+)", program))) <= 17
            (other,) = machines.keys() - {machine}
            (wheel,) = release.glob(f"*manylinux_2_17_{other}*.whl")
            with zipfile.ZipFile(wheel) as files:
                path = Path(COLLECTION, f"bin/kubewright-{VERSION}-linux-{machine}")
                assert files.read(str(path)) == program
