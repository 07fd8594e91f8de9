"""Forward proxies on loopback. Whatever host a client asks for, they dial loopback."""

import select
import socket
import ssl
import threading
from contextlib import suppress
from email.parser import BytesHeaderParser
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from tests.connection.identity import encode
from tests.harness.web import server_context


class _Proxy(ThreadingTCPServer):
    """With a `login` of `user:password`, it serves nobody else."""

    daemon_threads = True

    def __init__(self, scheme, login):
        super().__init__(("127.0.0.1", 0), BaseRequestHandler)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.url, self.login, self.targets = f"{scheme}://{self.address}", login, []

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                self.process_request(*self.get_request())

    def finish_request(self, client, _):
        with suppress(OSError):
            self.serve(client)

    def relay(self, client, host, port, start=b""):
        self.targets.append(f"{host}:{port}")
        with socket.create_connection(("127.0.0.1", port)) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.sendall(start)
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                (server if source is client else client).sendall(data)


class HttpProxy(_Proxy):
    def __init__(self, login=None, certificate=None):
        super().__init__("https" if certificate else "http", login)
        self.tls = certificate and server_context(certificate)
        self.headers, self.client_certificates = [], []

    def serve(self, client):
        if self.tls:
            client = self.tls.wrap_socket(client, server_side=True)
            self.client_certificates.append(client.getpeercert())
        head = b""
        while not head.endswith(b"\r\n\r\n") and (byte := client.recv(1)):
            head += byte
        line, _, fields = head.partition(b"\r\n")
        method, target, _ = line.decode().split()
        headers = BytesHeaderParser().parsebytes(fields)
        self.headers.append(headers)
        if self.login and headers["proxy-authorization"] != f"Basic {encode(self.login)}":
            return client.sendall(b"HTTP/1.1 407 Who are you\r\ncontent-length: 0\r\n\r\n")
        url = urlsplit(target if "://" in target else f"//{target}")
        if method == "CONNECT":
            client.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
        return self.relay(client, url.hostname, url.port, b"" if method == "CONNECT" else head)

    def ask_for_certificates(self, ca_file):
        self.tls.verify_mode = ssl.CERT_OPTIONAL
        self.tls.load_verify_locations(ca_file)


class SocksProxy(_Proxy):
    def __init__(self, login=None):
        super().__init__("socks5", login)

    def serve(self, client):
        def read(size):
            return client.recv(size, socket.MSG_WAITALL)

        def counted():
            return read(read(1)[0])

        read(1)
        method = b"\x02" if self.login else b"\x00"
        if method not in counted():
            return client.sendall(b"\x05\xff")
        client.sendall(b"\x05" + method)
        if self.login:
            read(1)
            if f"{counted().decode()}:{counted().decode()}" != self.login:
                return client.sendall(b"\x01\x01")
            client.sendall(b"\x01\x00")
        host = counted().decode() if read(4)[3] == 3 else socket.inet_ntoa(read(4))
        port = int.from_bytes(read(2))
        client.sendall(b"\x05\x00\x00\x01" + bytes(6))
        return self.relay(client, host, port)
