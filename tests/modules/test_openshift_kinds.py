"""`openshift_k8s`, on a cluster with no Route API where CRDs stand in for OpenShift's kinds."""

import json

import pytest

from tests.harness import User, crd, rule
from tests.harness.scenarios import cases, failure, scenario, succeeded
from tests.modules.subjects import CHECK, Subject, changes, deployment, pod_spec, warnings
from tools.sandbox import Sandbox

PROJECT = "project.openshift.io/v1/Project"
TRIGGERS = "image.openshift.io/triggers"


@pytest.fixture(scope="module")
def cluster():
    with Sandbox(controllers=False, routes=False, admission=False) as sandbox:
        sandbox.api.install_crd(crd("project.openshift.io", "Project", "Cluster"))
        sandbox.api.install_crd(crd("project.openshift.io", "ProjectRequest", "Cluster"))
        sandbox.api.install_crd(crd("apps.openshift.io", "DeploymentConfig"))
        yield sandbox


@pytest.fixture(scope="module")
def new(stage, cluster):
    def create(kind, module="openshift_k8s", **options):
        options = {"kubeconfig": cluster.kubeconfig, **options}
        return Subject(cluster.api, module, kind, stage.name(), "default", options)

    return create


def request_for(project):
    return project.api.find("ProjectRequest", project.name)


def images(it):
    return [container["image"] for container in it.spec["template"]["spec"]["containers"]]


def two_containers(tag):
    return {"containers": [{"name": name, "image": f"{name}:{tag}"} for name in ("web", "side")]}


@scenario
def test_a_project_is_requested_by_a_user_who_may_not_read_it(cluster, new):
    user = User(cluster, [rule("create", "projectrequests")])
    project = new(PROJECT, kubeconfig=user.kubeconfig)
    annotations = {"openshift.io/display-name": "The shop"}
    result = succeeded((yield project.task({"metadata": {"annotations": annotations}})))
    assert (result["changed"], result["method"]) == (True, "create")
    assert request_for(project)["displayName"] == "The shop" and project.live is None


@pytest.mark.parametrize("kind", [PROJECT, f"{PROJECT}Request"])
@scenario
def test_check_mode_and_patched_never_request_a_project(new, kind):
    project = new(kind)
    checked, patched = yield [project.task(keywords=CHECK), project.task(state="patched")]
    assert changes([checked, patched]) == [True, False] and request_for(project) is None
    assert all(line.startswith("GET") for line in checked["requests"])


@scenario
def test_an_existing_project_is_patched_and_deleted(new):
    project = new(PROJECT)
    project.seed({})
    results = yield [
        project.task(kind="ProjectRequest"),
        project.task({"metadata": {"labels": {"a": "1"}}}),
        project.task(state="absent"),
    ]
    assert changes(results) == [False, True, True]
    assert project.live is None and request_for(project) is None


@cases("strategy", {"patch": {}, "apply": {"apply": True}, "force": {"force": True}})
@scenario
def test_a_deployment_config_keeps_what_its_trigger_set(new, strategy):
    def config(tag, source, **params):
        params |= {"containerNames": ["web"], "from": {"name": "web:latest", **source}}
        triggers = [{"type": "ConfigChange"}, {"type": "ImageChange", "imageChangeParams": params}]
        return {"spec": {"triggers": triggers, "template": {"spec": two_containers(tag)}}}

    it = new("apps.openshift.io/v1/DeploymentConfig", **strategy)
    it.seed(config("live", {"namespace": "images"}, lastTriggeredImage="web:live"))
    write = it.task(config("given", {}))
    assert changes((yield [write, write])) == [True, False]
    assert images(it) == ["web:live", "side:given"]
    assert it.spec["triggers"] == it.seeded["spec"]["triggers"]


@cases("choice", {"index": "1", "name": '?(@.name=="side")'})
@scenario
def test_an_annotated_trigger_keeps_its_image(new, choice):
    trigger = {"fieldPath": f"spec.template.spec.containers[{choice}].image"}
    metadata = {"annotations": {TRIGGERS: json.dumps([trigger])}}
    kept, plain = new("apps/v1/Deployment"), new("apps/v1/Deployment", "k8s")
    for it in (kept, plain):
        it.seed(deployment(two_containers("live")) | {"metadata": metadata})
    results = yield [it.task(deployment(two_containers("given"))) for it in (kept, plain)]
    assert changes(results) == [True, True]
    assert (images(kept), images(plain)) == (
        ["web:given", "side:live"],
        ["web:given", "side:given"],
    )


@scenario
def test_validation_warnings_are_passed_on(new):
    body = deployment(pod_spec(imagePolicy="Always"))
    result = yield new("apps/v1/Deployment").task(body, validate={"fail_on_error": False})
    assert "imagePolicy" in warnings(succeeded(result))


@scenario
def test_a_route_needs_the_route_api(new):
    route = new("route.openshift.io/v1/Route", "openshift_route", service="kubernetes")
    real, checked, absent = yield [
        route.task(),
        route.task(keywords=CHECK),
        route.task(state="absent"),
    ]
    assert "no Route API" in failure(real) and "no Route API" in failure(checked)
    assert not succeeded(absent)["changed"] and "no Route API" in warnings(absent)
