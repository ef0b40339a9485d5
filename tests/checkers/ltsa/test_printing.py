"""The FSP means what the step system means. These tests need no LTSA."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from support import post_office
from support.random_systems import random_queries, random_system
from support.tools import EXAMPLES

import hanrei
from hanrei.checkers.ltsa import Ltsa, conditions
from hanrei.checkers.ltsa.boxes import Lookup
from hanrei.checkers.ltsa.guesses import Guesses, QueueSlot
from hanrei.checkers.ltsa.program import FspProgram
from hanrei.steps import expressions as e
from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Reach
from hanrei.steps.statements import Append
from hanrei.steps.system import Queue, Step, System

RECORDED = Path(__file__).with_name("recorded")


def is_in(box, values):
    def value(cell):
        if not isinstance(cell, QueueSlot):
            return values[cell]
        events = values[cell.queue]
        return len(events) if cell.position < 0 else dict(enumerate(events)).get(cell.position)

    return all(value(cell) in allowed for cell, allowed in box.items())


def after(outcome, values):
    if outcome.ending:
        return None if outcome.ending == "fails" else outcome.ending
    new = dict(values)
    for name, value in outcome.store.variables:
        new[name] = dict(value.results)[values[name]] if isinstance(value, Lookup) else value
    for name, (taken, added) in outcome.store.queues:
        new[name] = (*(event for place, event in enumerate(values[name]) if place not in taken), *added)
    return tuple(new.values())


@pytest.mark.parametrize("seed", range(40))
def test_actions_and_probes_do_what_the_interpreter_does(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(conditions, "LARGEST_PRODUCT", 1)
    system = random_system(seed)
    interpreter, queries = Interpreter(system), random_queries(system, seed, [Reach])
    exploration, program = Exploration(interpreter), FspProgram(Guesses(system), queries)
    while not exploration.is_complete and len(exploration.states) < 150:
        exploration.expand()
    names = [each.name for each in (*system.variables, *system.queues)]
    for state in exploration.states:
        values = dict(zip(names, state, strict=True))
        flags = {
            flag.name: interpreter.evaluator(each)(state)
            for each, flag in program.actions.conditions.flags.items()
        }
        possible = [action for action in program.actions.all if is_in(action.box, values | flags)]
        updates = [action for action in program.actions.all if action.name.startswith("update.")]
        assert not any(action in possible for action in updates)
        for name, truth in flags.items():
            stale = values | flags | {name: 1 - truth}
            assert any(
                is_in(each.box, stale) and (name, truth) in each.outcome.store.variables for each in updates
            )
        moves = {(action.step.id, after(action.outcome, values)) for action in possible if action.step}
        assert moves == {(step, interpreter.successor(state, step)) for step in interpreter.enabled(state)}
        for goal in program.reaches:
            holds = interpreter.is_stable(state) and interpreter.evaluator(goal.query.condition)(state)
            assert any(action.name in goal.actions for action in possible) == bool(holds)


def test_the_text_is_the_one_that_ltsa_was_recorded_on():
    text = FspProgram(Guesses(post_office.SYSTEM), [post_office.GOES_HOME]).text
    assert text == (RECORDED / "post-office.lts").read_text()


def test_objects_and_queues_are_processes_with_the_models_names():
    text = hanrei.translate(EXAMPLES / "recorders.uml", "fsp")
    assert "||MODEL = (DVD || HD || DVD_QUEUE || HD_QUEUE || " in text
    assert re.search(r"^RESERVING =\n    \( .*dvd\.reserving_to_starting_on_ack_reserve_HD", text, re.M)
    assert "\nfluent HD_STATE_IS_WAITING = <" in text and "\nassert FORMULA_1 = " in text


def test_users_text_stays_text():
    nasty = 'x\nimport P = "a.aut" /* \\u000a'
    system = replace(
        post_office.SYSTEM,
        name=nasty,
        steps=tuple(replace(step, description=nasty, owner="when") for step in post_office.SYSTEM.steps),
        fairness=tuple(replace(group, name=nasty) for group in post_office.SYSTEM.fairness),
    )
    code = re.sub("//.*", "", Ltsa().program(system, post_office.QUERIES))
    assert not re.search(r'\bimport\b|"|/\*|\\|\bwhen\.', code)


def test_a_queue_with_too_many_contents_is_refused():
    has_room = e.binary("<", e.Length("q"), e.Const(6))
    steps = tuple(Step(kind, "a", "own", has_room, (Append("q", (e.Const(kind),)),)) for kind in range(1, 10))
    with pytest.raises(hanrei.InputError, match="q has too many possible contents"):
        Ltsa().program(System("many", (), (Queue("q", "a", 6, ((0, 9),)),), steps), [])
