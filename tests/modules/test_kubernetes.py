"""`kubernetes`"""

import base64
from functools import partial

import pytest
import yaml

from tests.harness.faults import FaultProxy, always, inject, refusal
from tests.harness.scenarios import cases, failure, scenario, succeeded, task
from tests.modules.subjects import changes, deployment, pod_spec


@pytest.fixture(scope="module")
def kubernetes(sandbox):
    connection = {
        "api_endpoint": f"127.0.0.1:{sandbox.port}",
        "api_key": sandbox.token,
        "certificate_authority_data": sandbox.ca_file.read_text(),
    }

    def new(data=None, **arguments):
        given = {"inline_data": data, **connection, **arguments}
        return task("kubernetes", **{key: it for key, it in given.items() if it is not None})

    return new


@pytest.mark.compat
@scenario
def test_results_from_create_to_delete(kubernetes, config_map):
    it = config_map()
    first, second = (it.document({"data": {key: "1"}}) for key in "ab")
    states = ["present", "update", "update", "replace", "replace", "absent", "absent"]
    results = yield [kubernetes(first), *(kubernetes(second, state=state) for state in states)]
    assert changes(results) == [True, False, True, False, True, False, True, False]
    entries = [entry for result in results for entry in result["api_response"]]
    assert ["".join(entry["data"]) for entry in entries[:6]] == ["a", "a", "ab", "ab", "b", "b"]
    assert entries[6:] == [
        f"Successfully deleted resource name '{it.name}'",
        f"Resource name '{it.name}' already absent",
    ]


@scenario
def test_null_removes_a_key(kubernetes, config_map):
    it = config_map({"data": {"a": "1", "b": "2"}})
    succeeded((yield kubernetes(it.document({"data": {"a": None}}), state="update")))
    assert it.live["data"] == {"b": "2"}


@cases(
    "spelling",
    {
        "lower case": {"kind": "deployment"},
        "core version": {"apiVersion": "v1"},
        "no version": {"apiVersion": None},
        "extensions": {"apiVersion": "extensions/v1beta1"},
        "withdrawn version": {"apiVersion": "apps/v1beta2", "kind": "DEPLOYMENT"},
    },
)
@scenario
def test_case_and_version_do_not_matter(kubernetes, workload, spelling):
    it = workload()
    document = it.document(deployment(replicas=0)) | spelling
    results = yield [kubernetes(document), kubernetes(document, state="absent")]
    assert changes(results) == [True, True] and it.live is None


@scenario
def test_several_documents_and_custom_kinds(stage, kubernetes, config_map, widget):
    made = [config_map(), widget()]
    text = yaml.dump_all([it.document() | {"apiVersion": "v1"} for it in made])
    changed = made[1].document({"size": 2})
    results = yield [
        kubernetes(text),
        kubernetes(file_reference=stage.file(text)),
        kubernetes([changed], state="update"),
    ]
    assert changes(results) == [True, False, True] and made[1].live["size"] == 2
    assert [entry["kind"] for entry in results[1]["api_response"]] == ["ConfigMap", "Widget"]


@scenario
def test_the_namespace_is_default_whatever_the_context_says(stage, sandbox):
    kubeconfig = stage.file(sandbox.config(namespace=stage.namespace))
    account = {"kind": "ServiceAccount", "metadata": {"name": "default"}}
    result = succeeded((yield task("kubernetes", inline_data=account, kubeconfig=kubeconfig)))
    assert result["api_response"][0]["metadata"]["namespace"] == "default"


@cases("patch", {"strategic": ("Strategic Merge Patch", 2), "merge": ("Merge Patch", 1)})
@scenario
def test_patch_operations(kubernetes, workload, patch):
    it = workload(deployment(replicas=0))
    other = it.document(deployment(pod_spec(name="other")))
    succeeded((yield kubernetes(other, state="update", patch_strategy=patch[0])))
    assert len(it.spec["template"]["spec"]["containers"]) == patch[1]


