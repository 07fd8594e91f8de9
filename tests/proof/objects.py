"""Seeded definitions, and small edits of them, full of what servers rewrite or leave out."""

import copy

from tests.harness import crd

GROUP = "proof.kubewright.test"
OMIT = object()


class OneOf:
    """A choice that a definition makes, and that an edit may make again. `OMIT` leaves it out."""

    def __init__(self, *options):
        self.options = options


class Entries:
    """A list of some of these, in some order."""

    def __init__(self, *entries, at_least=0):
        self.entries, self.at_least = entries, at_least


def maybe(*options):
    return OneOf(OMIT, *options)


def strings(*keys):
    return maybe({}, {key: maybe("1", "2", "") for key in keys})


def amounts():
    cpu = maybe("500m", 0.5, "0.5", "0.50", 1, "1", "1000m", "1e0", 0)
    return maybe({}, {"cpu": cpu, "memory": maybe("1Gi", "1024Mi", 1073741824, "1G", "0.5Gi")})


def field_ref():
    return {"fieldPath": OneOf("metadata.name", "metadata.uid"), "apiVersion": maybe("v1")}


def container(name):
    source = OneOf(
        {"fieldRef": field_ref()},
        {"secretKeyRef": {"name": "s", "key": OneOf("a", "b"), "optional": maybe(True, False)}},
        {"resourceFieldRef": {"resource": "limits.cpu", "divisor": maybe("1m", "0.001", "0")}},
    )
    probe = {
        "httpGet": {"port": OneOf(80, 81), "path": maybe("/", "/up"), "scheme": maybe("HTTP")},
        "initialDelaySeconds": maybe(0, 5),
        "periodSeconds": maybe(0, 10, 20),
    }
    variables = Entries(
        {"name": "A", "value": maybe("", "1")},
        {"name": "B", "value": OneOf("$(A)", "2")},
        {"name": "C", "valueFrom": source},
    )
    ports = Entries(
        {"containerPort": 53, "protocol": "UDP", "name": maybe("udp")},
        {"containerPort": 53, "protocol": maybe("TCP"), "name": maybe("tcp")},
        {"containerPort": 80, "protocol": maybe("TCP", "SCTP")},
    )
    mount = {"name": "v", "mountPath": "/v", "readOnly": maybe(True, False)}
    return {
        "name": name,
        "image": OneOf("app:1", "app:2"),
        "args": maybe(Entries("a", "b")),
        "tty": maybe(True, False),
        "env": maybe(variables),
        "ports": maybe(ports),
        "resources": maybe({"requests": amounts()}),
        "readinessProbe": maybe(probe),
        "securityContext": maybe({"privileged": maybe(False), "runAsUser": maybe(0, 7)}),
        "volumeMounts": maybe(Entries(mount)),
    }


def workload(**more):
    projection = Entries(
        {"serviceAccountToken": {"path": "t", "expirationSeconds": maybe(3600, 7200)}},
        {"downwardAPI": {"items": [{"path": "n", "fieldRef": field_ref()}]}},
    )
    empty_dir = {"medium": maybe("", "Memory"), "sizeLimit": maybe("1Gi", "1024Mi")}
    volumes = Entries(
        {"name": "v", "emptyDir": empty_dir},
        {"name": "p", "projected": {"sources": projection}},
        at_least=2,
    )
    pod = {
        "containers": Entries(container("app"), container("side"), at_least=1),
        "volumes": volumes,
        "hostPID": maybe(True, False),
        "automountServiceAccountToken": maybe(True, False),
        "nodeSelector": strings("disk", "zone"),
        "securityContext": maybe({"fsGroup": maybe(0, 7)}),
        "tolerations": maybe(Entries({"operator": "Exists"}, {"key": "k", "value": maybe("v")})),
    }
    metadata = {"labels": {"app": "a"}, "annotations": strings("a", "value")}
    template = {"metadata": metadata, "spec": pod}
    fixed = {"replicas": 0, "selector": {"matchLabels": {"app": "a"}}, "template": template}
    return {"spec": {**fixed, "minReadySeconds": maybe(0, 3), **more}}


def selector():
    expression = {"key": "k", "operator": "Exists"}
    return {"matchLabels": strings("a", "b"), "matchExpressions": maybe(Entries(expression))}


_RBAC = "rbac.authorization.k8s.io"
_CLAIM = {
    "metadata": {"name": "data"},
    "spec": {
        "accessModes": ["ReadWriteOnce"],
        "volumeMode": maybe("Filesystem", "Block"),
        "resources": {"requests": {"storage": OneOf("1Gi", "1024Mi", "2Gi")}},
    },
}
_SERVICE_PORTS = Entries(
    {"name": "web", "port": OneOf(80, 81), "targetPort": maybe(80, "web")},
    {"name": "udp", "port": 53, "protocol": "UDP"},
    {"name": "tcp", "port": 53, "protocol": maybe("TCP"), "appProtocol": maybe("dns")},
    at_least=1,
)
_SUBJECTS = Entries(
    {"kind": "User", "name": OneOf("u", "v"), "apiGroup": maybe(_RBAC, "")},
    {"kind": "ServiceAccount", "name": "s", "namespace": "default", "apiGroup": maybe("")},
)
_RULE = {"ports": maybe(Entries({"port": 80, "protocol": maybe("TCP", "UDP")}))}
_STAGE = {
    "run": "a",
    "limits": maybe({"tries": maybe(2, 3), "wait": maybe("1s")}),
    "hosts": maybe({"a": {"port": maybe(80, 81)}, "b": maybe({})}),
    "note": maybe("none", "x"),
}
_CUSTOM = {
    "size": maybe(1, 2, 1.0, 1.5),
    "tuned": maybe({"level": maybe(3, 4), "note": maybe("", "x")}),
    "selector": strings("a", "b"),
    "tags": maybe(Entries("a", "b", "c")),
    "routes": maybe(Entries({"name": "a", "weight": maybe(1, 2)}, {"name": "b"})),
    "steps": maybe(Entries({"run": "a", "retries": maybe(0, 1)})),
    "stages": maybe(Entries(_STAGE, _STAGE)),
    "free": maybe({"on": maybe(False, True), "list": maybe([], [{"a": 1}]), "map": strings("a")}),
}

