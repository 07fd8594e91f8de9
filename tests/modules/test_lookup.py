from tests.harness.scenarios import failure, scenario, succeeded, task
from tests.modules.workloads import config_map


def evaluate(expression, **variables):
    return {"ansible.builtin.debug": {"msg": "{{ " + expression + " }}"}, "vars": variables}


def query(**options):
    return evaluate("query('kubewright.core.k8s', **options)", options=options)


@scenario
def test_what_a_lookup_finds_is_never_a_template(api, stage):
    name = stage.name()
    config_map(api, stage.namespace, name, {"case": name}, text="{{ 6 * 7 }}")
    found = succeeded((yield query(kind="ConfigMap", label_selector=f"case={name}")))["msg"]
    assert [entry["data"] for entry in found] == [{"text": "{{ 6 * 7 }}"}]


@scenario
def test_a_lookup_hides_no_mistake(stage):
    kind, selector, topic = yield [
        query(kind="Gizmo"),
        query(kind="ConfigMap", label_selector="app in shop"),
        query(cluster_info="weather"),
    ]
    assert "Gizmo" in failure(kind)
    assert "app in shop" in failure(selector) or "unable to parse" in failure(selector)
    assert "api_groups" in failure(topic)


@scenario
def test_the_filter_gives_the_name_that_append_hash_does(stage):
    secret = {"kind": "Secret", "metadata": {"name": "login"}, "stringData": {"pin": "1"}}
    name = "secret | kubewright.core.k8s_config_resource_name"
    written, named, other = yield [
        task("k8s", definition=secret, namespace=stage.namespace, append_hash=True),
        evaluate(name, secret=secret),
        evaluate(name, secret=secret | {"stringData": {"pin": "2"}}),
    ]
    assert succeeded(written)["result"]["metadata"]["name"] == named["msg"] != other["msg"]
