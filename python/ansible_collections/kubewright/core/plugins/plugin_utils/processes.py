"""Runs the binary on the controller, and passes an idle one from each task's worker to the next.

That saves a task the start of a process and the handshakes with the cluster. An idle process waits
as its pipes, sent into a socket that Ansible's main process opens on import and workers inherit.
When Ansible ends, in whatever way, the kernel closes those pipes and so ends the process.
"""

from __future__ import annotations

import os
import socket
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.util import Finalize
from typing import IO

from . import binary
from .arguments import Json

_TO_IDLE, _FROM_IDLE = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
_TO_IDLE.setblocking(False)
_FROM_IDLE.setblocking(False)

_kept: list[_Process] = []


def ask(message: bytes, *, keep: bool = False) -> Json:
    """The result of a request. A worker's requests with `keep` all go to one process."""
    environment = str(hash(tuple(os.environb.items()))).encode()
    for process in _idle(environment, keep):
        if answer := process.ask(message):
            break
        process.close()
    else:
        process = _start(environment)
        answer = process.ask(message)
    if not answer.endswith(b"\n"):
        return process.last_result(answer)
    if keep:
        _kept.append(process)
        process.pass_on_at_exit()
    else:
        process.pass_on()
    return binary.result(None, answer.decode(), "")


def _idle(environment: bytes, keep: bool) -> Iterator[_Process]:
    if keep and _kept:
        yield _kept.pop()
    with suppress(BlockingIOError):
        while True:
            started_in, pipes, _, _ = socket.recv_fds(_FROM_IDLE, 64, 3)
            for pipe in pipes:
                os.set_inheritable(pipe, False)
            files = [os.fdopen(*each) for each in zip(pipes, ("wb", "rb", "rb"), strict=True)]
            process = _Process(files, started_in)
            if started_in == environment:
                yield process
            else:
                process.close()


def _start(environment: bytes) -> _Process:
    program, pipe = binary.native(), subprocess.PIPE
    if program is None:
        cause = f"this collection has no binary for {binary.PLATFORM}"
        raise binary.unsupported("the controller", cause)
    try:
        child = subprocess.Popen([program, "ansible-tasks"], stdin=pipe, stdout=pipe, stderr=pipe)
    except OSError as error:
        cause = f"{program} did not start ({error.strerror})"
        raise binary.unsupported("the controller", cause) from None
    assert child.stdin and child.stdout and child.stderr
    return _Process([child.stdin, child.stdout, child.stderr], environment, child)


class _Process:
    def __init__(
        self,
        pipes: list[IO[bytes]],
        environment: bytes,
        child: subprocess.Popen[bytes] | None = None,
    ) -> None:
        self._pipes = pipes
        self._environment = environment
        self._child = child  # Only the worker that started it can learn its exit status.
        self._at_exit: Finalize[None] | None = None

    def ask(self, message: bytes) -> bytes:
        """The answer, which is empty if the process ended before it began the request."""
        stdin, stdout, _ = self._pipes
        try:
            with suppress(BrokenPipeError):
                stdin.write(message + b"\n")
                stdin.flush()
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

    def pass_on(self) -> None:
        if not self._pipes[0].closed:
            with suppress(OSError):  # The socket is full, so enough are idle.
                pipes = [pipe.fileno() for pipe in self._pipes]
                socket.send_fds(_TO_IDLE, [self._environment], pipes)
            self.close()

    def pass_on_at_exit(self) -> None:
        self._at_exit = self._at_exit or Finalize(None, self.pass_on, exitpriority=0)

    def close(self) -> None:
        """Unless it was passed on, this ends the process and what it is doing."""
        for pipe in self._pipes:
            with suppress(BrokenPipeError):
                pipe.close()
