"""Servers that repeat the secrets that they are sent."""

import json
from base64 import b64decode
from contextlib import contextmanager

from tests.harness import ApiError, KeyPair, eventually
from tests.harness.web import WebServer
from tests.safety.markers import encode, secret

_ADMISSION = "admissionregistration.k8s.io/v1"
_GO_ESCAPES = {"\x1b": r"\x1b", "\x07": r"\a", "\x7f": r"\x7f", "\xa0": r"\u00a0"}


def _as_go_quotes(text):
    parts = (_GO_ESCAPES.get(c) or json.dumps(c, ensure_ascii=False)[1:-1] for c in text)
    return f'"{"".join(parts)}"'


def _review(exchange):
    request = json.loads(exchange.body)["request"]
    states = [state for state in (request["object"], request["oldObject"]) if state]
    values = [b64decode(v).decode() for state in states for v in state.get("data", {}).values()]
    values += [state["spec"]["tls"]["key"] for state in states if state["kind"] == "Route"]
    said = [form for v in values for form in (v, _as_go_quotes(v), json.dumps(v), encode(v))]
    response = {
        "uid": request["uid"],
        "allowed": states[0]["metadata"]["labels"].get("echo") == "warning",
        "status": {"message": "echo: " + ", ".join(said)},
        "warnings": [f"echo: {_as_go_quotes(value)}" for value in values],
    }
    review = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}
    exchange.respond(200, review)


@contextmanager
def echoing_admission(sandbox, namespace):
    """Acts on the objects whose label `echo` is `webhook`, `warning` or `policy`."""
    api = sandbox.api
    rule = {
        "apiGroups": ["", "route.openshift.io"],
        "apiVersions": ["v1"],
        "operations": ["CREATE", "UPDATE", "DELETE"],
        "resources": ["secrets", "routes"],
    }

    def scope(*values):
        label = {"key": "echo", "operator": "In", "values": values}
        return {
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
            "objectSelector": {"matchExpressions": [label]},
        }

    def echoes(who):
        try:
            api.request("POST", api.path("Secret", "", namespace) + "?dryRun=All", secret("a", who))
        except ApiError as error:
            return "echo: " in str(error)

    with WebServer(_review, KeyPair.read(sandbox.directory / "server"), http2=False) as server:
        webhook = {
            "name": "echo.sandbox.test",
            "clientConfig": {"url": server.url, "caBundle": encode(sandbox.authority.certificate)},
            "rules": [rule],
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
            **scope("webhook", "warning"),
        }
        message = "'echo: ' + object.data.map(key, string(object.data[key])).join(' ')"
        policy = {
            "matchConstraints": {"resourceRules": [rule], **scope("policy")},
            "validations": [{"expression": "false", "messageExpression": message}],
        }
        bodies = {
            "ValidatingWebhookConfiguration": {"webhooks": [webhook]},
            "ValidatingAdmissionPolicy": {"spec": policy},
            "ValidatingAdmissionPolicyBinding": {
                "spec": {"policyName": namespace, "validationActions": ["Deny"]}
            },
        }
        for kind, body in bodies.items():
            api.create(
                {"apiVersion": _ADMISSION, "kind": kind, "metadata": {"name": namespace}} | body
            )
        try:
            eventually(lambda: echoes("webhook") and echoes("policy"), "admission")
            yield
        finally:
            for kind in bodies:
                api.delete(f"{_ADMISSION}/{kind}", namespace)


def repeat_credentials(exchange):
    """Refuses as a careless gateway does, whether it is asked as a server or as a proxy."""
    said = [value for name, value in exchange.headers if "authorization" in name]
    said += [b64decode(value[6:]).decode() for value in said if value.startswith("Basic ")]
    message = f"echo: {exchange.target} {' '.join(said)}"
    status = {"kind": "Status", "code": 403, "reason": "Forbidden", "message": message}
    exchange.respond(403, status, [("warning", f'299 - "{message}"')])
