"""Hands a task's result to the test, which looks at the cluster before the play goes on."""

from http.client import HTTPConnection

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        arguments = self._task.args
        connection = HTTPConnection("127.0.0.1", arguments["port"])
        connection.request("POST", f"/{arguments['namespace']}", arguments["result"].encode())
        return {"failed": connection.getresponse().status != 204}
