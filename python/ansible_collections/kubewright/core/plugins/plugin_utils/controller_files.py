"""Finds the files that a local task names, and decrypts those that are vaulted.

Decrypted content travels to the binary in its request, so it is never a file of its own.
"""

from __future__ import annotations

import base64
import glob
import os
from typing import Any

from ansible.errors import AnsibleError, AnsibleFileNotFound
from ansible.parsing.dataloader import DataLoader

from .arguments import Json
from .failure import TaskError

VAULT_HEADER = b"$ANSIBLE_VAULT;"


class ControllerFiles:
    """Searches as `copy` does for its source."""

    def __init__(self, loader: DataLoader, search_path: list[str], *, must_exist: bool) -> None:
        self._loader = loader
        self._search_path = search_path
        self._must_exist = must_exist
        self.decrypted: dict[str, str] = {}

    def resolve(self, arguments: Json, options: Json) -> None:
        """Replaces each file's name in `arguments` with its absolute path."""
        for name, option in options.items():
            value = arguments[name]
            if not value or value == option.get("default"):
                continue
            if option.get("controller_file"):
                arguments[name] = self._resolve(name, value, secret=option.get("no_log", False))
            elif "options" in option:
                for entry in value if isinstance(value, list) else [value]:
                    if isinstance(entry, dict):
                        self.resolve(entry, option["options"])

    def _resolve(self, name: str, value: Any, *, secret: bool) -> Any:
        if isinstance(value, list):
            return [self._resolve(name, entry, secret=secret) for entry in value]
        if isinstance(value, dict) and name != "kubeconfig":
            return {key: self._resolve(name, entry, secret=secret) for key, entry in value.items()}
        if not isinstance(value, str) or not _is_path(value):
            return value
        parts = value.split(":") if name == "kubeconfig" else [value]
        return ":".join(self._find(part, secret=secret) for part in parts if part)

    def _find(self, name: str, *, secret: bool) -> str:
        try:
            path = find(self._loader, self._search_path, "files", os.path.expandvars(name))
        except TaskError:
            # The message quotes the name, which for a secret option may be the secret.
            if self._must_exist and not secret:
                raise
            return name
        for file in _files_at(path):
            if _is_vaulted(file):
                self.decrypted[file] = base64.b64encode(read(self._loader, file)).decode()
        return path


def find(loader: DataLoader, search_path: list[str], folder: str, name: str) -> str:
    try:
        return os.path.abspath(loader.path_dwim_relative_stack(search_path, folder, name))
    except AnsibleFileNotFound as error:
        # It goes on to suggest remote_src, which these modules lack.
        raise TaskError(str(error).partition("\nIf you are using a module")[0]) from None


def read(loader: DataLoader, path: str) -> bytes:
    """The file's content, decrypted if need be."""
    try:
        return bytes(loader._get_file_contents(path)[0])
    except AnsibleError as error:
        raise TaskError(f"Could not read '{path}': {error}") from None


def _is_path(text: str) -> bool:
    # How PEM, JSON and a kubeconfig start in base64. Ansible prints each path that it looks for.
    if len(text) > 200 and text.startswith(("LS0tLS1CRUdJT", "eyJ", "YXBpVmVyc2lv")):
        return False
    return not (text.startswith("{") or any(mark in text for mark in ("\n", "://", "-----BEGIN")))


def _files_at(path: str) -> list[str]:
    """The modules read a folder's own files, but not hidden ones."""
    return glob.glob(os.path.join(glob.escape(path), "*")) or [path]


def _is_vaulted(path: str) -> bool:
    if not os.path.isfile(path):  # A pipe can be read only once.
        return False
    try:
        with open(path, "rb") as file:
            return file.read(len(VAULT_HEADER)) == VAULT_HEADER
    except OSError:  # The binary may run as a user who can read it, and reports it if not.
        return False
