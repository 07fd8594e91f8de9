"""A file of many objects, and the namespaces where each side has written it."""

from collections.abc import Callable
from pathlib import Path

from tools.bench.lab import Lab
from tools.bench.objects import ObjectSet
from tools.bench.sameness import expect_same_objects
from tools.bench.samples import Sample

# Takes the side, the file and the namespace.
type Write = Callable[[str, Path, str], Sample]


class Bundle:
    """Lets a row reuse what an earlier one created, since creating is slow."""

    def __init__(self, lab: Lab, objects: ObjectSet, count: int, create: Write) -> None:
        self.lab, self.objects, self.count = lab, objects, lab.size(count)
        self._create = create
        self._namespaces: dict[str, list[str]] = {"ours": [], "peer": []}
        self.file = self.revised(1)

    def revised(self, revision: int) -> Path:
        """The file with ten objects changed."""
        path = self.lab.home / f"{self.objects.name}-{self.count}-{revision}.yml"
        path.write_text(self.objects.text(self.count, revised=10, revision=revision))
        return path

    def create(self, side: str) -> Sample:
        self._namespaces[side].append(self.lab.namespace())
        return self._create(side, self.file, self._namespaces[side][-1])

    def created(self, side: str) -> str:
        """A namespace where this side has created the objects."""
        if not self._namespaces[side]:
            self.create(side)
        return self._namespaces[side][-1]

    def forget(self, side: str) -> None:
        """The namespace that `created` gave no longer matches the file."""
        self._namespaces[side].pop()

    def expect_same(self) -> None:
        latest = [namespaces[-1] for namespaces in self._namespaces.values() if namespaces]
        expect_same_objects(self.lab.api, self.objects.kinds, latest)
