"""A property and its parts, with their values along a run, for the timeline."""

from __future__ import annotations

from hanrei.languages import syntax as s
from hanrei.properties import english
from hanrei.properties.blame import Course
from hanrei.properties.operators import is_condition, operands_of, operator_of
from hanrei.properties.reading import Reading, is_negated
from hanrei.steps.expressions import names_read
from hanrei.tables.timeline import Term
from hanrei.transforms.reverse.tabulation import Claim

MOST_PARTS = 40  # past this, a condition is one row, whatever it is made of


def claim_of(reading: Reading, course: Course, formula: s.Expression, outcome: bool = False) -> Claim:
    """An open condition counts against the formula, as it does in the search."""
    again = [] if course.loop is None else [course.loop]
    is_small = sum(isinstance(node, s.Operation) for node in s.nodes(formula)) <= MOST_PARTS

    def term(tree: s.Expression, surely: bool) -> Term:
        operator, text = operator_of(tree), english.clause(tree)
        if is_condition(tree) and not (is_small and operator in ("&&", "||", "->", "!")):
            truth = reading.condition(tree).truth
            truths = course.truths(truth.must if surely else truth.may)
            reads = tuple(sorted(names_read([truth.may])))
            return Term(text, truths=[*truths, *(truths[each] for each in again)], reads=reads)
        operands = enumerate(operands_of(tree))
        return Term(
            text, operator, tuple(term(each, surely != is_negated(operator, n)) for n, each in operands)
        )

    return Claim(term(formula, True), course.steps_before_each(), course.loop, outcome)
