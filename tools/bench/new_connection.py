"""What a new connection costs the API server beyond the time that its audit log shows."""

import socket
import ssl
import time
from contextlib import suppress
from statistics import median

from h2.connection import H2Connection
from h2.events import Event, ResponseReceived, StreamEnded

from tools.bench.lab import Lab
from tools.bench.samples import WrongResultError, busy_time
from tools.sandbox.waiting import eventually

_OK = (b":status", b"200")


def server_share(lab: Lab) -> float:
    context = ssl.create_default_context(cafile=lab.sandbox.ca_file)
    context.set_alpn_protocols(["h2"])
    context.set_ecdh_curve("X25519")  # What the binary agrees on. The default costs more.
    lab.take_spans()
    return median(_one_request(lab, context) for _ in range(15))


def _one_request(lab: Lab, context: ssl.SSLContext) -> float:
    incoming, outgoing, http = ssl.MemoryBIO(), ssl.MemoryBIO(), H2Connection()
    tls = context.wrap_bio(incoming, outgoing, server_hostname="127.0.0.1")
    http.initiate_connection()
    target = {":method": "GET", ":scheme": "https", ":authority": "localhost", ":path": "/version"}
    headers = [*target.items(), ("authorization", f"Bearer {lab.user.token}")]
    http.send_headers(1, headers, end_stream=True)

    with socket.create_connection(("127.0.0.1", lab.sandbox.port), timeout=10) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        waited = _shake_hands(connection, tls, incoming, outgoing)
        tls.write(http.data_to_send())
        arrivals = _exchange(connection, outgoing.read())

    events: list[Event] = []
    for seconds, data in arrivals:
        incoming.write(data)
        with suppress(ssl.SSLWantReadError):
            while True:
                events += http.receive_data(tls.read(1 << 16))
        replies = [event.headers for event in events if isinstance(event, ResponseReceived)]
        if any(isinstance(event, StreamEnded) for event in events) and _OK in replies[0]:
            logged = eventually(lab.take_spans, "the request in the audit log")
            return waited + seconds - busy_time(logged)
    raise WrongResultError(f"a new connection did not get the version: {events}")


def _shake_hands(
    connection: socket.socket, tls: ssl.SSLObject, incoming: ssl.MemoryBIO, outgoing: ssl.MemoryBIO
) -> float:
    """Returns how long it waited for the server."""
    waited = 0.0
    while True:
        with suppress(ssl.SSLWantReadError):
            tls.do_handshake()
            return waited
        start = time.perf_counter()
        connection.sendall(outgoing.read())
        data = connection.recv(1 << 16)
        waited += time.perf_counter() - start
        if not data:
            raise WrongResultError("the API server hung up in the handshake")
        incoming.write(data)


def _exchange(connection: socket.socket, request: bytes) -> list[tuple[float, bytes]]:
    """What arrives until a silence, and when. It is parsed later, so that parsing is not timed."""
    arrivals, start = [], time.perf_counter()
    connection.sendall(request)
    connection.settimeout(0.1)
    with suppress(TimeoutError):
        while data := connection.recv(1 << 16):
            arrivals.append((time.perf_counter() - start, data))
    return arrivals
