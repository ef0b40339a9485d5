"""Caps a counter that only grows, and is only compared with constants, just past the largest of them.

No guard or query can tell the larger values apart, so the result is bisimilar to the system, on the
assumption that the counter never passes 32 bits.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from hanrei.steps import expressions as e
from hanrei.steps.expressions import Const, Expr, Op, Var
from hanrei.steps.queries import Query, conditions
from hanrei.steps.statements import Assign, Effect, Statement, map_effect, operands
from hanrei.steps.system import System

WIDE = 2**16  # a variable whose range ends below this is left as it is


def cap_counters(system: System, queries: Sequence[Query]) -> tuple[System, dict[str, int]]:
    """The capped system, and the cap of each such counter."""
    caps = _caps(system, queries) if any(each.high >= WIDE for each in system.variables) else {}
    if not caps:
        return system, caps

    def fits(part: Expr) -> Expr:
        match part:
            case Op("fits+", (Var(name), Const())) if name in caps:
                return e.TRUE
        return part

    def stop(statement: Statement) -> Effect:
        if not isinstance(statement, Assign) or statement.variable not in caps:
            return (statement,)
        value, cap = statement.value, Const(caps[statement.variable])
        return (Assign(statement.variable, e.either(e.binary(">", value, cap), cap, value)),)

    rewrite = e.rewriter(fits)
    steps = [
        replace(s, guard=rewrite(s.guard), effect=map_effect(s.effect, rewrite, stop)) for s in system.steps
    ]
    variables = [replace(each, high=caps.get(each.name, each.high)) for each in system.variables]
    return replace(system, steps=tuple(steps), variables=tuple(variables)), caps


def _caps(system: System, queries: Sequence[Query]) -> dict[str, int]:
    largest = {each.name: each.initial for each in system.variables if each.high >= WIDE}
    read = [system.stable, *(c for query in queries for c in conditions(query))]
    read += [*(step.guard for step in system.steps), *(queue.deferred for queue in system.queues)]
    grown, other_uses = set(), Counter[str]()
    for each in system.statements():
        if not isinstance(each, Assign) or each.variable not in largest:
            read += operands(each)
            continue
        for value in e.alternatives(each.value, read):
            match value:
                case Op("+", (Var(each.variable), Const(step))) if 0 < step < WIDE:
                    grown.add(each.variable)
                case Const(number):
                    largest[each.variable] = max(largest[each.variable], number)
                case _:
                    read += [value, Var(each.variable)]
    for part in e.parts(read):
        match part:
            case Var(name):
                other_uses[name] += 1
            case Op("fits+", (Var(name), Const(step))) if 0 < step < WIDE:
                other_uses[name] -= 1
            case Op(symbol, (Var(name), Const(n)) | (Const(n), Var(name))) if (
                symbol in e.OPPOSITE and name in largest
            ):
                other_uses[name] -= 1
                largest[name] = max(largest[name], n)
    counters = (name for name in sorted(grown) if not other_uses[name])
    return {name: largest[name] + 1 for name in counters if largest[name] < WIDE}
