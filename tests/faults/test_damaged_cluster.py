"""A private cluster: no controllers, no Route API, a broken aggregated API, GOAWAY, a restart."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.objects import config_map, make_ready, waiting_task
from tests.harness import ApiError, User, crd, eventually, has_condition, rule
from tests.harness.faults import FaultProxy, inject, pass_on
from tests.harness.scenarios import failure, scenario, succeeded, task
from tools.sandbox import Sandbox

BROKEN = "broken.sandbox.test"


@pytest.fixture(scope="module")
def cluster(stage):
    flags = ["--goaway-chance=0.02"]
    with Sandbox(controllers=False, routes=False, api_server_flags=flags) as cluster:
        api = cluster.api
        api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": stage.namespace}})
        # Its Service does not exist, so the API server dials nothing.
        spec = {
            "group": BROKEN,
            "version": "v1",
            "groupPriorityMinimum": 100,
            "versionPriority": 100,
            "insecureSkipTLSVerify": True,
            "service": {"name": "missing", "namespace": "default"},
        }
        head = {"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService"}
        api.create(head | {"metadata": {"name": f"v1.{BROKEN}"}, "spec": spec})
        eventually(lambda: answer(api, f"/apis/{BROKEN}/v1") == 503, "the API to break")
        yield cluster


def answer(api, path):
    try:
        api.request("GET", path)
    except ApiError as error:
        return error.code
    return 200


@scenario
def test_a_broken_api_stops_only_its_own_kinds(stage, cluster):
    options = {"name": "x", "namespace": stage.namespace, "kubeconfig": cluster.kubeconfig}
    core, searched, own = yield [
        task("k8s", definition=config_map(stage), kubeconfig=cluster.kubeconfig),
        task("k8s", kind="Role", **options),
        task("k8s", kind="Thing", api_version=f"{BROKEN}/v1", state="absent", **options),
    ]
    assert succeeded(core)["changed"] and succeeded(searched)["changed"]
    assert "unavailable" in failure(own).lower()


@scenario
def test_the_servers_own_goaway_loses_and_doubles_nothing(stage, cluster):
    """It ends one connection in 50 requests, so some six times here."""
    metadata = {"generateName": "many-", "labels": {"run": "goaway"}}
    definitions = [config_map(stage) | {"metadata": metadata}] * 300
    options = {"namespace": stage.namespace, "kubeconfig": cluster.kubeconfig}
    succeeded((yield task("k8s", definition=definitions, **options)))
    assert len(cluster.api.items("ConfigMap", stage.namespace, labelSelector="run=goaway")) == 300


@scenario
def test_no_route_api(stage, cluster):
    options = {"namespace": stage.namespace, "port": 80, "kubeconfig": cluster.kubeconfig}
    result = yield task("openshift_route", service="web", **options)
    assert "route.openshift.io" in failure(result)
    assert not result["changed"]


@scenario
def test_a_pod_waits_for_the_default_service_account(stage, cluster):
    def provide_account(exchange, proxy):
        account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}
        cluster.api.create(account, name)
        pass_on(exchange, proxy)

    name = stage.name()
    third_try = inject(
        None, None, provide_account, when=lambda it: it.is_write and "pods" in it.path
    )
    proxy = stage.start(FaultProxy(cluster, third_try))
    pod = {"kind": "Pod", "spec": {"containers": [{"name": "app", "image": "app"}]}}
    results = yield [
        task("k8s", kind="Namespace", name=name, kubeconfig=cluster.kubeconfig),
        task("k8s", definition=pod, name="app", namespace=name, kubeconfig=proxy.config()),
    ]
    assert [succeeded(result)["changed"] for result in results] == [True, True]
    assert proxy.faulted


@scenario
def test_a_kind_whose_crd_is_not_served_yet(stage, cluster):
    group = "late.sandbox.test"

    def not_yet(exchange, _):
        exchange.respond(404, b"404 page not found\n")

    late = inject(*[not_yet] * 3, when=lambda it: it.path.startswith(f"/apis/{group}"))
    proxy = stage.start(FaultProxy(cluster, late))
    results = yield [
        task("k8s", definition=crd(group, "Widget", "Cluster"), kubeconfig=cluster.kubeconfig),
        task("k8s", api_version=f"{group}/v1", kind="Widget", name="x", kubeconfig=proxy.config()),
    ]
    assert [succeeded(result)["changed"] for result in results] == [True, True]
    assert len(proxy.faulted) == 3


def test_a_wait_outlives_a_restart(stage, cluster, ansible):
    name, user = stage.name(), User(cluster, [rule("*", "*")])
    with ThreadPoolExecutor() as pool:
        run = pool.submit(ansible.play, [waiting_task(stage, name, kubeconfig=user.kubeconfig)])
        eventually(lambda: any(it["verb"] == "watch" for it in user.take_requests()), "the watch")
        cluster.restart_api_server()
        make_ready(cluster, stage, name)
    assert has_condition(succeeded(run.result()[0])["result"], "Ready")
