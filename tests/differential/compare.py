"""Finds where two runs of a case disagree, and what the documented corrections do not explain."""

from tests.differential.cases import fill
from tests.differential.facts import facts, says
from tests.differential.runner import MODES

ABSENT = "(absent)"


def complaints(case, original, ours):
    found, inherited = [], set()
    for index, task in enumerate(case.tasks):
        differences, seen = {}, {}
        for offset, mode in enumerate(MODES, start=1):
            step = index * len(MODES) + offset
            theirs, seen[mode] = (_observe(run, step, task) for run in (original, ours))
            current = _differences(theirs, seen[mode])
            differences |= {f"{mode} {name}": pair for name, pair in current - inherited}
            inherited = _lasting(current)
        problems = [*_unexplained(task, differences), *_check_mode_faults(seen)]
        if task.phrase and "phrase" not in theirs:
            problems.append(f"the original does not say {task.phrase!r}")
        found += [f"task {index + 1} ({task.module}): {problem}" for problem in problems]
    return found


def _observe(run, step, task):
    record, previous = run["records"][step], run["records"][step - 1]
    observed = facts(record, previous, run["variables"])
    if task.phrase and says(record, fill(task.phrase, run["variables"])):
        observed["phrase"] = task.phrase
    return observed


def _differences(theirs, ours):
    names = theirs.keys() | ours.keys()
    if theirs["task.failed"] != ours["task.failed"]:
        # A failure and a success have nothing else in common.
        names = {name for name in names if name == "task.failed" or name.startswith("stored.")}
    # Saying more of a failure, or showing a diff where the original has none, breaks no playbook.
    additions = {name for name in ours if name.endswith(".diff") and name not in theirs}
    names = {name for name in names if not name.startswith(tuple(additions))}
    if ours["task.failed"] == "true":
        names = {name for name in names if name in theirs or name.startswith("stored.")}
    pairs = {name: (theirs.get(name, ABSENT), ours.get(name, ABSENT)) for name in names}
    return {(name, pair) for name, pair in pairs.items() if pair[0] != pair[1]}


def _lasting(differences):
    """What an earlier task left different in the cluster is not held against the next."""
    return {
        (name, tuple(value.replace('"assigned"', '"kept"') for value in pair))
        for name, pair in differences
        if name.startswith("stored.")
    }


def _unexplained(task, differences):
    allowed = [part for parts in task.differs.values() for part in parts]
    for name, (theirs, ours) in sorted(differences.items()):
        if not any(part in name for part in allowed):
            yield f"{name} is {theirs[:200]} for the original and {ours[:200]} for us"
    for part in allowed:
        if not any(part in name for name in differences):
            yield f"{part!r} is declared to differ, but does not"


def _check_mode_faults(seen):
    """Whatever the original does, our check mode must foretell our real run."""
    check, real = seen["check"], seen["real"]
    if real["task.failed"] == "false":
        for name in ("task.failed", "task.changed"):
            if check[name] != real[name]:
                yield f"our {name} is {check[name]} in check mode and {real[name]} for real"
