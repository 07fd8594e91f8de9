"""Routes to the Service `web`, in a namespace with OpenShift's admission or in one without."""

import pytest

PORTS = [{"name": "http", "port": 80}, {"name": "admin", "port": 90, "targetPort": 9000}]


@pytest.fixture(scope="module")
def route_namespace(stage, api, new_namespace):
    namespaces = {"on": stage.namespace, "off": new_namespace({"sandbox/route-admission": "off"})}
    service = {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}}
    for namespace in namespaces.values():
        api.create(service | {"spec": {"ports": PORTS}}, namespace)
    return namespaces


@pytest.fixture(scope="module")
def route(subject, route_namespace):
    def new(spec=None, metadata=None, admission="on", **options):
        target = {"to": {"kind": "Service", "name": "web"}, "port": {"targetPort": "http"}}
        live = None if spec is None else {"metadata": metadata or {}, "spec": target | spec}
        kind, namespace = "route.openshift.io/v1/Route", route_namespace[admission]
        made = subject("openshift_route", kind, live, namespace=namespace, service="web", **options)
        made.host = f"{made.name}.sandbox.test"
        return made

    return new
