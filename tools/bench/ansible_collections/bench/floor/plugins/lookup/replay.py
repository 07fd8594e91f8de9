"""Takes any options, and returns what is in the file `answer`."""

import json
from pathlib import Path
from typing import Any

from ansible.plugins.lookup import LookupBase


class LookupModule(LookupBase):
    def run(self, terms: object, variables: object = None, **options: Any) -> Any:
        return json.loads(Path(options["answer"]).read_bytes())
