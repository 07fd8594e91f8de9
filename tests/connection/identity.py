"""Asks the API server who a task was. It stamps its caller on each CertificateSigningRequest."""

import secrets
from base64 import b64encode
from functools import cache

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.harness import eventually, rule
from tests.harness.scenarios import succeeded, task
from tools.sandbox.accounts import is_allowed

_GROUP, _RESOURCE = "certificates.k8s.io", "certificatesigningrequests"
_RBAC = "rbac.authorization.k8s.io"


def let_anyone_sign_in(api):
    head = {"apiVersion": f"{_RBAC}/v1", "metadata": {"name": "sign-in"}}
    api.apply({**head, "kind": "ClusterRole", "rules": [rule("get create", _RESOURCE, _GROUP)]})
    binding = {
        "kind": "ClusterRoleBinding",
        "roleRef": {"apiGroup": _RBAC, "kind": "ClusterRole", "name": "sign-in"},
        "subjects": [{"apiGroup": _RBAC, "kind": "Group", "name": "system:authenticated"}],
    }
    api.apply(head | binding)
    right = {"verb": "create", "group": _GROUP, "resource": _RESOURCE}
    eventually(lambda: is_allowed(api, "anyone", ["system:authenticated"], **right), "RBAC")


def encode(text):
    return b64encode(text.encode()).decode()


@cache
def _request():
    subject = x509.Name.from_rfc4514_string("CN=nobody")
    builder = x509.CertificateSigningRequestBuilder().subject_name(subject)
    request = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    return encode(request.public_bytes(serialization.Encoding.PEM).decode())


def signing_request():
    return {
        "apiVersion": f"{_GROUP}/v1",
        "kind": "CertificateSigningRequest",
        "metadata": {"name": f"sign-in-{secrets.token_hex(6)}"},
        "spec": {"request": _request(), "signerName": "sandbox.test/none", "usages": ["any"]},
    }


def sign_in(**options):
    """A task with these connection options, whose result `caller` reads."""
    return task("k8s", definition=signing_request(), **options)


def caller(result, field="username"):
    return succeeded(result)["result"]["spec"][field]


def with_cluster(config, fields):
    """The kubeconfig, with fields of its cluster changed. None removes one."""
    cluster = config["clusters"][0]["cluster"] | fields
    cluster = {key: value for key, value in cluster.items() if value is not None}
    return config | {"clusters": [{"name": "sandbox", "cluster": cluster}]}
