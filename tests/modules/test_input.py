"""`k8s`: where documents come from, and what their names and scalars mean."""

import base64

import pytest
import yaml

from tests.harness import crd
from tests.harness.scenarios import VAULT_PASSWORD, cases, failure, scenario, succeeded, task
from tests.harness.web import WebServer
from tests.modules.subjects import LAST_APPLIED, changes, deployment

BINARY = bytes(range(256))


def names(result):
    return [it["result"]["metadata"]["name"] for it in succeeded(result)["result"]["results"]]


@pytest.mark.compat
@scenario
def test_src_is_a_folder_a_url_or_a_list(stage, config_map):
    its, folder = [config_map() for _ in range(4)], stage.folder()
    stage.file(yaml.dump(its[0].document()), folder / "1.yml")
    stage.file(its[1].document(), folder / "2.json")
    for ignored in ("README.md", ".1.yml.swp.yml", "deeper/3.yml"):
        stage.file("{ not a manifest", folder / ignored)
    body = yaml.dump(its[2].document()).encode()
    server = stage.start(WebServer(lambda exchange: exchange.respond(200, body)))
    stage.file(its[3].document(), stage.directory / "files/last.json")
    result = yield task("k8s", src=[folder, f"{server.url}/3.yml?token=swordfish", "last.json"])
    assert names(result) == [it.name for it in its]
    assert server.requests[0].header("authorization") is None and "swordfish" not in str(result)


@scenario
def test_every_module_finds_and_decrypts_its_file(stage, sandbox, ansible, subject):
    its = [subject(module, "v1/Service") for module in ("k8s", "k8s_service", "kubernetes")]
    body = {"spec": {"ports": [{"port": 80}]}}
    files = [stage.file(it.document(body), stage.directory / "files" / it.name) for it in its]
    password = stage.file(VAULT_PASSWORD)
    ansible.command("ansible-vault", "encrypt", "--vault-password-file", password, *files)
    early = task("kubernetes", file_reference=its[2].name, kubeconfig=sandbox.kubeconfig)
    assert changes((yield [*(it.task(src=it.name) for it in its[:2]), early])) == [True] * 3
    assert all(it.live for it in its)


@scenario
def test_templates_are_rendered(stage, config_map):
    it = config_map()
    stage.file("data: {sum: '[[ 1 + 2 ]]'}", stage.directory / "templates/sum.j2")
    marks = {"variable_start_string": "[[", "variable_end_string": "]]"}
    succeeded((yield it.task(template={"path": "sum.j2", **marks})))
    assert it.live["data"] == {"sum": "3"}


@scenario
def test_empty_documents_are_skipped_and_lists_flattened(stage, config_map):
    its = [config_map() for _ in range(4)]
    bare = {"metadata": its[1].document()["metadata"]}
    documents = [
        None,
        {"apiVersion": "v1", "kind": "List", "items": [its[0].document()]},
        {"apiVersion": "v1", "kind": "ConfigMapList", "items": [bare]},
        [its[2].document(), its[3].document()],
    ]
    text = "\ufeff# generated\n---\n" + yaml.dump_all(documents) + "---\n"
    from_file, inline, nothing = yield [
        task("k8s", src=stage.file(text.replace("\n", "\r\n"))),
        task("k8s", definition=documents),
        task("k8s", src=stage.file("# nothing\n")),
    ]
    assert names(from_file) == names(inline) == [it.name for it in its]
    assert not succeeded(nothing)["changed"] and nothing["result"] == {"results": []}


@cases("empty", {"map": {}, "text": ""})
@scenario
def test_an_empty_definition_is_an_omitted_one(config_map, empty):
    it = config_map()
    results = yield [it.task(empty), it.task(empty, state="absent")]
    assert changes(results) == [True, True] and results[0]["method"] == "create"


@scenario
def test_scalars(stage, widget):
    text = "spec: {values: [yes, off, 0644, 0o644, y, n, 1e3, 089, =, 2024-01-02]}"
    from_file, inline = widget(), widget()
    assert changes((yield [from_file.task(src=stage.file(text)), inline.task(text)])) == [True] * 2
    expected = [True, False, 420, 420, "y", "n", "1e3", "089", "=", "2024-01-02"]
    assert from_file.spec["values"] == inline.spec["values"] == expected


