"""Turns a record into named facts that two runs can be expected to share."""

import json
import re

ANSIBLES_OWN = {"invocation", "deprecations", "exception", "ansible_parsed", "warnings"}
BOOKKEEPING = {
    "managedFields",
    "managed_fields",
    "generation",
    "resourceVersion",
    "resource_version",
}
# Only their presence can agree. Messages are compared by their phrase.
FREE_FORM = re.compile(r"task\.(.*\.)?(msg|duration|errors\.\d+\.error)$")
ASSIGNED = re.compile(
    r"\.(uid|clusterIP|clusterIPs\.\d+|nodePort|healthCheckNodePort|nodeName|(creation|deletion)_?[Tt]imestamp)$"
    r"|controller-uid$|^task\.(version\.client|connection\.ssl_ca_cert)$"
)


def facts(record, previous, variables):
    """Facts that start with `task.` are of the result, and those with `stored.` of the cluster."""
    result = {key: value for key, value in record["result"].items() if key not in ANSIBLES_OWN}
    found = dict(_flatten("task", result)) | _stored(record)
    found = {name: value for name, value in found.items() if ".warnings." not in name}
    before = _stored(previous)
    for name, value in found.items():
        if FREE_FORM.match(name):
            found[name] = "present"
        elif ASSIGNED.search(name) and value != "None":
            found[name] = "kept" if name in before and before[name] == value else "assigned"
    return {
        _neutral(name, variables): _neutral(json.dumps(v), variables) for name, v in found.items()
    }


def says(record, phrase):
    """Whether a message, warning or note in the result has the phrase."""
    result = {k: v for k, v in record["result"].items() if k not in ("invocation", "exception")}
    return any(phrase in str(value) for _, value in _flatten("task", result))


def _stored(record):
    objects = {f"{kind}/{_name(body['metadata'])}": body for kind, body in record["objects"]}
    return {name: value for name, value in _flatten("stored", objects) if name != "stored"}


def _name(metadata):
    prefix = metadata.get("generateName", metadata["name"])
    return prefix if metadata["name"].startswith(prefix) else metadata["name"]


def _flatten(name, value):
    # The originals' diffs show bookkeeping, which leaves empty parents behind here.
    in_diff = ".diff." in name
    if name.endswith(".diff"):
        yield name, "present"
    elif not isinstance(value, dict | list) or not (value or in_diff):
        yield name, value
    if isinstance(value, list):
        # A diff lists a keyed list's entries in no particular order.
        for index, item in enumerate(sorted(value, key=_key) if in_diff else value):
            yield from _flatten(f"{name}.{index}", item)
    elif isinstance(value, dict):
        if name.endswith(".metadata") and "name" in value:
            value = value | {"name": _name(value)}
        for key, item in value.items():
            is_progress = key == "status" and isinstance(item, dict)
            is_revision = key == "deployment.kubernetes.io/revision" and name.startswith("task")
            is_invented = f"{name}.{key}" == "task.apis.v1.List"
            if not (key in BOOKKEEPING or is_progress or is_revision or is_invented):
                yield from _flatten(f"{name}.{key}", item)


def _key(entry):
    return str(entry.get("name") or entry.get("port")) if isinstance(entry, dict) else ""


def _neutral(text, variables):
    """The text with each variable's value turned back into its name, the longest first."""
    for name, value in sorted(variables.items(), key=lambda entry: -len(entry[1])):
        text = text.replace(json.dumps(value)[1:-1], f"${name}")
    return text
