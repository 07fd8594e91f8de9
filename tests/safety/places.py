"""Every place in which a secret can be given, with what must come of it."""

import json
from dataclasses import dataclass, field

from tests.connection.identity import with_cluster
from tests.safety.markers import (
    KEY_PAIR,
    MALFORMED,
    NUMBER,
    OTHER_KEY,
    VALUES,
    WORD,
    encode,
    route,
    secret,
)

ECHOED = "echo: "


@dataclass
class Case:
    """`fails` is None for a success, and otherwise a part of the message."""

    module: str
    options: dict
    fails: str | None = None
    keywords: dict = field(default_factory=dict)


def rejected():
    """Objects that the server refuses, with a part of its message."""
    yield secret("denied", "webhook"), ECHOED
    yield secret("denied", "policy"), ECHOED
    yield secret("held", "webhook", stringData={"new": f"{WORD}-new"}), ECHOED
    yield route("denied", "webhook"), ECHOED
    yield secret("held", data={"plain": f"{WORD}!"}), "base64"
    yield secret("held", stringData={"pin": NUMBER, "rate": NUMBER + 0.5, "big": NUMBER * 1e20}), ""
    yield secret("held", stringData=[WORD]), ""
    yield secret("held", stringData={"nested": {WORD: f"{WORD}-value"}}), ""
    yield route("wrong", termination="passthrough"), ""


def files():
    whole = json.dumps(secret("filed"))
    return MALFORMED | {
        "secret.json": whole,
        "value.txt": VALUES["lines"],
        "route.key": KEY_PAIR.key,
        "other.key": OTHER_KEY,
        "route.crt": KEY_PAIR.certificate,
        "good.j2": whole.replace("filed", "{{ 'rendered' }}"),
        "syntax.j2": f"a: {WORD} {{{{ 1 + }}}}\n",
        "undefined.j2": f"a: {WORD} {{{{ missing }}}}\n",
        "types.j2": f"a: {WORD} {{{{ 1 + 'a' }}}}\n",
    }


def bad_kubeconfigs(sandbox, gateway, plugin):
    """`gateway` repeats credentials, and `plugin` prints the variable OUTPUT."""

    def printing(output):
        api = "client.authentication.k8s.io/v1"
        text = json.dumps({"apiVersion": api, "kind": "ExecCredential", "status": output})
        env = [{"name": "OUTPUT", "value": text if isinstance(output, dict) else output}]
        run = {"apiVersion": api, "command": str(plugin), "env": env, "interactiveMode": "Never"}
        return sandbox.config({"exec": run}, gateway.url)

    yield sandbox.config({"token": WORD}, gateway.url)
    yield sandbox.config({"username": "bob", "password": WORD}, gateway.url)
    yield sandbox.config({"token": [WORD]})
    yield sandbox.config({"token": f"{WORD}\n{WORD}"})
    pair = {"client-certificate-data": encode(KEY_PAIR.certificate)}
    yield sandbox.config(pair | {"client-key-data": encode(OTHER_KEY)})
    yield sandbox.config(pair | {"client-key-data": f"{WORD}!"})
    yield sandbox.config(pair | {"client-key": KEY_PAIR.key})
    yield printing({"token": WORD})
    yield printing({"clientCertificateData": KEY_PAIR.certificate, "clientKeyData": WORD})
    yield printing(WORD)
    for url in urls(gateway):
        yield with_cluster(sandbox.config(), {"proxy-url": url})
        yield sandbox.config({}, url)


def urls(gateway):
    """People paste passwords into URLs without escaping them."""
    for password in (WORD, f"a/{WORD}", f"{WORD}#@{WORD}"):
        yield gateway.url.replace("://", f"://bob:{password}@")


def connection_cases(sandbox, gateway, plugin):
    text = json.dumps(sandbox.config({"token": WORD}, gateway.url))
    proxy = {"proxy": gateway.url}
    for options in [
        *({"kubeconfig": config} for config in bad_kubeconfigs(sandbox, gateway, plugin)),
        *({"kubeconfig": each} for each in (text, text[:-1], encode(text), "unclosed.yml")),
        *({option: url} for url in urls(gateway) for option in ("host", "proxy")),
        {"kubeconfig": sandbox.config({}, gateway.url), "username": "bob", "password": WORD},
        {"client_cert": "route.crt", "client_key": OTHER_KEY},
        {"client_cert": "route.crt", "client_key": encode(OTHER_KEY)},
        {"client_cert": KEY_PAIR.key, "client_key": KEY_PAIR.certificate},
        proxy | {"proxy_headers": {"proxy_basic_auth": f"bob:{WORD}"}},
        proxy | {"proxy_headers": {"basic_auth": f"bob:{WORD}"}},
        proxy | {"proxy_headers": f"bob:{WORD}"},
        {"api_key": WORD, "validate_certs": "perhaps"},
    ]:
        yield Case("k8s_info", {"kind": "Namespace", "name": "default"} | options, "")


