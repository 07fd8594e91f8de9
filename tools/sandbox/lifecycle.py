"""Starts, restarts and stops a sandbox."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from threading import Event
from typing import Self

import yaml

from tools import toolchain
from tools.sandbox import servers
from tools.sandbox.cluster import Cluster
from tools.sandbox.processes import ProcessGroup, reserve_port
from tools.sandbox.simulated.admission import route_admission
from tools.sandbox.simulated.node import SimulatedNodes
from tools.sandbox.simulated.router import Router
from tools.sandbox.transport import CONNECTION_ERRORS, ApiError
from tools.sandbox.waiting import eventually

_START_TIMEOUT = 180


class Sandbox(Cluster):
    """A cluster that runs for the length of a `with` block.

    `controllers` is kube-controller-manager with the simulated Nodes, `routes` is the Route CRD
    with its router, and `admission` is the Route webhook.
    """

    def __init__(
        self,
        *,
        version: str | None = None,
        controllers: bool = True,
        routes: bool = True,
        admission: bool = True,
        api_server_flags: Sequence[str] = (),
    ) -> None:
        version = version or os.environ.get("KUBEWRIGHT_KUBERNETES") or toolchain.KUBERNETES
        self._programs = toolchain.kubernetes(version)
        self._controllers, self._routes, self._admission = controllers, routes, admission
        self._api_server_flags = list(api_server_flags)
        self._cleanup = ExitStack()
        self._group = ProcessGroup()
        self._cleanup.callback(self._group.close)
        super().__init__(self._group.directory / "kubeconfig")

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.push(self._cleanup)
            self._start()
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def pids(self) -> list[int]:
        """Of the servers that are running."""
        return self._group.pids

    def check(self) -> None:
        """Raise if a server has stopped by itself."""
        self._group.check()

    def stop_api_server(self) -> None:
        """Kill it, as a crash would. The objects and the port stay."""
        self._group.kill(self._api_server)

    def start_api_server(self) -> None:
        program = self._programs / "kube-apiserver"
        self._api_server = self._group.start(program, self._api_server_flags)
        self._wait_for("/readyz")

    def restart_api_server(self) -> None:
        self.stop_api_server()
        self.start_api_server()

    def _start(self) -> None:
        holders = [self._cleanup.enter_context(reserve_port()) for _ in range(3)]
        port, etcd_port, peer_port = (holder.getsockname()[1] for holder in holders)
        servers.write_files(self.directory, port)
        self._group.start(self._programs / "etcd", servers.etcd_flags(etcd_port, peer_port))
        self._api_server_flags[:0] = servers.api_server_flags(port, etcd_port)
        self.start_api_server()
        self._wait_for("/api/v1/namespaces/default")

        stopped = Event()
        self._cleanup.callback(stopped.set)
        if self._routes:
            crd = os.environ.get("KUBEWRIGHT_ROUTE_CRD") or Path(__file__).with_name("route.yaml")
            self.api.install_crd(yaml.safe_load(Path(crd).read_text()))
            Router(self.api).start(stopped)
        if self._controllers:
            program = self._programs / "kube-controller-manager"
            self._group.start(program, servers.controller_manager_flags())
            SimulatedNodes(self.api).start(stopped)
            self._wait_for("/api/v1/namespaces/default/serviceaccounts/default")
        if self._routes and self._admission:
            self._cleanup.enter_context(route_admission(self))

    def _wait_for(self, path: str) -> None:
        def answers() -> bool:
            self.check()
            try:
                self.api.request("GET", path)
            except (ApiError, *CONNECTION_ERRORS):
                return False
            return True

        eventually(answers, path, _START_TIMEOUT)
