"""No secret shows in output, in process arguments or in temporary files.

Tasks take their options from variables, so not even the task text that Ansible quotes has one.
"""

import json
import os
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.harness import Ansible, Command, KeyPair, binary, rule
from tests.harness.web import WebServer
from tests.safety import places
from tests.safety.calls import command_calls, commands, module_calls, populate
from tests.safety.echoes import echoing_admission, repeat_credentials
from tests.safety.markers import MALFORMED, WORD, encode, find, route, secret
from tests.safety.places import ECHOED, Case

pytestmark = pytest.mark.compat

# Notes the arguments of a process and its ancestors below pytest, and the files that hold a secret.
WITNESS = """#!/bin/sh
process=$$
while [ "$process" -gt 1 ] && [ "$process" != {pytest} ]; do
    lines="$lines /proc/$process/cmdline"
    read -r _ _ _ process _ < /proc/$process/stat || break
done
cat $lines >> {folder}/arguments 2> /dev/null
grep -rlsFf {folder}/marker "$TMPDIR" "$HOME/.ansible" >> {folder}/files
{then}
"""
OBJECT_KEYS = {"result", "resources", "api_response"}


@pytest.fixture(scope="module")
def scene(sandbox, api, new_namespace, new_user, tmp_path_factory):
    namespace, folder = new_namespace(), tmp_path_factory.mktemp("given")
    populate(api, namespace)
    for body in (secret("held"), secret("locked", "webhook"), route("held")):
        api.create(body, namespace)
    for name, content in (places.files() | {"marker": WORD}).items():
        (folder / name).write_text(content)
    for name, then in {"binary": f'exec {binary()} "$@"', "plugin": 'printf %s "$OUTPUT"'}.items():
        (folder / name).write_text(WITNESS.format(pytest=os.getpid(), folder=folder, then=then))
        (folder / name).chmod(0o755)
    token = new_user([rule("*", "*")], None).token
    certificate = KeyPair.read(sandbox.directory / "server")
    with (
        echoing_admission(sandbox, namespace),
        WebServer(repeat_credentials, certificate) as gateway,
    ):
        yield SimpleNamespace(
            namespace=namespace,
            folder=folder,
            gateway=gateway,
            token=token,
            find=lambda text: find(text, token[-40:], sandbox.token),
        )
    api.delete("Node", namespace)


def without_objects(result):
    """A successful result, less the objects that it may hold whole."""
    kept = {key: value for key, value in result.items() if key not in OBJECT_KEYS}
    inner = result.get("result")
    entries = inner.get("results", ()) if isinstance(inner, dict) else ()
    return kept | {"entries": [without_objects(entry) for entry in entries]}


def without_results(printed):
    """One task's output, less the objects in its successful result."""
    start = re.search(r"^(ok|changed): \[localhost\] => ", printed, re.MULTILINE)
    if not start:
        return printed
    result, end = json.JSONDecoder().raw_decode(printed, start.end())
    return printed[: start.end()] + json.dumps(without_objects(result)) + printed[end:]


def as_task(number, case, variables):
    """Adds the case's options to `variables`."""
    prefix = f"given_{number}"
    variables |= {f"{prefix}_{key}": value for key, value in case.options.items()}
    options = {key: f"{{{{ {prefix}_{key} }}}}" for key in case.options}
    arguments = ", ".join(f"{key}={prefix}_{key}" for key in case.options)
    expression = {
        "lookup": f"query('kubewright.core.k8s', {arguments}) | length",
        "filter": f"{prefix}_resource | kubewright.core.k8s_config_resource_name",
    }.get(case.module)
    if expression:
        action = {"ansible.builtin.debug": {"msg": f"{{{{ {expression} }}}}"}}
    else:
        action = {f"kubewright.core.{case.module}": options}
    return {"name": f"{number} {case.module}", **action, **case.keywords}


def cases(sandbox, scene):
    accepted = {"kubeconfig": sandbox.config({"token": scene.token})}
    refused = {"kubeconfig": sandbox.config({}, scene.gateway.url), "api_key": WORD}
    check = {"check_mode": True}
    for module, options in module_calls(scene.namespace).items():
        yield Case(module, options | accepted, keywords=check)
        yield Case(module, options | accepted)
        yield Case(module, options | refused, ECHOED)
    for case in places.object_cases(scene.namespace, scene.gateway):
        if case.fails in (None, ECHOED):
            yield replace(case, keywords=check)
        yield case
    yield from places.connection_cases(sandbox, scene.gateway, scene.folder / "plugin")
    held = {"kind": "Secret", "resource_name": "held", "namespace": scene.namespace}
    yield Case("lookup", held | accepted)
    yield Case("lookup", held | refused, ECHOED)
    yield Case("lookup", {"src": "unclosed.yml"}, "unclosed.yml")
    yield Case("filter", {"resource": secret("hashed")})
    yield Case("filter", {"resource": secret("hashed") | {"metadata": {}}}, "")
    yield Case("filter", {"resource": MALFORMED["unclosed.yml"]}, "")
    background = {"async": 60, "poll": 1}
    for body, fails in [(secret("later"), None), (secret("denied", "webhook"), ECHOED)]:
        yield Case("k8s", {"definition": body, "namespace": scene.namespace}, fails, background)


