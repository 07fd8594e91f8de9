"""Manifests as people save them."""

import json

import pytest
import yaml

from tests.cli.objects import config_map, deployment, manifest, service
from tests.harness import crd
from tests.harness.web import WebServer

SCALARS = """
y Y n yes YES yEs on Off ~ Null nULL 0644 0o644 089 08.5 1e3 1E+3 1e400 1.0 1.10 1. .5 -.5 .7_ +1
1_000 _1 0x1F 0X1f -0x1f 0b11 1:30 80:8080 2001-01-01 2001-12-14t21:59:43.10-05:00 = 1.5e-7 -0
9223372036854775807 12e03 1.2.3
""".split()  # noqa: SIM905


def test_ambiguous_scalars_and_keys_are_stored_as_kubectl_stores_them(
    shell, kubectl, api, namespace
):
    group = f"{namespace}.example.com"
    api.install_crd(crd(group, "Widget"))
    values = "".join(f"  - {scalar}\n" for scalar in SCALARS)
    keys = "".join(f"  - {scalar}: 1\n" for scalar in SCALARS if scalar not in ("~", "Null"))

    def widget(name):
        head = yaml.safe_dump(manifest(f"{group}/v1", "Widget", name))
        return f"{head}spec:\n  values:\n{values}  keys:\n{keys}  last: |\n    no line break"

    kubectl("create", "-n", namespace, "-f", "-", stdin=widget("theirs"), expect=0)
    shell("apply -f -", stdin=widget("ours"))
    ours, theirs = (api.get(f"{group}/v1/Widget", name, namespace) for name in ("ours", "theirs"))
    assert len(ours["spec"]["values"]) == len(SCALARS)
    assert json.dumps(ours["spec"], indent=0) == json.dumps(theirs["spec"], indent=0)
    assert yaml.safe_load(shell(f"get widgets.{group} ours -o yaml").stdout)["spec"] == ours["spec"]
    api.delete("CustomResourceDefinition", f"widgets.{group}")


def test_however_a_file_was_saved_it_means_the_same(shell, kubectl, namespace):
    objects = [config_map("settings", text="é\nlast\n"), service(), deployment()]
    head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"
    rest = yaml.safe_dump_all(objects[1:])
    clean = f"{rest}---\n{head}data:\n  text: |\n    é\n    last\n"
    shell("apply -f - --wait", stdin=clean)
    export = kubectl("get", "-n", namespace, "cm/settings", "-o", "yaml", expect=0).stdout
    saved = {
        "bom": clean.encode("utf-8-sig"),
        "powershell": clean.replace("\n", "\r\n").encode("utf-16"),
        "no final newline": clean.rstrip().encode(),
        "empty documents": f"---\n# Source: a\n---\n{clean}---\n...\n".encode(),
        "merge keys": f'{rest}---\n{head}data: {{<<: &a {{text: "é\\nlast\\n"}}, <<: *a}}'.encode(),
        "json stream": "\n".join(json.dumps(item, indent="\t") for item in objects).encode(),
        "list": json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}).encode(),
        "export": f"{export}---\n{rest}".encode(),
    }
    for name, content in saved.items():
        (shell.folder / f"café {name}.yaml").write_bytes(content)
        assert shell(f"apply -f 'café {name}.yaml'").stdout.endswith("\n3 unchanged\n"), name


def test_folders_and_urls(shell):
    for path in ["a.yaml", "b.yml", "notes.txt", ".hidden.yaml", "deep/c.yaml"]:
        shell.write(f"app/{path}", config_map(path.strip(".").replace("/", "-")))
    shell.shows("apply -f app -o name", "configmap/a.yaml\nconfigmap/b.yml\n! 2 created")
    with WebServer(lambda exchange: exchange.respond(200, config_map("fetched"))) as server:
        shell.shows(
            f"apply -R -f app -f {server.url}/app.json",
            """
            unchanged  ConfigMap shop/a.yaml
            unchanged  ConfigMap shop/b.yml
            created    ConfigMap shop/deep-c.yaml
            created    ConfigMap shop/fetched
            2 created, 2 unchanged
            """,
        )


@pytest.mark.parametrize("command", ["apply", "diff"])
def test_one_bad_file_stops_everything_before_a_write(shell, api, namespace, command):
    shell.write("app/a.yaml", config_map("good"))
    head = "apiVersion: v1\nkind: Secret\n"
    for content, error in [
        (f"{head}stringData:\n  a: hunter2: x\n", "line 4, column 13: mapping values are not…"),
        (f"{head}stringData:\n  a: hunter2\xe9\n", "line 4: not UTF-8 or UTF-16 text; …"),
        (f"{head}stringData: {{a: hunter2}}\n", "the Secret has no metadata.name…"),
        ("hunter2\n", "document 1: it is plain text or a number, not a Kubernetes object"),
        (json.dumps(manifest("v1", "Sercet", "a")), "…v1.Sercet…: the server has no such kind…"),
        (json.dumps(config_map("a", namespace="default")), "…not in the namespace shop, which -n…"),
    ]:
        (shell.folder / "app/z.yaml").write_bytes(content.encode("latin-1"))
        done = shell(f"{command} -n shop -f app", expect={"apply": 1, "diff": 2}[command])
        shell.compare(done.stdout, done.stderr, f"! error: app/z.yaml: {error}")
        assert "hunter2" not in done.stderr
    assert (
        "cannot read missing.yaml" in shell(f"{command} -f app/a.yaml -f missing.yaml", None).stderr
    )
    assert not api.find("ConfigMap", "good", namespace)


def test_an_unset_shell_variable_never_widens_a_command(shell, api, namespace):
    shell.write("app.yaml", config_map("kept"))
    shell("apply -f app.yaml")
    for option in ["-l", "-n", "--context", "--kubeconfig", "--as"]:
        shell(f"delete -f app.yaml {option} ''", expect=2)
    for line in ["service '' --port 80", "route '' --service web", "route web --service ''"]:
        shell(line, expect=2)
    assert api.find("ConfigMap", "kept", namespace)


def test_every_character_reaches_the_cluster_as_it_is(shell, api, namespace):
    text = "a \x85 b \u2028 c \x7f \x9b \ufeff \uffff \U0001f600 \\/ \t"
    shell("apply -f -", stdin=json.dumps(config_map("text", value=text)))
    assert api.get("ConfigMap", "text", namespace)["data"] == {"value": text}
