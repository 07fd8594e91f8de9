"""Runs the binary for a lookup or a filter, which have no task and no connection."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleError
from ansible.utils.display import Display

from . import binary
from .arguments import Json, Spec
from .controller_files import ControllerFiles
from .failure import TaskError
from .processes import QUERIES


def query(spec: Spec, given: Json, key: str, files: ControllerFiles | None = None) -> Any:
    """The part of the result under `key`."""
    try:
        arguments, warnings = spec.validate(given, spec.name)
        if files:
            files.resolve(arguments, spec.options)
        decrypted = files.decrypted if files else {}
        result = QUERIES.ask(binary.request(spec.name, arguments, files=decrypted))
    except TaskError as error:
        raise AnsibleError(str(error)) from None
    for warning in warnings + result.get("warnings", []):
        Display().warning(warning)
    if result.get("failed"):
        raise AnsibleError(result["msg"])
    return result[key]
