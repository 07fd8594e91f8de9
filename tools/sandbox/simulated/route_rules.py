"""What OpenShift's Route API does to a write, beyond its schema."""

from collections.abc import Callable
from copy import deepcopy

from tools.sandbox.api import Object
from tools.sandbox.simulated.router import host_of

_CERTIFICATE_FIELDS = (
    "certificate",
    "key",
    "caCertificate",
    "destinationCACertificate",
    "externalCertificate",
)


def defaulted(route: Object, old: Object | None) -> Object:
    route = deepcopy(route)
    spec, metadata = route["spec"], route["metadata"]
    if termination := (spec.get("tls") or {}).get("termination"):
        spec["tls"]["termination"] = str(termination).lower()
    if spec.get("host"):
        return route
    if old and old["spec"].get("host"):
        spec["host"] = old["spec"]["host"]
    elif not old and not spec.get("subdomain") and metadata.get("name"):
        spec["host"] = host_of(route)
        metadata.setdefault("annotations", {})["openshift.io/host.generated"] = "true"
    return route


def refusal(route: Object, old: Object | None, may: Callable[[str], bool]) -> str | None:
    """`may` tells whether the user holds a verb on `routes/custom-host`."""
    spec, before = route["spec"], old["spec"] if old else {}
    tls, old_tls = spec.get("tls") or {}, before.get("tls") or {}
    new_host = spec.get("host") and spec["host"] != before.get("host")
    new_certificate = any(tls.get(f) and tls[f] != old_tls.get(f) for f in _CERTIFICATE_FIELDS)
    if not old:
        if new_host and not may("create"):
            return "spec.host: Forbidden: you do not have permission to set the host field"
        if new_certificate and not may("create"):
            return "spec.tls: Forbidden: you do not have permission to set certificate fields"
        return None
    if spec.get("wildcardPolicy") != before.get("wildcardPolicy"):
        return _immutable("spec.wildcardPolicy", spec.get("wildcardPolicy"))
    if new_host and not may("update"):
        return _immutable("spec.host", spec["host"])
    if new_certificate and not may("create"):
        return _immutable("spec.tls.certificate", "redacted certificate data")
    return None


def _immutable(field: str, value: object) -> str:
    return f'{field}: Invalid value: "{value}": field is immutable'
