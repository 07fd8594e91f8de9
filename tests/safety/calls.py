"""One ordinary call of each module and command, for tests that must reach them all."""

import re

from tests.modules.workloads import deploy, new_node, workload
from tools import ROOT

PLUGINS = ROOT / "python/ansible_collections/kubewright/core/plugins"
MODULES = {file.stem for file in (PLUGINS / "action").glob("*.py")}


def commands(kubewright):
    listed = kubewright("--help", expect=0).stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    return set(re.findall(r"^  (\w+)", listed, re.MULTILINE))


def populate(api, namespace, annotations=None):
    """Makes what the calls act on: `web` in the namespace, and a Node of the namespace's name."""
    new_node(api, namespace)
    for image in ("web:1", "web:2"):
        body = workload("web", image=image)
        body["spec"]["template"]["metadata"]["annotations"] = annotations or {}
        deploy(api, namespace, body)
    metadata = {"name": "web", "annotations": annotations or {}}
    spec = {"selector": {"app": "web"}, "ports": [{"port": 80}]}
    api.create(
        {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec}, namespace
    )


def module_calls(namespace, name="web", node=None):
    place = {"name": name, "namespace": namespace}
    service = {"kind": "Service", **place}
    deployment = {"api_version": "apps/v1", "kind": "Deployment", **place}
    node = {"name": node or namespace}
    labelled = {"apiVersion": "v1", "kind": "Service", "metadata": place | {"labels": {"a": "b"}}}
    calls = {
        "trace": {"service": name, "namespace": namespace},
        "k8s": {"definition": labelled},
        "openshift_k8s": {"definition": labelled},
        "kubernetes": {"inline_data": labelled, "state": "update", "context": "sandbox"},
        "k8s_cluster_info": {},
        "k8s_info": service,
        "k8s_json_patch": service
        | {"patch": [{"op": "add", "path": "/metadata/labels", "value": {}}]},
        "k8s_service": place | {"ports": [{"port": 80}]},
        "oc_service": place | {"ports": [{"port": 80}]},
        "openshift_route": place | {"service": name, "port": "80"},
        "k8s_rollback": deployment,
        "k8s_scale": deployment | {"replicas": 2, "wait": False},
        "k8s_restart": deployment | {"wait": False},
        "k8s_taint": node | {"taints": [{"key": "a", "effect": "NoSchedule"}]},
        "k8s_drain": node,
    }
    assert set(calls) == MODULES
    return calls


def command_calls(namespace, file, name="web"):
    """The commands that reach a cluster."""
    calls = {
        "apply": ["-f", file],
        "diff": ["-f", file],
        "get": ["service", name],
        "wait": ["service", name, "--for=create", "--timeout=0"],
        "service": [name, "--port=80"],
        "route": [name, f"--service={name}", "--port=80"],
        "trace": [f"service/{name}"],
        "delete": ["-f", file],
    }
    return {command: [command, *rest, "-n", namespace] for command, rest in calls.items()}
