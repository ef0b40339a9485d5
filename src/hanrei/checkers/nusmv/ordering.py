"""The order of the cells, on which the size of every BDD depends."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations

from hanrei.checkers.nusmv.cells import Cell
from hanrei.checkers.nusmv.relation import TransitionRelation
from hanrei.checkers.nusmv.sizes import width
from hanrei.checkers.nusmv.terms import Terms
from hanrei.steps.expressions import names_read

# A step that involves more owners, as when its guard reads every queue, says little about who is near.
MOST_INVOLVED = 6


def cells_by_owner(relation: TransitionRelation) -> dict[str, list[Cell]]:
    """Each owner comes after those that it shares the most steps with, so that few steps span any cut."""
    cells: defaultdict[str, list[Cell]] = defaultdict(list)
    # What tells an owner's steps apart, as its state does, comes before what they go on to do.
    uses = Counter(key for move in relation.moves for key in names_read([move.enabled]))
    for cell in sorted(relation.cells, key=lambda cell: 1 if cell.slot else -uses[cell.key]):
        cells[cell.owner].append(cell)
    ties = _ties(relation)
    rank = {owner: n for n, owner in enumerate(cells)}
    pull = dict.fromkeys(cells, 0.0)
    # What everybody uses goes first; in a chain or a ring, nobody is much more used than the others.
    first = sorted(cells, key=lambda owner: (len(ties[owner]) <= len(cells) / 2, len(ties[owner]) != 1))
    waiting = [(0.0, 0, n, owner) for n, owner in enumerate(first)]
    ordered: dict[str, list[Cell]] = {}
    while waiting:
        owner = heapq.heappop(waiting)[-1]
        if owner not in ordered:
            ordered[owner] = cells[owner]
            for other, weight in ties[owner].items():
                pull[other] += weight / sum(ties[other].values())
                heapq.heappush(waiting, (-round(pull[other], 6), -len(ordered), rank[other], other))
    return ordered


def _ties(relation: TransitionRelation) -> defaultdict[str, defaultdict[str, float]]:
    owners = {cell.key: cell.owner for cell in relation.cells}
    ties: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for move in relation.moves:
        written = {owners[key] for key in move.changes}
        involved = written | {owners[key] for key in names_read([move.enabled, *move.changes.values()])}
        group = sorted(involved if len(involved) <= MOST_INVOLVED else written)
        for owner, other in permutations(group, 2):
            ties[owner][other] += 1 / (len(group) - 1)
    return ties


def bit_order(owners: dict[str, list[Cell]], inputs: dict[str, str], terms: Terms) -> Iterator[str]:
    """The lines of an order file. `inputs` gives the owner that each input is to be next to.

    Words that meet are interleaved, or a copy would take 2^width nodes.
    """
    groups = {key: {key} for key in terms.cells}
    for keys in terms.word_groups:
        merged = set().union(*(groups[key] for key in keys))
        groups.update(dict.fromkeys(merged, merged))
    yield from (name for name, owner in inputs.items() if owner not in owners)
    rank = {key: n for n, key in enumerate(terms.cells)}
    for owner, cells in owners.items():
        yield from (name for name in inputs if inputs[name] == owner)
        for cell in cells:
            words = [terms.cells[key] for key in sorted(groups[cell.key], key=rank.__getitem__)]
            if not cell.is_word:
                yield terms.identifiers[cell.key]
            elif cell is words[0]:
                widths = {terms.identifiers[word.key]: width((word.low, word.high)) for word in words}
                for bit in reversed(range(max(widths.values()))):
                    yield from (f"{name}.{bit}" for name in widths if bit < widths[name])
