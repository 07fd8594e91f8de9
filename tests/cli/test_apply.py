"""apply, diff and delete."""

import json

import pytest
import yaml

from tests.cli.objects import config_map, deployment, job, manifest, secret, service
from tests.harness import crd, eventually, rule
from tests.harness.faults import FaultProxy, inject, refusal


@pytest.mark.compat
def test_the_life_of_an_application(shell, api, namespace):
    shell.write("app.yaml", deployment(), service(), config_map("settings", colour="red"))
    shell.shows(
        "apply -f app.yaml --dry-run",
        """
        created    ConfigMap shop/settings
        created    Service shop/web
        created    Deployment shop/web
        3 created (dry run)
        """,
    )
    assert not api.find("ConfigMap", "settings", namespace)
    shell.shows(
        "apply -f app.yaml --wait",
        """
        created    ConfigMap shop/settings
        created    Service shop/web
        created    Deployment shop/web
        ready      Deployment shop/web
        3 created, 1 ready
        """,
    )
    live = api.get("Deployment", "web", namespace)
    managers = {(it["manager"], it["operation"]) for it in live["metadata"]["managedFields"]}
    assert ("kubewright", "Apply") in managers
    assert live["status"]["availableReplicas"] == 1
    shell.shows("diff -f app.yaml", "! 3 unchanged (dry run)")

    shell.write("app.yaml", deployment(), service(), config_map("settings", colour="blue"))
    shell.shows(
        "diff -f app.yaml",
        """
        --- ConfigMap shop/settings (live)
        +++ ConfigMap shop/settings (configured)
        @@ -1,6 +1,6 @@
         apiVersion: v1
         data:
        -  colour: red
        +  colour: blue
         kind: ConfigMap
         metadata:
           name: settings
        ! 1 configured, 2 unchanged (dry run)
        """,
        status=1,
    )
    shell.shows(
        "apply -f app.yaml -o name",
        """
        deployment.apps/web
        service/web
        configmap/settings
        ! 1 configured, 2 unchanged
        """,
    )
    shell("delete -f app.yaml --dry-run")
    shell.shows(
        "delete -f app.yaml -l app=web",
        """
        deleted    Deployment shop/web
        1 deleted
        """,
    )
    shell.shows(
        "delete -f app.yaml",
        """
        absent     Deployment shop/web
        deleted    Service shop/web
        deleted    ConfigMap shop/settings
        2 deleted, 1 absent
        """,
    )
    assert not api.find("ConfigMap", "settings", namespace)


def test_a_namespace_a_crd_and_its_object_go_in_at_once(shell, api, namespace):
    group, home = f"{namespace}.example.com", f"{namespace}-new"
    hooks = manifest("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", namespace)
    widget = manifest(f"{group}/v1", "Widget", "one", namespace=home, spec={"size": 1})
    shell.write("all.yaml", hooks, widget, crd(group, "Widget"), manifest("v1", "Namespace", home))
    diff = shell("diff -f all.yaml", expect=1)
    assert diff.stdout.count("(created)") == 4
    assert "+  size: 1" in diff.stdout
    assert not api.find("Namespace", home)
    shell.shows(
        "apply -f all.yaml",
        """
        created    CustomResourceDefinition widgets.shop.example.com
        created    Namespace shop-new
        created    Widget shop-new/one
        created    ValidatingWebhookConfiguration shop
        4 created
        """,
    )
    shell.shows("diff -f all.yaml", "! 4 unchanged (dry run)")
    assert shell("delete -f all.yaml --wait=false").stdout.endswith("4 deleted\n")


def test_unchanged_objects_cost_one_list_and_no_write(shell, new_user, namespace):
    shell.write("many.yaml", *[config_map(f"map{index}") for index in range(30)])
    user = new_user([rule("*", "configmaps")], namespace)
    shell.connect(user=user)
    shell("apply -f many.yaml")
    eventually(lambda: user.take_requests() == [], "the audit log to settle")
    done = shell("apply -f many.yaml -v")
    assert done.stdout.endswith("30 unchanged\n")
    assert done.stderr.startswith(f"GET /api/v1/namespaces/{namespace}/configmaps?limit=")
    assert [event["verb"] for event in eventually(user.take_requests, "a request")] == ["list"]


