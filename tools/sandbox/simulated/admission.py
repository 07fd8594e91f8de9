"""Serves the Route rules as an admission webhook on loopback."""

import json
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tools.sandbox.accounts import is_allowed
from tools.sandbox.api import Api, Object
from tools.sandbox.cluster import Cluster
from tools.sandbox.simulated.route_rules import defaulted, refusal
from tools.sandbox.waiting import eventually

_GROUP = "route.openshift.io"


@contextmanager
def route_admission(cluster: Cluster) -> Iterator[None]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = review.pop("request")
            response = {"uid": request["uid"], **_review(cluster.api, request)}
            body = json.dumps({**review, "response": response}).encode()
            self.send_response_only(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def handle(self) -> None:
            with suppress(OSError):  # The API server was killed.
                super().handle()

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(cluster.directory / "server.crt", cluster.directory / "server.key")
    with Server(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(
            server.socket, server_side=True, do_handshake_on_connect=False
        )
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            _register(cluster, server.server_port)
            yield
        finally:
            server.shutdown()


def _review(api: Api, request: Object) -> Object:
    route, old, user = request["object"], request.get("oldObject"), request["userInfo"]
    if not isinstance(route.get("spec"), dict):
        return {"allowed": True}  # The schema refuses it.

    def may(verb: str) -> bool:
        target = {"group": _GROUP, "resource": "routes", "subresource": "custom-host"}
        return "system:masters" in user["groups"] or is_allowed(
            api,
            user["username"],
            user["groups"],
            verb=verb,
            namespace=request["namespace"],
            **target,
        )

    if cause := refusal(route, old, may):
        message = f'Route.{_GROUP} "{request.get("name")}" is invalid: {cause}'
        return {"allowed": False, "status": {"code": 422, "reason": "Invalid", "message": message}}
    patch = [
        {"op": "replace", "path": f"/{key}", "value": value}
        for key, value in defaulted(route, old).items()
        if value != route[key]
    ]
    encoded = b64encode(json.dumps(patch).encode()).decode()
    return {"allowed": True, "patchType": "JSONPatch", "patch": encoded}


def _register(cluster: Cluster, port: int) -> None:
    switched_on = {"key": "sandbox/route-admission", "operator": "NotIn", "values": ["off"]}
    routes = {"apiGroups": [_GROUP], "apiVersions": ["v1"], "resources": ["routes"]}
    webhook = {
        "name": "routes.sandbox.test",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "timeoutSeconds": 30,
        "namespaceSelector": {"matchExpressions": [switched_on]},
        "rules": [{**routes, "operations": ["CREATE", "UPDATE"]}],
        "clientConfig": {
            "url": f"https://127.0.0.1:{port}/",
            "caBundle": b64encode(cluster.ca_file.read_bytes()).decode(),
        },
    }
    api = cluster.api
    api.create(
        {
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": "MutatingWebhookConfiguration",
            "metadata": {"name": "sandbox-routes"},
            "webhooks": [webhook],
        }
    )
    path = f"{api.path('Route', '', 'default')}?dryRun=All"
    probe = {
        "apiVersion": f"{_GROUP}/v1",
        "kind": "Route",
        "metadata": {"name": "probe"},
        "spec": {"to": {"kind": "Service", "name": "probe"}},
    }
    eventually(lambda: "host" in api.request("POST", path, probe)["spec"], "Route admission")
