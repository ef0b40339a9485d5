"""The last step at which a violation could be avoided, and the choice that avoids it."""

from collections.abc import Sequence
from typing import NamedTuple

from hanrei.checkers.automata import TooLarge
from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.steps.interpreter import Move, State
from hanrei.steps.queries import Ctl, Livelock, Occurs, Trap
from hanrei.transforms.reverse.causes import wording
from hanrei.transforms.reverse.causes.escape import Escape, Escapes
from hanrei.transforms.reverse.counterexamples import ExampleBuilder
from hanrei.transforms.reverse.runs import ReplayedRun
from hanrei.transforms.reverse.shortening.routes import state_after

_LOOKAHEAD = 60  # moves of the escape, among which the choice is looked for
_USUAL_STEPS = 150  # a state of a system with more steps costs more


class Chance(NamedTuple):
    sentence: str
    step: int | None  # None if the violation never becomes unavoidable
    choice: str
    elements: list[uml.Element]


def last_chance(builder: ExampleBuilder, told: i.Interaction, most_states: int) -> Chance | None:
    run = builder.run
    if not (escape := _escape(builder, most_states)):
        return None
    start, position = run.trace.loop_start, escape.position
    if position == len(run.moves) and (start is None or start == position):
        return None
    moves = _followed(builder, escape)
    if start is not None and position >= start:
        return _way_out(builder, moves, position)
    taken, replay = run.moves[position], builder.replay
    step = wording.told_step(told, replay.number_of(position), taken.step.owner)
    choice: str | None = "the environment sends nothing more"
    if len(moves) > position:
        choice = wording.deed_in(builder, moves, _decisive(run, moves, position))
    if not (step and choice):
        return None
    own = replay.moves_of(replay.number_of(position))
    done = wording.deed(own) if builder.design.is_plain else wording.told_deed(told.steps[step - 1])
    when = "The last chance is" if escape.is_last else "There is still a chance"
    other = "the step goes another way" if choice == done else choice
    sentence = f"{when} at step {step}, where {done}: it can be avoided if instead {other}."
    return Chance(sentence, step, other, wording.elements_of(own))


def _escape(builder: ExampleBuilder, most_states: int) -> Escape | None:
    run, query = builder.run, builder.run.query
    if isinstance(query, Ctl | Livelock) or (isinstance(query, Occurs) and run.trace.loop_start is not None):
        return None
    if isinstance(query, Trap):
        query = Trap(tuple(goal for goal in query.goals if goal.name in builder.concerned))
    interpreter = run.interpreter
    most_states = most_states * _USUAL_STEPS // max(_USUAL_STEPS, len(interpreter.steps))
    try:
        return Escapes(interpreter, query, run.variant).last(run.trace.steps, most_states)
    except TooLarge:
        return None


def _followed(builder: ExampleBuilder, escape: Escape) -> list[Move]:
    """The run up to the escape, and the start of that, without the steps in which nobody acts."""
    run, position = builder.run, escape.position
    onward = run.full_interpreter.replay(escape.steps[:_LOOKAHEAD], run.states[position])
    return [*run.moves[:position], *(move for move in onward if move.step.owner)]


def _decisive(run: ReplayedRun, moves: Sequence[Move], position: int) -> int:
    """The first move of the escape for which it matters that it comes before the run's fatal step."""
    interpreter, fatal = run.full_interpreter, run.moves[position].step.id
    state: State | None = run.states[position]
    for place in range(position, len(moves)):
        step = moves[place].step.id
        both = state_after(interpreter, state, [step, fatal])
        if both is None or both != state_after(interpreter, state, [fatal, step]):
            return place
        state = moves[place].state
    return position


def _way_out(builder: ExampleBuilder, moves: Sequence[Move], position: int) -> Chance | None:
    repeated = set(builder.run.trace.steps[builder.run.trace.loop_start :])
    new = [place for place in range(position, len(moves)) if moves[place].step.id not in repeated]
    new.sort(key=lambda place: moves[place].step.owner not in builder.concerned)
    if not (new and (choice := wording.deed_in(builder, moves, new[0]))):
        return None
    sentence = f"It never becomes unavoidable: in any round, there is a way out on which {choice}."
    return Chance(sentence, None, choice, wording.elements_of(moves[new[0] : new[0] + 1]))
