"""Partial evaluation of effects, given the values of some variables and heads."""

from collections.abc import Callable

from hanrei.steps import expressions as e
from hanrei.steps.statements import Assign, Effect, Fail, If, Statement, Take, cases, map_effect, operands

Known = dict[e.Expr, e.Const]


def substitute(known: Known) -> Callable[[e.Expr], e.Expr]:
    return e.rewriter(
        lambda part: part if isinstance(part, e.Op) else known.get(part, part), keep_names=False
    )


def specialise(effect: Effect, known: Known, onward: Callable[[Known], Effect] | None = None) -> Effect:
    """The same effect where `known` holds, which is updated to what is known after it.

    `onward` gives what runs at each of the effect's ends, and is asked again at the ends of that.
    """
    result: list[Statement] = []
    for place, statement in enumerate(effect):
        if not isinstance(statement, If):
            result += map_effect((statement,), substitute(known))
            if isinstance(done := result[-1], Assign):
                known.pop(e.Var(done.variable), None)
                known |= {e.Var(done.variable): done.value} if isinstance(done.value, e.Const) else {}
            elif isinstance(done, Fail):
                return tuple(result)
            continue
        fill, rest = substitute(known), effect[place + 1 :]
        folded = cases([(fill(test), [number]) for number, (test, _) in enumerate(statement.branches)], [-1])
        if not isinstance(choice := folded[0], If):
            return *result, *specialise((*statement.bodies[choice], *rest), known, onward)
        states = [dict(known) for _ in choice.bodies]
        bodies = [
            specialise(statement.bodies[number], state, None if rest else onward)
            for (number,), state in zip(choice.bodies, states, strict=True)
        ]
        result += cases(zip((test for test, _ in choice.branches), bodies, strict=False), bodies[-1])
        if not rest and onward:
            return tuple(result)
        for subject in [each for each in known if any(state.get(each) != known[each] for state in states)]:
            del known[subject]
    more = onward(known) if onward else ()
    return *result, *(specialise(more, known, onward) if more else ())


def without_overwritten(effect: Effect, overwritten: set[str] | None = None) -> Effect:
    """Dead-store elimination. `overwritten` holds the variables that are dead after the effect, and is
    updated to those dead before it."""
    dead = set() if overwritten is None else overwritten
    kept: list[Statement] = []
    for statement in reversed(effect):
        if isinstance(statement, If):
            states = [set(dead) for _ in statement.bodies]
            bodies = [
                without_overwritten(body, state) for body, state in zip(statement.bodies, states, strict=True)
            ]
            pruned: Effect = cases(zip(operands(statement), bodies, strict=False), bodies[-1])
            kept += reversed(pruned)
            dead.clear()
            dead |= set.intersection(*states)
        elif isinstance(statement, Assign) and statement.variable in dead:
            continue
        else:
            kept.append(statement)
            dead |= {statement.variable} if isinstance(statement, Assign) else set()
        reads_head = any(isinstance(part, e.Head) for part in e.parts(operands(statement)))
        if isinstance(statement, Take) or reads_head:
            dead.clear()  # which event is first depends on variables
        dead -= e.names_read(operands(statement))
    return tuple(reversed(kept))
