import yaml

from tests.cli.objects import service
from tests.harness import issue


def test_a_service_command_can_be_repeated_and_keeps_what_it_omits(shell, api, namespace):
    create = "service web --port http=80:8080 --selector app=web,tier=front --label team=a"
    shell.shows(create, "created    Service shop/web\n1 created")
    shell.shows(create, "unchanged  Service shop/web\n1 unchanged")
    address = api.get("Service", "web", namespace)["spec"]["clusterIP"]
    shell.shows("service web --type NodePort", "configured Service shop/web\n1 configured")
    spec = shell.json("service web --port http=81:web")["spec"]
    assert (spec["type"], spec["clusterIP"]) == ("NodePort", address)
    assert spec["selector"] == {"app": "web", "tier": "front"}
    assert [(port["port"], port["targetPort"]) for port in spec["ports"]] == [(81, "web")]

    shell("service web --apply --port http=81,dns=53/udp")
    assert len(shell.json("service web --apply --port http=81")["spec"]["ports"]) == 1
    replaced = shell.json("service web --force --port 82")["spec"]
    assert (replaced.get("selector"), replaced["clusterIP"]) == (None, address)
    alias = shell.json("service db --external-name db.example.com")
    assert alias["spec"]["externalName"] == "db.example.com"
    assert "a port is a number from 1 to 65535" in shell("service web -p 99999", expect=2).stderr


def test_a_dry_run_prints_a_manifest_that_can_be_applied(shell, api, namespace):
    text = shell("service web --port 80 --type NodePort --dry-run -o yaml").stdout
    assert not api.find("Service", "web", namespace)
    printed = yaml.safe_load(text)
    assert printed["metadata"] == {"name": "web", "namespace": namespace}
    assert printed["spec"]["ports"] == [{"port": 80, "protocol": "TCP", "targetPort": 80}]
    assert "clusterIP" not in printed["spec"]
    shell("apply -f -", stdin=text)
    shell("apply -f -", stdin=shell("route web --service web --dry-run=client -o yaml").stdout)


def test_a_route_command_can_be_repeated_and_keeps_what_it_omits(shell, api, namespace):
    api.create(service(), namespace)
    create = "route web --service web --termination edge --insecure-policy redirect --wait"
    shell.shows(create, "created    Route shop/web\nready      Route shop/web\n1 created, 1 ready")
    shell.shows(create, "unchanged  Route shop/web\n1 unchanged")
    spec = shell.json("route web --service web --weight 90 --alternate-backend next=10")["spec"]
    assert spec["tls"] == {"termination": "edge", "insecureEdgeTerminationPolicy": "Redirect"}
    assert spec["port"] == {"targetPort": "http"}
    assert spec["alternateBackends"] == [{"kind": "Service", "name": "next", "weight": 10}]
    assert "tls" not in shell.json("route web --service web --termination insecure")["spec"]
    taken = shell(f"route twin --service web --hostname {spec['host']} --wait", expect=1)
    assert "HostAlreadyClaimed" in taken.stderr


def test_a_routes_key_is_checked_and_never_printed(shell, api, namespace):
    api.create(service(), namespace)
    host = f"{namespace}.example.com"
    pair = issue(host, hosts=[host])
    pair.write(shell.folder / "tls")
    issue("other").write(shell.folder / "other")
    line = f"route web --service web --termination edge --hostname {host} --cert tls.crt"
    assert "does not match" in shell(f"{line} --key other.key", expect=1).stderr
    assert not api.find("Route", "web", namespace)
    assert shell.json(f"{line} --key tls.key")["spec"]["tls"]["key"] == "(hidden by kubewright)"
    assert api.get("Route", "web", namespace)["spec"]["tls"]["key"] == pair.key
    assert "PRIVATE" not in shell("get routes -o yaml").stdout


def test_messages_suit_the_command_line(shell, namespace):
    shell("service web --port http=80,metrics=90")
    assert "`--apply`" in shell("service web --port http=81").stderr
    issue("ca").write(shell.folder / "ca")
    refusals = {
        "--service later": f"there is no Service {namespace}/later",
        "--service web --termination passthrough --ca-cert ca.crt": "takes no certificate",
        "--service web --termination passthrough --insecure-policy allow": "cannot allow plain",
        "--service web --termination edge --dest-ca-cert ca.crt": "set termination to reencrypt",
    }
    for options, cause in refusals.items():
        error = shell(f"route web {options}", expect=1).stderr
        assert cause in error
        assert "'" not in error, "the module's phrases quote the module's options"
