"""Small manifests."""


def manifest(api_version, kind, name, labels=None, namespace=None, **fields):
    metadata = {"name": name, "labels": labels, "namespace": namespace}
    metadata = {key: value for key, value in metadata.items() if value}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def config_map(name, labels=None, namespace=None, **data):
    return manifest("v1", "ConfigMap", name, labels, namespace, data=data or {"key": "value"})


def secret(name, **values):
    return manifest("v1", "Secret", name, stringData=values)


def service(name="web", target=8080, selector="web", **spec):
    spec = {"ports": [{"name": "http", "port": 80, "targetPort": target}], **spec}
    if selector:
        spec["selector"] = {"app": selector}
    return manifest("v1", "Service", name, spec=spec)


def pod_spec(tag="1"):
    """The sandbox's node reads a Pod's fate from its image's tag."""
    ports = [{"name": "web", "containerPort": 8080}]
    return {"containers": [{"name": "web", "image": f"web:{tag}", "ports": ports}]}


def pod(name, tag="1", app="web", **spec):
    return manifest("v1", "Pod", name, {"app": app}, spec={**pod_spec(tag), **spec})


def deployment(name="web", tag="1", replicas=1):
    template = {"metadata": {"labels": {"app": name}}, "spec": pod_spec(tag)}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}
    return manifest("apps/v1", "Deployment", name, {"app": name}, spec=spec)


def job(name, tag):
    template = {"spec": {**pod_spec(tag), "restartPolicy": "Never"}}
    return manifest("batch/v1", "Job", name, spec={"backoffLimit": 0, "template": template})


def route(name="web", to="web", port=None, labels=None, **spec):
    spec = {"to": {"kind": "Service", "name": to}, **spec}
    if port:
        spec["port"] = {"targetPort": port}
    return manifest("route.openshift.io/v1", "Route", name, labels, spec=spec)
