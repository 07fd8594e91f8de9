"""The `k8s_config_resource_name` filter. Its documentation is in the YAML file beside it."""

from __future__ import annotations

from collections.abc import Callable

from ..plugin_utils.arguments import Json, Spec
from ..plugin_utils.query import query

SPEC = Spec("config_resource_name")


def k8s_config_resource_name(resource: Json) -> str:
    return str(query(SPEC, {"resource": resource}, "name"))


class FilterModule:
    def filters(self) -> dict[str, Callable[[Json], str]]:
        return {"k8s_config_resource_name": k8s_config_resource_name}
