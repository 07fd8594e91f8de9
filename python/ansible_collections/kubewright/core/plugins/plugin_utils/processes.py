"""Runs the binary on the controller, and passes an idle one from each task's worker to the next.

An idle process waits as its pipes, sent into a socket that Ansible's main process opens on import
and workers inherit. It ends when nobody holds those pipes, so it cannot outlive them all.
"""

from __future__ import annotations

import os
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.util import Finalize
from typing import IO

from . import binary
from .arguments import Json


class Pool:
    """With `holds`, a worker has one process for all its requests, and passes it on as it ends."""

    def __init__(self, *, holds: bool) -> None:
        self._holds = holds
        self._held: _Process | None = None
        self._to_idle, self._from_idle = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._to_idle.setblocking(False)
        self._from_idle.setblocking(False)

    def ask(
        self,
        message: bytes,
        folder: str | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Json:
        """The result of a request, whose relative paths start at `folder`."""
        for process in self._idle(folder):
            if answer := process.ask(message, meanwhile):
                break
            process.close()
        else:
            process = _start(folder)
            answer = process.ask(message, meanwhile)
        if not answer.endswith(b"\n"):
            return process.last_result(answer)
        if self._holds:
            self._held = process
            process.pass_on_at_exit(self._to_idle)
        else:
            process.pass_on(self._to_idle)
        return binary.result(None, answer.decode(), "")

    def _idle(self, folder: str | None) -> Iterator[_Process]:
        held, self._held = self._held, None
        if held:
            yield held
        wanted = _surroundings(folder)
        with suppress(BlockingIOError):
            while True:
                surroundings, pipes, _, _ = socket.recv_fds(self._from_idle, 64, 3)
                for pipe in pipes:
                    os.set_inheritable(pipe, False)
                files = [os.fdopen(*each) for each in zip(pipes, ("wb", "rb", "rb"), strict=True)]
                process = _Process(files, surroundings)
                if surroundings == wanted:
                    yield process
                else:
                    process.close()


TASKS = Pool(holds=True)
# These may run in Ansible's main process, whose forks must not inherit a held one.
QUERIES = Pool(holds=False)


def _surroundings(folder: str | None) -> bytes:
    """Stands for what a process started now would inherit."""
    identity: tuple[int, ...] = ()
    if folder:
        with suppress(OSError):
            status = os.stat(folder)
            identity = (status.st_dev, status.st_ino)
    return str(hash((identity, *os.environb.items()))).encode()


def _start(folder: str | None) -> _Process:
    program, pipe = binary.native(), subprocess.PIPE
    if program is None:
        cause = f"this collection has no binary for {binary.PLATFORM}"
        raise binary.unsupported("the controller", cause)
    try:
        child = subprocess.Popen(
            [program, "ansible-tasks"],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            cwd=folder,
            # Signals for a worker's own session must not end another worker's task.
            start_new_session=os.getsid(0) == os.getpid(),
        )
    except OSError as error:
        cause = f"{program} did not start ({error.strerror})"
        raise binary.unsupported("the controller", cause) from None
    assert child.stdin and child.stdout and child.stderr
    return _Process([child.stdin, child.stdout, child.stderr], _surroundings(folder), child)


class _Process:
    def __init__(
        self,
        pipes: list[IO[bytes]],
        surroundings: bytes,
        child: subprocess.Popen[bytes] | None = None,
    ) -> None:
        self._pipes = pipes
        self._surroundings = surroundings
        self._child = child  # Only the worker that started it can learn its exit status.
        self._at_exit: object = None

    def ask(self, message: bytes, meanwhile: Callable[[], None]) -> bytes:
        """The answer, which is empty if the process ended before it began the request."""
        stdin, stdout, _ = self._pipes
        try:
            with suppress(BrokenPipeError):
                stdin.write(message + b"\n")
                stdin.flush()
            meanwhile()
            return stdout.readline()
        except BaseException:  # A task's `timeout`, or Ctrl-C.
            self.close()
            raise

    def last_result(self, output: bytes) -> Json:
        """What a process that has ended had to say."""
        errors = self._pipes[2].read().decode(errors="replace")
        self.close()
        status = self._child.wait() if self._child else None
        return binary.result(status, output.decode(errors="replace"), errors)

    def pass_on(self, idle: socket.socket) -> None:
        if not self._pipes[0].closed:
            with suppress(OSError):  # The socket is full, so enough are idle.
                socket.send_fds(idle, [self._surroundings], [pipe.fileno() for pipe in self._pipes])
            self.close()

    def pass_on_at_exit(self, idle: socket.socket) -> None:
        self._at_exit = self._at_exit or Finalize(None, self.pass_on, (idle,), exitpriority=0)

    def close(self) -> None:
        """Unless it was passed on, this ends the process and what it is doing."""
        for pipe in self._pipes:
            with suppress(BrokenPipeError):
                pipe.close()
