"""Objects and tasks for tests in which the object hardly matters."""

from tests.harness.scenarios import task


def config_map(stage, **data):
    metadata = {"name": stage.name(), "namespace": stage.namespace}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def waiting_task(stage, name, **options):
    """Creates a Service, and waits until `make_ready` is called for it."""
    spec = {"type": "ExternalName", "externalName": "localhost"}
    metadata = {"name": name, "namespace": stage.namespace}
    definition = {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec}
    wait = {"wait": True, "wait_condition": {"type": "Ready"}, "wait_timeout": 60}
    return task("k8s", definition=definition, **wait | options)


def make_ready(cluster, stage, name):
    ready = {"type": "Ready", "status": "True", "reason": "Test", "message": ""}
    status = {"conditions": [ready | {"lastTransitionTime": "2026-01-01T00:00:00Z"}]}
    cluster.api.patch("Service", name, stage.namespace, {"status": status}, "status")
