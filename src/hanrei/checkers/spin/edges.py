"""The state graph that edges.c writes."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from hanrei.checkers.spin.pan import EDGES, TRUTHS, Incomplete, Pan
from hanrei.checkers.spin.program import PromelaProgram
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Ctl, Formula, Ltl, Query, conditions

if TYPE_CHECKING:
    from hanrei.checkers.graph import StateGraph


def atoms_of(queries: Iterable[Query]) -> list[Expr]:
    """The conditions that the graph's analysis reads in every state. pan tests them far faster."""
    atoms: list[Expr] = []
    for query in queries:
        if isinstance(query, Ctl):
            atoms += conditions(query)
        elif isinstance(query, Ltl):
            from hanrei.checkers.automata import TooLarge, buchi

            with suppress(TooLarge):  # the analysis says so
                atoms += buchi(Formula("!", (query.formula,))).atoms
    return list(dict.fromkeys(atoms))


def read_graph(pan: Pan, program: PromelaProgram) -> StateGraph:
    """Raises Incomplete unless the graph has just the states and transitions that pan counted."""
    import numpy

    from hanrei.checkers.graph import StateGraph

    numbers = numpy.fromfile(pan.folder / EDGES, dtype=numpy.int32)
    if not (written := pan.output.graph) or len(numbers) != 3 * written.edges:
        raise Incomplete("the state graph that SPIN wrote is cut short")
    ids = numpy.array([step.id for step in program.steps], dtype=numpy.int32)
    columns = numbers[0::3].copy(), ids[numbers[1::3]], numbers[2::3].copy()
    del numbers
    graph = StateGraph(*columns)
    # pan counts its arrival in the first state as a transition.
    totals = graph.size + written.other_states, written.edges + written.other_transitions + 1
    if [float(f"{total:.8g}") for total in totals] != [pan.output.states, pan.output.transitions]:
        raise Incomplete(
            f"the state graph has {totals[0]:,} states and {totals[1]:,} transitions, but SPIN counted "
            f"{pan.output.states:,} and {pan.output.transitions:,}; use SPIN 6.5, or another checker"
        )
    if program.atoms:
        rows = numpy.fromfile(pan.folder / TRUTHS, dtype=numpy.uint8).reshape(graph.size, -1)
        for number, atom in enumerate(program.atoms):
            graph.truths[atom] = rows[:, number // 8] & (1 << number % 8) != 0
    return graph
