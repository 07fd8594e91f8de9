"""Secrets that can be recognised, and the search for them."""

import json
import re
from base64 import b64encode

from tests.harness import issue

WORD = "leakmark"
NUMBER = 73910428
SHORT = "q~z"
KEY_PAIR = issue("safety", hosts=["safety.test"])
OTHER_KEY = issue("other").key

VALUES = {
    "plain": f"{WORD}-plain",
    "lines": f"{WORD}\r\n  b: {WORD}\n",
    "accents": f'pä"ss\\<{WORD}>&密',
    "controls": f"\x1b\x07{WORD}\xa0\x7f",
    "digits": str(NUMBER),
    "short": SHORT,
}


def encode(text):
    return b64encode(text.encode()).decode()


def _spellings(secret):
    """Base64 spells a text in three ways, by its offset."""
    yield secret
    for offset in range(3):
        tail = secret[offset:]
        if len(whole := tail[: len(tail) // 3 * 3]) >= min(6, len(secret)):
            yield encode(whole)


def find(text, *others):
    """The surroundings of each marker in the text."""
    keys = [key.splitlines()[2] for key in (KEY_PAIR.key, OTHER_KEY)]
    # Without its first digit, the number is also found as 7.3910428e+07.
    secrets = [WORD, SHORT, str(NUMBER)[1:], *keys, *others]
    pattern = "|".join(re.escape(form) for secret in secrets for form in _spellings(secret))
    return [text[max(hit.start() - 120, 0) : hit.end() + 20] for hit in re.finditer(pattern, text)]


def secret(name, echo=None, **fields):
    """With every kind of value, unless `fields` are given. `echo` names who repeats them."""
    previous = json.dumps({"kind": "Secret", "stringData": {"old": f"{WORD}-old"}})
    metadata = {
        "name": name,
        "labels": {"echo": echo} if echo else {},
        "annotations": {"kubectl.kubernetes.io/last-applied-configuration": previous},
    }
    fields = fields or {
        "data": {f"encoded-{key}": encode(value) for key, value in VALUES.items()},
        "stringData": {"only": f"{WORD}-only"},
    }
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, **fields}


def route(name, echo=None, key=KEY_PAIR.key, termination="edge"):
    tls = {"termination": termination, "certificate": KEY_PAIR.certificate, "key": key}
    return {
        "apiVersion": "route.openshift.io/v1",
        "kind": "Route",
        "metadata": {"name": name, "labels": {"echo": echo} if echo else {}},
        "spec": {"to": {"kind": "Service", "name": "web"}, "tls": tls},
    }


MALFORMED = {
    "unclosed.yml": f'kind: Secret\nstringData:\n  a: "{WORD}\n',
    "tag.yml": f"kind: Secret\nstringData:\n  a: !{WORD} x\n",
    "alias.yml": f"kind: Secret\nstringData:\n  a: *{WORD}\n",
    "typed.yml": f"kind: Secret\nstringData:\n  a: !!int {WORD}\n",
    "colon.yml": f"kind: Secret\nstringData:\n  a: {WORD}: {WORD}\n",
    "cut.json": f'{{"kind": "Secret", "stringData": {{"a": "{WORD}" "b"',
    "bare.yml": f"{WORD}\n",
}
