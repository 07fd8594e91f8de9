"""Sets the cluster up for a case, and reads what the case has left in it."""

from tests.harness import crd, eventually

STAND_INS = [
    ("differential.test", "Gadget", "Namespaced"),
    ("apps.openshift.io", "DeploymentConfig", "Namespaced"),
    ("project.openshift.io", "Project", "Cluster"),
    ("project.openshift.io", "ProjectRequest", "Cluster"),
]
KINDS = [
    *("ConfigMap", "Secret", "Service", "ServiceAccount", "Route", "ResourceQuota", "Pod"),
    *("Deployment", "DaemonSet", "StatefulSet", "Job", "PodDisruptionBudget"),
    *("CronJob", "PersistentVolumeClaim", "RoleBinding", "Ingress", "Gadget", "DeploymentConfig"),
]
# The only objects that a case may make outside its namespace.
OUTSIDE = [
    ("Node", "{}"),
    ("ConfigMap", "{}"),
    ("Namespace", "{}-extra"),
    ("Project", "{}-extra"),
    ("ProjectRequest", "{}-extra"),
]
MADE_BY_CONTROLLERS = ("default", "kube-root-ca.crt")


def install_stand_ins(api):
    for group, kind, scope in STAND_INS:
        api.install_crd(crd(group, kind, scope))


def prepare(api, namespace, given):
    api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})
    eventually(lambda: api.find("ServiceAccount", "default", namespace), "the default account")
    for body in given:
        address = (body["kind"], body["metadata"]["name"], namespace)
        if api.find(*address):
            api.patch(*address, body)
        else:
            api.create(body)
        eventually(lambda at=address: is_settled(at[0], api.get(*at)), f"{address} to settle")


def snapshot(api, namespace, inputs):
    """The case's objects as (kind, object), once no controller has more to do to them."""

    def read():
        found = [
            (kind, item)
            for kind in KINDS
            if kind.lower() in inputs.lower()
            for item in api.items(kind, namespace)
            if item["metadata"]["name"] not in MADE_BY_CONTROLLERS
            and "ownerReferences" not in item["metadata"]
        ]
        for kind, name in OUTSIDE:
            is_relevant = kind.removesuffix("Request") in inputs
            if is_relevant and (item := api.find(kind, name.format(namespace), "default")):
                found.append((kind, item))
        return [found] if all(is_settled(*entry) for entry in found) else None

    return eventually(read, f"the objects in {namespace} to settle")[0]


def is_settled(kind, body):
    """The originals count a change of `status` as their own, so none may be under way."""
    metadata, status = body["metadata"], body.get("status", {})
    if "deletionTimestamp" in metadata:
        return "finalizers" in metadata and not metadata["deletionGracePeriodSeconds"]
    observed = status.get("observedGeneration") == metadata.get("generation")
    match kind:
        case "Deployment" | "StatefulSet":
            counts = ["replicas", "updatedReplicas"]
            counts += [] if ":unready" in str(body["spec"]) else ["availableReplicas"]
            return observed and all(status.get(c, 0) == body["spec"]["replicas"] for c in counts)
        case "DaemonSet":
            counts = ["desiredNumberScheduled", "updatedNumberScheduled", "numberReady"]
            return observed and all(status.get(count) == 1 for count in counts)
        case "PodDisruptionBudget":
            return observed
        case "Pod":
            images = [container["image"] for container in status.get("containerStatuses", [])]
            return images == [container["image"] for container in body["spec"]["containers"]]
        case "PersistentVolumeClaim":
            return "finalizers" in metadata
        case "Job" | "Route" | "ResourceQuota":
            return bool(status)
    return True
