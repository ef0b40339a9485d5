"""The SMV program for a step system and its queries.

No variable names the step that is taken: NuSMV would compute each step's image apart, several times slower.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hanrei.checkers.nusmv.goals import Goals
from hanrei.checkers.nusmv.names import RESERVED
from hanrei.checkers.nusmv.ordering import bit_order, cells_by_owner
from hanrei.checkers.nusmv.reading import Changes
from hanrei.checkers.nusmv.relation import SymbolicStep, TransitionRelation
from hanrei.checkers.nusmv.specifications import ANY_RUN, FAIR_RUNS, LIVELOCK, question_of, specifications
from hanrei.checkers.nusmv.terms import SmvTerm, Terms
from hanrei.checkers.printing import AND, Identifiers, templates
from hanrei.steps import expressions as e
from hanrei.steps.queries import Query
from hanrei.steps.runs import fairness_to_owners
from hanrei.steps.system import OWN_KINDS, STIMULI, Fairness


class _Justice(NamedTuple):
    name: str
    taken: str
    idle: str  # none of the group's steps is enabled
    given_up: str  # for strong fairness: the variable that says that none will be enabled again


class SmvProgram:
    def __init__(self, relation: TransitionRelation, queries: Sequence[Query]) -> None:
        self.system, self._relation = relation.system, relation
        fairness = {ANY_RUN: (), FAIR_RUNS: self.system.fairness, LIVELOCK: fairness_to_owners(self.system)}
        self.questions = [name for name in fairness if name in map(question_of, queries)] or [ANY_RUN]
        self._names, self._goals = Identifiers(RESERVED), Goals(relation)
        self._turns = self._goals.turns(self.system.priorities if self.questions == [ANY_RUN] else ())
        self._owners = cells_by_owner(relation)
        self.terms = Terms([cell for owned in self._owners.values() for cell in owned], self._names)
        self._fairness = {question: fairness[question] for question in self.questions}
        # For each group of steps, the input that is true when one of them is taken.
        groups = (group for of_question in self._fairness.values() for group in of_question)
        self.inputs = {group.steps: self._names.of(group.steps, f"{group.name} moves") for group in groups}
        context = (self._goals, self.terms, self._names, len(self.questions) > 1)
        self.specifications = [spec for query in queries for spec in specifications(query, *context)]
        self.text = self._render()
        owner_of = {step.id: step.owner for step in self.system.steps}
        inputs = {name: owner_of.get(min(steps, default=-1), "") for steps, name in self.inputs.items()}
        self.order = "".join(f"{line}\n" for line in bit_order(self._owners, inputs, self.terms))

    def _render(self) -> str:
        terms, goals = self.terms, self._goals
        own_steps = [step.id for step in self.system.steps if step.kind in OWN_KINDS]
        parts = {
            "name": self.system.name,
            "questions": self.questions,
            "inputs": self.inputs.values(),
            "owners": {
                owner: [(terms.identifiers[cell.key], terms.type_of(cell)) for cell in cells]
                for owner, cells in self._owners.items()
            },
            "initial": [self._text(e.equal(e.Var(c.key), e.Const(c.initial))) for c in terms.cells.values()],
            "moves": [(move.step, list(self._move(move))) for move in self._relation.moves],
            "rest": [*self._next_state({}), *self._taken(None)],
            "stable": self._text(goals.stable),
            "ended": self._text(goals.ended),
            "can_fail": self._text(goals.can_fail) if ANY_RUN in self.questions else "FALSE",
            "quiet": self._text(e.negate(goals.enabled(own_steps))) if LIVELOCK in self.questions else "",
            "fairness": {name: list(map(self._justice, groups)) for name, groups in self._fairness.items()},
            "specifications": self.specifications,
        }
        template = templates(Path(__file__).with_name("templates")).get_template("model.smv.j2")
        return template.render(parts, definitions=terms.definitions)

    def _text(self, condition: e.Expr) -> str:
        return self.terms.condition(condition).at(AND)

    def _move(self, move: SymbolicStep) -> Iterator[str]:
        yield self._text(e.all_of(move.enabled, e.negate(move.fails)))
        yield from self._next_state(move.changes)
        if (turn := self._turns[move.step.id]) != e.TRUE:
            yield self._text(turn)
        yield from self._taken(move.step.id)
        if LIVELOCK in self.questions:
            yield "stimulus" if move.step.kind in STIMULI else "reaction"

    def _next_state(self, changes: Changes) -> Iterator[str]:
        """From the last cell to the first: each `&` then adds to the top of a BDD, and does not copy it."""
        touched = {self.terms.cells[key].owner for key in changes}
        owners = [owner for owner in self._owners if owner in touched]
        keys = [cell.key for owner in owners for cell in self._owners[owner]]
        for is_changed, some in groupby(reversed(keys), changes.__contains__):
            if is_changed:
                yield from (self.terms.becomes(key, changes[key]) for key in some)
            else:
                yield self._kept(some).text
        if len(owners) < len(self._owners):
            name = f"only {' and '.join(owners)} may change" if owners else "nothing changes"
            yield self.terms.define(("only", *owners), name, partial(self._others_kept, touched)).text

    def _others_kept(self, touched: set[str]) -> SmvTerm:
        others = [owner for owner in reversed(self._owners) if owner not in touched]
        return SmvTerm(" & ".join(map(self._owner_kept, others)))

    def _owner_kept(self, owner: str) -> str:
        body = partial(self._kept, (cell.key for cell in reversed(self._owners[owner])))
        return self.terms.define(("kept", owner), f"{owner} unchanged", body).text

    def _kept(self, keys: Iterable[str]) -> SmvTerm:
        names = (self.terms.identifiers[key] for key in keys)
        return SmvTerm(" & ".join(f"next({name}) = {name}" for name in names))

    def _taken(self, step: int | None) -> Iterator[str]:
        if self.inputs:
            true = [name for steps, name in self.inputs.items() if step in steps]
            values = (name if name in true else f"!{name}" for name in self.inputs.values())
            name = f"only {' and '.join(true)}" if true else "no group moves"
            yield self.terms.define(("taken", *true), name, lambda: SmvTerm(" & ".join(values))).text

    def _justice(self, group: Fairness) -> _Justice:
        stable, is_enabled = self._goals.stable, self._goals.enabled(group.steps)
        idle = (
            e.negate(e.all_of(stable, is_enabled)) if group.strong else e.all_of(stable, e.negate(is_enabled))
        )
        given_up = self._names.fresh(f"{group.name} given up") if group.strong else ""
        return _Justice(group.name, self.inputs[group.steps], self._text(idle), given_up)
