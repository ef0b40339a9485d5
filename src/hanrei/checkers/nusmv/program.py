"""The SMV program for a step system and its queries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hanrei.checkers.nusmv.formulas import formula_text
from hanrei.checkers.nusmv.goals import Goals
from hanrei.checkers.nusmv.names import Names
from hanrei.checkers.nusmv.ordering import bit_order, cells_by_owner
from hanrei.checkers.nusmv.relation import Move, Relation
from hanrei.checkers.nusmv.terms import AND, ATOM, Term, Terms
from hanrei.checkers.printing import templates
from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Occurs, Query, Reach, Trap
from hanrei.steps.system import OWN_KINDS, Fairness, System

# NuSMV applies a program's fairness to all its specifications, so each of these is a question of its own.
ANY_RUN, FAIR_RUNS, LIVELOCK = QUESTIONS = ("any_run", "fair_runs", "livelock")


def question_of(query: Query) -> str:
    return FAIR_RUNS if isinstance(query, Ltl | Ctl) else LIVELOCK if isinstance(query, Livelock) else ANY_RUN


def owners_fairness(system: System) -> list[Fairness]:
    """The fairness that a livelock's loop has."""
    own: defaultdict[str, set[int]] = defaultdict(set)
    for step in system.steps:
        if step.kind in OWN_KINDS:
            own[step.owner].add(step.id)
    return [Fairness(owner, frozenset(steps)) for owner, steps in own.items()]


@dataclass(frozen=True, eq=False)
class Specification:
    """False exactly if the query has a run. For an invariant, `name` is the set of states to avoid."""

    query: Query
    variant: int
    keyword: str
    name: str
    text: str
    description: str


@dataclass(frozen=True)
class _Group:
    name: str
    taken: str
    idle: str  # none of its steps is enabled
    given_up: str  # for strong fairness: the variable that says that none will be enabled again


