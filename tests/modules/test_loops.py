"""What the items of a loop learn from each other saves requests, and changes no result."""

from tests.harness import crd, rule
from tests.harness.faults import FaultProxy
from tests.harness.scenarios import cases, scenario, task
from tests.harness.tasks import config_map

# Enough new objects for the loop to list the names that are taken.
OPENING = [f"new-{number}" for number in range(12)]


def methods(result):
    return [[line.split()[0] for line in item["requests"]] for item in result["results"]]


def services(namespace, names, **options):
    """An existing Service is patched by this. A new one needs its ports too."""
    ports = "{{ [{'port': 80}] if item.startswith('new') else omit }}"
    arguments = {"name": "{{ item }}", "namespace": namespace, "selector": {"app": "web"}}
    keywords = {"loop": names, **options.pop("keywords", {})}
    return task("k8s_service", **arguments, ports=ports, keywords=keywords, **options)


def service(name):
    spec = {"ports": [{"port": 80}], "sessionAffinity": "ClientIP"}
    return {"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": spec}


@scenario
def test_a_patch_type_that_a_kind_refuses_is_tried_once(stage, api):
    group, names = f"{stage.name()}.test", ["a", "b", "c"]
    api.install_crd(crd(group, "Gear"))
    head = {"apiVersion": f"{group}/v1", "kind": "Gear"}
    for name in names:
        api.create({**head, "metadata": {"name": name}}, stage.namespace)
    gear = {"definition": {**head, "spec": {"teeth": 9}}, "namespace": stage.namespace}
    result = yield task("k8s", name="{{ item }}", **gear, keywords={"loop": names})
    assert [each.count("PATCH") for each in methods(result)] == [2, 1, 1]


@scenario
def test_a_version_that_is_withdrawn_between_items_does_not_count_as_absent(stage, sandbox):
    api, group = sandbox.api, f"{stage.name()}.test"
    definition = crd(group, "Gear")
    api.install_crd(definition)
    for name in "ab":
        api.create(
            {"apiVersion": f"{group}/v1", "kind": "Gear", "metadata": {"name": name}}, "default"
        )
    [old] = definition["spec"]["versions"]
    definition["spec"]["versions"] = [
        old | {"served": False},
        old | {"name": "v2", "storage": False},
    ]

    def withdraw(exchange, proxy):
        status, headers, chunks = proxy.forward(exchange)
        body = b"".join(chunks)
        api.install_crd(definition)
        exchange.respond(status, body, headers)

    proxy = stage.start(FaultProxy(sandbox, lambda it: it.is_write and withdraw))
    gear = {"api_version": f"{group}/v1", "kind": "Gear", "namespace": "default", "state": "absent"}
    loop = {"name": "{{ item }}", "keywords": {"loop": ["a", "b"]}}
    first, second = (yield task("k8s", **gear, **loop, kubeconfig=proxy.config()))["results"]
    assert first["changed"] and f"only as {group}/v2" in second["msg"]


@scenario
def test_only_names_that_are_taken_are_read(api, new_namespace):
    namespace = new_namespace()
    api.create(service("old"), namespace)
    result = yield services(namespace, [*OPENING, "new-a", "old", "new-a", "new-0", "new-b"])
    assert methods(result)[-5:] == [["POST"], ["GET", "PATCH"], ["GET"], ["GET"], ["POST"]]
    assert [item["changed"] for item in result["results"][-5:]] == [True, True, False, False, True]


@cases("name", {"the creation conflicts": "new-late", "the creation is invalid": "late"})
@cases("check", {"for real": False, "in check mode": True})
@scenario
def test_an_object_that_appears_after_the_list_is_updated(
    stage, sandbox, new_namespace, name, check
):
    namespace = new_namespace()

    def interfere(exchange):
        if exchange.method == "POST" and b'"new-a"' in exchange.body:
            sandbox.api.create(service(name), namespace)

    config = stage.start(FaultProxy(sandbox, interfere)).config()
    names = [*OPENING, "new-a", name, "new-b"]
    result = yield services(namespace, names, kubeconfig=config, keywords={"check_mode": check})
    late = result["results"][-2]
    assert late["method"] == "update" and late["result"]["spec"]["selector"] == {"app": "web"}
    assert late["result"]["spec"]["sessionAffinity"] == "ClientIP"
    assert methods(result)[-2][:2] == ["POST", "GET"] and methods(result)[-1] == ["GET", "POST"]


@cases("state", {"absent": "absent", "patched": "patched"})
@scenario
def test_only_a_creation_relies_on_the_list(stage, sandbox, new_namespace, state):
    namespace = new_namespace()

    def interfere(exchange):
        if exchange.method == "POST" and b'"new-a"' in exchange.body:
            sandbox.api.create(config_map("late", namespace))

    result = yield task(
        "k8s",
        definition=config_map("{{ item }}", namespace, a="1"),
        state=f"{{{{ '{state}' if item == 'late' else 'present' }}}}",
        kubeconfig=stage.start(FaultProxy(sandbox, interfere)).config(),
        keywords={"loop": [*OPENING, "new-a", "late"]},
    )
    assert methods(result)[-2] == ["POST"] and result["results"][-1]["changed"]


@scenario
def test_a_user_who_may_not_list_is_refused_once(new_namespace, new_user):
    namespace = new_namespace()
    user = new_user([rule("get create", "services")], namespace)
    result = yield services(namespace, [*OPENING, "new-a"], kubeconfig=user.kubeconfig)
    assert all(item["changed"] for item in result["results"])
    assert sum(map(len, methods(result))) == 2 * len(result["results"]) + 1
