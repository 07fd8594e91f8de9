"""The simulated node, router and Route admission behave as the development page says."""

import pytest

from tests.harness import ApiError, eventually, has_condition, rule
from tools.sandbox import Api


def pod_spec(tag, **fields):
    return {"containers": [{"name": "main", "image": f"app:{tag}"}], **fields}


def resource(api_version, kind, name, spec):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}


def route(name, **spec):
    to = {"kind": "Service", "name": "web"}
    return resource("route.openshift.io/v1", "Route", name, {"to": to, **spec})


def admitted(api, name, namespace):
    status = eventually(lambda: api.get("Route", name, namespace).get("status"), "the router")
    return status["ingress"][0]["conditions"][0]


@pytest.mark.parametrize(
    ("tag", "phase", "ready", "warning"),
    [
        ("1.0", "Running", True, None),
        ("unready", "Running", False, "Unhealthy"),
        ("missing", "Pending", False, "Failed"),
        ("crash", "Running", False, "BackOff"),
    ],
)
def test_the_image_tag_decides_how_a_pod_runs(api, namespace, tag, phase, ready, warning):
    api.create(resource("v1", "Pod", "p", pod_spec(tag)), namespace)
    eventually(lambda: api.get("Pod", "p", namespace)["status"].get("containerStatuses"))
    pod = api.get("Pod", "p", namespace)
    assert (pod["status"]["phase"], has_condition(pod, "Ready")) == (phase, ready)
    assert [event["reason"] for event in api.items("Event", namespace)] == [warning] * (not ready)
    api.delete("Pod", "p", namespace)
    eventually(lambda: not api.find("Pod", "p", namespace), "the deletion", timeout=20)


@pytest.mark.compat
def test_jobs_end_and_daemon_sets_run(api, namespace):
    for name, tag in [("good", "1.0"), ("bad", "crash")]:
        spec = {"backoffLimit": 0, "template": {"spec": pod_spec(tag, restartPolicy="Never")}}
        api.create(resource("batch/v1", "Job", name, spec), namespace)
    labels = {"app": "agent"}
    on_linux = pod_spec("1.0", nodeSelector={"kubernetes.io/os": "linux"})
    template = {"metadata": {"labels": labels}, "spec": on_linux}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    api.create(resource("apps/v1", "DaemonSet", "agent", spec), namespace)

    eventually(lambda: has_condition(api.get("Job", "good", namespace), "Complete"))
    eventually(lambda: has_condition(api.get("Job", "bad", namespace), "Failed"))
    eventually(lambda: api.get("DaemonSet", "agent", namespace)["status"]["numberReady"] == 2)


def test_a_pod_waits_for_the_node_that_it_selects(api, namespace):
    labels = {"pool": namespace}
    api.create(resource("v1", "Pod", "p", pod_spec("1.0", nodeSelector=labels)), namespace)
    conditions = eventually(lambda: api.get("Pod", "p", namespace)["status"].get("conditions"))
    assert conditions[0]["reason"] == "Unschedulable"
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": namespace, "labels": labels}}
    api.create(node)
    assert eventually(lambda: api.get("Pod", "p", namespace)["spec"].get("nodeName")) == namespace
    api.delete("Node", namespace)


def test_a_host_belongs_to_the_oldest_route(api, namespace, new_namespace):
    host, other = f"{namespace}.test", new_namespace()
    api.create(route("first", host=host), namespace)
    api.create(route("beside", host=host, path="/api"), namespace)
    api.create(route("rival", host=host, path="/other"), other)
    assert admitted(api, "first", namespace)["status"] == "True"
    assert admitted(api, "beside", namespace)["status"] == "True"
    assert admitted(api, "rival", other)["reason"] == "HostAlreadyClaimed"
    api.delete("Route", namespace=namespace)
    eventually(lambda: admitted(api, "rival", other)["status"] == "True", "the host's release")


def test_admission_completes_a_route_unless_switched_off(api, namespace, new_namespace):
    created = api.create(route("web", tls={"termination": "Edge"}), namespace)
    assert created["spec"]["tls"] == {"termination": "edge"}
    assert created["spec"]["host"] == f"web-{namespace}.apps.sandbox.test"
    assert created["metadata"]["annotations"] == {"openshift.io/host.generated": "true"}
    with pytest.raises(ApiError, match=r"wildcardPolicy.*immutable"):
        api.patch("Route", "web", namespace, {"spec": {"wildcardPolicy": "Subdomain"}})

    plain = new_namespace({"sandbox/route-admission": "off"})
    with pytest.raises(ApiError, match="Unsupported value"):
        api.create(route("web", tls={"termination": "Edge"}), plain)


def test_a_custom_host_needs_its_own_right(sandbox, namespace, new_user):
    user = new_user(
        [rule("create patch", "routes"), rule("create", "routes/custom-host")], namespace
    )
    limited = Api(sandbox.port, sandbox.ca_file, user.token)
    limited.create(route("web", host=f"{namespace}.test"), namespace)
    with pytest.raises(ApiError, match=r"spec\.host.*immutable"):
        limited.patch("Route", "web", namespace, {"spec": {"host": f"new.{namespace}.test"}})
    with pytest.raises(ApiError, match="forbidden"):
        limited.items("Route", namespace)
    verbs = [event["verb"] for event in user.take_requests() if "objectRef" in event]
    assert verbs == ["create", "patch", "list"]
