"""Takes any dictionary, and returns what is in the file that its key `answer` names."""

import json
from pathlib import Path
from typing import Any


class FilterModule:
    def filters(self) -> dict[str, Any]:
        return {"replay": lambda value: json.loads(Path(value["answer"]).read_bytes())}