def test_a_throttled_apply_still_finishes(shell, sandbox, api, namespace):
    shell.write("many.yaml", *[config_map(f"map{index}", {"a": "b"}) for index in range(20)])
    throttle = inject(*[refusal(429, retry_after=0)] * 10, when=lambda it: it.is_write)
    with FaultProxy(sandbox, throttle) as proxy:
        shell.connect(url=proxy.url)
        assert shell("apply -f many.yaml").stdout.endswith("20 created\n")
    assert len(proxy.faulted) == 10
    assert len(api.items("ConfigMap", namespace, labelSelector="a=b")) == 20


def test_a_conflict_names_the_field_and_its_manager(shell, api, namespace):
    api.apply(config_map("settings", colour="red"), namespace, manager="painter")
    shell.write("app.yaml", config_map("settings", colour="blue"))
    error = """
        ! error: app.yaml: …ConfigMap shop/settings: …"painter": .data.colour…
        !   Remove the field from the file, or take it over with --force-conflicts."""
    shell.shows("diff -f app.yaml", f"{error}\n        ! 1 failed (dry run)", status=2)
    snapshot = f"""
        failed     ConfigMap shop/settings
        1 failed{error}"""
    shell.shows("apply -f app.yaml", snapshot, status=1)
    assert api.get("ConfigMap", "settings", namespace)["data"] == {"colour": "red"}
    shell("apply -f app.yaml --force-conflicts")
    assert api.get("ConfigMap", "settings", namespace)["data"] == {"colour": "blue"}


def test_what_kubectl_applied_is_adopted(shell, kubectl, api, namespace):
    shell.write("app.yaml", config_map("settings", kept="1", dropped="2"), deployment(), service())
    kubectl("apply", "-n", namespace, "-f", shell.folder / "app.yaml", expect=0)
    api.patch("ConfigMap", "settings", namespace, {"data": {"foreign": "3"}})
    shell("wait -f app.yaml")
    shell.shows("diff -f app.yaml", "! 3 unchanged (dry run)")

    shell.write("app.yaml", config_map("settings", kept="changed"), deployment(), service())
    assert '\n-  dropped: "2"\n' in shell("diff -f app.yaml", expect=1).stdout
    shell("apply -f app.yaml")
    assert api.get("ConfigMap", "settings", namespace)["data"] == {
        "kept": "changed",
        "foreign": "3",
    }
    assert shell("apply -f app.yaml").stdout.endswith("3 unchanged\n")


def test_a_failure_spares_the_rest_and_a_second_run_finishes(shell):
    shell.write("app.yaml", config_map("first"), service(type="Sideways"), deployment())
    shell.shows(
        "apply -f app.yaml",
        """
        created    ConfigMap shop/first
        failed     Service shop/web
        created    Deployment shop/web
        2 created, 1 failed
        ! error: app.yaml: Failed to apply object: Service shop/web: …spec.type: Unsupported value…
        """,
        status=1,
    )
    shell.write("app.yaml", config_map("first"), service(), deployment())
    assert shell("apply -f app.yaml").stdout.endswith("1 created, 2 unchanged\n")


