"""Adds a monitor to a system: a diagram's automaton, an observer, or what properties keep of events."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from hanrei.steps import expressions as e
from hanrei.steps.statements import Effect, Statement, map_effect, name_written, operands, walk, when
from hanrei.steps.system import Step, System, Variable
from hanrei.transforms.forward.world import World


def instrumented(
    system: System,
    world: World,
    variables: Iterable[Variable],
    on_statement: Callable[[Statement], Effect],
    when_stable: Effect = (),
    is_idempotent: bool = True,
    on_leaving: Effect = (),
) -> System:
    """Replaces each statement, and runs `when_stable` at the end of each step that leaves the system stable.

    If `when_stable` `is_idempotent`, a step that changes nothing that it reads or sets goes without it.
    `on_leaving` runs first in each step that starts in a stable state.
    """
    ending = when(system.stable, when_stable)
    inputs = reads(ending) | writes(ending)

    def rewritten(step: Step) -> Step:
        opening = () if step.kind == "continuation" else on_leaving
        effect = *opening, *map_effect(step.effect, statement=on_statement)
        is_needed = not (is_idempotent and inputs.isdisjoint(writes(effect)))
        return replace(step, effect=(*effect, *ending) if is_needed else effect)

    steps = tuple(map(rewritten, system.steps))
    known = {each.name: each for each in (*system.variables, *variables)}
    # An attribute that nothing in the design mentions gets its variable only now.
    late = e.names_read(replace(system, steps=steps).expressions()) & world.variables.keys() - known.keys()
    known |= {name: world.variables[name] for name in sorted(late)}
    return replace(system, variables=tuple(known.values()), steps=steps)


def writes(effect: Effect) -> set[str]:
    return set(filter(None, map(name_written, walk(effect))))


def reads(effect: Effect) -> set[str]:
    return e.names_read(each for statement in walk(effect) for each in operands(statement))
