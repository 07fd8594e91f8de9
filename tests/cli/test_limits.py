"""The limits of docs/limits.md. The caps are on processor time, so a busy machine still passes."""

import json
import resource

import pytest
import yaml

from tests.cli.objects import config_map
from tests.harness import crd

MIB = 1 << 20


def capped(shell, line, *, memory, seconds, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    process = shell.start(line, preexec_fn=cap, **options)
    stdout, stderr = process.communicate(timeout=300)
    return process.returncode, stdout + stderr


def laughs(levels):
    lines = [f"l{at}: &l{at} [{f'*l{at - 1}, ' * 10}]\n" for at in range(1, levels + 1)]
    return "---\nl0: &l0 {ha: ha}\n" + "".join(lines)


def test_bombs_are_refused_quickly(shell):
    for text, cause in [
        (laughs(30), "aliases expand past the limit of 64 MiB"),
        (laughs(4) * 1000, "aliases expand past the limit of 64 MiB"),
        ("[" * 1_000_000, "nested deeper than the limit of 100 levels"),
        ('{"a":' * 1_000_000, "nested deeper than the limit of 100 levels"),
        ("- " * 1_000_000, "nested deeper than the limit of 100 levels"),
    ]:
        (shell.folder / "bomb.yaml").write_text(text)
        status, output = capped(shell, "apply -f bomb.yaml", memory=256 * MIB, seconds=5)
        assert status == 1, output
        assert output.startswith("error: bomb.yaml: line ")
        assert cause in output


@pytest.mark.parametrize("path", ["huge.yaml", "-"])
def test_a_file_past_the_size_limit_is_refused(shell, path):
    with (shell.folder / "huge.yaml").open("w+b") as huge:
        huge.truncate(8192 * MIB)
        status, output = capped(shell, f"apply -f {path}", memory=768 * MIB, seconds=5, stdin=huge)
    assert status == 1, output
    assert "larger than the limit of 256 MiB" in output


def test_a_bundle_of_100_mb_is_read(shell):
    settings = "".join(f"    setting{index} = {'value ' * 30}\n" for index in range(50))
    head = "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map"
    with (shell.folder / "bundle.yaml").open("w") as bundle:
        for index in range(10_500):
            bundle.write(
                f"{head}{index}\n  labels: {{number: '{index}'}}\ndata:\n  a: |\n{settings}"
            )
        assert bundle.tell() > 100_000_000
    line = "apply -f bundle.yaml -l number=10499"
    status, output = capped(shell, line, memory=512 * MIB, seconds=60)
    (shell.folder / "bundle.yaml").unlink()
    assert (status, output.splitlines()[-1]) == (0, "1 created")


def test_a_crd_larger_and_deeper_than_real_ones_applies(shell, api, namespace):
    """kubectl's client-side apply cannot store this one, since it passes 256 KiB."""
    field = {"type": "string", "description": "Prose about the field. " * 40}
    schema = {"type": "object", "properties": {f"field{index}": field for index in range(1000)}}
    for _ in range(40):
        schema = {"type": "object", "properties": {"inner": schema}}
    large = crd(f"{namespace}.example.com", "Widget")
    large["spec"]["versions"][0]["schema"]["openAPIV3Schema"] = schema
    # One anchor and 999 aliases.
    text = yaml.dump(large, Dumper=yaml.CSafeDumper)
    assert len(json.dumps(large)) > 900_000
    assert shell("apply -f -", stdin=text).stdout.endswith("1 created\n")
    shell("diff -f -", stdin=text)
    api.delete("CustomResourceDefinition", large["metadata"]["name"])


def test_the_server_refuses_an_object_past_its_own_limit(shell):
    shell.write("large.yaml", config_map("large", text="x" * 2 * MIB))
    assert "Too long" in shell("apply -f large.yaml", expect=1).stderr
