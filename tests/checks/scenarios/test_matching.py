"""The automaton inside a lowered design, against a brute-force matcher, step by step along random runs."""

import os
from collections import Counter, defaultdict
from random import Random

import pytest
from support import random_diagrams as r
from support.tools import require

import hanrei
from hanrei.checks.scenarios.binding import bindings
from hanrei.checks.scenarios.claims import DiagramClaim
from hanrei.checks.scenarios.matching.monitor import IS_BEYOND, IS_MATCHED, DiagramMonitor
from hanrei.design import Design
from hanrei.steps.interpreter import Interpreter

SEEDS = int(os.environ.get("HANREI_SEEDS", "60"))
MOST = 8  # messages in a run


def write_case(folder, seed, settings):
    random = Random(seed)
    (text, arrows), model = r.design_text(random), folder / f"case{seed}.puml"
    model.write_text(text)
    model.with_suffix(".hanrei.toml").write_text(f'[environment]\nevents = ["poke"]\n[semantics]\n{settings}')
    design = Design(model)
    # Arrows taken from a run make a diagram that other runs match or nearly match.
    runs = [run for _, run in walk(Interpreter(design.assembly(design.scope_of(r.OBJECTS)).system), random)]
    arrows = [each.arrow for run in runs[-1:] for each in run[:3]] or arrows
    tree = ("seq", r.random_tree(random, arrows), r.random_tree(random, arrows, 1))
    frame = random.choice([None, None, None, "ignore", "consider"])
    lines = r.diagram_lines(tree)
    lines = [f"group {frame} [{arrows[0].name}]", *lines, "end"] if frame else lines
    model.write_text("\n".join([text, "@startuml drawn", *lines, "@enduml"]))
    listed = {{"ignore": "ignored", "consider": "considered"}[frame]: [arrows[0].name]} if frame else {}
    return model, tree, listed


def walk(interpreter, random):
    """Each stable state of a random run, with the messages so far."""
    state, run, queues, time = interpreter.initial, [], defaultdict(list), 0
    while enabled := interpreter.enabled(state):
        events, own = [], [step for step in enabled if interpreter.steps[step].kind != "environment"]
        is_calm = own and (len(run) > 4 or random.random() < 0.5)
        state = interpreter.successor(state, random.choice(own if is_calm else enabled), events)
        for label, values in events:
            time += 1
            if label.kind == "send":
                run.append(r.Sent(r.Arrow(label.owner, label.peer, label.text, values[0]), [time]))
                queues[label.element.queue].append(run[-1])
                last = label.element.queue
            elif label.kind == "receive":
                queues[label.element.queue].pop(0).times.append(time)
            elif label.kind == "lost":
                queues[label.element.queue or last].pop(0 if label.element.queue else -1)
        if state is None or len(run) > MOST:
            return
        yield state, run


def test_the_automaton_agrees_with_brute_force(tmp_path):
    seen = Counter()
    for seed in range(SEEDS):
        settings = ["queue = 4", 'queue = 2\noverflow = "drop"', 'queue = 3\nqueues = "per-sender"'][seed % 3]
        model, tree, listed = write_case(tmp_path, seed, settings)
        design, random = Design(model), Random(seed)
        diagram = design.specification.interactions[0]
        (binding,) = bindings(diagram, design.lowered.world.population)
        monitor = DiagramMonitor(DiagramClaim(diagram, "unmarked"), binding, slack=seed // 3 % 3)
        interpreter = Interpreter(design.assembly(design.scope_of(r.OBJECTS), None, monitor).system)
        ways = r.charts(tree, MOST)
        for _ in range(25):
            for state, run in walk(interpreter, random):
                expected = r.shows(run, ways, r.arrows_in(tree), **listed)
                matched, beyond = (interpreter.evaluator(flag)(state) for flag in (IS_MATCHED, IS_BEYOND))
                assert matched == expected or (beyond and not matched), (seed, run)
                seen["beyond" if beyond and not matched else expected] += 1
                if matched:
                    break
    assert seen[True] > SEEDS and seen[False] > 5 * seen["beyond"]


@pytest.mark.parametrize("checker", ["spin", "nusmv"])
@pytest.mark.parametrize("seed", range(SEEDS // 20))
def test_the_checkers_agree(tmp_path, checker, seed):
    require(checker)
    model, _, _ = write_case(tmp_path, seed, 'queue = 1\noverflow = "drop"')
    verdicts = {
        hanrei.check(model, checker=each, properties=["drawn"]).scenarios[0].verdict
        for each in (checker, "builtin")
    }
    assert verdicts in ({"possible"}, {"impossible"})
