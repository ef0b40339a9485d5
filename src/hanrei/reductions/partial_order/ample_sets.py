"""Static partial-order reduction, after Kurshan et al. (1998): each owner gets one ample set.

A step is eager if it is invisible to the queries and independent of every step of every other owner. An
owner's eager steps are ample in a state where one is enabled, and no other step of that owner is or can
become enabled before it. Cycle breakers are not eager, so no owner is ignored for ever.

This preserves Reach, End and Occurs. It never loses a Trap, but may invent one.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hanrei.reductions.hints import Hints
from hanrei.reductions.partial_order.cycles import cycle_breakers
from hanrei.reductions.partial_order.independence import Independence
from hanrei.reductions.partial_order.petri_net import TooManyPaths, net_of
from hanrei.reductions.partial_order.state_equation import StateEquation
from hanrei.steps import expressions as e
from hanrei.steps.queries import Query, Reach
from hanrei.steps.system import AmpleSet, Step, System


def ample_sets(
    system: System, queries: Sequence[Query], hints: Hints, alike: Iterable[Sequence[int]] = ()
) -> tuple[AmpleSet, ...]:
    """Empty if they would gain nothing. The steps of each group in `alike` are all eager, or none is."""
    try:
        transitions = net_of(system)
    except TooManyPaths:
        return ()
    visible = [query.condition for query in queries if isinstance(query, Reach)]
    independence = Independence(system, visible, hints, StateEquation(system, transitions, hints.guessed))
    entries = [step for step in system.steps if step.kind != "continuation"]
    eager = independence.independent_entries()
    # The cycle proviso: a cycle of eager steps would put off the other owners for ever.
    others = {step.id for step in entries} - eager
    eager -= cycle_breakers(transitions, sorted(eager), others, alike)
    if all(step.kind == "discard" for step in entries if step.id in eager):
        return ()  # testing for so little would cost more than it saves
    by_owner: dict[str, list[Step]] = {owner: [] for owner in independence.receivers_first()}
    for step in entries:
        by_owner[step.owner].append(step)
    priorities = (_priority(independence, owner, steps, eager) for owner, steps in by_owner.items())
    return tuple(each for each in priorities if each.condition != e.FALSE) if len(by_owner) > 1 else ()


def _priority(independence: Independence, owner: str, steps: list[Step], eager: set[int]) -> AmpleSet:
    """The condition is that one of the owner's eager steps is enabled, that none of its other steps is, and
    that no other owner can enable a further step of its."""
    stable = e.conjuncts(independence.system.stable)
    enabled: dict[e.Expr, None] = {}
    obstacles: dict[e.Expr, dict[e.Expr, None]] = defaultdict(dict)
    for step in steps:
        tests = [test for test in e.conjuncts(step.guard) if test not in stable]
        own, of_head, open_tests = _sort_tests(independence, owner, tests)
        is_empty = e.any_of(*(e.equal(e.Head(queue), e.ZERO) for queue in of_head))
        head_allows = e.all_of(*(test for group in of_head.values() for test in group))
        obstacles[is_empty][e.all_of(*own)] = None
        if step.id in eager:
            enabled[e.all_of(*tests)] = None
        is_waiting = e.negate(e.all_of(*open_tests)) if step.id in eager else e.TRUE
        obstacles[e.all_of(is_waiting, head_allows)][e.all_of(*own)] = None
    blocked = e.any_of(*(e.all_of(cause, e.any_of(*places)) for cause, places in obstacles.items()))
    condition = e.all_of(e.any_of(*enabled), e.negate(blocked))
    return AmpleSet(condition, frozenset(step.id for step in steps if step.id in eager))


def _sort_tests(
    independence: Independence, owner: str, tests: list[e.Expr]
) -> tuple[list[e.Expr], dict[str, list[e.Expr]], list[e.Expr]]:
    """Sorts a guard's conjuncts: those that only the owner can change; by queue, those that only it can
    change once that queue has an event; and the rest."""
    own, of_head, open_tests = [], defaultdict(list), []
    for test in tests:
        parts = list(e.parts([test]))
        queues = {part.queue for part in parts if isinstance(part, e.Head)}
        is_own = all(independence.is_private(part.name, owner) for part in parts if isinstance(part, e.Var))
        if not is_own or any(isinstance(part, e.Length) for part in parts) or len(queues) > 1:
            open_tests.append(test)
        elif not queues:
            own.append(test)
        elif independence.has_steady_head(min(queues), owner):
            of_head[min(queues)].append(test)
        else:
            open_tests.append(test)
    return own, of_head, open_tests
