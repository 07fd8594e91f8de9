"""Renders the `template` option on the controller."""

from __future__ import annotations

import os
from typing import Any

from ansible import template as templating
from ansible.errors import AnsibleError
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible.plugins.action import ActionBase

from . import controller_files
from .arguments import Json, plain_values
from .failure import TaskError

NEWLINES = {"\n": "\n", "\r": "\r", "\r\n": "\r\n", r"\n": "\n", r"\r": "\r", r"\r\n": "\r\n"}
SETTINGS = ArgumentSpecValidator(
    {
        "path": {"type": "str"},
        "newline_sequence": {"type": "str", "default": "\n"},
        "variable_start_string": {"type": "str"},
        "variable_end_string": {"type": "str"},
        "block_start_string": {"type": "str"},
        "block_end_string": {"type": "str"},
        "trim_blocks": {"type": "bool", "default": True},
        "lstrip_blocks": {"type": "bool", "default": False},
    }
)


def render(action: ActionBase, option: Any, variables: Json) -> list[Any]:
    """The definitions that the option's templates give. Blank ones are left out."""
    definitions: list[Any] = []
    for entry in option if isinstance(option, list) else [option]:
        settings = _settings(entry)
        name = settings.pop("path")
        if "\n" in name.strip():
            raise TaskError("template takes a file's name. Give rendered text as definition.")
        try:
            rendered = _render(action, name, settings, variables)
        except (AnsibleError, UnicodeError) as error:
            raise TaskError(f"Failed to render the template '{name}': {error}") from None
        # A template that is one expression gives that expression's value.
        value = plain_values({name: rendered})[name]
        definitions += value if isinstance(value, list) else [value]
    return [each for each in definitions if (each.strip() if isinstance(each, str) else each)]


def _settings(entry: Any) -> Json:
    if not isinstance(entry, str | dict):
        raise TaskError(
            "Error while reading template file - a string or dict for template expected, "
            f"but got {type(entry).__name__} instead"
        )
    given = {"path": entry} if isinstance(entry, str) else entry
    if not given.get("path"):
        raise TaskError("Please specify path for template.")
    outcome = SETTINGS.validate(given)
    if outcome.error_messages:
        raise TaskError(f"Invalid template: {outcome.errors.msg}")
    settings = {
        key: value for key, value in outcome.validated_parameters.items() if value not in ("", None)
    }
    settings["newline_sequence"] = NEWLINES.get(settings.get("newline_sequence", "\n"))
    if settings["newline_sequence"] is None:
        raise TaskError(r"newline_sequence needs to be one of: \n, \r or \r\n")
    return settings


def _render(action: ActionBase, name: str, overrides: Json, variables: Json) -> Any:
    search_path = action._task.get_search_path()
    path = controller_files.find(action._loader, search_path, "templates", name)
    text = controller_files.read(action._loader, path).decode("utf-8-sig")
    roots = [*search_path, action._loader.get_basedir(), os.path.dirname(path)]
    own = templating.generate_ansible_template_vars(name, path)
    if "ansible_managed" in variables:
        own.pop("ansible_managed", None)
    scope: Json = {
        "searchpath": [each for root in roots for each in (os.path.join(root, "templates"), root)],
        "available_variables": {**variables, **own},
    }
    if hasattr(templating, "trust_as_template"):  # ansible-core 2.19 and later
        return action._templar.copy_with_new_env(**scope).template(
            templating.trust_as_template(text), escape_backslashes=False, overrides=overrides
        )
    templar = action._templar.copy_with_new_env(
        environment_class=templating.AnsibleEnvironment,  # type: ignore[attr-defined]
        newline_sequence=overrides.pop("newline_sequence"),
        **scope,
    )
    try:
        return templar.do_template(text, escape_backslashes=False, overrides=overrides)
    except AnsibleError as error:  # These versions quote the whole template, which may be secret.
        raise AnsibleError(str(error).replace(text.strip(), name)) from None
