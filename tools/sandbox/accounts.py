"""Users with chosen rights, and the server's own record of what they asked."""

import json
import secrets
from collections.abc import Sequence

from tools.sandbox.api import Api, Object
from tools.sandbox.cluster import Cluster
from tools.sandbox.waiting import eventually

_RBAC = "rbac.authorization.k8s.io"


def rule(verbs: str, resources: str, groups: str = "*") -> Object:
    """An RBAC rule from lists that are separated by spaces."""
    return {"verbs": verbs.split(), "resources": resources.split(), "apiGroups": groups.split(" ")}


def is_allowed(api: Api, user: str, groups: Sequence[str] = (), **attributes: str) -> bool:
    review = {
        "apiVersion": "authorization.k8s.io/v1",
        "kind": "SubjectAccessReview",
        "metadata": {},
        "spec": {"user": user, "groups": groups, "resourceAttributes": attributes},
    }
    return bool(api.create(review)["status"]["allowed"])


class User:
    """A service account whose `rules` hold in `namespace`, or everywhere without one."""

    def __init__(
        self, cluster: Cluster, rules: Sequence[Object], namespace: str | None = None
    ) -> None:
        self._cluster = cluster
        self._offset = cluster.audit_log.stat().st_size
        api, account = cluster.api, f"user-{secrets.token_hex(4)}"
        self.name = f"system:serviceaccount:default:{account}"
        metadata = {"name": account}
        api.create({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata}, "default")
        if rules:
            self._grant(account, rules, namespace)
        path = api.path("ServiceAccount", account, "default")
        reply = api.request("POST", f"{path}/token", {"spec": {"expirationSeconds": 86400}})
        self.token: str = reply["status"]["token"]
        self.kubeconfig = cluster.directory / f"{account}.kubeconfig"
        self.kubeconfig.write_text(json.dumps(cluster.config({"token": self.token})))

    def take_requests(self) -> list[Object]:
        """The audit events (`verb`, `requestURI`, ...) of this user since the last call."""
        with self._cluster.audit_log.open("rb") as log:
            log.seek(self._offset)
            lines = [line for line in log if line.endswith(b"\n")]
        self._offset += sum(map(len, lines))
        events = [json.loads(line) for line in lines if self.name.encode() in line]
        # A watch is logged when it starts and when it ends.
        return [e for e in events if (e["stage"] == "ResponseStarted") == (e["verb"] == "watch")]

    def _grant(self, account: str, rules: Sequence[Object], namespace: str | None) -> None:
        api, role = self._cluster.api, "Role" if namespace else "ClusterRole"
        head = {"apiVersion": f"{_RBAC}/v1", "metadata": {"name": account}}
        api.create({**head, "kind": role, "rules": rules}, namespace)
        binding = {
            "kind": f"{role}Binding",
            "roleRef": {"apiGroup": _RBAC, "kind": role, "name": account},
            "subjects": [{"apiGroup": _RBAC, "kind": "User", "name": self.name}],
        }
        api.create(head | binding, namespace)
        probe = {
            "verb": rules[0]["verbs"][0],
            "group": rules[0]["apiGroups"][0],
            "resource": rules[0]["resources"][0],
            "name": rules[0].get("resourceNames", [""])[0],
            "namespace": namespace or "",
        }
        eventually(lambda: is_allowed(api, self.name, **probe), "RBAC to take effect")
