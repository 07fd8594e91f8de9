"""A typical task for each module, and the objects that it needs."""

import json
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace

from tools.bench.lab import Call, Lab
from tools.bench.objects import TUNED, core
from tools.sandbox import Object


@dataclass(frozen=True)
class Subject:
    """The object of one task. A task at revision 2 changes what one at revision 1 left."""

    lab: Lab
    namespace: str
    name: str
    revision: int = 1

    def named(self, **arguments: object) -> Object:
        return {"name": self.name, "namespace": self.namespace, **arguments}

    def body(self, kind: str) -> Object:
        body = TUNED.one(kind, self.name, self.revision)
        body["metadata"]["namespace"] = self.namespace
        return body


def module_task(name: str, arguments: Object) -> Object:
    return {name: arguments}


def lookup_task(name: str, arguments: Object) -> Object:
    keywords = ", ".join(f"{key}={value!r}" for key, value in arguments.items())
    return fact_task(f"query({name!r}, {keywords})")


def filter_task(name: str, value: Object) -> Object:
    return {**fact_task(f"value | {name}"), "vars": {"value": value}}


def fact_task(expression: str) -> Object:
    return {"ansible.builtin.set_fact": {"found": f"{{{{ {expression} }}}}"}}


def fact(result: Object) -> object:
    return result["ansible_facts"]["found"]


@dataclass(frozen=True)
class Module:
    name: str
    original: str | None
    cases: tuple[str, ...]
    arguments: Callable[[Subject], Object]
    # Both sides must leave the same object of this kind, or give the same part of their result.
    outcome: str | Callable[[Object], object]
    prepare: Callable[[Subject], object] = lambda _: None
    call: Call = module_task
    ours: str | None = None
    title: str | None = None
    opening: list[Object] = field(default_factory=list, compare=False)  # The play's first tasks.
    pause: float = 0  # Seconds before each task.
    ratio: float | None = 25

    def task(self, side: str, subject: Subject) -> Object:
        name = self.original if side == "peer" else f"kubewright.core.{self.ours or self.name}"
        return self.call(str(name), self.arguments(subject))

    def left(self, subject: Subject, result: Object) -> object:
        if isinstance(self.outcome, str):
            return subject.lab.api.get(self.outcome, subject.name, subject.namespace)
        return self.outcome(result)


def _existing(kind: str) -> Callable[[Subject], object]:
    return lambda subject: subject.lab.api.create(subject.body(kind))


def _node(subject: Subject) -> None:
    subject.lab.api.create(core("Node", subject.name))


def _rolled_out_twice(subject: Subject) -> None:
    api, key = subject.lab.api, "deployment.kubernetes.io/revision"
    history = [TUNED.one("Deployment", subject.name, revision) for revision in (1, 2)]
    # The original finds history by the selector's keys alone, so each Deployment needs its own.
    for body in history:
        body["spec"]["selector"]["matchLabels"] = {subject.name: "yes"}
        for metadata in (body["metadata"], body["spec"]["template"]["metadata"]):
            metadata["labels"] = {**metadata.get("labels", {}), subject.name: "yes"}
    current = deepcopy(history[-1])
    current["metadata"]["annotations"] = {key: "2"}
    uid = api.create(current, subject.namespace)["metadata"]["uid"]
    owner = {"apiVersion": "apps/v1", "kind": "Deployment", "name": subject.name, "uid": uid}
    for revision, body in enumerate(history, 1):
        body["spec"]["template"]["metadata"]["labels"]["pod-template-hash"] = f"r{revision}"
        body["metadata"] |= {
            "name": f"{subject.name}-r{revision}",
            "annotations": {key: str(revision)},
            "ownerReferences": [{**owner, "controller": True}],
        }
        api.create({**body, "kind": "ReplicaSet"}, subject.namespace)


def _exposed(subject: Subject) -> None:
    to = {"kind": "Service", "name": subject.name}
    route = core("Route", subject.name, apiVersion="route.openshift.io/v1", spec={"to": to})
    for body in (subject.body("Service"), route):
        subject.lab.api.create(body, subject.namespace)


def _service(subject: Subject) -> Object:
    ports = [{"name": "http", "port": 80, "targetPort": 8080 + subject.revision}]
    return subject.named(selector={"app": "web"}, ports=ports)


def _route(subject: Subject) -> Object:
    return subject.named(service=subject.name, termination="edge", path=f"/v{subject.revision}")


def _definition(subject: Subject) -> Object:
    return {"definition": subject.body("Deployment")}


def _inline_data(subject: Subject) -> Object:
    return {
        "api_endpoint": subject.lab.sandbox.url,
        "api_key": subject.lab.user.token,
        "certificate_authority_data": subject.lab.sandbox.authority.certificate,
        "inline_data": json.dumps(subject.body("Deployment")),
        "state": "present" if subject.revision == 1 else "update",
    }


