"""JSON over HTTPS to the API server, on the standard library alone."""

import json
import select
import ssl
import threading
from collections.abc import Iterator
from http.client import HTTPException, HTTPResponse, HTTPSConnection
from pathlib import Path
from typing import Any

type Object = dict[str, Any]

JSON = "application/json"
CONNECTION_ERRORS = (OSError, HTTPException)


class ApiError(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


class Transport:
    """Keeps one connection for each thread."""

    def __init__(self, port: int, ca_file: Path, token: str) -> None:
        self._port = port
        self._tls = ssl.create_default_context(cafile=ca_file)
        self._headers = {"Authorization": f"Bearer {token}", "User-Agent": "sandbox"}
        self._local = threading.local()

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        content_type: str = JSON,
        accept: str = JSON,
    ) -> Object:
        connection = self._idle_connection()
        headers = {**self._headers, "Content-Type": content_type, "Accept": accept}
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = _checked(connection.getresponse())
            text = response.read()
        except CONNECTION_ERRORS:
            connection.close()
            raise
        is_json = response.getheader("Content-Type", "").startswith(JSON)
        reply: Object = json.loads(text) if is_json else {"text": text.decode()}
        return reply

    def stream(self, path: str) -> Iterator[Object]:
        """Yield each line of a reply that stays open."""
        connection = HTTPSConnection("127.0.0.1", self._port, context=self._tls)
        try:
            connection.request("GET", path, headers=self._headers)
            for line in _checked(connection.getresponse()):
                if line.endswith(b"\n"):
                    yield json.loads(line)
        finally:
            connection.close()

    def _idle_connection(self) -> HTTPSConnection:
        if not hasattr(self._local, "connection"):
            self._local.connection = HTTPSConnection(
                "127.0.0.1", self._port, context=self._tls, timeout=120
            )
        connection: HTTPSConnection = self._local.connection
        # An idle connection is readable only when the server has closed it.
        if connection.sock and select.select([connection.sock], [], [], 0)[0]:
            connection.close()
        return connection


def _checked(response: HTTPResponse) -> HTTPResponse:
    if response.status >= 400:
        raise ApiError(response.status, response.read().decode())
    return response
