"""Reads the cases."""

import json
from dataclasses import dataclass
from pathlib import Path
from string import Template
from zlib import crc32

import yaml

HERE = Path(__file__).parent
OBJECTS = yaml.safe_load((HERE / "objects.yml").read_text())

MODULES = {
    "okd_k8s": "community.okd.k8s",
    "openshift_route": "community.okd.openshift_route",
    "k8s": "kubernetes.core.k8s",
} | {
    f"k8s_{name}": f"kubernetes.core.k8s_{name}"
    for name in (
        "cluster_info",
        "drain",
        "info",
        "json_patch",
        "rollback",
        "scale",
        "service",
        "taint",
    )
}
EXPRESSIONS = {
    "lookup": "{{ query('kubernetes.core.k8s', **arguments) }}",
    "filter": "{{ arguments | kubernetes.core.k8s_config_resource_name }}",
}


@dataclass(frozen=True)
class Task:
    module: str
    arguments: dict
    phrase: str | None
    differs: dict[str, list[str]]

    @classmethod
    def parse(cls, entry):
        [module] = entry.keys() - {"phrase", "differs"}
        return cls(module, entry[module], entry.get("phrase"), entry.get("differs", {}))

    def as_ansible(self):
        if self.module in EXPRESSIONS:
            fact = {"found": EXPRESSIONS[self.module]}
            return {"ansible.builtin.set_fact": fact, "vars": {"arguments": self.arguments}}
        return {MODULES[self.module]: self.arguments}


@dataclass(frozen=True)
class Case:
    title: str
    quick: bool
    given: list[dict]
    files: dict[str, str]
    tasks: list[Task]

    @classmethod
    def parse(cls, topic, entry):
        return cls(
            title=f"{topic}: {entry['case']}",
            quick=entry.get("quick", False),
            given=[OBJECTS[o] if isinstance(o, str) else o for o in entry.get("given", [])],
            files=entry.get("files", {}),
            tasks=[Task.parse(task) for task in entry["tasks"]],
        )

    def namespace(self, side):
        return f"{side}-{crc32(self.title.encode()):08x}"

    def inputs(self):
        """All that decides what the case does, as text."""
        return json.dumps([self.given, self.files, [task.as_ansible() for task in self.tasks]])


def fill(data, variables):
    """Replace each `$name` in the keys and texts of `data`."""
    escaped = {name: json.dumps(str(value))[1:-1] for name, value in variables.items()}
    return json.loads(Template(json.dumps(data)).substitute(escaped))


CASES = [
    Case.parse(path.stem, entry)
    for path in sorted(HERE.glob("cases/*.yml"))
    for entry in yaml.safe_load(path.read_text())
]
