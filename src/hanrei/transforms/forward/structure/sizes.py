"""The limits on a design's size and depth, tested before anything is written out or recurses."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.transforms.forward.structure.features import attributes_of, parts_of
from hanrei.transforms.forward.structure.objects import Population

MAX_DEPTH = 200  # of states and called activities, of parts, and of a chain that is passed in one step
MAX_ELEMENTS = 1_000_000
MAX_ARRAY = 1000
# The passes recurse along the design's nesting.
# With many more frames, Python 3.11 would overflow the C stack.
RECURSION_LIMIT = 10_000
_PASSED_AT_ONCE = ("choice", "junction", "merge", "fork")


def check_depth(model: uml.Model) -> None:
    """Refuses a model that nests too deeply, and gives Python the frames that any other one needs."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    classes = [each for each in model.classifiers if isinstance(each, uml.Class)]
    behaviors = [*model.behaviors, *(behavior for owner in classes for behavior in owner.behaviors)]
    nesting = f"states or called activities nest more than {MAX_DEPTH} levels deep"
    elements = _descend(behaviors, parts_of, uml.State | uml.Activity, nesting)

    def part_types(whole: uml.Classifier) -> list[uml.Element]:
        return [part.type for part in whole.attributes if part.isComposite and part.type]

    _descend(classes, part_types, uml.Class, f"parts nest more than {MAX_DEPTH} levels deep")
    onward: dict[uml.Element, list[uml.Element]] = defaultdict(list)
    for arrow in (arrow for element in elements for arrow in _arrows(element)):
        if getattr(arrow.source, "kind", "") in _PASSED_AT_ONCE and arrow.target:
            onward[arrow.source].append(arrow.target)
    chain = f"more than {MAX_DEPTH} pseudostates or control nodes follow each other"
    _descend(onward, lambda node: onward.get(node, ()), uml.Pseudostate | uml.ControlNode, chain)


def _arrows(element: uml.Element) -> Iterable[uml.Transition | uml.ActivityEdge]:
    if isinstance(element, uml.Activity):
        return element.edges
    return [element] if isinstance(element, uml.Transition) else ()


def _descend(
    roots: Iterable[uml.Element], below: Callable[[Any], Iterable[uml.Element]], counted: Any, cause: str
) -> Iterable[uml.Element]:
    """All that lies below the roots. A way down may hold only so many of the counted kind."""
    heights: dict[uml.Element, int] = {}

    def height(element: uml.Element, depth: int) -> int:
        if element not in heights and depth <= MAX_DEPTH:
            own = heights[element] = isinstance(element, counted)
            heights[element] = own + max([height(each, depth + own) for each in below(element)], default=0)
        if depth + heights.get(element, 0) > MAX_DEPTH:
            raise refusal(element, cause)
        return heights[element]

    for root in roots:
        height(root, 0)
    return heights


def check_size(population: Population) -> None:
    """Each object has its own copy of all that it runs."""
    sizes: dict[uml.Element, int] = {}

    def size(element: uml.Element) -> int:
        if element not in sizes:
            sizes[element] = 1  # one that contains itself is refused for that
            sizes[element] += sum(map(size, parts_of(element)))
        return sizes[element]

    total = 0
    for each in population.objects:
        total += sum(min(max(a.upper, 1), MAX_ARRAY) for a in attributes_of(each.classifier).values())
        if (total := total + (size(each.behavior) if each.behavior else 0)) > MAX_ELEMENTS:
            counted = "counting those of each object, submachine and called activity apart"
            cause = f"the design has more than {MAX_ELEMENTS:,} elements, {counted}"
            raise refusal(each.behavior or each.element, cause)