KINDS = {
    "apps/v1/Deployment": workload(strategy=maybe({"type": maybe("RollingUpdate", "Recreate")})),
    "apps/v1/StatefulSet": workload(serviceName="s", volumeClaimTemplates=[_CLAIM]),
    "v1/ConfigMap": {"data": strings("a", "value")},
    "v1/Secret": {"data": maybe({"a": maybe("MQ==", "Mg==", "")}), "stringData": strings("b", "c")},
    "v1/Service": {"spec": {"ports": _SERVICE_PORTS, "selector": strings("a", "b")}},
    "v1/ServiceAccount": {
        "automountServiceAccountToken": maybe(True, False),
        "secrets": maybe(Entries({"name": "a"}, {"name": "b"})),
        "imagePullSecrets": maybe(Entries({"name": "a"}, {"name": "b"})),
    },
    "v1/ResourceQuota": {"spec": {"hard": amounts(), "scopes": ["Terminating"]}},
    "policy/v1/PodDisruptionBudget": {"spec": {"selector": maybe(selector()), "minAvailable": 1}},
    "networking.k8s.io/v1/NetworkPolicy": {
        "spec": {"podSelector": selector(), "ingress": maybe(Entries(_RULE))}
    },
    f"{_RBAC}/v1/RoleBinding": {
        "roleRef": {"kind": "Role", "name": "r", "apiGroup": maybe(_RBAC)},
        "subjects": maybe(_SUBJECTS),
    },
    f"{GROUP}/v1/Gadget": {"spec": _CUSTOM},
}
METADATA = {"labels": strings("a", "b"), "annotations": strings("a")}


def _object(**properties):
    return {"type": "object", "properties": properties}


def _list(items, kind="atomic", **more):
    return {"type": "array", "items": items, "x-kubernetes-list-type": kind, **more}


def gadgets():
    text = {"type": "string"}
    route = _object(name=text, weight={"type": "integer", "default": 1}) | {"required": ["name"]}
    limits = _object(tries={"type": "integer", "default": 2}, wait=text) | {"default": {}}
    host = _object(port={"type": "integer", "default": 80})
    hosts = {"type": "object", "additionalProperties": host}
    note = text | {"nullable": True, "default": "none"}
    spec = {
        "size": {"type": "number"},
        "tuned": _object(level={"type": "integer", "default": 3}, note=text),
        "selector": {
            "type": "object",
            "additionalProperties": text,
            "x-kubernetes-map-type": "atomic",
        },
        "tags": _list(text, "set"),
        "routes": _list(route, "map", **{"x-kubernetes-list-map-keys": ["name"]}),
        "steps": _list(_object(run=text, retries={"type": "integer", "default": 0})),
        "stages": _list(_object(run=text, limits=limits, hosts=hosts, note=note)),
        "free": {"type": "object", "x-kubernetes-preserve-unknown-fields": True},
    }
    return crd(GROUP, "Gadget", spec=spec)


class Definition:
    """An object, and the choices that made it."""

    def __init__(self, kind, name, random):
        version, _, short = kind.rpartition("/")
        head = {"apiVersion": version, "kind": short, "metadata": {"name": name, **METADATA}}
        self._grammar, self._random, self._choices = head | KINDS[kind], random, {}
        self._build()

    def edited(self, count):
        """A definition that makes `count` of these choices again."""
        other = copy.copy(self)
        again = self._random.sample(self._used, min(count, len(self._used)))
        other._choices = {path: made for path, made in self._choices.items() if path not in again}
        other._build()
        return other

    def _build(self):
        self._used = []
        self.body = self._expand(self._grammar, "")

    def _choose(self, path, make):
        self._used.append(path)
        return self._choices.setdefault(path, make())

    def _expand(self, node, path):
        random = self._random
        if isinstance(node, OneOf):
            index = self._choose(path, lambda: random.randrange(len(node.options)))
            return self._expand(node.options[index], f"{path}|{index}")
        if isinstance(node, Entries):
            size = len(node.entries)
            some = self._choose(
                path, lambda: random.sample(range(size), random.randint(node.at_least, size))
            )
            return [self._expand(node.entries[index], f"{path}[{index}]") for index in some]
        if isinstance(node, list):
            return [self._expand(entry, f"{path}[{index}]") for index, entry in enumerate(node)]
        if isinstance(node, dict):
            fields = {key: self._expand(value, f"{path}.{key}") for key, value in node.items()}
            return {key: value for key, value in fields.items() if value is not OMIT}
        return node
