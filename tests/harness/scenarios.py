"""Lets each test own its set-up, tasks and checks, while its module runs one playbook.

A scenario is a generator. It sets things up, yields a task or a list of tasks, and gets back the
result or the results:

    @scenario
    def test_refusal(stage):
        result = yield task("k8s_info", kind="Pod", api_key="wrong")
        assert result["failed"]

Its fixtures must last for the module at least, because all set-ups run before any check.
"""

import inspect
import json
import secrets
from contextlib import ExitStack
from functools import wraps

import pytest

from tools.sandbox.processes import reserve_port

VAULT_PASSWORD = "open sesame"


def task(module, *, env=None, keywords=None, **arguments):
    return {f"kubewright.core.{module}": arguments, "environment": env or {}, **(keywords or {})}


def succeeded(result):
    assert not result["failed"], result.get("msg")
    return result


def failure(result):
    """The message of a task that failed in good order."""
    assert result["failed"], result
    assert "Traceback" not in str(result) and "panicked" not in str(result), result
    return result["msg"]


class Stage:
    """What the scenarios of one module share."""

    def __init__(self, directory, namespace, cleanup):
        self.directory, self.namespace, self._cleanup = directory, namespace, cleanup

    def start(self, server):
        return self._cleanup.enter_context(server)

    def closed_port(self):
        return self.start(reserve_port()).getsockname()[1]

    def name(self):
        return f"n-{secrets.token_hex(5)}"

    def folder(self):
        path = self.directory / self.name()
        path.mkdir()
        return path

    def file(self, content, path=None):
        """Write bytes, text, or data as JSON."""
        path = path or self.directory / self.name()
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, bytes):
            content = (content if isinstance(content, str) else json.dumps(content)).encode()
        path.write_bytes(content)
        return path


@pytest.fixture(scope="module")
def stage(tmp_path_factory, new_namespace):
    with ExitStack() as cleanup:
        yield Stage(tmp_path_factory.mktemp("stage"), new_namespace(), cleanup)


def scenario(steps):
    @wraps(steps)
    def test(*, request, played, **_):
        generator, results = played[request.node.nodeid]
        with pytest.raises(StopIteration):
            generator.send(results)

    names = [*inspect.signature(steps).parameters, "request", "played"]
    keywords = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in names]
    test.__signature__, test.steps = inspect.Signature(keywords), steps
    return test


@pytest.fixture(scope="module")
def played(request, ansible, stage):
    """Runs the tasks of the module's selected scenarios, with `-vvv` for the request log."""
    items = [item for item in request.session.items if item.path == request.path]
    started = {it.nodeid: _start(it, request) for it in items if hasattr(it.function, "steps")}
    tasks = [
        {"name": test.rpartition("::")[2], **step}
        for test, (_, steps) in started.items()
        for step in (steps if isinstance(steps, list) else [steps])
    ]
    arguments = ["--vault-password-file", stage.file(VAULT_PASSWORD)]
    run = ansible.play(tasks, directory=stage.directory, args=arguments, verbosity=3)
    assert len(run.results) == len(tasks), run.output[-4000:]
    results = iter(run.results)
    return {
        test: (
            generator,
            [next(results) for _ in steps] if isinstance(steps, list) else next(results),
        )
        for test, (generator, steps) in started.items()
    }


def _start(item, request):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    generator = item.function.steps(
        **{
            name: parameters[name] if name in parameters else request.getfixturevalue(name)
            for name in inspect.signature(item.function.steps).parameters
        }
    )
    return generator, next(generator)


def cases(name, table):
    """Parametrizes a test with the values of `table`, under its keys."""
    return pytest.mark.parametrize(name, table.values(), ids=table)
