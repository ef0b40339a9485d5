"""A step system and its queries as one Promela program."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hanrei.checkers.printing import AND, templates
from hanrei.checkers.spin.claims import Claims
from hanrei.checkers.spin.effects import MOST_STATEMENTS, Effects, GuardedCommand, selection
from hanrei.checkers.spin.expressions import Expressions
from hanrei.checkers.spin.names import PromelaNames, declaration, element_type, number
from hanrei.checkers.spin.reports import Reports, Safety
from hanrei.checkers.spin.turns import MOST_PASSED, TurnTaking
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Ltl, Occurs, Query, Reach, variants
from hanrei.steps.system import Step, System

# SPIN's time is quadratic in the size of a process, and its parser gives up at about 5,000 options.
LINES_IN_A_PROCESS = 5000
MOST_PROCESSES = 250
MOST_STEPS_BY_TURNS = 1000  # unless priorities make up for one large process
TESTS_IN_A_STEP = 200


class PromelaProgram:
    """One process with an option for each step, in the system's order, and an observer for Reach.

    A system too large for one process is spread over several, which means the same.
    One with priorities or continuations takes turns instead. Without `passes`, every state is stored.
    The `atoms` get the first numbers, which are printed in each stable state that satisfies them.
    """

    def __init__(
        self, system: System, queries: Sequence[Query], passes: bool = True, atoms: Sequence[e.Expr] = ()
    ) -> None:
        self.system, self._passes, self.atoms = system, passes, atoms
        self.reports = Reports([*map(Reach, atoms), *queries])
        self.can_fail = bool(system.faults)
        self.names = PromelaNames(system)
        self._expressions = Expressions(self.names)
        formulas = [query for query in queries if isinstance(query, Ltl)]
        self.claims = Claims(system, formulas, self.names, self._expressions)
        continues = any(step.kind == "continuation" for step in system.steps)
        gains = system.priorities or (passes and continues and len(system.steps) <= MOST_STEPS_BY_TURNS)
        takes_turns = gains and system.steps and not formulas and not atoms
        self.turns = TurnTaking(system, self.names, self._expressions) if takes_turns else None
        # In the order of their options, by which driver.c numbers them.
        self.steps = [s for group in self.turns.groups for s in group.steps] if self.turns else system.steps
        self.text = self._render()

    @property
    def vector_size(self) -> int:
        """More bytes than a state can need, so pan never runs out of them."""
        system = self.system
        slots = sum((queue.capacity + 4) * len(queue.fields) for queue in system.queues)
        processes = min(len(system.steps), MOST_PROCESSES)
        words = len(system.variables) + slots + len(system.fairness) + 2 * processes
        return 1024 * (1 + (4 * words + 128) // 1024)

    def ids(self, places: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.steps[place].id for place in places)

    def _render(self) -> str:
        system, names, expressions = self.system, self.names, self._expressions
        # Whatever can add a constant or a macro is printed before the template lists them.
        printed = {
            **(self._by_turns(self.turns) if self.turns else self._side_by_side()),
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
        template = templates(Path(__file__).with_name("templates")).get_template("program.pml.j2")
        return template.render(
            printed,
            system=system,
            names=names,
            expressions=expressions,
            claims=self.claims,
            turns=self.turns,
            can_fail=self.can_fail,
            vector_size=self.vector_size,
            longest_queue=max((queue.capacity for queue in system.queues), default=0),
            declaration=declaration,
            element_type=element_type,
            number=number,
        )

    def _conditions(self, kind: type[Reach | End]) -> list[tuple[Query, e.Expr]]:
        return [(query, query.condition) for query in self.reports.queries if isinstance(query, kind)]

    def _by_turns(self, turns: TurnTaking) -> dict[str, object]:
        effects, stable = Effects(self.names, self._expressions, self.reports), self.system.stable
        most_passed = MOST_PASSED if self._passes else 0
        checks = self._checks(self._conditions(Reach), stable)
        decisions = [selection([(check.guard, check.lines)]) for check in checks]
        decisions.append(turns.decision(self.can_fail, most_passed))
        if sum(map(len, decisions)) < MOST_STATEMENTS // 2:
            decisions = [[line for lines in decisions for line in lines]]
        return {
            "options": {
                step.id: effects.option(self._expressions.text(step.guard), (), step.effect)
                for step in self.steps
            },
            "decisions": decisions,
            "most_passed": most_passed,
            "endings": list(self._checks(self._conditions(End), stable)),
            "processes": {},
            "observations": [],
        }

    def _side_by_side(self) -> dict[str, object]:
        processes, ends, stable = self._processes(), self._conditions(End), self.system.stable
        observations = list(self._checks(self._conditions(Reach), stable))
        if len(processes) > 1:  # `else` would speak of one process only
            guards = ([step.guard for step, _ in options] for options in processes)
            can_move = [e.Named("can_move", e.any_of(*own)) for own in guards]
            observations += self._checks(ends, e.all_of(stable, *map(e.negate, can_move)))
            ends = []
        return {
            "processes": {self.names.identifiers.fresh("system"): part for part in processes},
            "observations": observations,
            "endings": list(self._checks(ends, stable)),
        }

    def _processes(self) -> list[list[tuple[Step, GuardedCommand]]]:
        effects = Effects(self.names, self._expressions, self.reports)
        options = [
            (step, effects.option(self._guard(step.guard), self.claims.served_by(step), step.effect))
            for step in self.system.steps
        ]
        sizes = [len(option.lines) + 3 for _, option in options]
        room, used = max(LINES_IN_A_PROCESS, sum(sizes) // MOST_PROCESSES + 1), 0
        processes: list[list[tuple[Step, GuardedCommand]]] = [[]]
        for option, size in zip(options, sizes, strict=True):
            if used >= room:
                processes.append([])
                used = 0
            processes[-1].append(option)
            used += size
        return processes

    def _guard(self, condition: e.Expr) -> str:
        if not self.can_fail:
            return self._expressions.text(condition)
        return "running" if condition == e.TRUE else f"running && {self._expressions.text(condition, AND)}"

    def _checks(self, tests: Sequence[tuple[Query, e.Expr]], where: e.Expr) -> Iterator[GuardedCommand]:
        """Many conditions share a d_step, so that they cost one transition a state."""
        for start in range(0, len(tests), TESTS_IN_A_STEP):
            batch, lines = tests[start : start + TESTS_IN_A_STEP], []
            for query, condition in batch:
                report = [self.reports.statement(query)]
                lines += selection([(self._expressions.text(condition), report)]) if batch[1:] else report
            any_holds = e.any_of(*(condition for _, condition in batch))
            yield GuardedCommand(self._guard(e.all_of(where, any_holds)), lines)

    def _numbers(self, query: Query) -> str:
        first = self.reports.first[query]
        return f"{first}..{first + variants(query) - 1}" if variants(query) > 1 else str(first)

    def _describe(self, query: Safety) -> str:
        if isinstance(query, Occurs):
            labels = (" ".join((label.kind, label.owner, label.text, label.peer)) for label in query.labels)
            return "; ".join(sorted({label.strip() for label in labels})) or "nothing"
        state = "a state" if isinstance(query, Reach) else "a state that no step leaves"
        condition = self._expressions.text(query.condition)
        return state if query.condition == e.TRUE else f"{state}, where {condition}"
