"""Generated from crates/ansible. Do not edit."""

from ..plugin_utils.action import Action
from ..plugin_utils.arguments import Spec


class ActionModule(Action):
    spec = Spec("k8s_scale")
