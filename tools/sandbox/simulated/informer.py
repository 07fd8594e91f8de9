"""Follows one kind by list and watch, through restarts of the API server."""

from collections.abc import Callable
from datetime import UTC, datetime
from threading import Event, Thread

from tools.sandbox.api import Api
from tools.sandbox.transport import CONNECTION_ERRORS, ApiError, Object


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Informer:
    """Keeps `objects` current, by UID, and calls `on_change` for each change or removal."""

    def __init__(self, api: Api, kind: str, on_change: Callable[[Object], None]) -> None:
        self._api, self._kind, self._on_change = api, kind, on_change
        self.objects: dict[str, Object] = {}

    def start(self, stopped: Event) -> None:
        Thread(target=self._run, args=[stopped], name=self._kind, daemon=True).start()

    def _run(self, stopped: Event) -> None:
        while not stopped.is_set():
            try:
                self._follow()
            except (ApiError, *CONNECTION_ERRORS):
                stopped.wait(0.5)

    def _follow(self) -> None:
        listed = self._api.request("GET", self._api.path(self._kind))
        self.objects = {item["metadata"]["uid"]: item for item in listed["items"]}
        for item in listed["items"]:
            self._notify(item)
        for event in self._api.watch(self._kind, listed["metadata"]["resourceVersion"]):
            item = event["object"]
            if event["type"] == "ERROR":
                return
            if event["type"] == "DELETED":
                self.objects.pop(item["metadata"]["uid"], None)
            else:
                self.objects[item["metadata"]["uid"]] = item
            self._notify(item)

    def _notify(self, item: Object) -> None:
        try:
            self._on_change(item)
        except ApiError as error:
            # The object or its namespace has moved on, and the event for that is on its way.
            if error.code not in (403, 404, 409, 422):
                raise
