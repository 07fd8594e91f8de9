"""Plays OpenShift's router: admits a Route, unless an older one has claimed its host."""

from threading import Event

from tools.sandbox.api import Api, Object
from tools.sandbox.simulated.informer import Informer, now

DOMAIN = "apps.sandbox.test"


def host_of(route: Object) -> str:
    metadata, spec = route["metadata"], route["spec"]
    generated = f"{metadata['name'].replace('.', '-')}-{metadata['namespace']}"
    return str(spec.get("host") or f"{spec.get('subdomain') or generated}.{DOMAIN}")


class Router:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._routes = Informer(api, "route.openshift.io/v1/Route", self._sync)
        # The Routes that want each host, by UID, in order of arrival.
        self._claims: dict[str, list[str]] = {}
        self._hosts: dict[str, str] = {}

    def start(self, stopped: Event) -> None:
        self._routes.start(stopped)

    def _sync(self, route: Object) -> None:
        uid, host = route["metadata"]["uid"], host_of(route)
        ignored = route["metadata"].get("labels", {}).get("sandbox/router") == "ignore"
        wanted = uid in self._routes.objects and not ignored
        previous = self._hosts.pop(uid, None)
        released = previous if previous != host or not wanted else None
        if released:
            self._claims[released].remove(uid)
        if wanted:
            self._hosts[uid] = host
            if previous != host:
                self._claims.setdefault(host, []).append(uid)
            self._settle(host)
        if released:
            self._settle(released)

    def _settle(self, host: str) -> None:
        admitted: list[Object] = []
        for route in filter(None, map(self._routes.objects.get, self._claims[host])):
            rival = next((other for other in admitted if _excludes(other, route)), None)
            if not rival:
                admitted.append(route)
            self._report(route, host, rival)

    def _report(self, route: Object, host: str, rival: Object | None) -> None:
        condition = {"type": "Admitted", "status": "True"}
        if rival:
            message = f"route {rival['metadata']['name']} already exposes {host} and is older"
            condition |= {"status": "False", "reason": "HostAlreadyClaimed", "message": message}
        for entry in route.get("status", {}).get("ingress") or []:
            reported = entry.get("conditions") or [{}]
            if entry.get("host") == host and condition.items() <= reported[0].items():
                return
        ingress = {
            "host": host,
            "routerName": "default",
            "routerCanonicalHostname": f"router-default.{DOMAIN}",
            "wildcardPolicy": route["spec"].get("wildcardPolicy", "None"),
            "conditions": [{**condition, "lastTransitionTime": now()}],
        }
        name, namespace = route["metadata"]["name"], route["metadata"]["namespace"]
        self._api.patch("Route", name, namespace, {"status": {"ingress": [ingress]}}, "status")


def _excludes(older: Object, newer: Object) -> bool:
    """One namespace owns a host, and may share it between Routes with different paths."""
    same_namespace = older["metadata"]["namespace"] == newer["metadata"]["namespace"]
    return not same_namespace or older["spec"].get("path") == newer["spec"].get("path")
