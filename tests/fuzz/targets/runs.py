"""Saved runs, followed in the design that they came from."""

from functools import cache

from fuzz import json_mutation, samples

import hanrei
from hanrei.design import Design
from hanrei.tools.simulate.simulator import Simulator
from hanrei.views import saved_runs

MODEL = samples.ROOT / "examples" / "partial-deadlock.uml"
mutate = json_mutation.mutate


@cache
def design():
    return Design(MODEL)


def seeds():
    verdicts = hanrei.check(MODEL, checker="builtin", properties=["stuck"]).properties
    return [
        saved_runs.of_example(run, each.name).text().encode()
        for each in verdicts
        for run in each.counterexamples
    ]


def run(data, folder):
    (folder / "m.run.json").write_bytes(data)
    steps = saved_runs.read(folder / "m.run.json")
    Simulator(design(), steps.objects).follow(steps.steps)
    steps.steps_until(1)
