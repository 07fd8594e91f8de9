"""The originals' names reach us, and all else stays with the originals, wherever they are."""

import shutil

import pytest

from tests.harness.sshd import Sshd
from tests.harness.tasks import config_map, write
from tools import toolchain

ORIGINALS = ("kubernetes/core", "community/okd")
# It stands for a collection that, like redhat.openshift, borrows an action that we replace.
BORROWER = {
    "meta/runtime.yml": "plugin_routing: {action: {hello: {redirect: kubernetes.core.k8s_info}}}",
    "plugins/modules/hello.py": '#!/bin/sh\n# WANT_JSON\necho \'{"msg": "hello"}\'\n',
}


def manager(result):
    return result["result"]["metadata"]["managedFields"][0]["manager"]


def install_originals(root):
    for name in ORIGINALS:
        source = toolchain.original_collections() / "ansible_collections" / name
        shutil.copytree(source, root / "ansible_collections" / name, symlinks=True)


def snapshot(root):
    files = (file for file in root.rglob("*") if "__pycache__" not in file.parts)
    return {file: file.read_bytes() for file in files if file.is_file()}


@pytest.mark.compat
def test_every_kind_of_name_without_the_originals(ansible, takeover, namespace):
    service = {"name": "bare", "namespace": namespace, "ports": [{"port": 80}]}
    lookup = "query('{}', kind='Namespace', resource_name='default')[0].metadata.name"
    expressions = [lookup.format("k8s"), lookup.format("kubernetes.core.k8s")]
    expressions += [
        f"hashed | {prefix}k8s_config_resource_name" for prefix in ("", "kubernetes.core.")
    ]
    tasks = [
        write("full", namespace, "kubernetes.core.k8s"),
        write("short", namespace, "k8s"),
        write("okd", namespace, "community.okd.k8s"),
        write("searched", namespace, "k8s", collections=["community.okd"]),
        write("own", namespace),
        {"name": "bare", "oc_service": service},
        {"name": "jinja", "debug": {"msg": [f"{{{{ {each} }}}}" for each in expressions]}},
    ]
    run = ansible.play(tasks, vars={"hashed": config_map("h", "x", a="1")}, **takeover())
    run.assert_no_failure()
    assert [manager(result) for result in run.results[:5]] == ["kubewright"] * 5
    assert run["bare"]["module_results"]["results"][0]["metadata"]["name"] == "bare"
    assert run["jinja"]["msg"] == ["default", "default", "h-h5t56b2k8g", "h-h5t56b2k8g"]
    assert run.stderr == ""


def test_what_we_do_not_implement_stays_original(ansible_with_originals, takeover, namespace):
    # A role's own copy, as openshift-ansible has.
    files = {"library/oc_service.py": BORROWER["plugins/modules/hello.py"]}
    files |= {f"vendor/ansible_collections/acme/tools/{path}": BORROWER[path] for path in BORROWER}
    files["ansible.cfg"] = "[defaults]\ncollections_path = vendor ; beside this file\n"
    tasks = [
        write("ours", namespace, "kubernetes.core.k8s"),
        {"name": "bare", "oc_service": {"state": "list", "namespace": namespace}},
        {"name": "log", "kubernetes.core.k8s_log": {"name": "nonesuch", "namespace": namespace}},
        {"name": "sync", "community.okd.openshift_adm_groups_sync": {}},
        {"name": "borrower", "acme.tools.hello": {}},
    ]
    defaults = {"kubernetes.core.k8s_info": {"for_us_alone": 1}}
    run = ansible_with_originals.play(
        tasks, files=files, keywords={"module_defaults": defaults}, **takeover()
    )
    assert manager(run["ours"]) == "kubewright"
    assert run["bare"]["state"] == "list"
    assert "nonesuch" in run["log"]["msg"] and "not found" in run["log"]["msg"]
    assert run["sync"]["msg"] == "missing required arguments: sync_config"
    assert run["borrower"]["msg"] == "hello"


