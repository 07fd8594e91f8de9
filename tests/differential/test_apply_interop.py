"""An object that one tool applied is unchanged for the other, and then still for the first."""

import json

import pytest

from tests.harness import binary

POD = {
    "metadata": {"labels": {"app": "shop"}},
    "spec": {
        "containers": [
            {
                "name": "main",
                "image": "shop:1",
                "env": [{"name": "GREETING", "value": "<grüß & 🙂>"}],
                "ports": [{"containerPort": 8080}],
                "resources": {"limits": {"cpu": "500m"}},
            }
        ]
    },
}
OBJECTS = [
    ("v1", "ConfigMap", {"data": {"page": "<p>grüß & 🙂</p>\n"}}),
    ("v1", "Secret", {"data": {"pin": "MTIzNA=="}}),
    ("v1", "Service", {"spec": {"selector": {"app": "shop"}, "ports": [{"port": 80}]}}),
    (
        "apps/v1",
        "Deployment",
        {"spec": {"replicas": 0, "selector": {"matchLabels": {"app": "shop"}}, "template": POD}},
    ),
]
TOOLS = ["original", "kubectl"]


@pytest.fixture(scope="module")
def apply(ansible_with_originals, kubectl):
    """Applies the objects with a tool, and tells for each whether it reported a change."""

    def run(tool, namespace):
        metadata = {"name": "shop", "namespace": namespace}
        documents = [
            {"apiVersion": version, "kind": kind, "metadata": metadata, **content}
            for version, kind, content in OBJECTS
        ]
        if tool == "kubectl":
            text = json.dumps({"apiVersion": "v1", "kind": "List", "items": documents})
            lines = kubectl("apply", "--filename=-", stdin=text, expect=0).stdout.splitlines()
            return [not line.endswith(" unchanged") for line in lines]
        task = {"kubernetes.core.k8s": {"apply": True, "definition": documents}}
        wrapper = [binary(), "takeover", "--"] if tool == "ours" else []
        play = ansible_with_originals.play([task], wrapper=wrapper)
        play.assert_no_failure()
        return [entry["changed"] for entry in play[0]["result"]["results"]]

    return run


def _settle(kubectl, namespace):
    """The original would count the controller's first `status` as its own change."""
    kubectl("rollout", "status", "deployment/shop", "--namespace", namespace, expect=0)


def _annotations(api, namespace):
    return [api.get(kind, "shop", namespace)["metadata"]["annotations"] for _, kind, _ in OBJECTS]


@pytest.mark.parametrize("tool", TOOLS)
def test_what_another_tool_applied_is_left_as_it_is(tool, apply, api, kubectl, namespace):
    assert apply(tool, namespace) == [True] * len(OBJECTS)
    _settle(kubectl, namespace)
    before = _annotations(api, namespace)
    assert apply("ours", namespace) == [False] * len(OBJECTS)
    assert _annotations(api, namespace) == before
    assert apply(tool, namespace) == [False] * len(OBJECTS)


def test_a_service_that_the_original_applied_is_unchanged(ansible_with_originals, namespace):
    """The original records a null for each option that the task omits."""
    options = {"name": "shop", "namespace": namespace, "ports": [{"port": 80}], "apply": True}
    modules = ["kubernetes.core", "kubewright.core", "kubernetes.core"]
    play = ansible_with_originals.play([{f"{name}.k8s_service": options} for name in modules])
    play.assert_no_failure()
    assert [result["changed"] for result in play.results] == [True, False, False]


def test_what_we_applied_is_unchanged_for_the_original(apply, kubectl, namespace):
    assert apply("ours", namespace) == [True] * len(OBJECTS)
    _settle(kubectl, namespace)
    assert apply("original", namespace) == [False] * len(OBJECTS)
