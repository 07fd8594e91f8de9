"""Signals, pipes, colour and hostile text."""

import json
import os
import pty
import signal
import socket
import subprocess
import termios
from contextlib import suppress
from pathlib import Path

import pytest

from tests.cli.objects import config_map, deployment, manifest, route, service
from tests.harness import eventually
from tests.harness.faults import FaultProxy, always, silence


def on_a_terminal(shell, line, **variables):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    process = shell.start(line, {"TERM": "xterm", **variables}, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as reader:
        while chunk := reader.read(4096):
            shown += chunk
    process.communicate(timeout=30)
    return shown.decode()


def test_a_terminal_gets_a_bar_and_colour_unless_told_otherwise(shell):
    shell.write("app.yaml", config_map("settings"), deployment(tag="unready"))
    assert "\x1b[32m+kind: ConfigMap\x1b[0m" in on_a_terminal(shell, "diff -f app.yaml")
    shown = on_a_terminal(shell, "apply -f app.yaml --wait --timeout 400ms")
    assert "\x1b[32mcreated" in shown
    assert "Waiting" in shown
    plain = on_a_terminal(shell, "apply -f app.yaml", NO_COLOR="1")
    assert "unchanged  ConfigMap" in plain
    assert "\x1b[0m" not in plain


def test_ctrl_c_says_what_was_done_and_a_second_run_finishes(shell, sandbox, api, namespace):
    shell.write("app.yaml", config_map("old"))
    shell("apply -f app.yaml --set shop/app")
    shell.write("app.yaml", config_map("settings"), service(), deployment())
    with FaultProxy(
        sandbox, always(silence, lambda it: it.is_write and "/services/" in it.path)
    ) as proxy:
        shell.connect(url=proxy.url)
        process = shell.start("apply -f app.yaml --set shop/app --prune")
        eventually(lambda: proxy.faulted, "the Service's write")
        process.send_signal(signal.SIGINT)
        shell.compare(
            *process.communicate(timeout=30),
            """
            created    ConfigMap shop/settings
            unknown    Service shop/web
            skipped    Deployment shop/web
            1 created, 1 unknown, 1 skipped (interrupted; run it again to finish)
            ! warning: Nothing is pruned, because the apply did not succeed.
            """,
        )
    assert process.returncode == 130
    assert api.find("ConfigMap", "old", namespace)
    shell.connect()
    again = shell("apply -f app.yaml --set shop/app --prune")
    assert again.stdout.endswith("2 created, 1 pruned, 1 unchanged\n")


def test_a_cancelled_job_ends_its_wait_at_once(shell):
    shell.write("app.yaml", deployment(tag="unready"))
    process = shell.start("apply -f app.yaml --wait")
    assert process.stdout.readline().startswith("created")
    process.terminate()
    shell.compare(
        *process.communicate(timeout=30),
        """
        pending    Deployment shop/web
        1 created, 1 pending (interrupted; run it again to finish)
        """,
    )
    assert process.returncode == 143


@pytest.mark.parametrize("line", ["apply -f app.yaml", "get cm -o yaml", "man", "completions zsh"])
def test_a_closed_pipe_ends_quietly_with_the_work_done(shell, api, namespace, line):
    shell.write("app.yaml", config_map("first"), service())
    reader, writer = os.pipe()
    os.close(reader)
    process = shell.start(line, stdout=writer)
    os.close(writer)
    assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
    assert bool(api.find("Service", "web", namespace)) == line.startswith("apply")


def test_output_that_cannot_be_written_is_an_error(shell):
    with Path("/dev/full").open("w") as full:
        process = shell.start("get cm -o yaml", stdout=full)
    assert "cannot write the output" in process.communicate(timeout=30)[1]
    assert process.returncode == 1


def test_an_unreachable_server_is_one_error(shell):
    shell.write("app.yaml", config_map("one"), config_map("two"), service())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        shell.connect(url=f"https://127.0.0.1:{closed.getsockname()[1]}")
        shell.shows(
            "apply -f app.yaml",
            """
            failed     ConfigMap shop/one
            failed     ConfigMap shop/two
            skipped    Service shop/web
            2 failed, 1 skipped
            ! error: app.yaml: …127.0.0.1…
            """,
            status=1,
        )


def test_text_from_the_cluster_cannot_steer_the_terminal(shell, api, namespace):
    hostile = "a\x1b]0;title\x07\x9b2J\r\x7f\u202eb\nforged"
    role = manifest("rbac.authorization.k8s.io/v1", "Role", hostile)
    stdin = json.dumps(role) + json.dumps(config_map("text", value=hostile))
    api.create(route(labels={"sandbox/router": "ignore"}), namespace)
    host = api.get("Route", "web", namespace)["spec"]["host"]
    verdict = {"type": "Admitted", "status": "False", "reason": "No", "message": hostile}
    ingress = {"host": host, "routerName": "default", "conditions": [verdict]}
    api.patch("Route", "web", namespace, {"status": {"ingress": [ingress]}}, "status")
    for line in [
        "diff -f -",
        "apply -f - -v",
        *[f"get roles,cm {output}" for output in ("", "-o name", "-o yaml", "-o json")],
        "trace route/web",
        "trace route/web -o json",
        "wait route/web",
        "delete -f -",
    ]:
        done = shell(line, None, stdin=stdin)
        output = done.stdout + done.stderr
        assert "title" in output, line
        assert all(row.isprintable() for row in output.split("\n")), line
        assert "\nforged" not in output, line
        if line.endswith("json"):
            assert json.dumps(hostile)[1:-1] in json.dumps(json.loads(done.stdout))


def test_completions_and_man_pages(shell):
    script = shell("completions bash").stdout
    ask = "COMP_WORDS=(kubewright apply --pru) COMP_CWORD=2; _kubewright kubewright --pru apply"
    program = f'{script}\n{ask}; echo "${{COMPREPLY[@]}}"'
    assert subprocess.check_output(["bash"], input=program, text=True) == "--prune --prune-kind\n"
    assert ".TH kubewright 1" in shell("man").stdout
    shell("man --write pages")
    assert r"force\-conflicts" in (shell.folder / "pages/kubewright-apply.1").read_text()


def test_a_command_that_would_ignore_the_context_refuses_it(shell):
    assert "no cluster options" in shell("--context prod takeover -- true", expect=2).stderr
