#!/usr/bin/python
# WANT_JSON
"""Starts the binary for an async task, which Ansible can only do through a module."""

import contextlib
import json
import os
import subprocess
import sys

DOCUMENTATION = """
module: async_launcher
short_description: Internal helper that runs this collection's modules under async
description: The other modules use it by themselves. It is not for playbooks.
author: The kubewright project
"""


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        arguments = json.load(file)
    # It may hold secrets, and Ansible would keep it past the task's end. A user reached by
    # `become` may be allowed only to read it.
    with contextlib.suppress(PermissionError):
        os.remove(sys.argv[1])
    command = [arguments["binary"], "ansible-module"]
    subprocess.run(command, input=arguments["request"].encode(), check=True)


if __name__ == "__main__":
    main()