@cases("strategy", {"patch": {}, "apply": {"apply": True}, "force": {"force": True}})
@scenario
def test_the_output_of_kubectl_get_is_input(stage, kubectl, api, workload, subject, strategy):
    web = workload(deployment(replicas=0))
    service = subject("k8s", "v1/Service", {"spec": {"ports": [{"port": 80}]}})
    named = [f"deployment/{web.name}", f"service/{service.name}", "-n", stage.namespace]
    text = kubectl("get", *named, "-o", "yaml", "--show-managed-fields").stdout
    api.patch(
        "Deployment", web.name, web.namespace, {"spec": {"minReadySeconds": 0, "replicas": 1}}
    )
    source = {"src": stage.file(text), **strategy}
    results = yield [
        task("k8s", **source),
        task("k8s", **source),
        task("k8s", state="absent", **source),
        task("k8s", **source),
    ]
    assert changes(results) == [True, False, True, True] and web.spec["replicas"] == 0
    assert "uid" not in web.live["metadata"].get("annotations", {}).get(LAST_APPLIED, "")


@scenario
def test_from_files(stage, config_map, secret):
    folder, plain, hidden = stage.folder(), config_map(), secret()
    stage.file("é: yes\r\n", folder / "web.conf")
    stage.file(BINARY, folder / "logo.png")
    stage.file("", folder / "empty")
    tasks = [
        plain.task({"data": {"more": "1"}}, from_files=folder),
        hidden.task(kind="secret", from_files={"key": folder / "logo.png"}),
    ]
    assert changes((yield tasks * 2)) == [True, True, False, False]
    encoded = base64.b64encode(BINARY).decode()
    assert plain.live["data"] == {"web.conf": "é: yes\r\n", "empty": "", "more": "1"}
    assert plain.live["binaryData"] == {"logo.png": encoded}
    assert hidden.live["data"] == {"key": encoded}


@scenario
def test_a_file_that_becomes_binary_moves_between_the_maps(stage, config_map):
    it = config_map()
    tasks = [it.task(from_files={"page": stage.file(content)}) for content in ("a", BINARY, "b")]
    assert changes((yield tasks)) == [True] * 3
    assert it.live["data"] == {"page": "b"} and "binaryData" not in it.live


@scenario
def test_a_custom_resource_follows_its_crd(stage, api):
    group = f"{stage.name()}.test"
    gadget = {"apiVersion": f"{group}/v1", "kind": "Gadget", "metadata": {"name": "first"}}
    both = {"definition": [crd(group, "Gadget"), gadget], "namespace": stage.namespace}
    results = yield [task("k8s", **both), task("k8s", state="absent", wait=True, **both)]
    assert changes(results) == [True, True] and names(results[0]) == [f"gadgets.{group}", "first"]
    assert api.find("CustomResourceDefinition", f"gadgets.{group}") is None


@scenario
def test_a_failure_says_what_was_changed_before_it(config_map):
    same, first, bad, last = config_map({}), config_map(), config_map(), config_map()
    documents = [
        same.document(),
        first.document(),
        bad.document({"data": {"?": ""}}),
        last.document(),
    ]
    stopped, continued = yield [
        task("k8s", definition=documents),
        task("k8s", definition=documents, continue_on_error=True),
    ]
    assert failure(stopped).startswith("Failed to create object") and stopped["changed"]
    assert first.name in stopped["msg"] and same.name not in stopped["msg"]
    entries = succeeded(continued)["result"]["results"]
    assert [entry["changed"] for entry in entries] == [False, False, False, True]
    assert entries[2]["result"] == {} and entries[2]["error"]["reason"] == "Unprocessable Entity"


