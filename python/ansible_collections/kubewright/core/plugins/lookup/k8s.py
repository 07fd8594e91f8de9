"""The `k8s` lookup. Its documentation is in k8s.yml."""

from __future__ import annotations

from typing import Any

from ansible.plugins.lookup import LookupBase
from ansible.utils.display import Display

from ..plugin_utils.arguments import Json, Spec
from ..plugin_utils.controller_files import ControllerFiles
from ..plugin_utils.query import query

SPEC = Spec("lookup")
KNOWN = {key for name, option in SPEC.options.items() for key in (name, *option.get("aliases", ()))}


class LookupModule(LookupBase):
    def run(self, terms: list[Any], variables: Json | None = None, **given: Any) -> list[Any]:
        # A lookup's options are not validated by Ansible, so working playbooks hold stray ones.
        if unknown := sorted(given.keys() - KNOWN):
            Display().warning(f"The k8s lookup ignores these options: {', '.join(unknown)}")
        assert self._loader is not None
        search_path = list((variables or {}).get("ansible_search_path", ()))
        # A path that is not found may still be relative to the working directory.
        files = ControllerFiles(self._loader, search_path, must_exist=False)
        items: list[Any] = query(
            SPEC, {key: given[key] for key in given.keys() & KNOWN}, "items", files
        )
        return items
