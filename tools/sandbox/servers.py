"""The files and flags of the three real servers. Paths are relative to the sandbox's folder."""

import json
import secrets
from pathlib import Path

from tools.sandbox.certificates import LOOPBACK, issue
from tools.sandbox.cluster import kubeconfig_for

_AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}],
}


def write_files(directory: Path, port: int) -> None:
    authority = issue("sandbox-ca", authority=True)
    authority.write(directory / "ca")
    hosts = [*LOOPBACK, "kubernetes.default.svc"]
    issue("sandbox", issuer=authority, hosts=hosts).write(directory / "server")
    issue("service-accounts").write(directory / "service-accounts")
    token = secrets.token_hex(16)
    (directory / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    (directory / "audit-policy.json").write_text(json.dumps(_AUDIT_POLICY))
    (directory / "audit.log").touch()
    config = kubeconfig_for(f"https://127.0.0.1:{port}", authority.certificate, {"token": token})
    (directory / "kubeconfig").write_text(json.dumps(config, indent=2))


def etcd_flags(port: int, peer_port: int) -> list[str]:
    client, peer = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{peer_port}"
    return [
        "--data-dir=etcd",
        f"--listen-client-urls={client}",
        f"--advertise-client-urls={client}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
        "--unsafe-no-fsync",
    ]


def api_server_flags(port: int, etcd_port: int) -> list[str]:
    return [
        f"--etcd-servers=http://127.0.0.1:{etcd_port}",
        "--bind-address=127.0.0.1",
        f"--secure-port={port}",
        "--permit-address-sharing",
        # The `kubernetes` Service may not have a loopback endpoint, so it gets none.
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=10.96.0.0/16",
        "--tls-cert-file=server.crt",
        "--tls-private-key-file=server.key",
        "--client-ca-file=ca.crt",
        "--token-auth-file=tokens.csv",
        "--authorization-mode=RBAC",
        "--service-account-issuer=https://localhost",
        "--service-account-key-file=service-accounts.crt",
        "--service-account-signing-key-file=service-accounts.key",
        "--audit-policy-file=audit-policy.json",
        "--audit-log-path=audit.log",
        "--audit-log-maxsize=2000",
        "--allow-privileged",
        # No kubelet would lift the taint that this plugin gives a new Node.
        "--disable-admission-plugins=TaintNodesByCondition",
    ]


def controller_manager_flags() -> list[str]:
    return [
        "--kubeconfig=kubeconfig",
        "--secure-port=0",
        "--leader-elect=false",
        "--root-ca-file=ca.crt",
        "--service-account-private-key-file=service-accounts.key",
        "--flex-volume-plugin-dir=volume-plugins",
        "--kube-api-qps=200",
        "--kube-api-burst=400",
        # The first would miss the simulated Nodes' heartbeats, and the second polls.
        "--controllers=*,-nodelifecycle,-attachdetach",
    ]
