"""Files and templates are found as `copy` and `template` find theirs, and are decrypted."""

import json

import pytest

from tests.harness.tasks import Vault, config_map, files_holding

pytestmark = pytest.mark.compat

HEAD = "apiVersion: v1\nkind: ConfigMap\n"
TEMPLATES = {
    "plain.j2": "{% include 'head.j2' %}\nmetadata: {name: plain}\n"
    "# {{ ansible_managed }}\n"
    "data: {colour: {{ colour }}, path: {{ template_path | basename }}, slash: 'a\\nb'}\n",
    "head.j2": HEAD + "\n",
    "brackets.j2": HEAD + "metadata: {name: brackets}\ndata:\n"
    "    [% if true %]\n  colour: [[ colour ]]\n    [% endif %]\n  kept: '{{ colour }}'\n",
    "expression.j2": "{{ whole }}",
    "blank.j2": "{% if false %}\nkind: ConfigMap\n{% endif %}\n",
    "undefined.j2": "{{ nonesuch }}",
}
BRACKETS = {
    "path": "brackets.j2",
    "variable_start_string": "[[",
    "variable_end_string": "]]",
    "block_start_string": "[%",
    "block_end_string": "%]",
    "lstrip_blocks": "yes",
}
TASKS = {
    "role file": {"src": "in role é.yml"},
    "play file": {"src": "in-play.yml"},
    "vaulted file": {"src": "vaulted.yml"},
    "vaulted in a folder": {"src": "folder"},
    "vaulted kubeconfig": {"src": "in-play.yml", "kubeconfig": "empty:vaulted-kubeconfig"},
    "variable in a path": {"src": "$MANIFESTS/in-play.yml"},
    "missing file": {"src": "nonesuch.yml"},
    "missing kubeconfig": {"src": "in-play.yml", "kubeconfig": "empty:nonesuch"},
    "wrong password": {"src": "foreign.yml"},
    "templates": {"template": ["plain.j2", BRACKETS, "blank.j2", "expression.j2", "vaulted.j2"]},
    "blank template": {"template": "blank.j2"},
    "undefined": {"template": "undefined.j2"},
    "missing template": {"template": "nonesuch.j2"},
    "no path": {"template": {"trim_blocks": False}},
    "number": {"template": [7]},
    "newline": {"template": {"path": "plain.j2", "newline_sequence": "x"}},
}


@pytest.fixture(scope="module")
def space(new_namespace):
    return new_namespace()


@pytest.fixture(scope="module")
def run(ansible, sandbox, space, tmp_path_factory):
    folder = tmp_path_factory.mktemp("play")
    vault = Vault(folder)

    def manifest(name):
        return json.dumps(config_map(name, space, a="1"))

    tasks = {
        **TASKS,
        "vaulted certificate": {
            "src": "in-play.yml",
            "host": sandbox.url,
            "api_key": "{{ lookup('env', 'TOKEN') }}",
            "ca_cert": "ca.pem",
        },
    }
    role = [
        {"name": name, "kubewright.core.k8s": {"namespace": space, **arguments}}
        for name, arguments in tasks.items()
    ]
    # Nothing searches for a variable's path, which is relative to where the task runs.
    role.append(
        {
            "name": "working directory",
            "kubewright.core.k8s": {"src": "in-play.yml"},
            "environment": {"K8S_AUTH_KUBECONFIG": "relative-kubeconfig"},
        }
    )
    (folder / "play").mkdir()
    (folder / "play/site.yml").write_text(
        json.dumps(
            [
                {
                    "hosts": "localhost",
                    "gather_facts": False,
                    "ignore_errors": True,
                    "roles": ["app"],
                    "vars": {"colour": "green", "whole": config_map("expression", space, a="1")},
                }
            ]
        )
    )
    files = {
        "roles/app/tasks/main.yml": json.dumps(role, ensure_ascii=False),
        "roles/app/files/in role é.yml": manifest("in-role"),
        "roles/app/templates/vaulted.j2": vault.encrypt(manifest("{{ colour }}")),
        **{f"roles/app/templates/{name}": text for name, text in TEMPLATES.items()},
        "files/in-play.yml": manifest("in-play"),
        "files/vaulted.yml": vault.encrypt(manifest("vaulted")),
        "files/folder/one.yml": vault.encrypt(manifest("in-folder")),
        "files/foreign.yml": vault.encrypt("x", b"another password"),
        "files/empty": "{}",
        "files/vaulted-kubeconfig": vault.encrypt(json.dumps(sandbox.config())),
        "files/ca.pem": vault.encrypt(sandbox.ca_file.read_text()),
    }
    (folder / "play/relative-kubeconfig").symlink_to(sandbox.kubeconfig)
    return ansible.playbook(
        folder / "play/site.yml",
        directory=folder,
        files={f"play/{name}": text for name, text in files.items()},
        env={**vault.env, "MANIFESTS": folder / "play/files", "TOKEN": sandbox.token},
    )


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("role file", "in-role"),
        ("play file", "in-play"),
        ("vaulted file", "vaulted"),
        ("vaulted in a folder", "in-folder"),
        ("vaulted kubeconfig", "in-play"),
        ("vaulted certificate", "in-play"),
        ("variable in a path", "in-play"),
        ("working directory", "in-play"),
    ],
)
def test_a_file_is_found(run, task, name):
    assert not run[task]["failed"], run[task]
    assert run[task]["result"]["metadata"]["name"] == name


def test_templates_are_rendered_in_order(run):
    assert not run["templates"]["failed"], run["templates"]
    objects = [entry["result"] for entry in run["templates"]["result"]["results"]]
    assert [(each["metadata"]["name"], each["data"]) for each in objects] == [
        ("plain", {"colour": "green", "path": "plain.j2", "slash": "a\\nb"}),
        ("brackets", {"colour": "green", "kept": "{{ colour }}"}),
        ("expression", {"a": "1"}),
        ("green", {"a": "1"}),
    ]
    assert run["blank template"] == {"changed": False, "failed": False}


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("missing file", "Could not find or access 'nonesuch.yml'"),
        ("missing kubeconfig", "Could not find or access 'nonesuch'"),
        ("wrong password", "foreign.yml': Decryption failed"),
        ("undefined", "'nonesuch' is undefined"),
        ("missing template", "Could not find or access 'nonesuch.j2'"),
        ("no path", "Please specify path for template."),
        ("number", "Error while reading template file"),
        ("newline", "newline_sequence needs to be one of"),
    ],
)
def test_a_bad_file_is_named(run, task, message):
    assert run[task]["failed"]
    assert message in run[task]["msg"]
    assert "remote_src" not in run[task]["msg"]


def test_no_decrypted_copy_is_left(run, ansible, sandbox):
    left = files_holding(sandbox.token, ansible.home, run.directory)
    assert [file.name for file in left] == ["relative-kubeconfig"]
