"""A wait goes on when its watch does not."""

import json
import time

from tests.faults.objects import make_ready, waiting_task
from tests.harness import faults, has_condition
from tests.harness.faults import FaultProxy, inject, pass_on, refusal, status_object
from tests.harness.scenarios import cases, failure, scenario, succeeded


def started(then, text=b""):
    def fault(exchange, proxy):
        exchange.start(200)
        exchange.write(text)
        then(exchange, proxy)

    return fault


def end(exchange, _):
    exchange.end()


EXPIRED = json.dumps({"type": "ERROR", "object": status_object(410, "Expired")}).encode() + b"\n"
HALF_AN_EVENT = b'{"type":"MODIFIED","object":{"kind":'
ENDINGS = {
    "a clean end": started(end),
    "a reset": started(faults.reset),
    "a broken stream": started(faults.break_stream),
    "half an event": started(end, HALF_AN_EVENT),
    "410 as an event": started(end, EXPIRED),
    "410 as a status": refusal(410),
    "GOAWAY": faults.go_away,
    "500": refusal(500),
}


def is_watch(exchange):
    return exchange.is_watch


@cases("fault", ENDINGS)
@scenario
def test_a_change_that_the_broken_watch_missed_is_seen(stage, sandbox, fault):
    name = stage.name()

    def miss_the_change(exchange, proxy):
        make_ready(sandbox, stage, name)
        fault(exchange, proxy)

    proxy = stage.start(FaultProxy(sandbox, inject(fault, miss_the_change, when=is_watch)))
    result = yield waiting_task(stage, name, kubeconfig=proxy.config())
    assert has_condition(succeeded(result)["result"], "Ready")
    assert len(proxy.faulted) == 2


@cases("http2", {"HTTP/2": True, "HTTP/1.1": False})
@scenario
def test_a_quiet_watch_outlasts_the_request_timeout(stage, sandbox, http2):
    name = stage.name()

    def keep_quiet(exchange, proxy):
        status, headers, chunks = proxy.forward(exchange)
        exchange.start(status, headers)
        time.sleep(2)
        make_ready(sandbox, stage, name)
        for chunk in chunks:
            exchange.write(chunk)

    proxy = stage.start(FaultProxy(sandbox, inject(keep_quiet, when=is_watch), http2=http2))
    env = {"KUBEWRIGHT_REQUEST_TIMEOUT": 1.5}
    succeeded((yield waiting_task(stage, name, kubeconfig=proxy.config(), env=env)))
    assert sum(map(is_watch, proxy.requests)) == 1


@scenario
def test_a_wait_that_ends_during_an_outage_fails(stage, sandbox):
    def outage(exchange):
        return faults.reset if any(map(is_watch, proxy.requests)) else pass_on

    proxy = stage.start(FaultProxy(sandbox, outage))
    result = yield waiting_task(stage, stage.name(), kubeconfig=proxy.config(), wait_timeout=1)
    assert "timed out" in failure(result).lower()
    assert result["changed"]
