"""Answers queries on the project file's abstraction, and tells real runs from invented ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

from hanrei import checkers
from hanrei.checkers.interface import Answer, Checker, Exhausted, Found, Undecided
from hanrei.errors import InputError
from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.intervals import Interval
from hanrei.steps.queries import End, Occurs, Query, Reach
from hanrei.steps.reductions.abstraction import Abstraction, TooVague
from hanrei.steps.reductions.vagueness import Classes
from hanrei.steps.statements import name_written, walk
from hanrei.steps.system import Step, System, Variable
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.structure.features import lineage
from hanrei.transforms.forward.world import World
from hanrei.verification.answering import answered
from hanrei.verification.limits import Limits
from hanrei.verification.reduced import Reduced, is_optional

SECONDS_TO_CONFIRM = 5.0


class Abstracted:
    def __init__(self, reduced: Reduced) -> None:
        self._system, world = reduced.system, reduced.assembly.world
        wishes = _Wishes(world, self._system)
        self._left_out, self._vague = wishes.owners, wishes.classes.keys()
        try:
            self._abstraction = Abstraction(
                self._system,
                wishes.classes,
                wishes.loose,
                lambda fault: fault.kind == Kind.LIMIT,
                is_optional,
            )
        except TooVague as step:
            cause = f"it leaves too many outcomes open for one step ({step}); abstract less"
            raise InputError(world.project.problem("abstract", "", cause)) from None
        reduced.has_unmeasured_queues = bool(self._abstraction.loose)
        for name in wishes.classed:
            world.assume("counter", None, f"{name} is reduced to classes, and is taken never to pass 32 bits")

    def answers(
        self, checker: Checker, queries: Sequence[Query], limits: Limits, deadline: float
    ) -> Iterator[Answer]:
        original = {}
        for query in queries:
            if isinstance(query, Occurs) and (query.variants or not query.needs_trace):
                yield Undecided(query, "it is not looked for under [abstract]")
            else:
                original[self._abstraction.query(query)] = query
        job = limits.job(checker.name, deadline)
        with closing(answered(checker, self._abstraction.system, list(original), job)) as answers:
            for answer in answers:
                query = original[answer.query]
                if isinstance(answer, Found) and answer.trace:
                    steps = [self._abstraction.origin[step] for step in answer.trace.steps]
                    yield self._made_real(query, steps, limits)
                else:
                    yield replace(answer, query=query)

    def _made_real(self, query: Query, steps: list[int], limits: Limits) -> Answer:
        """Searches the design itself, by the run's steps and those whose work the abstraction skips."""
        system, used = self._system, set(steps)
        kept = [step for step in system.steps if step.id in used or self._is_skipped(step)]
        is_end = e.negate(e.any_of(*(step.guard for step in system.steps)))
        asked = Reach(e.all_of(query.condition, is_end)) if isinstance(query, End) else query
        checker = checkers.own()
        job = limits.job(checker.name, limits.deadline(0.5, SECONDS_TO_CONFIRM))
        with closing(checker.search(replace(system, steps=tuple(kept)), [asked], job)) as answers:
            answer = next(answers)
        if isinstance(answer, Found):
            return replace(answer, query=query)
        verdict = "invented" if isinstance(answer, Exhausted) else "may have invented"
        return Undecided(query, f"the abstraction {verdict} a run that {self._flaw(steps)}; abstract less")

    def _is_skipped(self, step: Step) -> bool:
        written = {name_written(statement) for statement in walk(step.effect)}
        is_vague = step.owner in self._left_out or not written.isdisjoint(self._vague)
        return is_vague or step.kind == "continuation"

    def _flaw(self, steps: list[int]) -> str:
        interpreter = Interpreter(self._system)
        state = interpreter.initial
        for step in steps:
            if not interpreter.is_enabled(state, step):
                return f"the design cannot follow at '{interpreter.steps[step].description}'"
            state = interpreter.successor(state, step) or state
        return "ends where the design does not violate the check"


class _Wishes:
    """The `[abstract]` table, in terms of one system's variables and queues."""

    def __init__(self, world: World, system: System) -> None:
        self._world, wishes = world, world.project.abstract
        self._variables = {variable.name: variable for variable in system.variables}
        self.classes: dict[str, Classes] = {}
        self.classed: list[str] = []
        self.owners = {owner for name in wishes.get("objects", ()) for owner in self._owners(name)}
        for variable in system.variables:
            if variable.owner in self.owners and variable.name not in world.temporaries:
                self.classes[variable.name] = [[(variable.low, variable.high)]]
        self._merge_states(wishes.get("states", []))
        for key, cuts in wishes.get("classes", {}).items():
            self._cut(key, cuts)
        known = {event.name for box in world.mailboxes.values() for event in box.codes}
        for name in set(wishes.get("events", ())) - known:
            raise world.project.unknown_name("abstract", "event that the model sends", name, known)
        self.loose = {
            queue.name: [
                kind
                for kind, name in queue.kind_names.items()
                if name in wishes.get("events", ()) or queue.owner in self.owners
            ]
            for queue in system.queues
        }

    def _owners(self, name: str) -> list[str]:
        """The objects of that name, or of that class."""
        titles = {
            o.name: [o.name, *(each.name for each in lineage(o.classifier))]
            for o in self._world.population.objects
        }
        if found := [owner for owner, known in titles.items() if name in known]:
            return found
        raise self._world.project.unknown_name(
            "abstract", "object or class", name, [t for ts in titles.values() for t in ts]
        )

    def _merge_states(self, entries: list[str]) -> None:
        merged: dict[str, set[int]] = {}
        for entry in entries:
            name, _, state = entry.rpartition(".")
            owners = [self._world.population.named[owner] for owner in self._owners(name)]
            places = [
                (v, each)
                for o in owners
                if o.behavior
                for v, each in self._world.conducts[o].whereabouts.items()
            ]
            codes = [
                (v.name, code) for v, each in places for code, place in each.items() if place.name == state
            ]
            if not codes:
                known = [f"{name}.{place.name}" for _, each in places for place in each.values()]
                raise self._world.project.unknown_name("abstract", "state", entry, known)
            for variable, code in codes:
                for alike in {variable, variable.removesuffix(" shown")} & self._variables.keys():
                    merged.setdefault(alike, set()).add(code)
        for name, inside in merged.items():
            values = range(self._variables[name].low, self._variables[name].high + 1)
            single: list[list[Interval]] = [[(value, value)] for value in values if value not in inside]
            self.classes.setdefault(name, [*single, [(value, value) for value in sorted(inside)]])

    def _cut(self, key: str, cuts: list[int]) -> None:
        name, _, attribute = key.rpartition(".")
        titles = [f"{owner}.{attribute}" for owner in self._owners(name)]
        if not any(title in self._world.variables for title in titles):
            known = [
                f"{name}.{each.rpartition('.')[2]}"
                for each in self._world.variables.keys() - self._world.temporaries
            ]
            raise self._world.project.unknown_name("abstract", "attribute that changes", key, known)
        for title in (title for title in titles if title in self._variables):
            self.classed.append(title)
            self.classes.setdefault(title, _between(self._variables[title], cuts))


def _between(variable: Variable, cuts: list[int]) -> Classes:
    """Each cut starts a class."""
    starts = sorted({variable.low, *(cut for cut in cuts if variable.low < cut <= variable.high)})
    return [[(low, following - 1)] for low, following in pairwise([*starts, variable.high + 1])]
