import base64

import pytest

from tests.cli.objects import config_map, deployment, pod, route, secret, service
from tests.cli.shell import Shell
from tests.harness import eventually, rule
from tests.harness.faults import FaultProxy, always


@pytest.fixture(scope="module")
def app(kubewright, sandbox, tmp_path_factory, new_namespace):
    shell = Shell(kubewright, sandbox, tmp_path_factory.mktemp("app"), new_namespace())
    pods = [pod("one", app="solo"), pod("two", app="solo")]
    shell.write(
        "app.yaml", deployment(), service(), route(), secret("login", password="hunter2"), *pods
    )
    shell("apply -f app.yaml --wait")
    return shell


@pytest.mark.parametrize(
    "words",
    [
        "deploy",
        "Deployments.apps web -o wide",
        "po,svc -l app=solo",
        "pod one two --no-headers",
        "svc/web route/web",
        "pods -A --field-selector metadata.namespace=shop",
        "ns shop",
        "all -o name",
        "-f app.yaml -o name",
    ],
)
def test_get_prints_what_kubectl_prints(app, kubectl, words):
    def theirs():
        arguments = words.replace("shop", app.namespace).split()
        table = kubectl("get", *arguments, env=app.env, cwd=app.folder, expect=0).stdout
        return [row.rstrip() for row in table.splitlines()]

    # Ages may tick between the two.
    def agree():
        ours = app(f"get {words}").stdout.splitlines()
        return ours and ours == theirs()

    eventually(agree, f"kubectl's output for {words}", 10)


def test_get_gives_data_with_secrets_masked_unless_asked(app, api):
    live = api.get("Service", "web", app.namespace)
    del live["metadata"]["managedFields"]
    assert app.json("get svc web") == live
    assert app.json("get svc") == {"apiVersion": "v1", "kind": "List", "items": [live]}
    assert app.json("get secrets")["items"][0]["data"] == {"password": "(hidden by kubewright)"}
    shown = app.json("get secret login --show-secrets")["data"]["password"]
    assert base64.b64decode(shown) == b"hunter2"


def test_get_says_what_it_did_not_find(app):
    app.shows("get jobs", "! Nothing found in shop.")
    app.shows("get pod one three -o name", "pod/one\n! error: Pod shop/three …", status=1)
    app.shows("get pod three", "! error: Pod shop/three …", status=1)
    app.shows("get pdos", "! error: the server has no kind pdos. …", status=1)
    app.shows("get pod/one two", "! error: name objects as KIND NAME... or as …", status=1)
    app.shows("get pod one -A", "! error: a name needs one namespace, …", status=1)
    app.shows("get pod one -l a=b", "! error: give names or a selector, not both", status=1)
    assert app("get pod/../secrets/login", expect=1).stdout == ""


def test_get_by_name_needs_no_right_to_list(app, new_user):
    user = new_user([rule("get", "pods")], app.namespace)
    assert app(f"get pod one --as {user.name}").stdout.startswith("NAME ")
    assert "forbidden" in app(f"get pods --as {user.name}", expect=1).stderr


def test_a_table_of_several_pages_is_whole(shell, sandbox):
    def in_pages_of_two(exchange, proxy):
        exchange.target = exchange.target.replace("limit=500", "limit=2")
        status, headers, chunks = proxy.forward(exchange)
        exchange.respond(status, b"".join(chunks), headers)

    shell.write("maps.yaml", *[config_map(f"map{index}", {"a": "b"}) for index in range(5)])
    shell("apply -f maps.yaml")
    with FaultProxy(sandbox, always(in_pages_of_two)) as proxy:
        shell.connect(url=proxy.url)
        rows = shell("get cm -l a=b").stdout.splitlines()
    assert [row.split()[0] for row in rows] == ["NAME", *[f"map{index}" for index in range(5)]]
    assert len(proxy.requests) == 3


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("-f app.yaml", 6),
        ("deploy/web route/web", 2),
        ("pods -l app=solo --for condition=ready", 2),
        ("deploy web --for condition=Available=true --for jsonpath={.status.readyReplicas}=1", 1),
        ("""pod/one --for 'jsonpath={.status.conditions[?(@.type=="Ready")].status}=True'""", 1),
        ("pod/three --for delete", 1),
        ("pods -l app=none --for delete", 0),
    ],
)
def test_a_goal_that_is_met(app, words, count):
    assert app(f"wait {words} --timeout 0").stdout.endswith(f"{count} of {count} met\n")


def test_a_goal_that_is_not_met(app):
    app.shows(
        "wait pod/one --for condition=Ready=False --timeout 100ms",
        """
        failed Pod shop/one
        0 of 1 met
        ! error: …Timed out waiting on resource to have the condition Ready=False…Ready is True
        """,
        status=1,
    )
    error = "! error: Pod in shop: timed out with no object that matches"
    app.shows("wait pods -l app=none --timeout 100ms", error, status=1)
    leak = app("wait secret/login --for jsonpath={.data.password}=x --timeout 0", expect=1)
    assert "aHVudGVyMg" not in leak.stderr
    assert "expected ready, create" in app("wait pod/one --for sunshine", expect=2).stderr


def test_wait_sees_an_object_come_and_go(shell, sandbox, api, namespace):
    for goal, act in [
        ("create", lambda: api.create(config_map("late"), namespace)),
        ("delete", lambda: api.delete("ConfigMap", "late", namespace)),
    ]:
        with FaultProxy(sandbox) as proxy:
            shell.connect(url=proxy.url)
            waiting = shell.start(f"wait cm/late --for {goal}")
            eventually(lambda: any(it.is_watch for it in proxy.requests), "a watch")
            act()
            shell.compare(
                *waiting.communicate(timeout=30), "met    ConfigMap shop/late\n1 of 1 met"
            )
        assert waiting.returncode == 0