def test_a_failed_wait_says_why(shell):
    shell.write("app.yaml", deployment(tag="missing"), job("migrate", "crash"))
    shell("apply -f app.yaml")
    shell("wait job/migrate --for condition=Failed")
    shell("wait pods -l app=web --for jsonpath={..waiting.reason}")
    eventually(lambda: "Failed to pull" in shell("get events").stdout, "the Pod's event")
    shell.shows(
        "apply -f app.yaml --wait --timeout 300ms",
        """
        unchanged  Deployment shop/web
        unchanged  Job shop/migrate
        failed     Job shop/migrate
        failed     Deployment shop/web
        2 unchanged, 2 failed
        ! error: app.yaml: …Timed out waiting on resource to be ready…
        !   Pod web-xxxxx: ImagePullBackOff: container web: Back-off pulling image "web:missing"
        !   Event on Pod web-xxxxx: Failed: Failed to pull image "web:missing": not found
        ! error: app.yaml: Job shop/migrate will not be ready: …BackoffLimitExceeded…
        !   Pod migrate-xxxxx: Error: container web exited with 1
        !   Event on …
        !   Event on …
        """,
        status=1,
    )


def test_secrets_are_masked_but_a_diff_shows_which_changed(shell):
    shell.write("secret.yaml", secret("login", user="marker-one", password="marker-two"))
    created = shell("apply -f secret.yaml -o yaml").stdout
    assert set(yaml.safe_load(created)["data"].values()) == {"(hidden by kubewright)"}
    assert "in place of a secret" in shell("apply -f -", stdin=created, expect=1).stderr
    shell.write("secret.yaml", secret("login", user="marker-one", password="marker-three"))
    shell.shows(
        "diff -f secret.yaml",
        """
        --- Secret shop/login (live)
        +++ Secret shop/login (configured)
        @@ -1,6 +1,6 @@
         apiVersion: v1
         data:
        -  password: "(hidden by kubewright: before)"
        +  password: "(hidden by kubewright: after)"
           user: (hidden by kubewright)
         kind: Secret
         metadata:
        ! 1 configured (dry run)
        """,
        status=1,
    )


def test_deleting_a_job_takes_its_pods_and_a_finalizer_is_named(shell, api, namespace):
    held = config_map("held")
    held["metadata"]["finalizers"] = ["example.com/hold"]
    stdin = json.dumps(job("migrate", "1")) + json.dumps(held)
    shell("apply -f - --wait", stdin=stdin)
    shell.shows(
        "delete -f - --timeout 300ms",
        """
        deleted    Job shop/migrate
        deleted    ConfigMap shop/held
        failed     ConfigMap shop/held
        2 deleted, 1 failed
        ! error: standard input: …to be deleted…example.com/hold…
        """,
        status=1,
        stdin=stdin,
    )
    eventually(lambda: not api.items("Pod", namespace), "the Job's Pod to go")


def test_a_deployment_that_gets_no_pods_is_explained_by_its_replica_set(shell):
    homeless = deployment()
    homeless["spec"]["template"]["spec"]["serviceAccountName"] = "nobody"
    shell.write("app.yaml", homeless)
    shell("apply -f app.yaml")
    eventually(lambda: "FailedCreate" in shell("get events").stdout, "the ReplicaSet's event")
    clue = shell("wait -f app.yaml --timeout 0", expect=1).stderr.splitlines()[-1]
    shell.compare(clue.strip(), "", 'Event on ReplicaSet web-…: FailedCreate: …"nobody" not found')


def test_a_misspelt_field_is_named_and_not_retried(shell):
    shell.write("app.yaml", {**config_map("settings"), "dtaa": {}})
    for command in ["apply", "diff"]:
        errors = shell(f"{command} -f app.yaml -v", None).stderr
        assert ".dtaa: field not declared in schema" in errors
        assert errors.count("PATCH ") == 1


def test_a_value_that_needs_quotes_gets_that_advice(shell):
    shell.write("app.yaml", config_map("settings", port=8080))
    assert "Put the value in quotes" in shell("apply -f app.yaml", expect=1).stderr


def test_a_flood_of_warnings_is_cut_short(shell):
    shell.write("many.yaml", *[config_map(f"map{index}") for index in range(25)])
    warnings = shell("apply -f many.yaml -n shop-absent --dry-run").stderr.splitlines()
    assert warnings[20:] == ["warning: and 5 more, which -v shows."]
