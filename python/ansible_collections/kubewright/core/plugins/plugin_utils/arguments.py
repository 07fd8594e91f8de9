"""Turns a task's arguments into what a module would see after Ansible's validation."""

from __future__ import annotations

import datetime
import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible.module_utils.errors import UnsupportedError

from .failure import TaskError

Json = dict[str, Any]


class Spec:
    """A module's options, as generated from their declaration in Rust."""

    def __init__(self, name: str) -> None:
        declared = json.loads((Path(__file__).parent / "specs" / f"{name}.json").read_bytes())
        self.name = name
        self.options: Json = declared["options"]
        self.replaces: list[str] = declared["replaces"]
        self._validator = ArgumentSpecValidator(
            self.options,
            mutually_exclusive=declared["mutually_exclusive"],
            required_one_of=declared["required_one_of"],
        )

    def validate(self, given: Mapping[str, Any], caller: str) -> tuple[Json, list[str]]:
        """Returns the arguments under their canonical names, and warnings."""
        arguments = plain_values(given)
        try:
            outcome = self._validator.validate(arguments)
        except ValueError as error:  # Text for a dictionary that only starts like key=value.
            raise TaskError(self._misshapen_secret(arguments) or str(error)) from None
        if outcome.error_messages:
            message = self._misshapen_secret(arguments) or outcome.errors.msg
            if message == outcome.errors.msg and isinstance(outcome.errors[0], UnsupportedError):
                message = f"Unsupported parameters for ({caller}) module: {message}"
            if "template" in outcome.unsupported_parameters:
                message += " 'template' is only a supported parameter for the 'k8s' module."
            for secret in sorted(outcome._no_log_values, key=len, reverse=True):
                message = message.replace(secret, "********")
            raise TaskError(message)
        warnings = [
            f"Both option {both['option']} and its alias {both['alias']} are set."
            for both in outcome._warnings
        ]
        return _without_aliases(outcome.validated_parameters, self.options), warnings

    def _misshapen_secret(self, arguments: Json) -> str | None:
        """The validator quotes what it cannot read as a dictionary, secret keys included."""
        for name, option in self.options.items():
            value = arguments.get(name)
            holds_secret = any(key.get("no_log") for key in option.get("options", {}).values())
            if holds_secret and not isinstance(value, dict | None):
                kind = type(value).__name__
                return f"argument '{name}' is of type {kind} and we were unable to convert to dict"
        return None


def _without_aliases(value: Any, options: Json) -> Any:
    if isinstance(value, list):
        return [_without_aliases(entry, options) for entry in value]
    if not isinstance(value, dict):
        return value
    return {
        name: _without_aliases(value.get(name), option["options"])
        if "options" in option
        else value.get(name)
        for name, option in options.items()
    }


def plain_values(given: Mapping[str, Any]) -> Json:
    """Strips Ansible's wrappers and vault encryption, and leaves only what JSON can hold."""
    values = {}
    for name, value in given.items():
        try:
            values[str(name)] = _plain(value)
        except UnicodeError:
            raise TaskError(
                f"'{name}' holds bytes that are not UTF-8 text. Pass binary data through b64encode."
            ) from None
        except ValueError as error:
            raise TaskError(f"'{name}' holds {error}.") from None
    return values


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return str.encode(value).decode()
    if isinstance(value, list | tuple | set):
        return [_plain(entry) for entry in value]
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value)
    # Asking the abstract class about a type is slow the first time, which is in each task.
    if isinstance(value, dict | Mapping):
        return {_key(key): _plain(entry) for key, entry in value.items()}
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"the number {value}, which JSON cannot express")
        return float(value)
    if isinstance(value, bytes):
        return bytes.decode(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return _plain(str(value))  # Decrypts a vaulted value.


def _key(key: Any) -> str:
    plain = _plain(key)
    return plain if isinstance(plain, str) else json.dumps(plain)
