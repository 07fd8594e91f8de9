"""A web server on loopback that speaks HTTP/1.1 and HTTP/2, and misbehaves on request."""

import asyncio
import json
import socket
import ssl
import struct
import tempfile
import threading
import time
from contextlib import suppress
from email.parser import BytesHeaderParser
from functools import cache
from pathlib import Path

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.exceptions import H2Error


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def server_context(certificate, protocols=()):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:
        context.load_cert_chain(*certificate.write(Path(folder) / "server"))
    context.set_alpn_protocols(protocols)
    return context


class Exchange:
    """One request, and the means to answer it. A handler that does not answer leaves it hanging."""

    def __init__(self, connection, stream, method, target, headers):
        self.connection, self.stream = connection, stream
        self.method, self.target = method, target
        self.headers = [(name.lower(), value) for name, value in headers]
        self.body = b""
        self.time = time.monotonic()

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def is_watch(self):
        return "watch=" in self.target

    @property
    def is_write(self):
        return self.method != "GET" and "dryRun" not in self.target

    def header(self, name):
        return dict(self.headers).get(name)

    def respond(self, status, body=b"", headers=()):
        if not isinstance(body, bytes):
            body = json.dumps(body).encode()
            headers = [("content-type", "application/json"), *headers]
        self.start(status, headers)
        self.write(body)
        self.end()

    def start(self, status, headers=()):
        self._call("start", status, list(headers))

    def write(self, data):
        if data:
            self._call("write", data)

    def end(self):
        self._call("end")

    def hang_up(self, *, reset=False):
        """Close the connection, with every other request on it."""
        self._call("hang_up", reset)

    def reset_stream(self, code):
        self._call("reset_stream", code)

    def go_away(self):
        """Announce that this request and later ones will not be processed."""
        self._call("go_away")

    def _call(self, action, *arguments):
        _loop().call_soon_threadsafe(self.connection.perform, action, self.stream, *arguments)


class _Connection(asyncio.Protocol):
    def __init__(self, server):
        self._server = server

    def connection_made(self, transport):
        self.transport = transport
        tls = transport.get_extra_info("ssl_object")
        self.server_name = getattr(tls, "requested_name", None)
        self.client_certificate = tls and tls.getpeercert()
        self.is_http2 = bool(tls) and tls.selected_alpn_protocol() == "h2"
        self._protocol = (_Http2 if self.is_http2 else _Http1)(self, self._server.dispatch)
        self._server.connections.append(self)

    def data_received(self, data):
        self._protocol.receive(data)

    def perform(self, action, stream, *arguments):
        if action == "hang_up":
            self._hang_up(*arguments)
        elif not self.transport.is_closing():
            getattr(self._protocol, action)(stream, *arguments)

    def _hang_up(self, reset):
        if reset and not self.transport.is_closing():
            linger = (socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.transport.get_extra_info("socket").setsockopt(*linger)
        self.transport.abort()


class _Http1:
    def __init__(self, connection, dispatch):
        self._connection, self._dispatch, self._buffer = connection, dispatch, b""
        self._send = connection.transport.write

    def receive(self, data):
        self._buffer += data
        if self._buffer.startswith(b"\x16"):  # The start of a TLS handshake.
            self.start(None, 400, [])
        head, separator, body = self._buffer.partition(b"\r\n\r\n")
        line, _, fields = head.partition(b"\r\n")
        headers = BytesHeaderParser().parsebytes(fields)
        if separator and len(body) >= int(headers.get("content-length", 0)):
            exchange = Exchange(self._connection, None, *line.decode().split()[:2], headers.items())
            exchange.body, self._buffer = body, b""
            self._dispatch(exchange)

    def start(self, _, status, headers):
        fields = [f"{name}: {value}" for name, value in headers]
        lines = [f"HTTP/1.1 {status} -", "transfer-encoding: chunked", *fields, "", ""]
        self._send("\r\n".join(lines).encode())

    def write(self, _, data):
        self._send(b"%x\r\n%s\r\n" % (len(data), data))

    def end(self, stream):
        self.write(stream, b"")


class _Http2:
    """Relies on the client's window being larger than any reply."""

    def __init__(self, connection, dispatch):
        self._connection, self._dispatch, self._arriving = connection, dispatch, {}
        self._h2 = H2Connection(H2Configuration(client_side=False, header_encoding="utf-8"))
        self._do(self._h2.initiate_connection)

    def receive(self, data):
        for event in self._do(self._h2.receive_data, data) or ():
            match event:
                case events.RequestReceived(stream_id=stream, headers=headers):
                    line = dict(headers)[":method"], dict(headers)[":path"]
                    fields = [field for field in headers if not field[0].startswith(":")]
                    self._arriving[stream] = Exchange(self._connection, stream, *line, fields)
                case events.DataReceived(stream_id=stream, flow_controlled_length=length):
                    self._arriving[stream].body += event.data
                    self._do(self._h2.acknowledge_received_data, length, stream)
                case events.StreamEnded(stream_id=stream):
                    self._dispatch(self._arriving.pop(stream))

    def start(self, stream, status, headers):
        self._do(self._h2.send_headers, stream, [(":status", str(status)), *headers])

    def write(self, stream, data):
        size = self._h2.max_outbound_frame_size
        for offset in range(0, len(data), size):
            self._do(self._h2.send_data, stream, data[offset : offset + size])

    def end(self, stream):
        self._do(self._h2.end_stream, stream)

    def reset_stream(self, stream, code):
        self._do(self._h2.reset_stream, stream, code)

    def go_away(self, stream):
        self._do(self._h2.close_connection, 0, None, max(stream - 2, 0))
        self._connection.transport.close()

    def _do(self, action, *arguments):
        outcome = None
        with suppress(H2Error):  # The client has given up on the stream.
            outcome = action(*arguments)
        self._connection.transport.write(self._h2.data_to_send())
        return outcome


class WebServer:
    """`with WebServer(handler) as server:` runs `handler(exchange)` in a thread for each request.

    Without a `certificate` it speaks plain HTTP.
    """

    def __init__(self, handler, certificate=None, *, http2=True):
        self.handler, self.requests, self.connections = handler, [], []
        self.tls = certificate and server_context(certificate, ["h2"] if http2 else ["http/1.1"])
        if self.tls:
            self.tls.sni_callback = lambda tls, name, _: setattr(tls, "requested_name", name)

    def __enter__(self):
        listen = _loop().create_server(lambda: _Connection(self), "127.0.0.1", 0, ssl=self.tls)
        self._listener = asyncio.run_coroutine_threadsafe(listen, _loop()).result()
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"{'https' if self.tls else 'http'}://127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        _loop().call_soon_threadsafe(self._listener.close)
        _loop().call_soon_threadsafe(self._listener.abort_clients)

    def dispatch(self, exchange):
        self.requests.append(exchange)
        threading.Thread(target=self.handler, args=[exchange], daemon=True).start()
