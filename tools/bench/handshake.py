"""The API server's share of a new connection, which its audit log does not show."""

import socket
import ssl
import time
from contextlib import suppress
from statistics import median


def server_share(port: int) -> float:
    """Seconds from dialling to the server's answer to a ready-made TLS greeting."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_ecdh_curve("X25519")  # What the binary agrees on. The default costs more.
    return median(_greet(context, port) for _ in range(15))


def _greet(context: ssl.SSLContext, port: int) -> float:
    outgoing = ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), outgoing, server_hostname="localhost").do_handshake()
    time.sleep(0.015)  # The server is idle between tasks too.
    start = time.perf_counter()
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(outgoing.read())
        connection.recv(1)
        return time.perf_counter() - start
