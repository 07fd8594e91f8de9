"""Runs the command line in a folder and a namespace of its own, and compares what it prints."""

import json
import re
import shlex
import textwrap

import yaml

# What differs from run to run, and what stands for it in a snapshot.
VARYING = [
    (r"(?<=\w)(-[b-z2-9]{8,10})?-[bcdfghjklmnpqrstvwxz2456789]{5}\b(?!-)", "-xxxxx"),
    (r"\b10\.\d+\.\d+\.\d+\b", "10.x.x.x"),
    (r"\b20\d\d-\d\d-\d\d(T[\d:]+Z)?", "DATE"),
]


class Shell:
    """The context's namespace is `namespace`, which a snapshot calls `shop`."""

    def __init__(self, kubewright, sandbox, folder, namespace):
        self.kubewright, self.folder, self.namespace = kubewright, folder, namespace
        self._sandbox = sandbox
        self.env = {"KUBECONFIG": folder / "kubeconfig"}
        self.connect()

    def connect(self, *, user=None, url=None):
        config = self._sandbox.config(user and {"token": user.token}, url, self.namespace)
        self.env["KUBECONFIG"].write_text(json.dumps(config))

    def write(self, name, *objects):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(yaml.safe_dump_all(objects))

    def __call__(self, line, expect=0, env=None, **options):
        env = {**self.env, **(env or {})}
        return self.kubewright(
            *self._words(line), env=env, cwd=self.folder, expect=expect, **options
        )

    def start(self, line, env=None, **options):
        env = {**self.env, **(env or {})}
        return self.kubewright.start(*self._words(line), env=env, cwd=self.folder, **options)

    def json(self, line, expect=0):
        return json.loads(self(f"{line} -o json", expect).stdout)

    def shows(self, line, snapshot, status=0, **options):
        """The snapshot has standard output, and then standard error with `! ` before each line."""
        done = self(line, status, **options)
        self.compare(done.stdout, done.stderr, snapshot)

    def compare(self, stdout, stderr, snapshot):
        """In the snapshot, `…` stands for any text within a line."""
        text = self.steady(stdout + textwrap.indent(stderr, "! "))
        lines, expected = text.splitlines(), textwrap.dedent(snapshot).strip().splitlines()
        for index, (line, wanted) in enumerate(zip(lines, expected, strict=False)):
            if re.fullmatch(".*".join(map(re.escape, wanted.split("…"))), line):
                lines[index] = wanted
        assert "\n".join(lines) == "\n".join(expected), text

    def steady(self, text):
        for pattern, replacement in [(self.namespace, "shop"), *VARYING]:
            text = re.sub(pattern, replacement, text)
        return text

    def _words(self, line):
        return shlex.split(re.sub(r"\bshop\b", self.namespace, line))