def object_cases(namespace, gateway):
    def k8s(definition=None, fails=None, **options):
        given = {"definition": definition} if definition else {}
        return Case("k8s", {"namespace": namespace} | given | options, fails)

    def placed(body):
        return body | {"metadata": body["metadata"] | {"namespace": namespace}}

    def patch(kind, name, operation, path, value, fails=None):
        step = {"op": operation, "path": path, "value": value}
        version = route("")["apiVersion"] if kind == "Route" else "v1"
        target = {"api_version": version, "kind": kind, "name": name, "namespace": namespace}
        return Case("k8s_json_patch", target | {"patch": [step]}, fails)

    changed = secret("made", stringData={"only": f"{WORD}-changed"})
    server_side = {"apply": True, "server_side_apply": {"field_manager": "safety"}}
    yield k8s(secret("made"), apply=True)
    yield k8s(json.dumps(changed), apply=True)
    yield k8s(secret("made"), force=True)
    yield k8s(secret("made"), state="absent")
    yield k8s({"data": secret("")["data"]}, kind="secrets", name="short")
    yield k8s(
        {
            "kind": "SecretList",
            "apiVersion": "v1",
            "items": [{"metadata": {"name": "item"}, "stringData": VALUES}],
        }
    )
    yield k8s(secret("warned", "warning"))
    yield k8s(secret("typo", stringdata=VALUES))
    yield k8s(route("made"), apply=True)
    yield k8s(route("made", key=OTHER_KEY), apply=True)
    yield k8s(src="secret.json")
    yield k8s(template="good.j2")
    yield k8s(kind="Secret", name="from-files", from_files=["value.txt"])
    for body, message in rejected():
        yield k8s(body, message)
        yield k8s(body, "", **server_side)
    yield k8s(secret("locked"), ECHOED, state="absent")
    yield k8s(secret("a") | {"kind": "Secert"}, "Secert")
    yield k8s({"metadata": {"name": "a"}, "data": secret("")["data"]}, "kind")
    both = [secret("first"), secret("denied", "webhook")]
    yield k8s(both, ECHOED)
    yield k8s(both, continue_on_error=True)
    yield Case("openshift_k8s", {"namespace": namespace, "definition": both}, ECHOED)
    early = {"inline_data": [placed(body) for body in both], "context": "sandbox"}
    yield Case("kubernetes", early, ECHOED)
    for name in MALFORMED:
        yield k8s(fails=name, src=name)
    yield k8s(MALFORMED["unclosed.yml"], "line")
    for name in ("syntax.j2", "undefined.j2", "types.j2"):
        yield k8s(fails=name, template=name)
    # A file's content where its name belongs.
    for option in ("src", "template"):
        yield k8s(fails="", **{option: f"kind: Secret\nstringData:\n  a: {WORD}\n"})
    for url in (*urls(gateway), f"{gateway.url}/a.yml?signature={WORD}"):
        yield k8s(fails="", src=url)

    held = {"kind": "Secret", "name": "held", "namespace": namespace}
    wait = {
        "wait": True,
        "wait_timeout": 0,
        "wait_fields": [{"path": "data.only", "value": encode(WORD)}],
    }
    yield k8s(secret("waited"), "Timed out", **wait)
    yield Case("k8s_info", held | wait, "")
    yield Case("k8s_info", held)
    yield Case("k8s_scale", {"definition": placed(secret("held")), "replicas": 1}, "")
    yield Case("k8s_restart", held, "")
    yield patch("Secret", "held", "add", "/data/more", encode(WORD))
    yield patch("Secret", "held", "add", "/data/more", f"{WORD}!", "")
    yield patch("Secret", "held", "test", "/data/only", WORD, "")
    yield patch("Secret", "locked", "add", "/stringData", {"more": f"{WORD}-more"}, ECHOED)
    yield patch("Route", "held", "replace", "/spec/tls/key", [OTHER_KEY], "")
    yield Case("k8s_json_patch", held | {"patch": [f"add {WORD}"]}, "patch")

    def exposed(key, fails=None, **options):
        tls = {"certificate": KEY_PAIR.certificate, "key": key}
        given = {"service": "web", "name": "tls", "termination": "edge", "tls": tls}
        return Case("openshift_route", {"namespace": namespace} | given | options, fails)

    yield exposed(KEY_PAIR.key)
    yield exposed("route.key", labels={"echo": "webhook"}, fails=ECHOED)
    yield exposed(OTHER_KEY, "")
    yield exposed(WORD, "")
    yield exposed(KEY_PAIR.key, "tls", tls=KEY_PAIR.key)
    yield exposed(KEY_PAIR.key, state="absent")
