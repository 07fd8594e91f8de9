"""Faults that pass, and faults that stay."""

import socket
import time
from itertools import pairwise

from tests.faults.objects import config_map
from tests.harness import faults
from tests.harness.faults import FaultProxy, always, error_page, inject, refusal
from tests.harness.scenarios import cases, failure, scenario, succeeded, task

PASSING = {
    "429": refusal(429),
    "500": refusal(500),
    "502 page": error_page(502),
    "503": refusal(503),
    "503 page": error_page(503),
    "504": refusal(504),
    "reset": faults.reset,
    "hang-up": faults.hang_up,
    "GOAWAY": faults.go_away,
    "refused stream": faults.refuse_stream,
    "broken stream": faults.break_stream,
}


@cases("fault", PASSING | {"cut reply": faults.cut})
@scenario
def test_reads_are_retried(stage, sandbox, fault):
    definition = config_map(stage, key="value")
    sandbox.api.create(definition)
    proxy = stage.start(
        FaultProxy(sandbox, inject(fault, fault, when=lambda it: "configmaps" in it.path))
    )
    result = yield task("k8s", definition=definition, kubeconfig=proxy.config())
    assert (succeeded(result)["changed"], len(proxy.faulted), proxy.writes) == (False, 2, [])


@cases("fault", PASSING)
@scenario
def test_a_write_that_never_arrived_is_sent_again(stage, sandbox, fault):
    definition = config_map(stage, key="value")
    proxy = stage.start(FaultProxy(sandbox, inject(fault, fault, when=lambda it: it.is_write)))
    result = yield task("k8s", definition=definition, kubeconfig=proxy.config())
    assert (succeeded(result)["changed"], len(proxy.writes)) == (True, 3)
    assert sandbox.api.get("ConfigMap", **definition["metadata"])["data"] == {"key": "value"}


@cases("fault", {name: PASSING[name] for name in ("reset", "502 page")} | {"cut reply": faults.cut})
@scenario
def test_http_11_recovers_too(stage, sandbox, fault):
    proxy = stage.start(FaultProxy(sandbox, inject(fault, None, fault), http2=False))
    result = yield task("k8s", definition=config_map(stage), kubeconfig=proxy.config())
    assert (succeeded(result)["changed"], len(proxy.faulted)) == (True, 2)


@cases("code", {"429": 429, "503": 503})
@scenario
def test_retry_after_is_honoured(stage, sandbox, code):
    proxy = stage.start(FaultProxy(sandbox, inject(refusal(code, 1), when=lambda it: it.is_write)))
    succeeded((yield task("k8s", definition=config_map(stage), kubeconfig=proxy.config())))
    refused, accepted = proxy.writes
    assert accepted.time - refused.time >= 1


@scenario
def test_retry_after_cannot_hold_a_task_for_ever(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox, always(refusal(429, 86400))))
    result = yield task("k8s", definition=config_map(stage), kubeconfig=proxy.config())
    assert "86400 s" in failure(result)


@scenario
def test_a_lasting_error_page_is_tried_less_and_less_and_then_reported(stage, sandbox):
    proxy = stage.start(FaultProxy(sandbox, always(error_page(502))))
    result = yield task("k8s", definition=config_map(stage), kubeconfig=proxy.config())
    assert f'{proxy.url} answered with a web page that says "502 Bad Gateway balancer"' in failure(
        result
    )
    assert "<" not in failure(result)
    times = [it.time for it in proxy.requests if it.target == proxy.requests[0].target]
    pauses = [later - earlier for earlier, later in pairwise(times)]
    assert len(pauses) == 7
    assert all(pause >= 0.01 * 2**index for index, pause in enumerate(pauses))


