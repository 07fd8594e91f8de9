"""Checks that both sides of a row left the same objects, each in its own namespace."""

import difflib
import json
from collections.abc import Iterable, Mapping

from tools.bench.samples import WrongResultError
from tools.sandbox import Api, Object

# What the server picks anew for each object, and the record of who wrote it.
_INCIDENTAL = {
    "clusterIP",
    "clusterIPs",
    "creationTimestamp",
    "deployment.kubernetes.io/revision",  # The controller, if one ran, would set it.
    "generation",
    "lastTransitionTime",
    "managedFields",
    "resourceVersion",
    "uid",
}


def expect_same(by_namespace: Mapping[str, object]) -> None:
    """Each namespace has something, and the same once its own name is taken out."""
    if not all(by_namespace.values()):
        raise WrongResultError("a side left nothing to compare")
    first, *others = (
        json.dumps(_essence(value), indent=1, sort_keys=True).replace(namespace, "NAMESPACE")
        for namespace, value in by_namespace.items()
    )
    for other in others:
        if other != first:
            lines = difflib.unified_diff(first.splitlines(), other.splitlines(), lineterm="")
            raise WrongResultError("the sides differ:\n" + "\n".join(list(lines)[:40]))


def expect_same_objects(api: Api, kinds: Iterable[str], namespaces: Iterable[str]) -> None:
    kinds = sorted(kinds)
    expect_same({namespace: stored(api, kinds, namespace) for namespace in namespaces})


def stored(api: Api, kinds: Iterable[str], namespace: str) -> list[Object]:
    return [item for kind in kinds for item in api.items(kind, namespace)]


def _essence(value: object) -> object:
    if isinstance(value, dict):
        return {key: _essence(item) for key, item in value.items() if key not in _INCIDENTAL}
    return [_essence(item) for item in value] if isinstance(value, list) else value
