"""Appends each task's outcome, as a line of JSON, to the file that RECORD_FILE names."""

import json
import os
import time

from ansible.plugins.callback import CallbackBase


def _part(outcome, name):
    # These attributes became public in ansible-core 2.19.
    return getattr(outcome, name if hasattr(outcome, name) else f"_{name}")


def _plain(value):
    """Newer versions give warnings and errors as objects."""
    return str(value.event.msg) if hasattr(value, "event") else str(value)


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "record"

    def v2_playbook_on_play_start(self, play):
        self._started = time.monotonic()

    def v2_runner_on_ok(self, result):
        self._record(result)

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self._record(result, failed=True)

    def v2_runner_on_skipped(self, result):
        self._record(result, skipped=True)

    def v2_runner_on_unreachable(self, result):
        self._record(result, failed=True, unreachable=True)

    def _record(self, outcome, **state):
        # Reading a large result is slow, and is no part of this task's time or the next one's.
        ended = time.monotonic()
        result = _part(outcome, "result").items()
        public = {key: value for key, value in result if not key.startswith("_ansible")}
        record = {
            "name": _part(outcome, "task").name,
            "host": _part(outcome, "host").name,
            "started": self._started,
            "ended": ended,
            "result": {"changed": False, "failed": False, **public, **state},
        }
        with open(os.environ["RECORD_FILE"], "a") as file:
            file.write(json.dumps(record, default=_plain) + "\n")
        del result, public, record
        self._started = time.monotonic()
