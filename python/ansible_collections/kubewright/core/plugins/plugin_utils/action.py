"""The action plugin beneath every module.

Ansible loads it once in the main process and then forks a worker for each task, so every import
is at the top: one inside a function would be compiled again by each task.
"""

from __future__ import annotations

import os
from typing import ClassVar

from ansible import constants
from ansible.plugins.action import ActionBase

from . import binary, takeover, templates, warm_up
from .arguments import Json, Spec, plain_values
from .controller_files import ControllerFiles
from .failure import TaskError, UnsupportedHostError
from .host import Host
from .processes import TASKS


class Action(ActionBase):
    """Prepares a task's request on the controller, and has the binary carry it out."""

    spec: ClassVar[Spec]
    _supports_async = True

    def run(self, tmp: str | None = None, task_vars: Json | None = None) -> Json:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        given = takeover.borrowed_defaults(self, self.spec, variables) | self._task.args
        try:
            arguments, warnings = self.spec.validate(given, self._task.action)
            result = self._carry_out(given, arguments, variables)
        except TaskError as error:
            return {"changed": False, "failed": True, "msg": str(error)}
        if warnings := warnings + list(result.pop("warnings", None) or ()):
            result["warnings"] = warnings
        return result

    def _carry_out(self, given: Json, arguments: Json, variables: Json) -> Json:
        rendered: Json = {}
        for name, option in self.spec.options.items():
            if option.get("template") and arguments[name] is not None:
                definitions = templates.render(self, arguments[name], variables)
                if not definitions and not self._task.async_val:
                    return {"changed": False}
                rendered = {name: None, "resource_definition": definitions}
        try:
            return self._run_binary(arguments | rendered, variables)
        except UnsupportedHostError as obstacle:
            if not (original := takeover.original_module(self, self.spec)):
                raise
            name, module = original
            self._display.warning(f"Using the original {name}. {obstacle}")
            kept = {key: value for key, value in (given | rendered).items() if value is not None}
            return self._run_module(module, kept, variables)

    def _run_binary(self, arguments: Json, variables: Json) -> Json:
        task, connection = self._task, self._connection
        local = connection.transport == "local" or getattr(connection, "_remote_is_local", False)
        # Another user may see files that this one cannot.
        files = ControllerFiles(
            self._loader, task.get_search_path(), must_exist=not connection.become
        )
        if local:
            files.resolve(arguments, self.spec.options)
        environment = self._environment()
        # A task that retries or pauses may be waiting for a new login or another server.
        waits = task.until or task.retries is not None or getattr(task.loop_control, "pause", 0)
        logs_in_once = task.loop is not None and not waits
        request = binary.request(
            self.spec.name,
            arguments,
            check_mode=bool(task.check_mode),
            diff=bool(task.diff),
            verbosity=self._display.verbosity,
            invocation=_shows_invocation(variables),
            environment=environment,
            files=files.decrypted,
            in_loop=task.loop is not None,
            remote=not local,
            login_group=f"{os.getpid()} {task._uuid}" if logs_in_once else None,
        )
        if local and not connection.become and not task.async_val:
            return TASKS.ask(request, self._loader.get_basedir(), warm_up.prepare_for_a_result)
        host = Host(self, local=local, path=environment.get("PATH"))
        if task.async_val:
            launch = {"binary": host.locate(), "request": request.decode()}
            return self._run_module("kubewright.core.async_launcher", launch, variables)
        return host.run(request)

    def _run_module(self, name: str, arguments: Json, variables: Json) -> Json:
        result: Json = self._execute_module(
            name, arguments, task_vars=variables, wrap_async=bool(self._task.async_val)
        )
        return result

    def _environment(self) -> dict[str, str]:
        environment: Json = {}
        if any(self._task.environment or ()):
            self._compute_environment_string(environment)
        return {name: str(value) for name, value in plain_values(environment).items()}


def _shows_invocation(variables: Json) -> bool:
    """From ansible-core 2.21, results hold `invocation` only on request."""
    if not hasattr(constants, "INJECT_INVOCATION"):
        return True
    return bool(constants.config.get_config_value("INJECT_INVOCATION", variables=variables))
