"""Our modules document every option of their originals, and the cases use them all."""

import json

import pytest

from tests.differential.cases import CASES, MODULES

LOOKUP = "kubernetes.core.k8s"
OUR_NAMES = {"okd_k8s": "openshift_k8s"}
SUBJECTS = [*MODULES, "lookup"]


@pytest.fixture(scope="module")
def documented(ansible_with_originals):
    """For each subject, the options of the original and ours, by dotted name."""

    def read(*arguments):
        done = ansible_with_originals.command("ansible-doc", "--json", *arguments, expect=0)
        pages = json.loads(done.stdout)
        return {name: dict(_options(page["doc"]["options"])) for name, page in pages.items()}

    ours = {module: f"kubewright.core.{OUR_NAMES.get(module, module)}" for module in MODULES}
    modules = read(*MODULES.values(), *ours.values())
    lookups = read("--type", "lookup", LOOKUP, "kubewright.core.k8s")
    pairs = {module: (modules[MODULES[module]], modules[ours[module]]) for module in MODULES}
    return pairs | {"lookup": (lookups[LOOKUP], lookups["kubewright.core.k8s"])}


def _options(options, prefix=""):
    for name, option in options.items():
        yield prefix + name, option
        yield from _options(option.get("suboptions", {}), f"{prefix}{name}.")


def _used(arguments, prefix=""):
    for name, value in arguments.items():
        yield prefix + name
        for entry in value if isinstance(value, list) else [value]:
            if isinstance(entry, dict):
                yield from _used(entry, f"{prefix}{name}.")


@pytest.mark.parametrize("subject", SUBJECTS)
def test_ours_accepts_what_the_original_does(subject, documented):
    original, ours = documented[subject]
    assert not original.keys() - ours.keys()
    for name, theirs in original.items():
        our = ours[name]
        assert set(theirs.get("aliases", [])) <= set(our.get("aliases", [])), name
        assert set(map(str, theirs.get("choices", []))) <= set(our.get("choices", [])), name
        assert theirs.get("required") or not our.get("required"), name


@pytest.mark.parametrize("subject", SUBJECTS)
def test_the_cases_use_every_option(subject, documented):
    tasks = [task for case in CASES for task in case.tasks if task.module == subject]
    used = {name for task in tasks for name in _used(task.arguments)}
    original, _ = documented[subject]
    assert [
        name for name, option in original.items() if not used & {name, *option.get("aliases", [])}
    ] == []


def test_there_are_at_least_200_tasks():
    assert sum(len(case.tasks) for case in CASES) >= 200
