"""500 reconciliations, while a fifth of all requests meet a fault."""

import random
from collections import Counter

from tests.harness import faults
from tests.harness.faults import FaultProxy, after_processing, error_page, refusal
from tests.harness.scenarios import succeeded, task

SEED, TASKS, OBJECTS_PER_TASK, NAMES = 20, 50, 10, 30
FAULTS = [
    refusal(429, 0),
    refusal(500),
    refusal(503),
    error_page(502),
    faults.reset,
    faults.refuse_stream,
    faults.cut,
    after_processing(faults.reset),
    after_processing(faults.break_stream),
    after_processing(refusal(504)),
    after_processing(error_page(503)),
]
STRATEGIES = [
    {"state": "absent"},
    {},
    {"force": True},
    {"apply": True},
    {"apply": True, "server_side_apply": {"field_manager": "test", "force_conflicts": True}},
]


def unreliable():
    """Seeded for each request by itself, so that the order of concurrent ones matters little."""
    seen = Counter()

    def choose(exchange):
        key = exchange.method, exchange.path.rpartition("/")[2]
        seen[key] += 1
        dice = random.Random(f"{SEED} {key} {seen[key]}")
        return dice.choice(FAULTS) if dice.random() < 0.2 else None

    return choose


def plan():
    """Each task's options, with its objects' metadata, value and whether they must change."""
    dice, model, generated = random.Random(SEED), {}, []
    tasks = []
    for _ in range(TASKS):
        # Each strategy has its own objects, so that only their values decide what changes.
        family = dice.randrange(1, len(STRATEGIES))
        options = STRATEGIES[dice.choice([0, family, family, family])]
        steps = []
        for number in dice.sample(range(NAMES), OBJECTS_PER_TASK):
            name = f"fixed-{family}-{number}"
            value = None if options.get("state") else dice.choice("ab")
            if not options and dice.random() < 0.3:
                generated.append(f"generated-{len(generated)}-")
                steps.append(({"generateName": generated[-1]}, value, True))
            else:
                steps.append(({"name": name}, value, model.get(name) != value))
                model[name] = value
        tasks.append((options, steps))
    return tasks, {name: value for name, value in model.items() if value}, generated


def test_every_object_and_every_changed_is_right(ansible, sandbox, api, namespace):
    tasks, final, generated = plan()

    def definition(metadata, value):
        metadata = metadata | {"namespace": namespace, "labels": {"run": "seeded"}}
        return {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": metadata,
            "data": {"key": value or ""},
        }

    with FaultProxy(sandbox, unreliable()) as proxy:
        run = ansible.play(
            [
                task(
                    "k8s",
                    definition=[definition(metadata, value) for metadata, value, _ in steps],
                    kubeconfig=proxy.config(),
                    **options,
                )
                for options, steps in tasks
            ]
        )

    reported = [
        [it["changed"] for it in succeeded(result)["result"]["results"]] for result in run.results
    ]
    assert reported == [[changed for *_, changed in steps] for _, steps in tasks]
    assert sum(map(len, reported)) == 500
    stored = api.items("ConfigMap", namespace, labelSelector="run=seeded")
    fixed = [it for it in stored if it["metadata"]["name"].startswith("fixed")]
    assert {it["metadata"]["name"]: it["data"]["key"] for it in fixed} == final
    prefixes = [it["metadata"]["name"][:-5] for it in stored if it not in fixed]
    assert generated and sorted(prefixes) == sorted(generated)
    assert 0.15 < len(proxy.faulted) / len(proxy.requests) < 0.25