def assert_nothing_left(scene, home):
    arguments = (scene.folder / "arguments").read_text()
    assert str(scene.folder / "binary") in arguments
    assert not scene.find(arguments)
    # Ansible hands an async task its arguments in a private file, and then removes it.
    held = (scene.folder / "files").read_text().splitlines()
    assert not [file for file in held if not re.search(r"/ansible-tmp-[^/]+/args$", file)]
    left = [file for file in home.rglob("*") if file.is_file()]
    assert not {file: found for file in left if (found := scene.find(file.read_text("latin-1")))}


def test_no_playbook_leaks(sandbox, scene, tmp_path):
    driven, variables = list(cases(sandbox, scene)), {}
    tasks = [as_task(number, case, variables) for number, case in enumerate(driven)]
    run = Ansible(tmp_path, sandbox.kubeconfig).play(
        tasks,
        vars={"ansible_async_dir": tmp_path / "jobs", "ansible_remote_tmp": tmp_path / "tmp"},
        directory=scene.folder,
        files={"variables.json": json.dumps(variables)},
        args=["--extra-vars=@variables.json"],
        env={"KUBEWRIGHT_BINARY": scene.folder / "binary", "ANSIBLE_INJECT_INVOCATION": "true"},
        diff=True,
        verbosity=4,
    )

    opening, *sections = re.split(r"^TASK \[", run.stdout, flags=re.MULTILINE)
    leaks, surprises = scene.find(opening + run.stderr), []
    for task, case, result, printed in zip(tasks, driven, run.results, sections, strict=True):
        message = str(result.get("msg"))
        if result["failed"] != (case.fails is not None) or (case.fails or "") not in message:
            surprises.append(f"{task['name']} {list(case.options)}: {message[:300]}")
        whole = result["failed"] or case.module == "openshift_route"
        shown = (
            printed + json.dumps(result)
            if whole
            else without_results(printed) + json.dumps(without_objects(result))
        )
        leaks += [f"{task['name']}: {found!r}" for found in scene.find(shown)[:1]]
    assert not leaks + surprises, "\n".join([*leaks, "Unexpected outcomes:", *surprises])
    assert_nothing_left(scene, tmp_path)

    # The control: where a secret is allowed, the same search finds it.
    assert any(scene.find(json.dumps(result.get("resources"))) for result in run.results)
    assert scene.find(run.stdout)
    assert "(hidden by kubewright: after)" in run.stdout
    assert '"invocation"' in run.stdout


def test_no_command_leaks(sandbox, scene, tmp_path):
    program = Command(scene.folder / "binary", tmp_path, sandbox.kubeconfig)
    driven, problems = set(), []

    def drive(*arguments, fails=None, config=None, given=None, verbose=True):
        driven.add(arguments[0])
        env = {}
        if config:
            env["KUBECONFIG"] = scene.folder / "kubeconfig"
            env["KUBECONFIG"].write_text(json.dumps(config))
        done = program(
            *arguments, *["-v"] * verbose, stdin=json.dumps(given), env=env, cwd=scene.folder
        )
        problems.extend(
            f"{arguments}: {hit!r}" for hit in scene.find(done.stdout + done.stderr)[:1]
        )
        failed = done.returncode > (arguments[0] in ("diff", "trace"))
        if failed != (fails is not None) or (fails or "") not in done.stderr:
            problems.append(f"{arguments}: status {done.returncode}: {done.stderr[-300:]}")

    here = ("-n", scene.namespace)
    for arguments in command_calls(scene.namespace, "secret.json").values():
        drive(*arguments, config=sandbox.config({"token": scene.token}))
        drive(*arguments, config=sandbox.config({"token": WORD}, scene.gateway.url), fails=ECHOED)
    for config in places.bad_kubeconfigs(sandbox, scene.gateway, scene.folder / "plugin"):
        drive("get", "namespace/default", config=config, fails="")
    changed = secret("typed", stringData={"only": f"{WORD}-changed"})
    for body in (secret("typed"), changed, secret("noted", "warning"), route("typed")):
        for command in (["diff"], ["apply", "--dry-run", "-oyaml"], ["apply", "-ojson"]):
            drive(*command, "--force-conflicts", "-f-", *here, given=body)
    drive("get", "secrets,routes", "-oyaml", *here)
    drive("get", "secrets,routes", "-owide", *here)
    drive(
        "wait", "secret/held", "--for=jsonpath={.data.only}=other", "--timeout=0", *here, fails=""
    )
    drive("trace", "route/held", *here)
    drive("delete", "-f-", "-oyaml", *here, given=changed)
    drive("delete", "-f-", *here, given=secret("locked"), fails=ECHOED)
    for body, _ in places.rejected():
        for command in ("diff", "apply"):
            drive(command, "--force-conflicts", "-f-", *here, given=body, fails="")
    for name in MALFORMED:
        drive("apply", "-f", name, *here, fails=name)
    expose = ("route", "cli", "--service=web", "--termination=edge", "--cert=route.crt", *here)
    drive(*expose, "--key=route.key", "--dry-run", "-oyaml")
    drive(*expose, "--key=route.key", "-ojson")
    drive(*expose, "--key=route.key", "--label=echo=webhook", fails=ECHOED)
    drive(*expose, "--key=other.key", fails="")
    config = sandbox.config({"token": WORD})
    for arguments in (["man"], ["help"], ["completions", "bash"], ["takeover", "--help"]):
        drive(*arguments, config=config, verbose=False)

    assert not problems, "\n".join(problems)
    assert driven == commands(program)
    assert_nothing_left(scene, tmp_path)
    shown = program("get", "secret/held", "-oyaml", "--show-secrets", *here, expect=0).stdout
    assert encode(f"{WORD}-only") in shown
    assert scene.find(shown)
