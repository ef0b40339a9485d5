"""A directed graph with a step on each edge. Sets of nodes and of edges are arrays of booleans."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_matrix

Numbers = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Edges = tuple[Numbers, Numbers, Numbers]  # sources, steps and targets


def mask(size: int, members: Numbers | list[int]) -> Mask:
    result = np.zeros(size, bool)
    result[members] = True
    return result


class Digraph:
    def __init__(self, size: int, source: Numbers, step: Numbers, target: Numbers) -> None:
        if (source[1:] < source[:-1]).any():
            order = np.argsort(source, kind="stable")
            source, step, target = source[order], step[order], target[order]
        self.size, self.source, self.step, self.target = size, source, step, target

    @classmethod
    def joined(cls, size: int, parts: Iterable[Edges]) -> Digraph:
        return cls(size, *(np.concatenate(column, dtype=np.int32) for column in zip(*parts, strict=True)))

    def edges(
        self, chosen: Mask | slice = slice(None), source_offset: int = 0, target_offset: int = 0
    ) -> Edges:
        return self.source[chosen] + source_offset, self.step[chosen], self.target[chosen] + target_offset

    def only(self, edges: Mask) -> Digraph:
        return Digraph(self.size, self.source[edges], self.step[edges], self.target[edges])

    def leaving(self, nodes: Mask) -> Digraph:
        return self.only(nodes[self.source])

    @cached_property
    def first_edge(self) -> Numbers:
        """The edges of node n are those from first_edge[n] up to first_edge[n + 1]."""
        return np.concatenate([[0], np.bincount(self.source, minlength=self.size).cumsum()])

    @cached_property
    def components(self) -> Numbers:
        """For each node, the number of its strongly connected component, which is below `size`."""
        numbers: Numbers = csgraph.connected_components(self._matrix, connection="strong")[1]
        return numbers

    @cached_property
    def tree(self) -> Tree:
        return Tree(self, 0)

    def reaching(self, goal: Mask) -> Mask:
        """The nodes from which one of the goal's can be reached, those included."""
        members, root = np.flatnonzero(goal).astype(np.int32), self.size
        starts = np.concatenate([self.target, np.full_like(members, root)])
        backwards = _matrix(root + 1, starts, np.concatenate([self.source, members]))
        return mask(root + 1, csgraph.breadth_first_order(backwards, root, return_predecessors=False))[:root]

    @cached_property
    def _matrix(self) -> Any:
        return _matrix(self.size, self.source, self.target)


def _matrix(size: int, source: Numbers, target: Numbers) -> Any:
    # Built from coordinates, which merges parallel edges: csgraph expects each entry once.
    return csr_matrix((np.ones(len(source), bool), (source, target)), shape=(size, size))


class Tree:
    """The shortest paths from one node."""

    def __init__(self, graph: Digraph, root: int) -> None:
        self._graph, self.root = graph, root
        self.order: Numbers  # the nodes that can be reached, nearest first
        self.parent: Numbers
        self.order, self.parent = csgraph.breadth_first_order(graph._matrix, root)

    def nearest(self, goal: Mask) -> int | None:
        hits = goal[self.order]
        return int(self.order[hits.argmax()]) if hits.any() else None

    def edge_into(self, node: int) -> int:
        parent = self.parent[node]
        first, last = self._graph.first_edge[parent : parent + 2].tolist()
        edge: int = first + self._graph.target[first:last].tolist().index(node)
        return edge

    def edges_to(self, node: int) -> list[int]:
        edges = []
        while node != self.root:
            edges.append(self.edge_into(node))
            node = int(self.parent[node])
        return edges[::-1]

    def steps_to(self, node: int) -> list[int]:
        steps: list[int] = self._graph.step[self.edges_to(node)].tolist()
        return steps
