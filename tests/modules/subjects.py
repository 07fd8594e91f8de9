"""The object that a scenario is about, and common parts of definitions."""

from dataclasses import dataclass

from tests.harness.scenarios import succeeded, task
from tools.sandbox.api import Api

CHECK = {"check_mode": True}
DIFF = {"diff": True}
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
MASK = "(hidden by kubewright)"


@dataclass
class Subject:
    api: Api
    module: str
    kind: str  # with its API version
    name: str
    namespace: str
    options: dict

    def task(self, definition=None, **arguments):
        """A task that names the object. An argument of None is omitted."""
        named = {"name": self.name, "namespace": self.namespace, "definition": definition}
        if self.module.endswith("k8s"):
            named["api_version"], named["kind"] = self.kind.rsplit("/", 1)
        given = named | self.options | arguments
        return task(self.module, **{key: it for key, it in given.items() if it is not None})

    def document(self, body=None):
        body, (version, kind) = body or {}, self.kind.rsplit("/", 1)
        metadata = {"name": self.name, "namespace": self.namespace, **body.get("metadata", {})}
        return {"apiVersion": version, "kind": kind, **body, "metadata": metadata}

    def seed(self, body):
        """Create it as somebody else."""
        self.seeded = self.api.create(self.document(body))

    @property
    def live(self):
        return self.api.find(self.kind, self.name, self.namespace)

    @property
    def spec(self):
        return self.live["spec"]

    @property
    def untouched(self):
        return _content(self.live) == _content(self.seeded)


def _content(stored):
    """All but what controllers write."""
    metadata = stored["metadata"] | {"resourceVersion": None, "managedFields": None}
    return stored | {"metadata": metadata, "status": None}


def changes(results):
    """Whether each task changed anything. All must have succeeded."""
    return [succeeded(result)["changed"] for result in results]


def warnings(result):
    return "\n".join(result.get("warnings", []))


def writes(user):
    """The requests with which a user changed, or tried to change, something."""
    requests = [it for it in user.take_requests() if it["verb"] not in {"get", "list", "watch"}]
    return [it["requestURI"] for it in requests if "dryRun=All" not in it["requestURI"]]


def pod_spec(image="web:1", **container):
    return {"containers": [{"name": "web", "image": image, **container}]}


def deployment(pods=None, app="web", **spec):
    labels = {"app": app}
    template = {"metadata": {"labels": labels}, "spec": pods or pod_spec()}
    return {"spec": {"selector": {"matchLabels": labels}, "template": template, **spec}}


def job(image):
    pods = pod_spec(image) | {"restartPolicy": "Never"}
    return {"spec": {"backoffLimit": 0, "template": {"spec": pods}}}


def claim(mode="ReadWriteOnce"):
    return {"spec": {"accessModes": [mode], "resources": {"requests": {"storage": "1Gi"}}}}
