"""`apply` over objects that something else wrote. A dry run must foretell each outcome."""

import pytest

from tests.cli.objects import deployment, service


def apply(shell, *objects):
    shell.write("app.yaml", *objects)
    foretold = shell.json("apply -f app.yaml --dry-run")["spec"]
    stored = shell.json("apply -f app.yaml")["spec"]
    for spec in (foretold, stored):  # The server chooses where others' ports go.
        spec.get("ports", []).sort(key=lambda port: port["port"])
    assert foretold == stored
    assert shell("apply -f app.yaml").stdout.endswith("1 unchanged\n")
    return stored


def numbers(spec):
    return {port.get("name"): port["port"] for port in spec["ports"]}


def test_a_renumbered_port_replaces_its_namesake_and_other_ports_stay(shell):
    shell("service web --port http=81:8080,metrics=90 --selector app=web")
    assert numbers(apply(shell, service())) == {"http": 80, "metrics": 90}


def test_a_lone_unnamed_port_is_replaced(shell):
    shell("service web --port 81:8080 --selector app=web")
    assert numbers(apply(shell, service())) == {"http": 80}


def test_a_field_dropped_after_a_module_wrote_is_removed(shell):
    ports = [{"name": "http", "port": 80}, {"name": "old", "port": 90}]
    shell.write("app.yaml", service(ports=ports, sessionAffinity="ClientIP"))
    shell("apply -f app.yaml")
    shell("service web --port http=80:9090")
    spec = apply(shell, service())
    assert (numbers(spec), spec["sessionAffinity"]) == ({"http": 80}, "None")


def test_a_new_source_replaces_the_one_that_a_module_set(shell, kubectl, namespace):
    def with_sources(variable, volume, probe, *more):
        workload = deployment(replicas=0)
        pod = workload["spec"]["template"]["spec"]
        pod["volumes"] = [{"name": "data", **volume}]
        pod["containers"][0] |= {"env": [{"name": "A", **variable}, *more], "readinessProbe": probe}
        return workload

    kept = {"name": "B", "value": "2"}
    old = with_sources({"value": "1"}, {"configMap": {"name": "a"}}, {"grpc": {"port": 1}}, kept)
    shell.write("old.yaml", old)
    module = "--field-manager=OpenAPI-Generator"
    kubectl("create", "-n", namespace, module, "-f", shell.folder / "old.yaml")

    source = {"valueFrom": {"secretKeyRef": {"name": "a", "key": "a"}}}
    new = with_sources(source, {"emptyDir": {}}, {"tcpSocket": {"port": 1}})
    new["spec"]["strategy"] = {"type": "Recreate"}
    pod = apply(shell, new)["template"]["spec"]
    assert pod["volumes"] == [{"name": "data", "emptyDir": {}}]
    assert pod["containers"][0]["env"] == [{"name": "A", **source}, kept]
    assert "grpc" not in pod["containers"][0]["readinessProbe"]


def test_a_default_strategy_gives_way_to_recreate(shell):
    workload = deployment(replicas=0)
    assert "rollingUpdate" in apply(shell, workload)["strategy"]
    workload["spec"]["strategy"] = {"type": "Recreate"}
    assert apply(shell, workload)["strategy"] == {"type": "Recreate"}


def test_a_generated_name_is_refused_before_any_write(shell, api, namespace):
    shell.write("app.yaml", service(), {**deployment(), "metadata": {"generateName": "web-"}})
    error = "! error: app.yaml: Deployment…: apply needs a metadata.name, and it has only…"
    shell.shows("apply -f app.yaml", error, status=1)
    assert not api.find("Service", "web", namespace)


@pytest.mark.parametrize("command", [["create"], ["apply", "--server-side"]])
def test_a_field_of_another_manager_stays_when_dropped(shell, kubectl, namespace, command):
    shell.write("old.yaml", service(sessionAffinity="ClientIP"))
    kubectl(*command, "-n", namespace, "-f", shell.folder / "old.yaml")
    assert apply(shell, service())["sessionAffinity"] == "ClientIP"
