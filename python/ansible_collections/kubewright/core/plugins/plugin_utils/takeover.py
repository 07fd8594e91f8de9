"""What a task needs when takeover has routed it here under an original's name."""

from __future__ import annotations

from ansible.plugins.action import ActionBase

from .arguments import Json, Spec

# Takeover links each module that it replaces under this prefix.
ORIGINAL_PREFIX = "original_"

# These two originals share one action, so Ansible gives each the other's group too.
GROUPS = {
    "k8s_info": ("group/kubernetes.core.k8s", "group/community.okd.okd"),
    "openshift_k8s": ("group/community.okd.okd", "group/kubernetes.core.k8s"),
}
NAMES_A_CLUSTER = ("host", "kubeconfig", "context")


def original_module(action: ActionBase, spec: Spec) -> tuple[str, str] | None:
    """The name of the installed module that `spec` replaces, and a name that still reaches it."""
    for replaced in spec.replaces if _is_routed(action) else ():
        collection, _, name = replaced.rpartition(".")
        module = f"{collection}.{ORIGINAL_PREFIX}{name}" if collection else name
        if action._shared_loader_obj.module_loader.has_plugin(module):
            return replaced, module
    return None


def borrowed_defaults(action: ActionBase, spec: Spec, variables: Json) -> Json:
    """The other group's defaults, if only they say which cluster the task is for.

    Without them, a task that works with the originals would go to the default cluster.
    """
    task = action._task
    if spec.name not in GROUPS or not _is_routed(action) or _names_a_cluster(task.args):
        return {}
    own, other = GROUPS[spec.name]
    groups = {name: values for each in task.module_defaults or () for name, values in each.items()}
    if own in groups or other not in groups:
        return {}
    values = action._templar.template(groups[other])
    # Before ansible-core 2.19, `omit` is a variable that holds a marker.
    defaults = {name: value for name, value in values.items() if value != variables.get("omit")}
    return defaults if _names_a_cluster(defaults) else {}


def _is_routed(action: ActionBase) -> bool:
    return not action._task.action.startswith("kubewright.")


def _names_a_cluster(arguments: Json) -> bool:
    return any(arguments.get(name) for name in NAMES_A_CLUSTER)
