"""A step system and its queries as one Promela program."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from hanrei.checkers.printing import templates
from hanrei.checkers.spin.claims import Claims
from hanrei.checkers.spin.effects import Effects, Option, selection
from hanrei.checkers.spin.expressions import AND, Expressions
from hanrei.checkers.spin.names import Names, declaration, element_type, number
from hanrei.checkers.spin.reports import Reports, variants
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Ltl, Occurs, Query, Reach
from hanrei.steps.statements import Fail, walk
from hanrei.steps.system import System

OPTIONS_IN_A_LIST = 1000  # SPIN's parser runs out of stack at about 5,000
TESTS_IN_A_STEP = 200

T = TypeVar("T")


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


class Program:
    """One process, with an option for each step in the system's order, and an observer for Reach."""

    def __init__(self, system: System, queries: Sequence[Query]) -> None:
        self.system = system
        self.reports = Reports(queries)
        self.can_fail = any(isinstance(part, Fail) for step in system.steps for part in walk(step.effect))
        self._names = names = Names(system)
        self._expressions = expressions = Expressions(names)
        self._running = "running" if self.can_fail else ""
        formulas = [query for query in queries if isinstance(query, Ltl)]
        self.claims = Claims(system, formulas, names, expressions)
        self.text = self._render()

    @property
    def vector_size(self) -> int:
        """More bytes than a state can need, so pan never runs out of them."""
        system = self.system
        slots = sum((queue.capacity + 4) * len(queue.fields) for queue in system.queues)
        return max(1024, 4 * (len(system.variables) + slots + len(system.fairness)) + 128)

    def _render(self) -> str:
        system, names, expressions = self.system, self._names, self._expressions
        effects = Effects(names, expressions, self.reports)
        steps = [
            effects.option(step, step.guard, self.claims.served_by(step), self._running)
            for step in system.steps
        ]
        # Whatever can add a constant or a macro is printed before the template lists them.
        printed = {
            "lists": _batches(list(zip(system.steps, steps, strict=True)), OPTIONS_IN_A_LIST),
            "observations": list(self._checks(Reach)),
            "endings": list(self._checks(End)),
            "legend": [(self._numbers(query), self._describe(query)) for query in self.reports.queries],
            "variables": [
                (variable, names.of_variable[name], names.constant(e.Const(variable.initial), e.Var(name)))
                for name, variable in names.variables.items()
            ],
            "deferrals": {
                name: (expressions.deferred(queue, queue.first), expressions.deferred(queue, "slot"))
                for name, queue in names.queues.items()
                if queue.defers
            },
        }
        return (
            templates(Path(__file__).with_name("templates"))
            .get_template("program.pml.j2")
            .render(
                printed,
                system=system,
                names=names,
                expressions=expressions,
                claims=self.claims,
                can_fail=self.can_fail,
                vector_size=self.vector_size,
                longest_queue=max((queue.capacity for queue in system.queues), default=0),
                declaration=declaration,
                element_type=element_type,
                number=number,
            )
        )

    def _checks(self, kind: type[Reach | End]) -> Iterator[Option]:
        """Many conditions share a d_step, so that they cost one transition a state."""
        queries = [query for query in self.reports.queries if isinstance(query, kind)]
        for batch in _batches(queries, TESTS_IN_A_STEP):
            guard = e.all_of(self.system.stable, e.any_of(*(query.condition for query in batch)))
            tests = [self._running] if self._running else []
            if guard != e.TRUE or not tests:
                tests.append(self._expressions.text(guard, AND))
            lines: list[str] = []
            for query in batch:
                report = [self.reports.statement(query)]
                lines += (
                    selection([(self._expressions.text(query.condition), report)]) if batch[1:] else report
                )
            yield Option("", " && ".join(tests), lines)

    def _numbers(self, query: Query) -> str:
        first = self.reports.first[query]
        return f"{first}..{first + variants(query) - 1}" if variants(query) > 1 else str(first)

    def _describe(self, query: Reach | End | Occurs) -> str:
        if isinstance(query, Occurs):
            labels = (" ".join((label.kind, label.owner, label.text, label.peer)) for label in query.labels)
            return "; ".join(sorted(label.strip() for label in labels)) or "nothing"
        state = "a state" if isinstance(query, Reach) else "a state that no step leaves"
        return (
            state
            if query.condition == e.TRUE
            else f"{state}, where {self._expressions.text(query.condition)}"
        )