@pytest.mark.compat
def test_originals_beside_the_playbook(ansible, takeover, namespace, tmp_path):
    install_originals(tmp_path / "collections")
    before = snapshot(tmp_path / "collections")
    tasks = [write("ours", namespace, "kubernetes.core.k8s"), {"kubernetes.core.helm_info": {}}]
    run = ansible.play(tasks, directory=tmp_path, **takeover())
    assert manager(run["ours"]) == "kubewright"
    assert run[1]["msg"].startswith("missing required arguments: release_name")
    assert "takeover" not in run.stderr
    assert snapshot(tmp_path / "collections") == before


def test_originals_that_takeover_could_not_see_give_a_warning(ansible, takeover, tmp_path):
    install_originals(tmp_path / "collections")
    options = takeover()
    # As a script does, it keeps the playbook's path out of takeover's sight.
    options["wrapper"] += ["sh", "-c", f"exec {ansible.programs}/ansible-playbook playbook.yml"]
    (tmp_path / "playbook.yml").write_text("[{hosts: all}]")
    run = ansible.command("ansible-playbook", cwd=tmp_path, **options)
    assert "kubewright takeover did not see" in run.stderr


def test_a_written_folder_serves_ansible_cfg(ansible, kubewright, namespace, tmp_path):
    install_originals(tmp_path / "mine")
    env = {"PATH": ansible.programs, "ANSIBLE_COLLECTIONS_PATH": tmp_path / "mine"}
    config = kubewright("takeover", "--write", "routing", env=env, cwd=tmp_path, expect=0).stdout
    (tmp_path / "ansible.cfg").write_text(config)
    # Again, now that the settings name the folder itself.
    env["ANSIBLE_COLLECTIONS_PATH"] = None
    assert kubewright("takeover", "--write", "routing", env=env, cwd=tmp_path).stdout == config

    tasks = [
        write("ours", namespace, "kubernetes.core.k8s"),
        {"oc_service": {"state": "list", "namespace": namespace}},
        {"kubernetes.core.helm_info": {}},
    ]
    alone = {"ANSIBLE_COLLECTIONS_PATH": None, "KUBEWRIGHT_BINARY": None}
    run = ansible.play(tasks, directory=tmp_path, env=alone)
    assert manager(run["ours"]) == "kubewright"
    assert not run[1]["failed"]
    assert run[2]["msg"].startswith("missing required arguments: release_name")


def test_writing_over_an_installed_collection_is_refused(kubewright, tmp_path):
    install_originals(tmp_path / "collections")
    before = snapshot(tmp_path)
    done = kubewright("takeover", "--write", tmp_path, expect=125)
    assert "community/okd exists, and takeover did not write it" in done.stderr
    assert snapshot(tmp_path) == before


def test_a_host_that_cannot_run_us_gets_the_original(
    ansible_with_originals, takeover, sandbox, namespace, tmp_path
):
    with Sshd(tmp_path) as sshd:
        (tmp_path / "bin/uname").write_text("#!/bin/sh\necho FreeBSD riscv\n")
        (tmp_path / "bin/uname").chmod(0o755)
        host = sshd.variables(python=toolchain.originals() / "python")
        run = ansible_with_originals.play(
            [{"kubernetes.core.k8s": {"template": "t.j2"}}, write("own", namespace)],
            hosts="bastion",
            inventory={"all": {"hosts": {"bastion": host | {"ansible_pipelining": True}}}},
            keywords={"module_defaults": {"group/k8s": {"kubeconfig": sandbox.kubeconfig}}},
            files={"templates/t.j2": str(config_map("{{ inventory_hostname }}", namespace, a="1"))},
            **takeover(),
        )
    assert manager(run[0]) == "OpenAPI-Generator"
    assert run[0]["result"]["metadata"]["name"] == "bastion"
    assert "Using the original kubernetes.core.k8s. Cannot run kubewright on" in run.stderr
    assert "no binary for its platform" in run["own"]["msg"]
