"""How to reach a running sandbox. Its folder holds all that another process needs."""

import json
from base64 import b64encode
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from tools.sandbox.api import Api, Object
from tools.sandbox.certificates import KeyPair


def kubeconfig_for(url: str, ca: str, user: Object, namespace: str | None = None) -> Object:
    cluster = {"server": url, "certificate-authority-data": b64encode(ca.encode()).decode()}
    context = {"cluster": "sandbox", "user": "sandbox"}
    if namespace:
        context["namespace"] = namespace
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "sandbox", "cluster": cluster}],
        "users": [{"name": "sandbox", "user": user}],
        "contexts": [{"name": "sandbox", "context": context}],
        "current-context": "sandbox",
    }


class Cluster:
    def __init__(self, kubeconfig: Path) -> None:
        self.kubeconfig = kubeconfig
        self.directory = kubeconfig.parent
        self.ca_file = self.directory / "ca.crt"
        self.audit_log = self.directory / "audit.log"

    @cached_property
    def url(self) -> str:
        return str(self._config["clusters"][0]["cluster"]["server"])

    @cached_property
    def port(self) -> int:
        return urlsplit(self.url).port or 443

    @cached_property
    def token(self) -> str:
        """The administrator's."""
        return str(self._config["users"][0]["user"]["token"])

    @cached_property
    def authority(self) -> KeyPair:
        """Signs the server's certificate, and any client certificate that it accepts."""
        return KeyPair.read(self.directory / "ca")

    @cached_property
    def api(self) -> Api:
        return Api(self.port, self.ca_file, self.token)

    def config(
        self, user: Object | None = None, url: str | None = None, namespace: str | None = None
    ) -> Object:
        """A kubeconfig's content, by default the administrator's."""
        user = {"token": self.token} if user is None else user
        return kubeconfig_for(url or self.url, self.authority.certificate, user, namespace)

    @cached_property
    def _config(self) -> Object:
        return dict(json.loads(self.kubeconfig.read_text()))
