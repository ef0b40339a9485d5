"""Random activities do the same as an object's behaviour, as a method, and as a do-activity that restarts."""

import os

import pytest
from support.random_activities import diagrams, logs, random_activity

from hanrei.design import Design
from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Interpreter

SEEDS = range(300 if os.environ.get("HANREI_THOROUGH") else 20)


def stable_states(folder, activity, title, *machine, operation=""):
    """Each as its `log`, its `round`, and whether the object has finished."""
    head = ["@startuml", "class M {", "log : Integer = 0", "round : Integer = 0", operation, "}", "@enduml"]
    head += ["@startuml M", *machine, "@enduml"] if machine else []
    (folder / "m.puml").write_text("\n".join([*head, diagrams(activity, title)]))
    assembly = Design(folder / "m.puml").assembly(("M",))
    interpreter = Interpreter(assembly.system)
    search = Exploration(interpreter)
    while not search.is_complete:
        search.expand()
    log, round_ = (interpreter.position.get(name) for name in ("M.log", "M.round"))
    is_finished = interpreter.evaluator(assembly.actors["M"].behavior.finished)
    return {
        (state[log], 0 if round_ is None else state[round_], bool(is_finished(state)))
        for state in search.states
        if interpreter.is_stable(state)
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_as_an_objects_behaviour(seed, tmp_path):
    on_the_way, at_the_end = logs(activity := random_activity(seed))
    states = stable_states(tmp_path, activity, "M")
    assert {log for log, _, _ in states} == on_the_way
    assert {log for log, _, is_finished in states if is_finished} == at_the_end


@pytest.mark.parametrize("seed", SEEDS)
def test_as_a_method_that_is_called_twice(seed, tmp_path):
    _, at_the_end = logs(activity := random_activity(seed))
    machine = ["[*] --> A", "A : e [round < 2] / round = round + 1; log = 0; work()"]
    states = stable_states(tmp_path, activity, "M.work", *machine, operation="work()")
    assert states == {(0, 0, False), *((log, number, False) for log in at_the_end for number in (1, 2))}


@pytest.mark.parametrize("seed", SEEDS)
def test_as_a_do_activity_that_is_cut_short_and_starts_again(seed, tmp_path):
    on_the_way, at_the_end = logs(activity := random_activity(seed))
    machine = ["[*] --> A", "A : do / Work", "A --> [*]", "A --> B : e [round == 0] / log = 0; round = 1"]
    states = stable_states(tmp_path, activity, "M.Work", *machine, "B --> A : e / round = 2")
    assert {log for log, number, _ in states if number == 1} == {0}
    for wanted in (0, 2):
        assert {log for log, number, _ in states if number == wanted} == on_the_way
        assert {log for log, number, is_finished in states if number == wanted and is_finished} == at_the_end