@pytest.mark.parametrize("state", ["update", "replace"])
@scenario
def test_a_conflict_is_retried(stage, sandbox, kubernetes, config_map, state):
    it = config_map({})
    conflicts = inject(refusal(409), refusal(409), when=lambda exchange: exchange.is_write)
    proxy = stage.start(FaultProxy(sandbox, conflicts))
    result = yield kubernetes(
        it.document({"data": {"a": "1"}}), state=state, api_endpoint=proxy.url
    )
    assert succeeded(result)["changed"] and it.live["data"] == {"a": "1"}


@pytest.mark.full
@scenario
def test_a_lasting_conflict_is_a_failure(stage, sandbox, kubernetes, config_map):
    conflicts = always(refusal(409), when=lambda exchange: exchange.is_write)
    proxy = stage.start(FaultProxy(sandbox, conflicts))
    document = config_map({}).document({"data": {"a": "1"}})
    assert "Conflict" in failure(
        (yield kubernetes(document, state="update", api_endpoint=proxy.url))
    )


@scenario
def test_endpoints_and_certificates(sandbox, kubernetes, config_map):
    read = partial(kubernetes, config_map({}).document())
    encoded = base64.b64encode(sandbox.ca_file.read_bytes()).decode()
    *trusted, untrusted = yield [
        read(api_endpoint=None, endpoint=f"{sandbox.url}/"),
        read(certificate_authority_data=encoded),
        read(certificate_authority_data=None, validate_certs=False),
        read(certificate_authority_data=None),
    ]
    assert changes(trusted) == [False] * 3
    assert "certificate verify failed" in failure(untrusted)
    assert sandbox.token not in str([*trusted, untrusted])


@scenario
def test_basic_authentication(stage, sandbox, kubernetes, config_map):
    proxy = stage.start(FaultProxy(sandbox))
    login = {"api_key": None, "password": "swordfish", "http_agent": "inventory/1"}
    result = yield kubernetes(config_map().document(), api_endpoint=proxy.url, **login)
    assert failure(result) and "swordfish" not in str(result)
    expected = f"Basic {base64.b64encode(b'admin:swordfish').decode()}"
    sent = {(it.header("authorization"), it.header("user-agent")) for it in proxy.requests}
    assert sent == {(expected, "inventory/1")}


@scenario
def test_insecure_is_plain_http(stage, sandbox, kubernetes, config_map):
    proxy, it = stage.start(FaultProxy(sandbox, certificate=False)), config_map()
    succeeded(
        (yield kubernetes(it.document(), api_endpoint=f"127.0.0.1:{proxy.port}", insecure=True))
    )
    assert it.live


@scenario
def test_a_failure_names_the_url_and_what_was_changed(sandbox, kubernetes, config_map):
    first, bad, last = config_map(), config_map(), config_map()
    result = yield kubernetes(
        [first.document(), bad.document({"data": {"?": ""}}), last.document()]
    )
    assert "a valid config key" in failure(result) and first.name in result["msg"]
    assert result["url"].startswith(f"{sandbox.url}/api/v1/namespaces/{bad.namespace}/configmaps")
    assert result["changed"] and first.live and last.live is None


@scenario
def test_a_yaml_tag_runs_no_code(stage, kubernetes):
    marker = stage.directory / "ran"
    failure((yield kubernetes(f"!!python/object/apply:os.mkdir ['{marker}']")))
    assert not marker.exists()


@cases(
    "bad",
    {
        "JSON Patch": ({}, {"state": "update", "patch_operation": "JSON Patch"}, "k8s_json_patch"),
        "update of nothing": ({}, {"state": "update"}, "not found"),
        "replace of nothing": ({}, {"state": "replace"}, "not found"),
        "unknown kind": ({"kind": "Gizmo"}, {}, "Gizmo"),
        "foreign group": ({"apiVersion": "nowhere.test/v1"}, {}, "nowhere.test"),
        "no name": ({"metadata": {}}, {"state": "absent"}, "name"),
        "missing file": ({}, {"inline_data": None, "file_reference": "no.yml"}, "no.yml"),
        "no input": ({}, {"inline_data": None}, "file_reference"),
    },
)
@scenario
def test_bad_input_creates_nothing(kubernetes, config_map, bad):
    it, (fields, arguments, cause) = config_map(), bad
    assert cause in failure((yield kubernetes(it.document() | fields, **arguments)))
    assert it.live is None
