"""The commands that answer a program's queries: a complete search on BDDs, and a bounded one for faults."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from hanrei.checkers.interface import Answer, Exhausted, Found
from hanrei.checkers.nusmv.output import SpecResult, verdicts
from hanrei.checkers.nusmv.program import SmvProgram
from hanrei.checkers.nusmv.session import NoVerdict, Session
from hanrei.checkers.nusmv.specifications import QuerySpec
from hanrei.checkers.nusmv.traces import TraceReader
from hanrei.errors import InternalError
from hanrei.steps.confirmation import objection_to_run, shows_label
from hanrei.steps.interpreter import Interpreter, Move, State
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Occurs, Query, Reach, needs_trace, variants
from hanrei.steps.runs import execution_of
from hanrei.steps.system import Trace

MOST_AT_ONCE = 500  # their names fit in one command
BOUNDS = (10, 20, 40, 80)
_CYCLES = "set oreg_justice_emptiness_bdd_algorithm"


class SymbolicSearch:
    def __init__(self, program: SmvProgram, session: Session) -> None:
        self._program, self._session = program, session
        self._interpreter = Interpreter(program.system)
        self._traces = TraceReader(program, self._interpreter)
        self._invariants = [spec for spec in program.specifications if spec.keyword == "INVARSPEC"]
        self._temporal = [spec for spec in program.specifications if spec.keyword != "INVARSPEC"]

    def complete(self) -> Iterator[Answer]:
        open_count = Counter(spec.query for spec in self._program.specifications)
        for specification, found in self._settled():
            query = specification.query
            open_count[query] -= 1
            if found:
                yield found
            if not open_count[query] and (not found or variants(query)):
                yield Exhausted(query)

    def bounded(self) -> Iterator[Answer]:
        """Short runs only, so it never says Exhausted, and nothing is lost if it fails."""
        pending = [spec for spec in self._invariants if needs_trace(spec.query)][:MOST_AT_ONCE]
        formulas = [spec for spec in self._temporal if isinstance(spec.query, Ltl)]
        with suppress(NoVerdict):
            self._session.prepare("go_bmc", "unset traces_show_defines")
            for bound in BOUNDS:
                command = f"check_invar_bmc_inc -a falsification -k {bound}"
                while pending and (verdict := self._refuted(f"{command} -p {_none_of(pending)}")):
                    yield from (found for _, found in self._reached(verdict, pending))
                for spec in list(formulas):
                    verdict = self._refuted(f'check_ltlspec_sbmc_inc -k {bound} -P "{spec.name}"')
                    if verdict and (trace := self._temporal_trace(spec.query, verdict)):
                        formulas.remove(spec)
                        yield Found(spec.query, trace)

    def _refuted(self, command: str) -> SpecResult | None:
        return next((verdict for verdict in verdicts(self._session.run(command)) if not verdict.holds), None)

    def _settled(self) -> Iterator[tuple[QuerySpec, Found | None]]:
        session = self._session
        session.prepare("go", "unset traces_show_defines", "set verbose_level 2")  # tells the depth
        traced = [spec for spec in self._invariants if needs_trace(spec.query)]
        for first in range(0, len(traced), MOST_AT_ONCE):
            # Asked together, an invariant that holds does not keep the faults of others waiting.
            pending = traced[first : first + MOST_AT_ONCE]
            while pending and not (verdict := self._invariant(pending)).holds:
                yield from self._reached(verdict, pending)
            yield from ((spec, None) for spec in pending)
        session.prepare("unset counter_examples")
        for spec in self._invariants:
            if not needs_trace(spec.query):
                yield spec, None if self._invariant([spec]).holds else Found(spec.query, None, spec.variant)
        session.prepare("set counter_examples", "set verbose_level 0")
        for spec in self._temporal:
            trace = self._counterexample(spec)
            yield spec, Found(spec.query, trace) if trace else None

    def _counterexample(self, specification: QuerySpec) -> Trace | None:
        """A run that refutes the specification; None if it holds."""
        session, query, name = self._session, specification.query, specification.name
        is_ltl, trace = isinstance(query, Ltl), None
        if specification.in_ctl:
            subject = f'-p "{specification.in_ctl}"' if is_ltl else f'-P "{name}"'
            verdict = session.verdict(f"check_ctlspec {subject}")
            if verdict.holds:
                return None
            trace = self._temporal_trace(query, verdict)
        elif self._holds_forwards(name):
            return None
        if not trace and specification.in_ltl:  # NuSMV may stop explaining a CTL formula half-way
            trace = self._temporal_trace(query, session.verdict(f'check_ltlspec -p "{specification.in_ltl}"'))
        if not trace:
            raise InternalError(f"the trace that NuSMV gave for {name} does not show the fault")
        return trace

    def _holds_forwards(self, name: str) -> bool:
        """The forward search for fair cycles is much the faster one, but gives no trace."""
        self._session.prepare("set ltl_tableau_forward_search", "unset counter_examples", f"{_CYCLES} EL_fwd")
        verdict = self._session.verdict(f'check_ltlspec -P "{name}"')
        self._session.prepare(f"{_CYCLES} EL_bwd", "set counter_examples")
        return verdict.holds

    def _invariant(self, specifications: Sequence[QuerySpec]) -> SpecResult:
        return self._session.verdict(f"check_invar -p {_none_of(specifications)}")

    def _steps(self, verdict: SpecResult) -> tuple[tuple[int, ...], bool]:
        if not verdict.changes:
            raise NoVerdict(f"{self._session.child.name} found a fault but printed no trace")
        return self._traces.steps(verdict)

    def _reached(self, verdict: SpecResult, pending: list[QuerySpec]) -> Iterator[tuple[QuerySpec, Found]]:
        """Yields the invariants that the trace's last state violates, and takes them out of `pending`."""
        (steps, _), interpreter, count = self._steps(verdict), self._interpreter, len(pending)
        last = execution_of(interpreter, Trace(steps)).states[-1]
        moves = [next(interpreter.replay([step], last)) for step in interpreter.enabled(last)]
        for spec in list(pending):
            if (ending := self._ending(spec, last, moves)) is not None:
                pending.remove(spec)
                yield spec, Found(spec.query, Trace(steps + ending), spec.variant)
        if len(pending) == count:
            raise InternalError("a trace of NuSMV ends in a state that no query asks for")

    def _temporal_trace(self, query: Query, verdict: SpecResult) -> Trace | None:
        """NuSMV marks every state that equals the last. From some, the loop is unfair or shows nothing."""
        steps, has_ended = self._steps(verdict)
        if not isinstance(query, Livelock | Ltl | Ctl):
            return Trace(steps)
        run = execution_of(self._interpreter, Trace(steps))
        for start in [len(steps)] if has_ended else [*reversed(verdict.loop_marks), None]:
            if not objection_to_run(self._interpreter, query, run._replace(loop_start=start)):
                return Trace(steps, start)
        return None

    def _ending(self, spec: QuerySpec, state: State, moves: Sequence[Move]) -> tuple[int, ...] | None:
        """The step, if one is needed, that makes a run to this state an answer; None if it is no answer."""
        query, interpreter = spec.query, self._interpreter
        if isinstance(query, Occurs):
            return next(((m.step.id,) for m in moves if shows_label(query, m.events, spec.variant)), None)
        if isinstance(query, Reach) or (isinstance(query, End) and not moves):
            is_answer = interpreter.is_stable(state) and interpreter.evaluator(query.condition)(state)
            return () if is_answer else None
        return None


def _none_of(specifications: Sequence[QuerySpec]) -> str:
    return f'"!({" | ".join(spec.name for spec in specifications)})"'
