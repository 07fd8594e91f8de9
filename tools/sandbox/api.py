"""A small client that shares no code with the product, so tests can trust it as a witness."""

from collections.abc import Iterator
from urllib.parse import quote, urlencode

from tools.sandbox.transport import ApiError, Object, Transport
from tools.sandbox.waiting import eventually

__all__ = ["Api", "ApiError", "Object", "has_condition"]

_DISCOVERY = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"


class Api(Transport):
    """A `kind` is `Deployment`, or `apps/v1/Deployment` where several groups may have it."""

    _resources: dict[str, tuple[str, Object]] | None = None

    def path(self, kind: str, name: str = "", namespace: str | None = None) -> str:
        prefix, resource = self._resource(kind)
        scope = f"/namespaces/{namespace}" if namespace and resource["scope"] != "Cluster" else ""
        return f"{prefix}{scope}/{resource['resource']}/{quote(name)}".rstrip("/")

    def get(self, kind: str, name: str, namespace: str | None = None) -> Object:
        return self.request("GET", self.path(kind, name, namespace))

    def find(self, kind: str, name: str, namespace: str | None = None) -> Object | None:
        try:
            return self.get(kind, name, namespace)
        except ApiError as error:
            if error.code == 404:
                return None
            raise

    def items(self, kind: str, namespace: str | None = None, **query: str) -> list[Object]:
        reply = self.request("GET", f"{self.path(kind, '', namespace)}?{urlencode(query)}")
        return list(reply["items"])

    def create(self, body: Object, namespace: str | None = None) -> Object:
        return self.request("POST", self._path_of(body, "", namespace), body)

    def apply(self, body: Object, namespace: str | None = None, manager: str = "sandbox") -> Object:
        """Forced server-side apply."""
        path = self._path_of(body, body["metadata"]["name"], namespace)
        query = urlencode({"fieldManager": manager, "force": "true"})
        return self.request("PATCH", f"{path}?{query}", body, "application/apply-patch+yaml")

    def patch(
        self, kind: str, name: str, namespace: str | None, body: Object, subresource: str = ""
    ) -> Object:
        """JSON merge patch."""
        path = f"{self.path(kind, name, namespace)}/{subresource}".rstrip("/")
        return self.request("PATCH", path, body, "application/merge-patch+json")

    def delete(
        self, kind: str, name: str = "", namespace: str | None = None, **options: object
    ) -> Object:
        """Without a name, delete every object of the kind."""
        return self.request("DELETE", self.path(kind, name, namespace), options)

    def watch(self, kind: str, version: str, namespace: str | None = None) -> Iterator[Object]:
        return self.stream(f"{self.path(kind, '', namespace)}?watch=1&resourceVersion={version}")

    def install_crd(self, crd: Object) -> None:
        """Apply a CRD and wait until its kind is served."""
        name, spec = crd["metadata"]["name"], crd["spec"]
        self.apply(crd)
        eventually(lambda: has_condition(self.get(crd["kind"], name), "Established"), name)
        version = next(version["name"] for version in spec["versions"] if version["served"])
        kind = f"{spec['group']}/{version}/{spec['names']['kind']}"
        eventually(lambda: kind in self._discover(), f"discovery of {kind}")

    def _path_of(self, body: Object, name: str, namespace: str | None) -> str:
        kind = f"{body['apiVersion']}/{body['kind']}"
        return self.path(kind, name, namespace or body["metadata"].get("namespace"))

    def _resource(self, kind: str) -> tuple[str, Object]:
        known = (self._resources or {}).get(kind)
        return known or eventually(lambda: self._discover().get(kind), f"the kind {kind}", 10)

    def _discover(self) -> dict[str, tuple[str, Object]]:
        found: dict[str, tuple[str, Object]] = {}
        for root in ("/api", "/apis"):
            for group in self.request("GET", root, accept=_DISCOVERY)["items"]:
                for version in group.get("versions", []):
                    name = f"{group['metadata'].get('name', '')}/{version['version']}".lstrip("/")
                    for resource in version.get("resources", []):
                        kind = resource["responseKind"]["kind"]
                        found[f"{name}/{kind}"] = (f"{root}/{name}", resource)
                        found.setdefault(kind, found[f"{name}/{kind}"])
        self._resources = found
        return found


def has_condition(body: Object, kind: str) -> bool:
    conditions = body.get("status", {}).get("conditions") or []
    return any(entry["type"] == kind and entry["status"] == "True" for entry in conditions)
