"""Workloads, Nodes and Pods for the modules that act on what already exists."""

from tests.harness import eventually


def workload(name, kind="Deployment", image="shop:1", labels=None, pod=None, **spec):
    own = {"app": name}
    template = {
        "metadata": {"labels": own},
        "spec": {"containers": [{"name": "main", "image": image}], **(pod or {})},
    }
    if kind == "DaemonSet":
        template["spec"].setdefault("nodeSelector", {"kubernetes.io/hostname": "sandbox-1"})
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        "metadata": {"name": name, "labels": labels or {}},
        "spec": {"selector": {"matchLabels": own}, "template": template, **spec},
    }


def job(name, image="report:1", labels=None, **spec):
    pod = {"restartPolicy": "Never", "containers": [{"name": "main", "image": image}]}
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": name, "labels": labels or {}},
        "spec": {"template": {"spec": pod}, **spec},
    }


def deploy(api, namespace, body):
    """Apply a workload, wait until its controller has seen it, and return options that name it."""
    kind, name = body["kind"], body["metadata"]["name"]
    generation = api.apply(body, namespace)["metadata"]["generation"]
    eventually(
        lambda: api.get(kind, name, namespace)["status"].get("observedGeneration", 0) >= generation,
        f"the controller of {name}",
    )
    return {"api_version": "apps/v1", "kind": kind, "name": name, "namespace": namespace}


def live(api, address):
    return api.get(address["kind"], address["name"], address["namespace"])


def new_node(api, name, **spec):
    api.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "spec": spec})
    return name


def config_map(api, namespace, name, labels=None, **data):
    metadata = {"name": name, "labels": labels or {}}
    api.create(
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}, namespace
    )
    return {"kind": "ConfigMap", "name": name, "namespace": namespace}


CHECK = {"check_mode": True, "diff": True}
