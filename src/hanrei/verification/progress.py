"""Spares `stuck` the attributes that it would search only to see whether an assignment changes them.

With such changes ignored, an object is stuck at least as often. So if none is, that is the verdict.
"""

from __future__ import annotations

from dataclasses import replace

from hanrei.reductions.counters import WIDE
from hanrei.reductions.slicing import Slice
from hanrei.steps.expressions import names_read
from hanrei.steps.statements import Effect, Emit, If, Statement, cases, walk
from hanrei.steps.system import System
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.labels import Kind


def _unsearched(system: System) -> set[str]:
    wide = {each.name for each in system.variables if each.high - each.low >= WIDE}
    return wide - Slice(system, [], drops_width=True).variables


def _is_costly(statement: Statement, unsearched: set[str]) -> bool:
    match statement:
        case If(((test, (Emit(label),)),), ()) if label.kind == Kind.CHANGE:
            return not unsearched.isdisjoint(names_read([test]))
    return False


def has_costly_changes(assembly: Assembly) -> bool:
    unsearched = _unsearched(assembly.system)
    return any(_is_costly(each, unsearched) for step in assembly.system.steps for each in walk(step.effect))


def without_costly_changes(assembly: Assembly) -> System:
    unsearched = _unsearched(assembly.system)

    def pruned(effect: Effect) -> Effect:
        return tuple(new for old in effect if not _is_costly(old, unsearched) for new in inside(old))

    def inside(statement: Statement) -> Effect:
        if not isinstance(statement, If):
            return (statement,)
        return cases([(test, pruned(body)) for test, body in statement.branches], pruned(statement.otherwise))

    steps = tuple(replace(step, effect=pruned(step.effect)) for step in assembly.system.steps)
    return replace(assembly.system, steps=steps)
