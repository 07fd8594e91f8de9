"""Takes any arguments, and returns what is in the file `answer`."""

import json
from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp: object = None, task_vars: object = None) -> Any:
        return json.loads(Path(self._task.args["answer"]).read_bytes())
