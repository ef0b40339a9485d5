"""One run of pan, which answers finite queries as it goes, and the others from the graph that it writes."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from hanrei.checkers.interface import Answer, Found, Job
from hanrei.checkers.process import out_of_memory
from hanrei.checkers.race import Pending
from hanrei.checkers.spin.output import GraphDropped, Hit, Snapshot
from hanrei.checkers.spin.pan import Incomplete, Mode, Pan, reason_for
from hanrei.checkers.spin.program import PromelaProgram
from hanrei.checkers.spin.swarm import pan_for
from hanrei.checkers.spin.tools import Tools
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Ctl, Ltl, Query, conditions, is_finite, negation
from hanrei.steps.system import System, Trace

LONG_TRACE = 60  # steps; a depth-first search can take a million where ten would do
LONG_SEARCH = 2_000_000  # states; a depth-first search may never come back to the first few
NO_DISK = "the state graph could not be written; free some space in the temporary folder"


def explore(
    system: System, queries: Sequence[Query], tools: Tools, job: Job
) -> Generator[Answer, None, None]:
    pending, on_graph = Pending(queries), [query for query in queries if not is_finite(query)]
    try:
        finite = list(filter(is_finite, queries))
        program = PromelaProgram(system, finite, passes=not on_graph, atoms=_atoms_of(on_graph))
        with (
            pan_for(program, Mode.GRAPH if on_graph else Mode.SAFETY, tools, job) as pan,
            closing(_breadth_first(program, tools, job)) as nearby,
            closing(pan.search()) as events,
        ):
            try:
                for event in events:
                    if isinstance(event, Hit) and pending.wants(*program.reports.meanings[event.number]):
                        if len(event.steps or ()) > LONG_TRACE:
                            yield from _runs(nearby, program, pending, until=event.number)
                        yield from _runs([event], program, pending)
                    elif isinstance(event, Snapshot) and event.states > LONG_SEARCH:
                        yield from _runs(nearby, program, pending)
                    elif isinstance(event, GraphDropped):
                        reason = NO_DISK if event.lacks_disk else out_of_memory(job)
                        yield from pending.give_up(on_graph, reason)
                    if not pending:
                        return
            except Incomplete:
                yield from _runs(nearby, program, pending)
                raise
            yield from pending.exhaust(finite)
            if pending:
                from hanrei.checkers.spin.edges import answers_from_graph

                yield from filter(pending.is_news, answers_from_graph(pan, list(pending), job))
    except (Incomplete, OSError) as error:
        yield from pending.give_up(queries, reason_for(error))


def _atoms_of(queries: Sequence[Query]) -> list[Expr]:
    """The conditions that the graph's analysis reads in every state. pan tests them far faster."""
    atoms: list[Expr] = []
    for query in queries:
        if isinstance(query, Ctl):
            atoms += conditions(query)
        elif isinstance(query, Ltl):
            from hanrei.checkers.automata import TooLarge, buchi

            with suppress(TooLarge):  # the analysis says so
                atoms += buchi(negation(query.formula)).atoms
    return list(dict.fromkeys(atoms))


def _breadth_first(program: PromelaProgram, tools: Tools, job: Job) -> Generator[Hit, None, None]:
    """What a search of limited size finds, by shortest runs. It starts when first asked."""
    quiet = replace(job, progress=lambda progress: None, keep=None)
    if program.reports.meanings and quiet.seconds_left > 0:
        with (
            suppress(Incomplete, OSError),
            Pan(program, Mode.BREADTH, tools, quiet) as pan,
            closing(pan.search()) as events,
        ):
            yield from (event for event in events if isinstance(event, Hit))


def _runs(
    hits: Iterable[Hit], program: PromelaProgram, pending: Pending, until: int = -1
) -> Iterator[Answer]:
    """The answers that the hits give, up to the hit with the number `until`."""
    for number, steps in hits:
        query, variant = program.reports.meanings[number]
        yield from pending.found(Found(query, None if steps is None else Trace(program.ids(steps)), variant))
        if number == until:
            return
