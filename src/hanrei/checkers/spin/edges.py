"""The state graph that edges.c writes."""

from collections.abc import Iterator, Sequence

import numpy

from hanrei.checkers.graph import StateGraph, answer
from hanrei.checkers.interface import Answer, Job
from hanrei.checkers.spin.pan import EDGES, TRUTHS, Incomplete, Pan
from hanrei.steps.queries import Query


def answers_from_graph(pan: Pan, queries: Sequence[Query], job: Job) -> Iterator[Answer]:
    """Raises Incomplete unless the graph has just the states and transitions that pan counted."""
    program, numbers = pan.program, numpy.fromfile(pan.folder / EDGES, dtype=numpy.int32)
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
    return (answer(graph, program.system, query, job) for query in queries)
