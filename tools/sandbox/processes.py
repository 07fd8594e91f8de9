"""Child processes that cannot outlive their owner."""

import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

# Standard input ends when the owner does, even by SIGKILL. `0` is the janitor's own process group.
_JANITOR = 'read -r _; rm -rf "$1"; kill -s KILL 0'
_MEMORY = Path("/dev/shm")
_ROOM_FOR_ETCD = 2 << 30


class ProcessGroup:
    """A private folder and the processes that work in it. Both go when the owner does."""

    def __init__(self) -> None:
        in_memory = _MEMORY.is_dir() and shutil.disk_usage(_MEMORY).free > _ROOM_FOR_ETCD
        parent = _MEMORY if in_memory else None
        self.directory = Path(tempfile.mkdtemp(prefix="kubewright-sandbox-", dir=parent))
        self._janitor = subprocess.Popen(
            ["sh", "-c", _JANITOR, "janitor", self.directory],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self._children: list[subprocess.Popen[bytes]] = []

    @property
    def pids(self) -> list[int]:
        return [child.pid for child in self._children]

    def start(self, program: Path, flags: list[str]) -> subprocess.Popen[bytes]:
        with self._log(program.name).open("ab") as log:
            child = subprocess.Popen(
                [program, *flags],
                cwd=self.directory,
                # No proxy or kubeconfig of the user's may steer a server. etcd 3.4 asks for the
                # first variable on Arm; the second trades memory for less collecting.
                env={"ETCD_UNSUPPORTED_ARCH": "arm64", "GOGC": "200"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=self._janitor.pid,
            )
        self._children.append(child)
        return child

    def kill(self, child: subprocess.Popen[bytes]) -> None:
        self._children.remove(child)
        child.kill()
        child.wait()

    def check(self) -> None:
        """Raise, with the end of its log, if a process has stopped by itself."""
        for child in self._children:
            if child.poll() is not None:
                assert isinstance(child.args, list)
                name = Path(child.args[0]).name
                raise RuntimeError(f"{name} stopped:\n{self._log(name).read_text()[-2000:]}")

    def close(self) -> None:
        for child in list(self._children):
            self.kill(child)
        self._janitor.communicate()

    def _log(self, name: str) -> Path:
        return self.directory / f"{name}.log"


def reserve_port() -> socket.socket:
    """Hold a free loopback port, which a server can still bind with SO_REUSEADDR."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder
