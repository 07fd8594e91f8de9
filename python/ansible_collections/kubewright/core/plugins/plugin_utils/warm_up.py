"""Takes work that Ansible repeats in each worker off a task's path. Without it, all still works."""

from __future__ import annotations

import sys
from contextlib import suppress

# A task whose arguments use any filter imports these, which takes longer than all of our work.
with suppress(ImportError):
    import ansible.plugins.filter.core
    import ansible.plugins.filter.encryption  # noqa: F401


def prepare_for_a_result() -> None:
    """Newer versions take a millisecond to work out the fields of a worker's first result."""
    with suppress(KeyError, AttributeError, TypeError):
        sys.modules["ansible._internal._task"].UnifiedTaskResult.from_action_result_dict({})
