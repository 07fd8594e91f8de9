"""What the action plugin makes of a task's arguments, and what Ansible makes of its result."""

import json

import pytest

from tests.harness.tasks import Vault, config_map

pytestmark = pytest.mark.compat

SECRET = "hunter2-marker"
TASKS = """
- name: values
  kubewright.core.k8s:
    definition:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: values, namespace: "{{ space }}"}
      data:
        53: dns
        true: flag
        2024-05-06: dated key
        date: 2024-01-02
        bytes: !!binary Y2Fmw6k=
        vaulted: "{{ vaulted }}"
        lazy: "{{ lazy.inner[0] }}"
        unsafe: !unsafe "{{ 6 * 7 }}"
        omitted: "{{ omit }}"
- name: read back
  kubewright.core.k8s_info: {kind: ConfigMap, name: values, namespace: "{{ space }}"}
  register: info
- name: not templated
  ansible.builtin.debug:
    msg:
      - "{{ info.resources[0].data.unsafe }}"
      - "{{ found.data.unsafe }}"
  vars:
    found: >-
      {{ lookup('kubewright.core.k8s', kind='ConfigMap', resource_name='values', namespace=space) }}
- name: refusal
  kubewright.core.k8s: {kind: Namespace, name: x, state: !unsafe "{{ 6 * 7 }}"}
  register: refusal
- name: refusal not templated
  ansible.builtin.debug: {msg: "{{ refusal.msg }}"}
- name: binary
  kubewright.core.k8s: {definition: {data: {key: !!binary /w==}}}
- name: infinite
  kubewright.core.k8s: {definition: {data: {key: .inf}}}
- name: aliases
  kubewright.core.k8s_info: {kind: Namespace, name: default, verify_ssl: true, validate_certs: yes}
- name: unknown
  kubewright.core.k8s: {kind: Namespace, name: x, colour: red, api_key: "{{ secret }}"}
- name: missing
  kubewright.core.k8s_service: {name: x}
- name: exclusive
  kubewright.core.k8s: {definition: {}, src: x.yml}
- name: no template here
  kubewright.core.k8s_service: {name: x, namespace: x, template: x.j2}
- name: secret as a choice
  kubewright.core.k8s: {state: "{{ secret }}", api_key: "{{ secret }}"}
- name: secret in a list
  kubewright.core.openshift_route: {namespace: x, service: x, tls: ["{{ secret }}"]}
- name: secret as keys
  kubewright.core.openshift_route: {namespace: x, service: x, tls: "{{ secret }}=="}
- name: secret half as keys
  kubewright.core.openshift_route: {namespace: x, service: x, tls: "BEGIN {{ secret }}=="}
- name: filter
  ansible.builtin.debug:
    msg: "{{ resource | kubewright.core.k8s_config_resource_name }}"
  vars:
    resource: {kind: ConfigMap, metadata: {name: h}, data: {a: "{{ '1' | string }}"}}
- name: lookup fails
  ansible.builtin.debug: {msg: "{{ query('kubewright.core.k8s', kind='Nonesuch') }}"}
- name: lookup with a stray option
  ansible.builtin.debug:
    msg: "{{ query('kubewright.core.k8s', kind='Namespace', resource_name='default', colour=1) }}"
"""


@pytest.fixture(scope="module")
def space(new_namespace):
    return new_namespace()


@pytest.fixture(scope="module")
def run(ansible, space, tmp_path_factory):
    vault = Vault(tmp_path_factory.mktemp("vault"))
    encrypted = vault.encrypt("from the vault").replace("\n", "\n  ")
    return ansible.play(
        TASKS,
        vars={"space": space, "secret": SECRET, "lazy": {"inner": ["{{ space | upper }}"]}},
        keywords={"vars_files": ["vault.yml"]},
        files={"vault.yml": f"vaulted: !vault |\n  {encrypted}"},
        env=vault.env,
        verbosity=3,
    )


def test_values_arrive_as_a_module_would_get_them(run, api, space):
    assert run["values"]["changed"], run["values"]
    assert api.get("ConfigMap", "values", space)["data"] == {
        "53": "dns",
        "true": "flag",
        "2024-05-06": "dated key",
        "date": "2024-01-02",
        "bytes": "café",
        "vaulted": "from the vault",
        "lazy": space.upper(),
        "unsafe": "{{ 6 * 7 }}",
    }


def test_results_are_never_templated(run):
    assert run["not templated"]["msg"] == ["{{ 6 * 7 }}"] * 2
    assert run["refusal not templated"]["msg"].endswith("got: {{ 6 * 7 }}")


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("binary", "'definition' holds bytes that are not UTF-8 text"),
        ("infinite", "'definition' holds the number inf"),
        ("unknown", "Unsupported parameters for (kubewright.core.k8s) module: colour. Supported"),
        ("missing", "missing required arguments: namespace"),
        ("exclusive", "parameters are mutually exclusive: resource_definition|src"),
        ("no template here", "'template' is only a supported parameter for the 'k8s' module."),
        ("secret as a choice", "patched, got: ********"),
        ("secret in a list", "argument 'tls' is of type list"),
        ("secret as keys", "argument 'tls' is of type str"),
        ("secret half as keys", "argument 'tls' is of type str"),
        ("lookup fails", "Nonesuch"),
    ],
)
def test_bad_arguments_name_their_cause(run, task, message):
    assert run[task]["failed"]
    assert message in run[task]["msg"]


def test_no_refusal_shows_a_secret(run):
    # Ansible quotes the playbook around a failed task, but only variables hold the secret.
    assert SECRET not in run.output + json.dumps(run.results)


def test_warnings(run):
    assert not run["aliases"]["failed"]
    assert "Both option validate_certs and its alias verify_ssl are set." in run.stderr
    assert run["lookup with a stray option"]["msg"][0]["metadata"]["name"] == "default"
    assert "The k8s lookup ignores these options: colour" in run.stderr


def test_filter(run):
    assert run["filter"]["msg"] == "h-h5t56b2k8g"


def test_a_binary_that_does_not_answer(ansible, namespace, tmp_path):
    broken = tmp_path / "kubewright"
    broken.write_text("#!/bin/sh\necho out of order >&2\nexit 3\n")
    broken.chmod(0o755)
    task = {"kubewright.core.k8s": {"definition": config_map("x", namespace)}}
    result = ansible.play([task], env={"KUBEWRIGHT_BINARY": broken})[0]
    assert result["msg"] == "kubewright ended with status 3 and no result: out of order"
