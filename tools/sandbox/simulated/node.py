"""Plays scheduler and kubelet: binds Pods, reports their status and finishes their deletion."""

from threading import Event

from tools.sandbox.api import Api, Object
from tools.sandbox.simulated.informer import Informer, now
from tools.sandbox.simulated.pod_status import pod_status, tag, warnings
from tools.sandbox.simulated.scheduling import NODES, choose_node


class SimulatedNodes:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._nodes = Informer(api, "Node", self._retry_unscheduled)
        self._pods = Informer(api, "Pod", self._sync)

    def start(self, stopped: Event) -> None:
        for name in NODES:
            labels = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux"}
            # Without an address, the API server has nothing to dial for logs or exec.
            node = {
                "metadata": {"name": name, "labels": labels},
                "status": {"conditions": [{"type": "Ready", "status": "True"}]},
            }
            self._api.create({"apiVersion": "v1", "kind": "Node", **node})
        self._nodes.start(stopped)
        self._pods.start(stopped)

    def _retry_unscheduled(self, _node: Object) -> None:
        for pod in list(self._pods.objects.values()):
            if "nodeName" not in pod["spec"]:
                self._sync(pod)

    def _sync(self, pod: Object) -> None:
        metadata = pod["metadata"]
        manual = any(tag(container) == "manual" for container in pod["spec"]["containers"])
        if metadata["uid"] not in self._pods.objects:
            return
        if "deletionTimestamp" in metadata:
            self._finish_deletion(pod)
        elif "nodeName" not in pod["spec"]:
            self._schedule(pod)
        elif not manual and pod["status"]["phase"] not in ("Succeeded", "Failed"):
            self._report(pod, pod_status(pod), warnings(pod))

    def _finish_deletion(self, pod: Object) -> None:
        metadata = pod["metadata"]
        if metadata["deletionGracePeriodSeconds"]:
            self._api.delete(
                "Pod",
                metadata["name"],
                metadata["namespace"],
                gracePeriodSeconds=0,
                preconditions={"uid": metadata["uid"]},
            )

    def _schedule(self, pod: Object) -> None:
        name, namespace = pod["metadata"]["name"], pod["metadata"]["namespace"]
        if node := choose_node(pod, list(self._nodes.objects.values())):
            binding = {"metadata": {"name": name}, "target": {"kind": "Node", "name": node}}
            self._api.request("POST", f"{self._api.path('Pod', name, namespace)}/binding", binding)
        elif "conditions" not in pod["status"]:
            message = "no Node is available for this Pod"
            condition = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
            status = {"conditions": [{**condition, "message": message}]}
            self._report(pod, status, [("FailedScheduling", message)])

    def _report(self, pod: Object, status: Object, events: list[tuple[str, str]]) -> None:
        if all(pod["status"].get(key) == value for key, value in status.items()):
            return
        metadata = pod["metadata"]
        # Events go first, so that whoever sees the status finds them.
        for reason, message in events:
            self._warn(metadata, reason, message)
        patch = {"metadata": {"resourceVersion": metadata["resourceVersion"]}, "status": status}
        self._api.patch("Pod", metadata["name"], metadata["namespace"], patch, "status")

    def _warn(self, pod: Object, reason: str, message: str) -> None:
        subject = {key: pod[key] for key in ("name", "namespace", "uid")}
        event = {
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"name": f"{pod['uid']}.{reason.lower()}"},
            "involvedObject": {"apiVersion": "v1", "kind": "Pod", **subject},
            "type": "Warning",
            "reason": reason,
            "message": message,
            "count": 1,
            "firstTimestamp": now(),
            "lastTimestamp": now(),
        }
        self._api.apply(event, pod["namespace"])