@scenario
def test_label_selectors_filter_documents(config_map):
    its = [config_map() for _ in range(3)]
    labels = [{"shop.test/tier": "web", "x": "1"}, {"shop.test/tier": "db", "x": "1"}, {}]
    documents = [
        it.document({"metadata": {"labels": own}}) for it, own in zip(its, labels, strict=True)
    ]
    result = yield task(
        "k8s", definition=documents, label_selectors=["shop.test/tier in (web, ui)", "x in (1)"]
    )
    assert [bool(it.live) for it in its] == [True, False, False]
    assert "filtered by label_selectors" in succeeded(result)["result"]["results"][1]["msg"]


@cases("name", {"colons": "system:shop:reader", "query": "a?b=c#d", "space": "a b,é=&"})
@scenario
def test_an_rbac_name_may_hold_punctuation(subject, name):
    it = subject("k8s", "rbac.authorization.k8s.io/v1/Role", wait=True)
    it.name = name
    results = yield [it.task(), it.task(), it.task({"metadata": {"labels": {"a": "1"}}})]
    assert changes(results) == [True, False, True] and it.live["metadata"]["labels"] == {"a": "1"}


@pytest.mark.parametrize("state", ["present", "absent"])
@pytest.mark.parametrize("name", ["..", "{}/", "x/../{}", "{}?dryRun=All", "{}#x", "%2e%2e%2f{}"])
@scenario
def test_a_name_never_leads_to_another_object(api, config_map, name, state):
    it = config_map({})
    result = yield it.task({"data": {"a": "1"}}, name=name.format(it.name), state=state)
    assert not result["changed"] and (state == "absent" or failure(result))
    assert it.untouched and api.get("Namespace", it.namespace)["status"]["phase"] == "Active"


@cases(
    "bad",
    {
        "syntax": ("a: 1\nb: [2\n", "line"),
        "tab": ("kind: ConfigMap\nmetadata:\n\tname: a\n", "line 3"),
        "text": ("just words", "not a Kubernetes object"),
        "bytes": (BINARY, ""),
        "numeric namespace": ("kind: ConfigMap\nmetadata: {name: a, namespace: 2024}", "quotes"),
        "no kind": ("metadata: {name: a}", "kind"),
        "no name": ("kind: ConfigMap", "name"),
    },
)
@scenario
def test_a_malformed_file_is_named_and_nothing_is_written(stage, config_map, bad):
    first, file = config_map(), stage.file(bad[0])
    message = failure((yield task("k8s", src=[stage.file(first.document()), file])))
    assert bad[1] in message and first.live is None
    assert file.name in message or "document 2" in message


@cases(
    "bad",
    {
        "missing file": ({"src": "nowhere.yml"}, "nowhere.yml"),
        "FTP": ({"src": "ftp://127.0.0.1/shop.yml"}, "ftp"),
        "missing namespace": ({"namespace": "nowhere"}, 'namespaces "nowhere" not found'),
        "namespace with a slash": ({"namespace": "a/b"}, "a/b"),
        "unknown kind": ({"kind": "Gizmo"}, "Failed to find exact match for v1.Gizmo"),
        "old version": ({"api_version": "batch/v1beta1", "kind": "CronJob"}, "batch/v1"),
        "number as data": ({"definition": {"data": {"port": 80}}}, "string"),
        "selector": ({"label_selectors": ["a in b"]}, "label_selectors"),
        "missing data file": ({"from_files": "nowhere.conf"}, "nowhere.conf"),
        "one key twice": ({"from_files": [__file__, __file__]}, "twice"),
        "files in a Pod": ({"kind": "Pod", "from_files": __file__}, "not a ConfigMap or a Secret"),
    },
)
@scenario
def test_bad_input_creates_nothing(config_map, bad):
    it = config_map()
    result = yield it.task(**bad[0])
    assert bad[1] in failure(result) and not result["changed"] and it.live is None


@scenario
def test_a_url_that_is_not_found(stage):
    server = stage.start(WebServer(lambda exchange: exchange.respond(404, b"gone")))
    message = failure((yield task("k8s", src=f"{server.url}/shop.yml")))
    assert message.startswith("Failed to load resource definition") and "HTTP Error 404" in message
