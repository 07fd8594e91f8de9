"""Small tasks, for tests whose subject is how a task runs and not what it does."""

from pathlib import Path

from ansible.parsing.vault import VaultLib, VaultSecret

from tools.sandbox import Object


def config_map(name: str, namespace: str, /, **data: object) -> Object:
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def write(name: str, namespace: str, module: str = "kubewright.core.k8s", **keywords) -> Object:
    """A task called `name`, which writes the ConfigMap `name`."""
    return {"name": name, module: {"definition": config_map(name, namespace, a="1")}, **keywords}


class Vault:
    """Encrypts as `ansible-vault` does. Give `env` to the playbook."""

    def __init__(self, folder: Path) -> None:
        (folder / "vault-password").write_text("open sesame")
        self.env = {"ANSIBLE_VAULT_PASSWORD_FILE": folder / "vault-password"}

    def encrypt(self, text: str, password: bytes = b"open sesame") -> str:
        return VaultLib().encrypt(text, VaultSecret(password)).decode()


def files_holding(text: str, *folders: Path) -> list[Path]:
    files = (file for folder in folders for file in folder.rglob("*") if file.is_file())
    return [file for file in files if text.encode() in file.read_bytes()]
