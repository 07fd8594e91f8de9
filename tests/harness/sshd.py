"""A real sshd on loopback, which lets this user in with a throwaway key and home folder."""

import getpass
import os
import pwd
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Self

from tools import toolchain
from tools.sandbox import Object
from tools.sandbox.processes import ProcessGroup, reserve_port
from tools.sandbox.waiting import eventually

ADDRESS = "127.0.0.1"


class Sshd:
    """`with Sshd(home) as sshd:`, then give a host `sshd.variables()` in the inventory.

    A session has `home` as HOME, and `home/bin` first on PATH.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self._programs = toolchain.openssh()

    def __enter__(self) -> Self:
        _prepare_privilege_separation()
        (self.home / "bin").mkdir(parents=True, exist_ok=True)
        self._group = ProcessGroup()
        self._folder = self._group.directory
        for key in ("host", "user"):
            options = ["-q", "-t", "ed25519", "-N", "", "-f", self._folder / key]
            subprocess.run([self._programs / "ssh-keygen", *options], check=True)
        with reserve_port() as holder:
            self.port = holder.getsockname()[1]
            public_key = (self._folder / "host.pub").read_text()
            (self._folder / "known_hosts").write_text(f"[{ADDRESS}]:{self.port} {public_key}")
            (self._folder / "config").write_text(self._config())
            self._group.start(self._programs / "sshd", ["-De", "-f", f"{self._folder}/config"])
            eventually(self._answers, "sshd")
        return self

    def __exit__(self, *_: object) -> None:
        # A shared connection has left its process group, and would linger.
        for control in self._folder.glob("control-*"):
            stop = [self._programs / "ssh", "-F", "none", "-S", control, "-O", "exit", ADDRESS]
            subprocess.run(stop, capture_output=True, check=False)
        self._group.close()

    def variables(self, python: Path | None = None) -> Object:
        """Connections are shared, as by Ansible's default. Pipelining stays off, as by default."""
        return {
            "ansible_connection": "ssh",
            "ansible_host": ADDRESS,
            "ansible_port": self.port,
            "ansible_user": getpass.getuser(),
            "ansible_ssh_private_key_file": str(self._folder / "user"),
            "ansible_ssh_executable": str(self._programs / "ssh"),
            "ansible_sftp_executable": str(self._programs / "sftp"),
            "ansible_ssh_args": (
                "-F none -o IdentitiesOnly=yes -o ControlMaster=auto -o ControlPersist=60s "
                f"-o ControlPath={self._folder}/control-%r "
                f"-o UserKnownHostsFile={self._folder}/known_hosts"
            ),
            "ansible_python_interpreter": str(python or toolchain.oldest() / "python"),
            # Ansible would expand `~` to the user's real home.
            "ansible_remote_tmp": str(self.home / ".ansible/tmp"),
            "ansible_async_dir": str(self.home / ".ansible_async"),
        }

    def sessions(self) -> int:
        """How many commands and file transfers it has served."""
        return (self._folder / "sshd.log").read_text().count("Starting session:")

    def _config(self) -> str:
        return f"""
            ListenAddress {ADDRESS}:{self.port}
            HostKey {self._folder}/host
            AuthorizedKeysFile {self._folder}/user.pub
            AuthenticationMethods publickey
            DisableForwarding yes
            StrictModes no
            PermitUserRC no
            PerSourcePenalties no
            PidFile none
            LogLevel VERBOSE
            MaxSessions 100
            MaxStartups 100
            Subsystem sftp internal-sftp
            SetEnv "HOME={self.home}" "PATH={self.home}/bin:/usr/bin:/bin" LC_ALL=C.UTF-8
        """

    def _answers(self) -> bool:
        self._group.check()
        with suppress(ConnectionError), socket.create_connection((ADDRESS, self.port)):
            return True
        return False


def _prepare_privilege_separation() -> None:
    """Under root, as in a container, sshd will not start without this folder and this account."""
    if os.geteuid() != 0:
        return
    Path("/var/empty").mkdir(mode=0o755, exist_ok=True)
    with suppress(KeyError):
        pwd.getpwnam("sshd")
        return
    subprocess.run(["/usr/sbin/useradd", "--system", "--shell", "/bin/false", "sshd"], check=False)
