"""Puts takeover's overlays ahead of a `collections` folder beside the playbook.

Ansible searches that folder before any configured path, and no setting changes this. It imports
every become plugin just before it reads the playbook, which is the one moment to step in.
"""

from pathlib import Path

from ansible.plugins.become import BecomeBase
from ansible.utils.collection_loader import AnsibleCollectionConfig
from ansible.utils.display import Display

DOCUMENTATION = """
name: kubewright_takeover
short_description: Part of kubewright takeover, and not a way to become a user
description: Orders the collection search path when Ansible imports it.
author: The kubewright project
"""

FOLDER = Path(__file__).parents[1]


class BecomeModule(BecomeBase):
    """Abstract, so no task can use it."""


def take_precedence() -> None:
    playbook_roots = [Path(root) for root in AnsibleCollectionConfig.playbook_paths]
    ours = FOLDER / "collections"
    for marker in ours.glob("ansible_collections/*/*/.kubewright-takeover"):
        name = marker.parent.relative_to(ours)
        rival = next((root / name for root in playbook_roots if (root / name).is_dir()), None)
        if rival is None or name.parts[1] == "kubewright" or (rival / marker.name).exists():
            continue
        if rival.resolve() != Path(marker.read_text()).resolve():
            Display().warning(
                f"kubewright takeover did not see {rival}, so its modules run instead. "
                f"Put {rival.parents[2]} first in collections_path."
            )
            return
    folders = [FOLDER, *(root.parent for root in playbook_roots)]
    AnsibleCollectionConfig.playbook_paths = [str(folder) for folder in folders]


take_precedence()