def _deployment(**arguments: object) -> Callable[[Subject], Object]:
    return lambda subject: subject.named(api_version="apps/v1", kind="Deployment", **arguments)


def _looked_up(subject: Subject) -> Object:
    arguments = _deployment(resource_name=subject.name)(subject)
    return {key: value for key, value in arguments.items() if key != "name"}


def _alone(plugin: Module) -> Module:
    """Until one of our modules has run, each task loads the collection and starts the binary."""
    name, title = f"{plugin.name}_alone", f"{plugin.title}, before any module"
    return replace(plugin, name=name, title=title, opening=[])


_ALL = ("create", "check", "update", "unchanged")
_EDITS, _READS = _ALL[1:], ("read",)
_CORE, _OKD = "kubernetes.core", "community.okd"
_A_DEPLOYMENT = _existing("Deployment")
_LABEL = [{"op": "add", "path": "/metadata/labels/release", "value": "spring"}]
_TAINT = [{"key": "dedicated", "value": "shop", "effect": "NoSchedule"}]

SERVICE = Module("k8s_service", f"{_CORE}.k8s_service", _ALL, _service, "Service")
ROUTE = Module(
    "openshift_route", f"{_OKD}.openshift_route", _ALL, _route, "Route", _existing("Service")
)
_A_MODULE = [{"kubewright.core.k8s_info": {"kind": "Namespace", "name": "default"}}]
_LOOKUP = Module(
    "lookup",
    f"{_CORE}.k8s",
    _READS,
    _looked_up,
    fact,
    _A_DEPLOYMENT,
    call=lookup_task,
    ours="k8s",
    title="The lookup",
    opening=_A_MODULE,
)
_FILTER = Module(
    "filter",
    f"{_CORE}.k8s_config_resource_name",
    _READS,
    lambda _: TUNED.one("ConfigMap", "web"),
    fact,
    call=filter_task,
    ours="k8s_config_resource_name",
    title="The filter",
    opening=_A_MODULE,
    ratio=None,  # The original only computes a hash, in Ansible's own process.
)
MODULES = [
    SERVICE,
    ROUTE,
    Module("oc_service", None, _ALL, _service, "Service"),
    Module("kubernetes", None, _ALL, _inline_data, "Deployment"),
    Module("k8s", f"{_CORE}.k8s", _ALL, _definition, "Deployment"),
    Module("openshift_k8s", f"{_OKD}.k8s", _ALL, _definition, "Deployment"),
    Module(
        "k8s_json_patch",
        f"{_CORE}.k8s_json_patch",
        _EDITS,
        _deployment(patch=_LABEL),
        "Deployment",
        _A_DEPLOYMENT,
    ),
    Module(
        "k8s_scale",
        f"{_CORE}.k8s_scale",
        _EDITS,
        _deployment(replicas=3, wait=False),
        "Deployment",
        _A_DEPLOYMENT,
    ),
    Module(
        "k8s_rollback",
        f"{_CORE}.k8s_rollback",
        ("check", "update"),
        _deployment(),
        "Deployment",
        _rolled_out_twice,
    ),
    Module("k8s_restart", None, ("check", "update"), _deployment(), "Deployment", _A_DEPLOYMENT),
    Module(
        "k8s_taint",
        f"{_CORE}.k8s_taint",
        _EDITS,
        lambda subject: {"name": subject.name, "taints": _TAINT},
        "Node",
        _node,
    ),
    Module(
        "k8s_drain",
        f"{_CORE}.k8s_drain",
        _EDITS,
        lambda subject: {"name": subject.name, "state": "drain"},
        "Node",
        _node,
    ),
    Module(
        "k8s_info",
        f"{_CORE}.k8s_info",
        _READS,
        _deployment(),
        lambda result: result["resources"],
        _A_DEPLOYMENT,
    ),
    Module(
        "k8s_cluster_info",
        f"{_CORE}.k8s_cluster_info",
        _READS,
        lambda _: {},
        lambda result: [result["version"]["server"], result["apis"]["apps/v1"]["Deployment"]],
    ),
    _LOOKUP,
    _FILTER,
    replace(
        SERVICE,
        name="after_a_pause",
        ours=SERVICE.name,
        cases=("create",),
        title="`k8s_service`, create, after a pause",
        pause=2.2,
    ),
    *(_alone(plugin) for plugin in (_LOOKUP, _FILTER)),
    Module(
        "trace",
        None,
        _READS,
        lambda subject: {"route": subject.name, "namespace": subject.namespace},
        lambda result: result["paths"],
        _exposed,
    ),
]
