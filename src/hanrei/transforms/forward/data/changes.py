"""Change events: each is raised when its condition turns from false to true (UML 2.5.1, 13.3.3.3)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hanrei.metamodels import uml
from hanrei.steps import expressions as e
from hanrei.steps.expressions import Const, Expr, Var
from hanrei.steps.statements import when
from hanrei.transforms.forward.control.program import Instruction, Procedure, Program, put
from hanrei.transforms.forward.data.guards import lower_condition
from hanrei.transforms.forward.data.values import Truth
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.world import World


@dataclass(frozen=True, eq=False)
class Watch:
    owner: Object
    text: str
    truth: Truth
    reads: set[str]
    was_true: Var
    raised: Var
    passing: Program  # fails if the condition cannot be evaluated


def condition_of(trigger: uml.Trigger) -> str:
    return trigger.expression.strip() or trigger.name.strip()


def watch(world: World, owner: Object, trigger: uml.Trigger) -> None:
    text = condition_of(trigger)
    condition = lower_condition(world, owner, trigger, text, {})
    truth = condition.truth

    def first_value(part: Expr) -> Expr:
        return Const(world.variables[part.name].initial) if isinstance(part, Var) else part

    is_true_at_first = e.rewriter(first_value)(truth.must) == e.TRUE
    was_true = world.variable(f"{owner.name}.was ({text})", owner.name, 1, initial=int(is_true_at_first))
    raised = world.variable(f"{owner.name}.when ({text})", owner.name, 1)
    reads = e.names_read([truth.must])
    world.watches.append(Watch(owner, text, truth, reads, was_true, raised, condition.passing))
    for name in reads:
        world.watchers.setdefault(name, []).append(world.watches[-1])


def notice(world: World, written: set[str]) -> Program:
    """Raises the change events that assignments to these variables may have caused."""

    def build() -> Program:
        watched = frozenset(written & world.watchers.keys())
        return (
            world.noticing.setdefault(watched, Procedure("change events", lambda: _raise(world, watched))),
        )

    return (Procedure("change events", build),)


def _raise(world: World, written: frozenset[str]) -> Iterator[Instruction]:
    for each in dict.fromkeys(each for name in sorted(written) for each in world.watchers[name]):
        has_turned = e.all_of(e.negate(each.was_true), each.truth.must)
        yield from when(has_turned, [*each.passing, put(each.raised, 1)])
        yield put(each.was_true, each.truth.must)


def notice_moves(world: World, owner: Object) -> Program:
    """The same for conditions on where the object is, to end each of its steps."""
    if not world.watches:
        return ()
    conduct = world.conducts[owner]
    return notice(world, e.names_read([*conduct.whereabouts, conduct.finished]))
