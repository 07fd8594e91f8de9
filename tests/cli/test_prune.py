"""Sets, and everything that pruning must leave alone."""

from tests.cli.objects import config_map, manifest, secret, service
from tests.harness import crd, eventually

PRUNE = "-f app.yaml -n shop --set app --prune"
PART_OF = "applyset.kubernetes.io/part-of"


def names(api, kind, namespace):
    return {item["metadata"]["name"] for item in api.items(kind, namespace)} - {"kube-root-ca.crt"}


def test_only_what_the_set_applied_is_pruned(shell, api, namespace):
    shell.write("other.yaml", config_map("other-set"))
    shell("apply -f other.yaml -n shop --set other --prune")
    shell.write("app.yaml", config_map("kept"), config_map("old"), secret("old", a="b"), service())
    shell(f"apply {PRUNE}")
    label = api.get("ConfigMap", "kept", namespace)["metadata"]["labels"]
    parent = api.get("ConfigMap", "app", namespace)["metadata"]
    assert parent["labels"]["applyset.kubernetes.io/id"] == label[PART_OF]
    api.create(config_map("copied-label", label), namespace)
    api.create(config_map("stranger"), namespace)

    shell.write("app.yaml", config_map("kept"), service())
    diff = shell(f"diff {PRUNE}", expect=1)
    assert f"+++ Secret {namespace}/old (pruned)" in diff.stdout
    assert diff.stderr == "2 pruned, 2 unchanged (dry run)\n"
    shell(f"apply {PRUNE} --dry-run")
    shell("apply -f app.yaml -n shop --set app")
    shell.shows(
        f"apply {PRUNE}",
        """
        unchanged  ConfigMap shop/kept
        unchanged  Service shop/web
        pruned     ConfigMap shop/old
        pruned     Secret shop/old
        2 pruned, 2 unchanged
        """,
    )
    survivors = {"app", "other", "kept", "other-set", "copied-label", "stranger"}
    assert names(api, "ConfigMap", namespace) == survivors
    annotations = api.get("ConfigMap", "app", namespace)["metadata"]["annotations"]
    assert annotations["applyset.kubernetes.io/contains-group-kinds"] == "ConfigMap,Service"
    shell(f"diff {PRUNE}")


def test_nothing_is_pruned_on_doubtful_input(shell, api, namespace):
    shell.write("app.yaml", config_map("one"), config_map("two"))
    shell(f"apply {PRUNE}")
    shell.write("app.yaml", config_map("one"), service(type="Sideways"))
    shell.shows(
        f"apply {PRUNE}",
        """
        unchanged  ConfigMap shop/one
        failed     Service shop/web
        1 unchanged, 1 failed
        ! error: app.yaml: Failed to apply object: Service shop/web: …
        ! warning: Nothing is pruned, because the apply did not succeed.
        """,
        status=1,
    )
    shell.write("app.yaml", config_map("one", {"a": "b"}))
    assert "cannot be used with" in shell(f"apply {PRUNE} -l a=b", expect=2).stderr
    assert "--set" in shell("apply -f app.yaml --prune", expect=2).stderr
    assert "namespace" in shell("apply -f app.yaml --set app --prune", expect=1).stderr
    assert "no kind Typo" in shell(f"apply {PRUNE} --prune-kind Typo", expect=1).stderr
    (shell.folder / "app.yaml").write_text("# The template rendered nothing.\n---\n")
    shell.shows(f"apply {PRUNE}", "! error: the input holds no object, so nothing was done", 1)
    assert names(api, "ConfigMap", namespace) == {"app", "one", "two"}


def test_what_holds_data_is_spared_unless_its_kind_is_named(shell, api, namespace):
    request = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    claim = manifest("v1", "PersistentVolumeClaim", "data", spec=request)
    extra = manifest("v1", "Namespace", f"{namespace}-extra")
    inside = config_map("inside", namespace=f"{namespace}-extra")
    shell.write(
        "app.yaml",
        config_map("kept"),
        claim,
        crd(f"{namespace}.example.com", "Widget"),
        extra,
        inside,
    )
    shell("apply -f app.yaml --set shop/app --prune")
    shell.write("app.yaml", config_map("kept"))
    shell.shows(
        f"apply {PRUNE}",
        """
        unchanged  ConfigMap shop/kept
        pruned     ConfigMap shop-extra/inside
        1 pruned, 1 unchanged
        ! warning: CustomResourceDefinition widgets.shop.example.com is not pruned: …
        ! warning: Namespace shop-extra is not pruned: …
        ! warning: PersistentVolumeClaim shop/data is not pruned: …--prune-kind…
        """,
    )
    shell.shows(
        f"apply {PRUNE} --prune-kind pvc,crd",
        """
        unchanged  ConfigMap shop/kept
        pruned     PersistentVolumeClaim shop/data
        pruned     CustomResourceDefinition widgets.shop.example.com
        2 pruned, 1 unchanged
        ! warning: Namespace shop-extra is not pruned: …
        """,
    )
    eventually(lambda: not names(api, "PersistentVolumeClaim", namespace), "the claim to go")
    assert api.get("Namespace", f"{namespace}-extra")["status"]["phase"] == "Active"


def test_a_member_that_something_else_owns_is_spared(shell, api, namespace):
    shell.write("app.yaml", config_map("kept"), config_map("owned"))
    shell(f"apply {PRUNE}")
    uid = api.create(config_map("owner"), namespace)["metadata"]["uid"]
    owner = {"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": uid}
    api.patch("ConfigMap", "owned", namespace, {"metadata": {"ownerReferences": [owner]}})
    shell.write("app.yaml", config_map("kept"))
    assert "ConfigMap owner owns it" in shell(f"apply {PRUNE}").stderr
    assert api.find("ConfigMap", "owned", namespace)


def test_another_tools_set_and_a_plain_config_map_are_refused(shell, kubectl, api, namespace):
    shell.write("app.yaml", secret("theirs", a="b"))
    theirs = ["--prune", "--applyset=configmap/app", "-n", namespace, "-f", "app.yaml"]
    kubectl("apply", *theirs, env={"KUBECTL_APPLYSET": "true"}, cwd=shell.folder, expect=0)
    api.create(config_map("plain"), namespace)
    shell.write("app.yaml", secret("ours", a="b"))
    assert "a set that kubectl/" in shell(f"apply {PRUNE}", expect=1).stderr
    assert "not the parent" in shell("apply -f app.yaml --set shop/plain", expect=1).stderr
    assert names(api, "Secret", namespace) == {"theirs"}
