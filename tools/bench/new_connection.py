"""What a new connection costs the API server beyond the time that its audit log shows."""

import socket
import ssl
import time
from contextlib import suppress
from statistics import median

from h2.connection import H2Connection

from tools.bench.lab import Lab
from tools.bench.samples import busy_time
from tools.sandbox.waiting import eventually


def server_share(lab: Lab) -> float:
    context = ssl.create_default_context(cafile=lab.sandbox.ca_file)
    context.set_alpn_protocols(["h2"])
    context.set_ecdh_curve("X25519")  # What the binary agrees on. The default costs more.
    lab.take_spans()
    return median(_one_request(lab, context) for _ in range(25))


def _one_request(lab: Lab, context: ssl.SSLContext) -> float:
    incoming, outgoing, http = ssl.MemoryBIO(), ssl.MemoryBIO(), H2Connection()
    tls = context.wrap_bio(incoming, outgoing, server_hostname="127.0.0.1")
    http.initiate_connection()
    target = {":method": "GET", ":scheme": "https", ":authority": "localhost", ":path": "/version"}
    headers = [*target.items(), ("authorization", f"Bearer {lab.user.token}")]
    http.send_headers(1, headers, end_stream=True)

    with socket.create_connection(("127.0.0.1", lab.sandbox.port)) as connection:

        def exchange() -> float:
            """From sending to the last byte before a silence. No work of the client is timed."""
            start = end = time.perf_counter()
            connection.sendall(outgoing.read())
            with suppress(TimeoutError):
                while data := connection.recv(1 << 16):
                    end = time.perf_counter()
                    incoming.write(data)
                    connection.settimeout(0.015)
            connection.settimeout(None)
            return end - start

        with suppress(ssl.SSLWantReadError):
            tls.do_handshake()
        waited = exchange()
        tls.do_handshake()
        tls.write(http.data_to_send())
        waited += exchange()
        return waited - busy_time(eventually(lab.take_spans, "the request in the audit log"))
