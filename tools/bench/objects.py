"""The objects that rows write."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template

import yaml

from tools.sandbox import Object
from tools.sandbox.custom_kinds import crd

GROUP = "bench.kubewright.test"


@dataclass(frozen=True)
class ObjectSet:
    """Copies of one application of ten objects. A new revision changes one of the ten."""

    name: str

    def text(self, count: int, revised: int = 0, revision: int = 1) -> str:
        """`count` objects, where the first `revised` applications are at `revision`."""
        return "".join(
            self._template.substitute(app=f"app-{n:04}", revision=revision if n < revised else 1)
            for n in range(count // 10)
        )

    @cached_property
    def kinds(self) -> set[str]:
        return {f"{body['apiVersion']}/{body['kind']}" for body in self.application("any")}

    def application(self, name: str, revision: int = 1) -> list[Object]:
        text = self._template.substitute(app=name, revision=revision)
        return list(yaml.load_all(text, yaml.CSafeLoader))

    def one(self, kind: str, name: str, revision: int = 1) -> Object:
        return next(body for body in self.application(name, revision) if body["kind"] == kind)

    @cached_property
    def _template(self) -> Template:
        return Template((Path(__file__).parent / "sets" / f"{self.name}.yml").read_text())


TUNED, HELD_OUT = ObjectSet("tuned"), ObjectSet("held-out")


def custom_kinds() -> list[Object]:
    """The CRDs that the sets need."""
    schemas = yaml.safe_load((Path(__file__).parent / "sets/schemas.yml").read_text())
    return [crd(GROUP, kind, spec=properties) for kind, properties in schemas.items()]


def core(kind: str, name: str, **fields: object) -> Object:
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}, **fields}
