"""A proxy in front of the API server that injects faults.

A fault is a function of `(exchange, proxy)`. It answers, or fails to, in the proxy's place.
"""

import socket
import ssl
import threading
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPSConnection

from h2.errors import ErrorCodes

from tests.harness import KeyPair
from tests.harness.web import WebServer

_HOP_BY_HOP = {"connection", "content-length", "host", "transfer-encoding"}


class FaultProxy(WebServer):
    """Passes each request on, unless `choose(exchange)` returns a fault for it.

    It shows the API server's own certificate unless given another, or False for plain HTTP.
    """

    def __init__(self, cluster, choose=None, *, certificate=None, http2=True):
        if certificate is None:
            certificate = KeyPair.read(cluster.directory / "server")
        super().__init__(self._handle, certificate or None, http2=http2)
        self.faulted = []
        self._cluster, self._choose, self._lock = cluster, choose, threading.Lock()
        self._upstream_tls = ssl.create_default_context(cafile=cluster.ca_file)
        self._idle, self._opened = [], []

    def __exit__(self, *details):
        super().__exit__(*details)
        for upstream in self._opened:
            with suppress(OSError, AttributeError):
                upstream.sock.shutdown(socket.SHUT_RDWR)

    def config(self, user=None):
        """A kubeconfig that leads through this proxy."""
        return self._cluster.config(user, self.url)

    @property
    def writes(self):
        return [exchange for exchange in self.requests if exchange.is_write]

    def forward(self, exchange):
        """Have the API server carry out a request. Returns its status, headers and body chunks."""
        headers = [field for field in exchange.headers if field[0] not in _HOP_BY_HOP]
        with self._lock:
            upstream = self._idle.pop() if self._idle else self._connect()
        upstream.putrequest(exchange.method, exchange.target, skip_accept_encoding=True)
        for name, value in [*headers, ("content-length", len(exchange.body))]:
            upstream.putheader(name, value)
        upstream.endheaders(exchange.body)
        reply = upstream.getresponse()

        def chunks():
            yield from iter(reply.read1, b"")
            reply.close()
            self._idle.append(upstream)

        fields = [(name.lower(), value) for name, value in reply.getheaders()]
        return reply.status, [field for field in fields if field[0] not in _HOP_BY_HOP], chunks()

    def _connect(self):
        upstream = HTTPSConnection("127.0.0.1", self._cluster.port, context=self._upstream_tls)
        self._opened.append(upstream)
        return upstream

    def _handle(self, exchange):
        with self._lock:
            fault = self._choose and self._choose(exchange)
        if fault:
            self.faulted.append(exchange)
        try:
            (fault or pass_on)(exchange, self)
        except (OSError, HTTPException):
            exchange.hang_up()


def inject(*faults, when=lambda exchange: True):
    """Gives the faults, in order, to the first requests for which `when` holds."""
    remaining = iter(faults)
    return lambda exchange: next(remaining, None) if when(exchange) else None


def always(fault, when=lambda exchange: True):
    return lambda exchange: fault if when(exchange) else None


def pass_on(exchange, proxy):
    status, headers, chunks = proxy.forward(exchange)
    exchange.start(status, headers)
    for chunk in chunks:
        exchange.write(chunk)
    exchange.end()


def after_processing(fault):
    """The API server carries out the request, and the client gets the fault for a reply."""

    def lose_reply(exchange, proxy):
        list(proxy.forward(exchange)[2])
        fault(exchange, proxy)

    return lose_reply


def status_object(code, reason=None):
    phrase = HTTPStatus(code).phrase
    return {
        "apiVersion": "v1",
        "kind": "Status",
        "status": "Failure",
        "code": code,
        "reason": reason or phrase.replace(" ", ""),
        "message": f"injected {phrase}",
    }


def refusal(code, retry_after=None):
    """An error as the API server words it."""
    headers = [] if retry_after is None else [("retry-after", str(retry_after))]
    return lambda exchange, _: exchange.respond(code, status_object(code), headers)


def error_page(code):
    """An error as a load balancer words it."""
    title = f"{code} {HTTPStatus(code).phrase}"
    page = (
        f"<!DOCTYPE html>\r\n<html><head><title>{title}</title><style>body {{margin: 0}}</style>"
        f"</head>\r\n<body><h1>{title}</h1><hr><center>balancer</center></body></html>"
    )
    return lambda exchange, _: exchange.respond(
        code, page.encode(), [("content-type", "text/html")]
    )


def reset(exchange, _):
    exchange.hang_up(reset=True)


def hang_up(exchange, _):
    exchange.hang_up()


def go_away(exchange, _):
    exchange.go_away()


def refuse_stream(exchange, _):
    exchange.reset_stream(ErrorCodes.REFUSED_STREAM)


def break_stream(exchange, _):
    exchange.reset_stream(ErrorCodes.INTERNAL_ERROR)


def silence(exchange, _):
    """Never answers."""


def stall(exchange, proxy):
    """Sends the start of the real reply, and nothing more."""
    status, headers, chunks = proxy.forward(exchange)
    exchange.start(status, headers)
    exchange.write(next(chunks)[:20])


def cut(exchange, proxy):
    """Sends the start of the real reply, and hangs up."""
    stall(exchange, proxy)
    exchange.hang_up()
