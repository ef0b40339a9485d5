"""Ltl and Livelock: a fair loop in the product of the state graph with a small automaton.

The product holds one copy of the states for each state of the automaton.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from hanrei.checkers.automata import buchi
from hanrei.checkers.graph.digraph import Digraph, Mask, mask
from hanrei.checkers.graph.fairness import FairLoops
from hanrei.checkers.graph.space import Space, trace_of
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Formula, negation
from hanrei.steps.runs import fairness_to_owners
from hanrei.steps.system import OWN_KINDS, STIMULI, Fairness, Trace


def find_ltl_failure(space: Space, formula: Formula | Expr) -> Trace | None:
    automaton = buchi(negation(formula))
    truths = [space.truth(atom) for atom in automaton.atoms]
    links: dict[tuple[int, int], Mask] = {}
    for copy, transitions in enumerate(automaton.transitions):
        links[copy, copy] = ~space.stable  # the automaton reads stable states only
        for required, forbidden, target in transitions:
            tests = [space.stable, *(truths[n] for n in required), *(~truths[n] for n in forbidden)]
            links[copy, target] = np.logical_and.reduce(tests) | links.get((copy, target), False)
    moves = space.endless
    space.check_room(sum(int(np.diff(moves.first_edge)[states].sum()) for states in links.values()))
    edges = ((copy, target, states[moves.source]) for (copy, target), states in links.items())
    accepting = [copy in automaton.accepting for copy in range(len(automaton.transitions))]
    return _find_lasso(space, moves, edges, accepting, space.system.fairness)


def find_livelock(space: Space) -> Trace | None:
    """Uses two copies of the graph: a stimulus to an idle system leads to the second, which has none."""
    moves, is_quiet = space.graph.moves, ~space.enabling(space.steps_of_kind(*OWN_KINDS))
    is_outside = space.steps_of_kind(*STIMULI)[moves.step]
    is_stimulus = is_outside & is_quiet[moves.source]
    if not is_stimulus.any():
        return None
    inner = moves.only(~is_outside)
    if not (inner.components[inner.source] == inner.components[inner.target]).any():
        return None
    space.check_room(2 * len(moves.step))
    edges = [(0, 0, np.ones_like(is_outside)), (0, 1, is_stimulus), (1, 1, ~is_outside)]
    return _find_lasso(space, moves, edges, [False, True], fairness_to_owners(space.system))


def _find_lasso(
    space: Space,
    moves: Digraph,
    edges: Iterable[tuple[int, int, Mask]],
    accepting: Sequence[bool],
    fairness: Iterable[Fairness],
) -> Trace | None:
    """`edges` says which of the moves lead from which copy to which."""
    size = space.size
    space.check_room(size * len(accepting))
    copied_edges = (moves.edges(chosen, copy * size, target * size) for copy, target, chosen in edges)
    product = Digraph.joined(size * len(accepting), copied_edges)
    is_accepting = np.repeat(accepting, size) & mask(product.size, product.tree.order)
    lasso = FairLoops(space, product, is_accepting, fairness).lasso(0)
    return None if lasso is None else trace_of(*lasso)
