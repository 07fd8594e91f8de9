"""`k8s`: waits."""

import pytest

from tests.harness.scenarios import cases, failure, scenario, succeeded
from tests.modules.subjects import changes, deployment, job, pod_spec

STATUS = {
    "phase": "Running",
    "ready": True,
    "count": 0,
    "conditions": [
        {"type": "Ready", "status": "True", "reason": "Serving"},
        {"type": "Synced", "status": "Unknown"},
        {"type": "Degraded", "status": "False"},
    ],
}


def condition(kind, **more):
    return {"wait": True, "wait_condition": {"type": kind, **more}}


def fields(*paths, **values):
    given = [{"path": f"status.{path}", "value": value} for path, value in values.items()]
    return {"wait_fields": [{"path": path} for path in paths] + given}


@pytest.mark.compat
@scenario
def test_a_deployment_is_ready_only_when_all_replicas_are_new(workload):
    it = workload(wait=True)
    rolled_out, stuck = yield [
        it.task(deployment(replicas=2)),
        it.task(deployment(pod_spec("web:unready")), wait_timeout=1),
    ]
    assert succeeded(rolled_out)["result"]["status"]["availableReplicas"] == 2
    assert f'"Deployment" "{it.name}": Timed out waiting on resource' in failure(stuck)
    assert "Last seen" in stuck["msg"] and "\nPod " in stuck["msg"]
    assert stuck["result"]["kind"] == "Deployment"
    assert (stuck["changed"], stuck["method"]) == (True, "update") and stuck["duration"] >= 1


@scenario
def test_jobs(subject):
    good, bad = (subject("k8s", "batch/v1/Job", wait=True) for _ in range(2))
    complete, failed, expected = yield [
        good.task(job("work:1")),
        bad.task(job("work:crash")),
        bad.task(**condition("Failed")),
    ]
    assert succeeded(complete)["result"]["status"]["succeeded"] == 1
    assert "BackoffLimitExceeded" in failure(failed) and "Timed out" not in failed["msg"]
    succeeded(expected)


@cases(
    "wait",
    {
        "true": condition("Ready", status=True, reason="Serving"),
        "lower case": condition("ready"),
        "unknown": condition("Synced", status="Unknown"),
        "without wait": {"wait_condition": {"type": "Degraded"}},
        "several": {"wait_conditions": [{"type": "Ready"}, {"type": "Degraded", "status": False}]},
        "values": fields(phase="Running", ready=True, count=0),
        "paths": fields("status.count", '{.status.conditions[?(@.type=="Ready")].reason}'),
    },
)
@scenario
def test_a_wait_that_is_met(widget, wait):
    assert not succeeded((yield widget({"status": STATUS}).task(wait_timeout=0, **wait)))["changed"]


@cases(
    "case",
    {
        "unknown is not false": (condition("Degraded", status="Unknown"), "Degraded is False"),
        "another reason": (condition("Ready", reason="Idle"), "Serving"),
        "no such condition": (condition("Done"), "no condition Done"),
        "one of several": (
            {"wait_conditions": [{"type": "Ready"}, {"type": "Synced"}]},
            "Synced is Unknown",
        ),
        "another value": (fields(phase="Done"), '"Running"'),
        "no such field": (fields("status.address"), "not set"),
    },
)
@scenario
def test_a_timeout_says_what_it_saw(widget, case):
    message = failure((yield widget({"status": STATUS}).task(wait_timeout=0, **case[0])))
    assert "Timed out" in message and case[1] in message


@scenario
def test_a_field_that_a_controller_sets_later(subject):
    it = subject("k8s", "v1/Pod", hidden_fields=["status.podIPs"])
    result = succeeded(
        (yield it.task({"spec": pod_spec()}, **fields("status.podIP", phase="Running")))
    )
    assert result["result"]["status"]["podIP"] and "podIPs" not in result["result"]["status"]


@scenario
def test_a_malformed_path_fails_before_the_write(config_map):
    it = config_map()
    assert "wait_fields" in failure((yield it.task(**fields("status[")))) and it.live is None


@scenario
def test_a_secret_that_is_waited_for_stays_out_of_the_failure(secret):
    body, wait = (
        {"data": {"token": "c2VjcmV0LW9uZQ=="}},
        [{"path": "data.token", "value": "c2VjcmV0LXR3bw=="}],
    )
    it = secret()
    result = yield it.task(it.document(body), kind=None, wait_fields=wait, wait_timeout=0)
    assert "Timed out" in failure(result) and "c2VjcmV0" not in str(result)


@scenario
def test_waiting_for_deletion(config_map, subject):
    held = config_map({"metadata": {"finalizers": ["modules.test/hold"]}})
    pod = subject("k8s", "v1/Pod")
    *done, stuck = yield [
        pod.task({"spec": pod_spec()}, wait=True),
        pod.task(state="absent", wait=True),
        held.task(state="absent", wait=True, wait_timeout=1),
    ]
    assert changes(done) == [True, True] and "duration" in done[1] and pod.live is None
    assert "modules.test/hold" in failure(stuck) and stuck["changed"]
