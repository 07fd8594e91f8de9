"""CRDs for tests and the benchmark."""

from tools.sandbox.api import Object


def crd(group: str, kind: str, scope: str = "Namespaced", *, spec: Object | None = None) -> Object:
    """`spec` has the schemas of the fields of `spec`. Without it, the kind takes any fields."""
    schema: Object = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    if spec is not None:
        schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": spec}}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    plural = f"{kind.lower()}s"
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": scope,
            "names": {"kind": kind, "plural": plural},
            "versions": [version],
        },
    }
