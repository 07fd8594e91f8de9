"""Runs cases in one playbook, and records each result with the objects that it left."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.differential import stored
from tests.differential.cases import HERE, fill
from tests.harness import Ansible, binary, issue
from tools.sandbox.processes import reserve_port

WRAPPERS = {"orig": [], "ours": [binary(), "takeover", "--"]}
MODES = {"check": {}, "real": {"check_mode": False, "diff": False}}
ROUTE_AUTHORITY = issue("routes", authority=True)
ROUTE_PAIR = issue("routes", issuer=ROUTE_AUTHORITY, hosts=["*.example.com"])


def run(cluster, cases, side, folder):
    """For each case's title: its variables, and a record before the first task and after each."""
    by_namespace = {case.namespace(side): case for case in cases}
    records = {namespace: [] for namespace in by_namespace}

    def record(namespace, result):
        objects = stored.snapshot(cluster.api, namespace, by_namespace[namespace].inputs())
        records[namespace].append({"result": result, "objects": objects})

    with _server(folder, record) as port, reserve_port() as closed:
        shared = _variables(cluster, folder, port, closed.getsockname()[1])
        tasks, files = [], {}
        for namespace, case in by_namespace.items():
            variables = shared | {"ns": namespace}
            stored.prepare(cluster.api, namespace, fill(case.given, variables))
            record(namespace, {})
            files |= fill(case.files, variables)
            tasks += fill(list(_steps(case, port)), variables)
        Ansible(folder, cluster.kubeconfig, "originals").play(
            tasks,
            keywords={"ignore_errors": False},
            check=True,
            diff=True,
            files=files,
            directory=folder,
            wrapper=WRAPPERS[side],
            timeout=3600,
            env={"ANSIBLE_ACTION_PLUGINS": HERE / "action_plugins", "ANSIBLE_PIPELINING": "true"},
        )
    return {
        case.title: {"variables": shared | {"ns": namespace}, "records": records[namespace]}
        for namespace, case in by_namespace.items()
    }


def _steps(case, port):
    report = {"port": port, "namespace": "$ns", "result": "{{ outcome | to_json }}"}
    for task in case.tasks:
        for keywords in MODES.values():
            yield task.as_ansible() | keywords | {"register": "outcome", "ignore_errors": True}
            yield {"observe": report}


def _variables(cluster, folder, port, closed_port):
    client = issue("operator", issuer=cluster.authority, groups=["system:masters"])
    certificate_file, key_file = client.write(folder / "client")
    return {
        "dir": str(folder),
        "url": f"http://127.0.0.1:{port}",
        "closed_url": f"http://127.0.0.1:{closed_port}",
        "host": cluster.url,
        "token": cluster.token,
        "kubeconfig": str(cluster.kubeconfig),
        "ca_file": str(cluster.ca_file),
        "client_cert_file": str(certificate_file),
        "client_key_file": str(key_file),
        "certificate": ROUTE_PAIR.certificate,
        "key": ROUTE_PAIR.key,
        "authority": ROUTE_AUTHORITY.certificate,
    }


@contextmanager
def _server(folder, record):
    """Serves the playbook's folder, and takes what the `observe` action posts."""

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            record(self.path[1:], json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
