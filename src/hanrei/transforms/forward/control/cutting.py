"""Cuts programs into deterministic steps, at each choice, suspension and shared procedure.

`control` holds the place where the running thread goes on, or 0 when no thread keeps control.
"""

from itertools import count
from typing import Any, cast

from hanrei.steps.expressions import INT_MAX, TRUE, ZERO, Const, Expr, Var, all_of, binary, equal
from hanrei.steps.statements import Assign, Effect, Fail, If, Statement, cases, when
from hanrei.steps.system import Step, StepKind
from hanrei.transforms.forward.control import program as p
from hanrei.transforms.forward.control.inlining import Inliner, size
from hanrei.transforms.forward.control.program import Program
from hanrei.transforms.forward.control.variables import VariableTable
from hanrei.transforms.forward.labels import Kind, label

MAX_EFFECT = 150  # a checker may refuse a long step, and queue operations grow when they are printed
MAX_COPIED = 8
MAX_TURNS = 10_000


def _is_plain(instruction: p.Instruction) -> bool:
    if isinstance(instruction, p.Choose | p.Suspend | p.Parallel | p.Yield | p.Procedure):
        return False
    return all(_is_plain(inner) for body in p.bodies(instruction) for inner in body)


class Cutter:
    """Makes one object's steps. Those that start in a stable state do not yet say so in their guards."""

    def __init__(self, table: VariableTable, owner: str) -> None:
        self.table, self.owner = table, owner
        self.steps: list[Step] = []
        self.pauses: dict[tuple[str, int], p.Suspend] = {}  # by `paused_at` and its value
        self.inliner = Inliner()
        self._pause_numbers = count(1)
        self._procedures: dict[p.Procedure, tuple[Const, Var]] = {}
        self._returns: dict[int, Var] = {}  # by the identity of a procedure's last statements
        self._kept: list[Effect] = []  # those statements, so that their identities are not used again
        self._scheduler = self._new_place()
        self._context: tuple[str, Any] = ("", None)

    def add(self, entry: p.Entry) -> None:
        if entry.guard == ZERO:
            return
        self._context = entry.description, entry.element
        body = self.inliner.expand(entry.body)
        end = (p.put(self.table.turns, 0),) if "loop" in self.inliner.features(body) else ()
        self._step(entry.kind, entry.guard, self._cut(body, end), entry.description, entry.element)

    def _step(self, kind: StepKind, guard: Expr, effect: Effect, description: str, element: Any) -> None:
        number = next(self.table.step_ids)
        self.steps.append(Step(number, self.owner, kind, guard, effect, description, element))

    def _new_place(self) -> Const:
        return Const(next(self.table.places))

    def _continue(
        self, place: Const, effect: Effect, guard: Expr = TRUE, text: str = "", element: Any = None
    ) -> None:
        guard = all_of(equal(self.table.control, place), guard)
        description = text or f"{self._context[0]}, continued"
        effect = (p.put(self.table.control, 0), *effect)
        self._step("continuation", guard, effect, description, element or self._context[1])

    def _go(self, place: Expr) -> Effect:
        return (p.put(self.table.control, place),)

    def _place_of(self, effect: Effect) -> Expr:
        """Where to go in order to run the effect."""
        match effect:
            case ():
                return ZERO
            case (Assign(self.table.control.name, Const() as place),):
                return place
        place = self._new_place()
        self._continue(place, effect)
        return place

    def _shared(self, effect: Effect) -> Effect:
        return effect if size(effect) <= MAX_COPIED else self._go(self._place_of(effect))

    def _cut(self, program: Program, rest: Effect) -> Effect:
        """An effect that starts the program; `rest` runs after it, in this step or a later one."""
        weight = size(rest)
        for instruction in reversed(program):
            own_weight = size((instruction,))
            if isinstance(instruction, Fail):
                rest, weight = (instruction,), 1
            elif own_weight < MAX_EFFECT and _is_plain(instruction):
                if weight + own_weight > MAX_EFFECT:
                    rest, weight = self._go(self._place_of(rest)), 1
                rest, weight = (cast(Statement, instruction), *rest), weight + own_weight
            else:
                rest = self._transfer(instruction, rest)
                weight = size(rest)
        return rest

    def _transfer(self, instruction: p.Instruction, rest: Effect) -> Effect:
        match instruction:
            case If():
                return self._branch(instruction, self._shared(rest))
            case p.Choose(options):
                place, rest = self._new_place(), self._shared(rest)
                for option in options:
                    effect = self._cut(option.body, rest)
                    self._continue(place, effect, option.guard, option.description, option.element)
                return self._go(place)
            case p.Suspend():
                return self._suspend(instruction, rest)
            case p.Procedure():
                return self._call(instruction, rest)
            case p.Parallel():
                return self._fork(instruction, rest)
        return (self._pending(rest), *self._go(self._scheduler))

    def _branch(self, instruction: If[p.Instruction], rest: Effect) -> Effect:
        effects = [self._cut(body, rest) for body in instruction.bodies]
        if sum(map(size, effects)) > MAX_EFFECT:
            effects = [self._shared(effect) for effect in effects]
        result = effects.pop()
        branches = list(zip((test for test, _ in instruction.branches), effects, strict=True))
        at_once = MAX_EFFECT // MAX_COPIED
        while len(branches) > at_once:
            result = self._go(self._place_of(cases(branches[-at_once:], result)))
            del branches[-at_once:]
        return cases(branches, result)

    def _suspend(self, pause: p.Suspend, rest: Effect) -> Effect:
        paused_at, number = pause.thread.paused_at, Const(next(self._pause_numbers))
        self.pauses[paused_at.name, number.value] = pause
        if pause.until != ZERO:
            guard, text = all_of(equal(paused_at, number), pause.until), f"goes on after it {pause.reason}"
            self._step("own", guard, (p.put(paused_at, 0), *rest), f"{self.owner} {text}", pause.element)
        return p.put(paused_at, number), p.put(self.table.turns, 0), p.put(self.table.starting, 0)

    def _call(self, procedure: p.Procedure, rest: Effect) -> Effect:
        place, return_to = self._procedures.get(procedure) or self._define(procedure)
        caller = self._returns.get(id(rest))
        if caller is None:
            return p.put(return_to, self._place_of(rest)), *self._go(place)
        handover = () if caller is return_to else (p.put(return_to, caller), p.put(caller, 0))
        return *handover, *self._go(place)

    def _define(self, procedure: p.Procedure) -> tuple[Const, Var]:
        place = self._new_place()
        return_to = self.table.temporary(f"{self.owner}.return_to", self.owner, INT_MAX)
        self._procedures[procedure] = place, return_to
        leave = (*self._go(return_to), p.put(return_to, 0))
        self._returns[id(leave)] = return_to
        self._kept.append(leave)
        body = self.inliner.body(procedure)
        if procedure in self.inliner.recursive:
            turns = self.table.turns
            text = f"{procedure.name} goes round more than {MAX_TURNS} times in one step"
            endless = Fail(label(Kind.ENDLESS, self.owner, text, element=self._context[1]))
            check = when(binary(">=", turns, Const(MAX_TURNS)), [endless])
            body = (*check, p.increment(turns), *body)
        self._continue(place, self._cut(body, leave), text=f"{self.owner}: {procedure.name}")
        return place, return_to

    def _pending(self, effect: Effect) -> Assign:
        """Lets the effect run whenever a branch yields."""
        flag = self.table.temporary(f"{self.owner}.branch", self.owner, 1)
        self._continue(self._scheduler, (p.put(flag, 0), *effect), flag)
        return p.put(flag, 1)

    def _fork(self, parallel: p.Parallel, rest: Effect) -> Effect:
        running = self.table.temporary(f"{self.owner}.branches", self.owner, len(parallel.branches))
        onward = when(equal(running, ZERO), self._go(self._place_of(rest)), self._go(self._scheduler))
        end = (p.decrement(running), *onward)
        start: list[Statement] = []
        for test, body in parallel.branches:
            start += when(test, [self._pending(self._cut(body, end)), p.increment(running)])
        return self._cut(tuple(start), onward)
