"""Fair loops, by the refinement of strongly connected components (Emerson and Lei)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hanrei.checkers.graph.digraph import Digraph, Mask, Numbers, Tree, mask
from hanrei.checkers.graph.space import Space
from hanrei.steps.system import Fairness


class _Group(NamedTuple):
    steps: Mask
    enabling: Mask  # over states
    strong: bool


class FairLoops:
    """The fair loops that pass a stable, accepting node. Node n stands for state n % space.size."""

    def __init__(self, space: Space, graph: Digraph, accepting: Mask, fairness: Iterable[Fairness]) -> None:
        self._space, self._graph = space, graph
        self._stable = np.resize(space.stable, graph.size)
        self._accepting = accepting & self._stable
        self._groups = []
        for group in fairness:
            steps = space.step_set(group.steps)
            self._groups.append(_Group(steps, space.enabling(steps), group.strong))
        self._cycles, self._component = self._refine(graph)
        self.nodes = mask(graph.size, self._cycles.source) & self._stable  # the stable ones on a fair loop

    def _refine(self, graph: Digraph) -> tuple[Digraph, Numbers]:
        """Keeps the components in which one loop through everything is fair and accepting."""
        while True:
            self._space.check_time()
            component, size = graph.components, graph.size
            is_fair = mask(size, component[self._accepting])
            home = component[graph.source]
            graph = graph.only((home == component[graph.target]) & is_fair[home])
            home = component[graph.source]
            nodes = np.flatnonzero(mask(size, graph.source) & self._stable)
            states, homes = nodes % self._space.size, component[nodes]
            unfair = np.zeros(size, bool)
            for group in self._groups:
                self._space.check_time()
                is_taken, is_enabled = mask(size, home[group.steps[graph.step]]), group.enabling[states]
                if group.strong:
                    unfair[nodes[is_enabled & ~is_taken[homes]]] = True
                else:
                    is_fair &= is_taken | mask(size, homes[~is_enabled])
            graph = graph.only(is_fair[home] & ~unfair[graph.source])
            if not unfair.any():
                return graph, component

    def lasso(self, start: int) -> tuple[list[int], list[int]] | None:
        """The steps to the nearest fair loop, and round it."""
        tree = self._graph.tree if start == 0 else Tree(self._graph, start)
        entry = tree.nearest(self.nodes)
        return None if entry is None else (tree.steps_to(entry), self._loop(entry))

    def _loop(self, entry: int) -> list[int]:
        """A fair, accepting loop through `entry`, built greedily from the nearest edges that it lacks."""
        graph = self._cycles.leaving(self._component == self._component[entry])
        edges: list[int] = []
        here = entry
        while True:
            self._space.check_time()
            wanted = self._lacking(graph, entry, edges)
            if not wanted.any():
                if edges and here == entry:
                    steps: list[int] = graph.step[edges].tolist()
                    return steps
                wanted = graph.target == entry
            tree = Tree(graph, here)
            nearest = tree.nearest(mask(graph.size, graph.source[wanted]))
            assert nearest is not None  # the component is strongly connected
            first = int(graph.first_edge[nearest])
            edges += [*tree.edges_to(nearest), first + int(wanted[first:].argmax())]
            here = int(graph.target[edges[-1]])

    def _lacking(self, graph: Digraph, entry: int, edges: list[int]) -> Mask:
        """The edges that would meet a fairness or acceptance condition which a loop of `edges` fails."""
        passed = np.concatenate((graph.target[edges], [entry]))
        states = passed[self._stable[passed]] % self._space.size
        steps, reliefs = self._space.step_set(()), np.zeros(self._space.size, bool)
        for group in self._groups:
            is_enabled = group.enabling[states]
            is_due = is_enabled.any() if group.strong else is_enabled.all()
            if is_due and not group.steps[graph.step[edges]].any():
                steps |= group.steps
                if not group.strong:
                    reliefs |= ~group.enabling
        nodes = np.resize(reliefs, graph.size) & self._stable
        if not self._accepting[passed].any():
            nodes |= self._accepting
        lacking: Mask = steps[graph.step] | nodes[graph.target]
        return lacking
