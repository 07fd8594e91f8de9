"""Runs the product as its users do: through `ansible-playbook`, and as a command."""

from tests.harness.command import Command, clean_environment
from tests.harness.playbook import Ansible, Run
from tools.build import binary
from tools.sandbox.accounts import User, rule
from tools.sandbox.api import ApiError, has_condition
from tools.sandbox.certificates import LOOPBACK, KeyPair, issue
from tools.sandbox.custom_kinds import crd
from tools.sandbox.waiting import eventually

__all__ = [
    "LOOPBACK",
    "Ansible",
    "ApiError",
    "Command",
    "KeyPair",
    "Run",
    "User",
    "binary",
    "clean_environment",
    "crd",
    "eventually",
    "has_condition",
    "issue",
    "rule",
]