@cases(
    ("fault", "cause"),
    {
        "a 404 page": (error_page(404), "web page"),
        "a 403 page": (error_page(403), "web page"),
        "a login page": (error_page(200), "web page"),
        "text": (lambda it, _: it.respond(200, b"Hello"), "not the JSON of a Kubernetes API"),
        "a plain 404": (
            lambda it, _: it.respond(404, b"404 page not found"),
            "not a Kubernetes API server",
        ),
        "other JSON": (lambda it, _: it.respond(200, {"status": "ok"}), "Kubernetes"),
    },
)
@scenario
def test_another_server_is_never_an_empty_success(stage, sandbox, fault, cause):
    proxy = stage.start(FaultProxy(sandbox, always(fault)))
    options = {"kind": "ConfigMap", "namespace": stage.namespace, "kubeconfig": proxy.config()}
    results = yield [task("k8s_info", **options), task("k8s", name="x", state="absent", **options)]
    assert all(cause in failure(result) for result in results)


@scenario
def test_a_closed_port_is_never_an_empty_success(stage, sandbox):
    url = f"https://127.0.0.1:{stage.closed_port()}"
    path = stage.file(sandbox.config(url=url))
    options = {"namespace": stage.namespace, "name": "x", "kubeconfig": path}
    results = yield [
        task("k8s_info", kind="ConfigMap", **options),
        task("k8s", kind="ConfigMap", state="absent", **options),
        task("k8s_service", state="absent", **options),
    ]
    for result in results:
        assert f"cannot connect to {url}: Connection refused" in failure(result)
        assert f'context "sandbox" of kubeconfig {path}' in failure(result)


IMPATIENT = {"KUBEWRIGHT_REQUEST_TIMEOUT": 0.5}


@scenario
def test_a_listener_that_never_answers(stage, sandbox):
    url = (
        f"https://127.0.0.1:{stage.start(socket.create_server(('127.0.0.1', 0))).getsockname()[1]}"
    )
    result = yield task(
        "k8s", definition=config_map(stage), kubeconfig=sandbox.config(url=url), env=IMPATIENT
    )
    assert f"{url} did not answer for 0.5 s" in failure(result)
    assert "KUBEWRIGHT_REQUEST_TIMEOUT" in failure(result)


@cases(
    ("fault", "cause"),
    {
        "silence": (faults.silence, "did not answer"),
        "a stall": (faults.stall, "stalled in mid-reply"),
    },
)
@scenario
def test_a_write_that_hangs_fails_the_task_and_is_not_repeated(stage, sandbox, fault, cause):
    proxy = stage.start(FaultProxy(sandbox, always(fault, lambda it: it.is_write)))
    env = {"KUBEWRIGHT_REQUEST_TIMEOUT": 1.5}
    result = yield task("k8s", definition=config_map(stage), kubeconfig=proxy.config(), env=env)
    assert f"{proxy.url} {cause}" in failure(result)
    assert len(proxy.writes) == 1


@scenario
def test_a_slow_reply_is_not_a_stalled_one(stage, sandbox):
    def trickle(exchange, proxy):
        status, headers, chunks = proxy.forward(exchange)
        exchange.start(status, headers)
        body = b"".join(chunks)
        for byte in body[:20]:
            exchange.write(bytes([byte]))
            time.sleep(0.1)
        exchange.write(body[20:])
        exchange.end()

    proxy = stage.start(FaultProxy(sandbox, inject(trickle, when=lambda it: it.is_write)))
    env = {"KUBEWRIGHT_REQUEST_TIMEOUT": 1.5}
    succeeded((yield task("k8s", definition=config_map(stage), kubeconfig=proxy.config(), env=env)))


@cases("value", {text: text for text in ("soon", "0", "-1", "nan")})
@scenario
def test_a_timeout_that_is_no_timeout(stage, value):
    result = yield task(
        "k8s", definition=config_map(stage), env={"KUBEWRIGHT_REQUEST_TIMEOUT": value}
    )
    assert "KUBEWRIGHT_REQUEST_TIMEOUT must be a number of seconds" in failure(result)
