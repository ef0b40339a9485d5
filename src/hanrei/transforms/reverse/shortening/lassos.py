"""Shortens the traces of Livelock, Ltl and Ctl: the way to the loop, and the loop itself."""

import math
from collections.abc import Iterator

from hanrei.checkers.graph import StateGraph, answer
from hanrei.checkers.interface import Found, Job
from hanrei.steps.confirmation import objection_to_run, verdict_on
from hanrei.steps.exploration import NOWHERE
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Ctl, Livelock, Ltl, conditions
from hanrei.steps.runs import Execution, execution_of
from hanrei.steps.system import STIMULI, Trace
from hanrei.steps.temporal import TruthValue, without_quantifiers
from hanrei.transforms.reverse.shortening.deletion import Test, without_needless_steps
from hanrei.transforms.reverse.shortening.routes import shortcut, surroundings, widen

LassoQuery = Livelock | Ltl | Ctl
MEGABYTES = 1_000
LONGEST_WITH_CHORDS = 10_000  # steps
LONG_PREFIX = 40  # steps; deletion alone does well on fewer


def shorten_lasso(interpreter: Interpreter, query: LassoQuery, trace: Trace) -> Trace:
    def is_good(run: Execution) -> bool:
        if objection_to_run(interpreter, query, run):
            return False
        return not isinstance(query, Ctl) or verdict_on(interpreter, query, run) == TruthValue.FALSE

    near = surroundings(interpreter)
    while widen(near):
        pass
    runs = [execution_of(interpreter, trace)] if len(trace.steps) <= LONGEST_WITH_CHORDS else []
    graph = StateGraph.explored(near)
    runs += _found_in(graph, interpreter, query)
    run = min(runs, key=_length) if runs else execution_of(interpreter, trace)
    if isinstance(query, Ctl) and not is_good(run):
        return run.trace  # the failure rests on other runs, so no change to this one can be judged
    # Of the states where a CTL formula fails, the nearest need not be the one with the nearest loop.
    linear = Ltl(without_quantifiers(query.formula)) if isinstance(query, Ctl) else query
    if linear is not query and run.loop_start is not None:
        run = min([run, *filter(is_good, _found_in(graph, interpreter, linear))], key=_length)
    if not near.is_complete:
        run = _with_other_prefix(interpreter, query, run, is_good)
        within = _found_in(_graph_of(interpreter, run), interpreter, linear)
        run = min([run, *filter(is_good, within)], key=_length)
    length = None
    while length != (length := _length(run)):
        run = _entered_early(interpreter, without_needless_steps(interpreter, run, is_good), is_good)
    return run.trace


def _length(run: Execution) -> int:
    return len(run.steps)


def _found_in(graph: StateGraph, interpreter: Interpreter, query: LassoQuery) -> list[Execution]:
    result = answer(graph, interpreter.system, query, Job(math.inf, MEGABYTES))
    return [execution_of(interpreter, result.trace)] if isinstance(result, Found) and result.trace else []


def _graph_of(interpreter: Interpreter, run: Execution) -> StateGraph:
    """The run's own states. Steps to any others lead nowhere, but still count as enabled."""
    numbers = {state: number for number, state in enumerate(dict.fromkeys(run.states))}
    places = [numbers[state] for state in run.states]
    taken = dict(zip(zip(places, run.steps, strict=False), places[1:], strict=True))
    source, step, target = [], [], []
    for state, number in numbers.items():
        for enabled in interpreter.enabled(state):
            successor = interpreter.successor(state, enabled) if _length(run) <= LONGEST_WITH_CHORDS else None
            source.append(number)
            step.append(enabled)
            chord = NOWHERE if successor is None else numbers.get(successor, NOWHERE)
            target.append(taken.get((number, enabled), chord))
    return StateGraph(source, step, target, list(numbers))


def _with_other_prefix(
    interpreter: Interpreter, query: LassoQuery, run: Execution, is_good: Test
) -> Execution:
    for place in _junctions(interpreter, query, run):
        if place < LONG_PREFIX:
            break
        head = execution_of(interpreter, Trace(shortcut(interpreter, run.steps[:place])))
        loop_start = None if run.loop_start is None else run.loop_start - place + _length(head)
        joined = Execution(head.steps + run.steps[place:], head.states + run.states[place + 1 :], loop_start)
        if is_good(joined):
            return joined
    return run


def _junctions(interpreter: Interpreter, query: LassoQuery, run: Execution) -> Iterator[int]:
    """Where a new prefix may join the run: at its loop, or before the last few things that the query sees."""
    end = _length(run) if run.loop_start is None else run.loop_start
    if isinstance(query, Livelock):
        yield max(n for n in range(end) if interpreter.steps[run.steps[n]].kind in STIMULI)
        return
    yield end
    atoms = [interpreter.evaluator(atom) for atom in conditions(query)]
    changes = [n for n in range(end) if any(atom(run.states[n]) != atom(run.states[n + 1]) for atom in atoms)]
    yield from (changes[-count] for count in (1, 4, 16) if count <= len(changes))


def _entered_early(interpreter: Interpreter, run: Execution, is_good: Test) -> Execution:
    """Starts the loop at the first stable state of the run that lies on it."""
    start = run.loop_start
    if start is None:
        return run
    on_loop = {run.states[place]: place for place in range(start, _length(run))}
    for place, state in enumerate(run.states):
        if state in on_loop and interpreter.is_stable(state):
            turn = on_loop[state]
            steps = run.steps[:place] + run.steps[turn:] + run.steps[start:turn]
            states = run.states[:place] + run.states[turn:] + run.states[start + 1 : turn + 1]
            if is_good(turned := Execution(steps, states, place)):
                return turned
    return run
