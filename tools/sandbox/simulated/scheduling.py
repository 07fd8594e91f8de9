"""Picks a Node for a Pod."""

from collections.abc import Iterable
from zlib import crc32

from tools.sandbox.api import Object

NODES = ("sandbox-1", "sandbox-2")


def choose_node(pod: Object, nodes: Iterable[Object]) -> str | None:
    spec = pod["spec"]
    if pinned := _pinned_node(spec):
        return pinned
    names = sorted(node["metadata"]["name"] for node in nodes if _fits(spec, node))
    return names[crc32(pod["metadata"]["name"].encode()) % len(names)] if names else None


def _pinned_node(spec: Object) -> str | None:
    """The Node that the DaemonSet controller has chosen."""
    affinity = spec.get("affinity", {}).get("nodeAffinity", {})
    required = affinity.get("requiredDuringSchedulingIgnoredDuringExecution", {})
    for term in required.get("nodeSelectorTerms", []):
        for field in term.get("matchFields", []):
            return str(field["values"][0])
    return None


def _fits(spec: Object, node: Object) -> bool:
    selector = spec.get("nodeSelector", {})
    # A Node that a test made gets only the Pods that ask for it, so that tests stay apart.
    if not selector and node["metadata"]["name"] not in NODES:
        return False
    tolerated = {toleration.get("key") for toleration in spec.get("tolerations", [])}
    taints = [t for t in node["spec"].get("taints", []) if t["effect"] != "PreferNoSchedule"]
    return (
        selector.items() <= node["metadata"].get("labels", {}).items()
        and not node["spec"].get("unschedulable")
        and (None in tolerated or all(taint["key"] in tolerated for taint in taints))
    )
