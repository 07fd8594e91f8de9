"""What a kubelet would report of a Pod. No container runs: each image's tag decides its fate."""

from zlib import crc32

from tools.sandbox.api import Object

_WARNINGS = {
    "missing": ("Failed", 'Failed to pull image "{image}": not found'),
    "crash": ("BackOff", "Back-off restarting failed container {name}"),
    "unready": ("Unhealthy", "Readiness probe failed: container {name} does not answer"),
}


def tag(container: Object) -> str:
    return str(container["image"].rpartition(":")[2])


def warnings(pod: Object) -> list[tuple[str, str]]:
    """The reason and message of each warning event."""
    containers = [c for c in pod["spec"]["containers"] if tag(c) in _WARNINGS]
    return [(_WARNINGS[tag(c)][0], _WARNINGS[tag(c)][1].format_map(c)) for c in containers]


def pod_status(pod: Object) -> Object:
    """Depends on the Pod's spec and identity alone, so that it is written once."""
    since = pod["metadata"]["creationTimestamp"]
    containers = [_container_status(pod, c, since) for c in pod["spec"]["containers"]]
    phase = _phase([container["state"] for container in containers])
    unready = " ".join(container["name"] for container in containers if not container["ready"])
    readiness = {"status": "True"}
    if phase == "Succeeded":
        readiness = {"status": "False", "reason": "PodCompleted"}
    elif unready:
        message = f"containers with unready status: [{unready}]"
        readiness = {"status": "False", "reason": "ContainersNotReady", "message": message}
    conditions = [
        {"type": "Initialized", "status": "True"},
        {"type": "Ready", **readiness},
        {"type": "ContainersReady", **readiness},
        {"type": "PodScheduled", "status": "True"},
    ]
    number = crc32(pod["metadata"]["uid"].encode())
    address = f"10.244.{number >> 8 & 255}.{number % 254 + 1}"
    return {
        "phase": phase,
        "startTime": since,
        "podIP": address,
        "podIPs": [{"ip": address}],
        "conditions": [
            {**c, "lastProbeTime": None, "lastTransitionTime": since} for c in conditions
        ],
        "containerStatuses": containers,
    }


def _container_status(pod: Object, container: Object, since: str) -> Object:
    fate = tag(container)
    ends = pod["spec"]["restartPolicy"] != "Always"
    in_job = any(owner["kind"] == "Job" for owner in pod["metadata"].get("ownerReferences", []))
    times = {"startedAt": since, "finishedAt": since}
    state: Object = {"running": {"startedAt": since}}
    if fate == "missing":
        message = f'Back-off pulling image "{container["image"]}"'
        state = {"waiting": {"reason": "ImagePullBackOff", "message": message}}
    elif fate == "crash" and ends:
        state = {"terminated": {"exitCode": 1, "reason": "Error", **times}}
    elif fate == "crash":
        message = "back-off 10s restarting failed container"
        state = {"waiting": {"reason": "CrashLoopBackOff", "message": message}}
    elif ends and (fate == "done" or (in_job and fate != "unready")):
        state = {"terminated": {"exitCode": 0, "reason": "Completed", **times}}
    return {
        "name": container["name"],
        "image": container["image"],
        "imageID": "",
        "state": state,
        "lastState": {},
        "started": "running" in state,
        "ready": "running" in state and fate != "unready",
        "restartCount": 3 if fate == "crash" and not ends else 0,
    }


def _phase(states: list[Object]) -> str:
    if all("terminated" in state for state in states):
        return "Failed" if any(state["terminated"]["exitCode"] for state in states) else "Succeeded"
    pulling = any(state.get("waiting", {}).get("reason") == "ImagePullBackOff" for state in states)
    return "Pending" if pulling else "Running"