class Program:
    def __init__(self, relation: Relation, queries: Sequence[Query]) -> None:
        self.system, self._relation = relation.system, relation
        self.questions = [name for name in QUESTIONS if name in map(question_of, queries)] or [ANY_RUN]
        self._names, self._goals = Names(), Goals(relation)
        self._stable, self._owners = self._goals.stable, cells_by_owner(relation)
        cells = [cell for owned in self._owners.values() for cell in owned]
        self._terms = Terms(cells, self._names)
        self._steps = {move.step.id: self._names.fresh(move.name) for move in relation.moves}
        self.step_ids = {name: step for step, name in self._steps.items()}
        self.specifications = [each for query in queries for each in self._specifications(query)]
        self.text = self._render()
        self.order = "".join(f"{line}\n" for line in bit_order(cells, self._terms))

    def _render(self) -> str:
        terms, steps = self._terms, self.system.steps
        fairness = self.system.fairness if FAIR_RUNS in self.questions else ()
        parts = {
            "name": self.system.name,
            "questions": self.questions,
            "steps": [*self._steps.values(), "rest"],
            "owners": {
                owner: [(terms.identifiers[cell.key], terms.type_of(cell)) for cell in cells]
                for owner, cells in self._owners.items()
            },
            "initial": [
                self._text(e.equal(e.Var(key), e.Const(c.initial))) for key, c in terms.cells.items()
            ],
            "moves": [(move.step, list(self._move(move))) for move in self._relation.moves],
            "unchanged": list(self._frame(set())),
            "stable": self._text(self._stable),
            "ended": self._text(self._goals.ended),
            "can_fail": self._text(self._goals.can_fail),
            "fairness": [self._group(group) for group in fairness],
            "specifications": self.specifications,
        }
        if LIVELOCK in self.questions:
            parts["livelock"] = {
                "quiet": self._text(
                    e.negate(self._goals.enabled(s.id for s in steps if s.kind in OWN_KINDS))
                ),
                "stimulus": self._taken(s.id for s in steps if s.kind in ("environment", "time")),
                "reaction": self._taken(s.id for s in steps if s.kind not in ("environment", "time")),
                "fairness": [self._group(group) for group in owners_fairness(self.system)],
            }
        template = templates(Path(__file__).with_name("templates")).get_template("model.smv.j2")
        return template.render(parts, definitions=terms.definitions)

    def _text(self, condition: e.Expr, level: int = AND) -> str:
        return self._terms.condition(condition).at(level)

    def _move(self, move: Move) -> Iterator[str]:
        succeeds = e.all_of(move.enabled, e.negate(move.fails))
        yield f"step = {self._steps[move.step.id]} & {self._text(succeeds)}"
        for key, value in move.changes.items():
            yield self._terms.becomes(key, value)
        yield from self._frame(set(move.changes))

    def _frame(self, changed: set[str]) -> Iterator[str]:
        """That every other cell keeps its value."""
        touched = {self._terms.cells[key].owner for key in changed}
        owners = [owner for owner in self._owners if owner in touched]
        if kept := [cell.key for owner in owners for cell in self._owners[owner] if cell.key not in changed]:
            yield self._kept(kept).text
        if len(owners) < len(self._owners):
            name = f"only {' and '.join(owners)} may change" if owners else "nothing changes"
            yield self._terms.define(("only", *owners), name, partial(self._others_kept, touched)).text

    def _others_kept(self, touched: set[str]) -> Term:
        kept = (
            self._terms.define(
                ("kept", owner), f"{owner} unchanged", partial(self._kept, (c.key for c in cells))
            )
            for owner, cells in self._owners.items()
            if owner not in touched
        )
        return Term(" & ".join(term.text for term in kept))

    def _kept(self, keys: Iterable[str]) -> Term:
        names = (self._terms.identifiers[key] for key in keys)
        return Term(" & ".join(f"next({name}) = {name}" for name in names))

    def _taken(self, steps: Iterable[int]) -> str:
        names = [self._steps[step] for step in sorted(steps) if step in self._steps]
        return f"step in {{{', '.join(names)}}}" if names else "FALSE"

    def _group(self, group: Fairness) -> _Group:
        is_enabled = self._goals.enabled(group.steps)
        if group.strong:
            idle = e.negate(e.all_of(self._stable, is_enabled))
        else:
            idle = e.all_of(self._stable, e.negate(is_enabled))
        given_up = self._names.fresh(f"{group.name} given up") if group.strong else ""
        return _Group(group.name, self._taken(group.steps), self._text(idle), given_up)

    def _specifications(self, query: Query) -> Iterator[Specification]:
        stable = self._text(self._stable, ATOM)
        if isinstance(query, Reach | End | Occurs):
            for variant, states in self._goals.of(query).items():
                stem = type(query).__name__.lower()
                name = self._terms.define((query, variant), stem, partial(self._terms.condition, states)).text
                yield Specification(
                    query, variant, "INVARSPEC", name, f"!{name}", _description(query, variant)
                )
            return
        if isinstance(query, Trap):
            ways = [f"EF {self._text(self._goals.way_out(hope), ATOM)}" for hope in query.hopes]
            text = f"AG ({stable} -> {' & '.join(f'({way})' for way in ways) or 'TRUE'})"
        elif isinstance(query, Livelock):
            text = "AG (stirred -> AF !stirred)"
        else:
            text = formula_text(
                query, stable, lambda atom: self._text(self._relation.reader.read(atom), ATOM)
            )
        if len(self.questions) > 1:
            text = f"question = {question_of(query)} -> ({text})"
        name = self._names.fresh(f"no {type(query).__name__.lower()} fault")
        keyword = "LTLSPEC" if isinstance(query, Ltl) else "CTLSPEC"
        yield Specification(query, 0, keyword, name, text, _description(query, 0))


def _description(query: Query, variant: int) -> str:
    match query:
        case Occurs(labels):
            names = sorted(" ".join(filter(None, (each.kind, each.owner, each.text))) for each in labels)
            return f"Never {' or '.join(names)}" + (f", with the value {variant}" if query.variants else "")
        case Reach():
            return "The condition holds in no stable state"
        case End():
            return "No run ends in such a state"
        case Trap():
            return "Wherever steps go on, each hope can still come true"
        case Livelock():
            return "No stimulus starts a reaction without end"
    return "The formula holds on the fair runs"
