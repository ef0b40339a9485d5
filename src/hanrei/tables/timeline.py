"""Each subformula's value along a run, and the values that make the whole formula fail.

The causes follow the idea of Beer et al., "Explaining counterexamples using causality": a failure is traced
down the formula, to the first moment at which each part settles it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from hanrei.steps.temporal import TruthValue, combined

TRUTHS = (False, None, True)  # by TruthValue


@dataclass(frozen=True, eq=False)
class Term:
    """A formula or expression as it is shown. With no operator, it is an atom.

    A timeline takes the operators of `steps.queries.Formula`, and atoms that have their `truths`.
    """

    text: str
    operator: str = ""
    operands: "tuple[Term, ...]" = ()
    truths: Sequence[bool | None] = ()  # an atom's, in each row; None where it is not known
    reads: tuple[str, ...] = ()  # the columns behind an atom


@dataclass(frozen=True)
class FormulaOnRun:
    """A formula over the stable states of a step system's run. Its atoms read variables and queues."""

    formula: Term
    steps_before: Sequence[int]  # each state; the last repeats the loop's start, as in a Table
    loop_start: int | None
    outcome: bool = False


@dataclass
class Strand:
    """One subformula. It is OPEN where the run alone does not decide it."""

    text: str
    depth: int
    values: list[int]  # a TruthValue for each row
    reads: tuple[str, ...]
    causes: set[int] = field(default_factory=set)  # the rows whose values make the formula fail


class Extent(Enum):
    """For how long a subformula has a value."""

    ONCE = auto()
    SO_FAR = auto()  # until another operand settles the matter
    FOR_EVER = auto()
    RECURRING = auto()  # in every round of the loop


class OperandValue(NamedTuple):
    """An operand's value in some rows, which are in the order of the run."""

    operand: Term
    rows: list[int]
    value: int
    extent: Extent = Extent.ONCE


def timeline(formula: Term, loop_start: int | None, outcome: bool = False) -> list[Strand]:
    """The formula first, and each part below its whole. `loop_start` is a Table's.

    The causes are those of the `outcome`, which is True for a witness.
    """
    labelling = Labelling(formula, loop_start)
    pending = [OperandValue(formula, [0], TRUTHS.index(outcome))]
    for term, rows, value, _ in pending:
        labelling.strands[term].causes.update(found := labelling.rows_with(term, rows, value))
        pending += labelling.causes(term, found, value)
    strands = list(labelling.strands.values())
    for strand in strands if labelling.is_closed else ():
        strand.values.append(strand.values[loop_start or 0])
        strand.causes |= {len(strand.values) - 1} if loop_start in strand.causes else set()
    return strands


def subterms(term: Term, depth: int = 0) -> Iterator[tuple[Term, int]]:
    yield term, depth
    for operand in term.operands:
        yield from subterms(operand, depth + 1)


class Labelling:
    """Every subformula's value in each row, leaving out a last row that only repeats the loop's start."""

    def __init__(self, formula: Term, loop_start: int | None) -> None:
        parts = list(subterms(formula))
        rows = len(parts[-1][0].truths)
        self.is_closed = loop_start is not None and loop_start < rows - 1  # the last row is a repeat
        self._length, self._loop = rows - self.is_closed, loop_start
        self.strands = {term: Strand(term.text, depth, [], term.reads) for term, depth in parts}
        for term, _ in reversed(parts):
            strand, operands = self.strands[term], [self.strands[operand] for operand in term.operands]
            if operands:
                strand.values = combined(term.operator, [part.values for part in operands], loop_start)
                strand.reads = tuple(dict.fromkeys(name for part in operands for name in part.reads))
            else:
                strand.values = list(map(TRUTHS.index, term.truths[: self._length]))

    def rows_with(self, term: Term, rows: Iterable[int], value: int) -> list[int]:
        values = self.strands[term].values
        return [row for row in rows if values[row] == value]

    def causes(self, term: Term, rows: list[int], value: int) -> Iterator[OperandValue]:
        """The operands' values that give the term the value, which it has in those rows."""
        if not (rows and term.operands):
            return
        if not term.operator.isalpha():
            yield from self._of_connective(term, rows, value)
        elif term.operator[-1] == "X":
            yield OperandValue(term.operands[0], list(map(self._after, rows)), value)
        else:
            yield from self._over_time(term, rows, value)

    def _after(self, row: int) -> int:
        return row + 1 if row + 1 < self._length else row if self._loop is None else self._loop

    def _of_connective(self, term: Term, rows: list[int], value: int) -> Iterator[OperandValue]:
        """Where one operand is enough, the first is blamed."""
        needs_all = (value == TruthValue.TRUE) == (term.operator == "&&")
        for place, operand in enumerate(term.operands):
            wanted = TruthValue.TRUE - value if term.operator in ("!", "->") and not place else value
            if found := self.rows_with(operand, rows, wanted):
                yield OperandValue(operand, found, wanted)
            if not needs_all:
                rows = [row for row in rows if self.strands[operand].values[row] != wanted]

    def _over_time(self, term: Term, rows: list[int], value: int) -> Iterator[OperandValue]:
        """One operand keeps the matter open, until the other settles it."""
        operator = term.operator[-1]
        meanwhile = None if operator == "F" else term.operands[0]
        goal = None if operator == "G" else term.operands[-1]
        decisive, lasting = (goal, meanwhile) if value == TruthValue.TRUE else (meanwhile, goal)
        visited: dict[int, bool] = {}  # whether the row settles it
        for row in rows:
            while row not in visited:
                visited[row] = bool(decisive and self.strands[decisive].values[row] == value)
                row = row if visited[row] else self._after(row)
        decided = [row for row, settles in visited.items() if settles]
        if decisive and decided:
            yield OperandValue(decisive, decided, value)
        # Where a goal is reached, the other operand no longer matters.
        open_rows = [row for row, settles in visited.items() if not (settles and value == TruthValue.TRUE)]
        if lasting and open_rows:
            yield OperandValue(lasting, open_rows, value, Extent.SO_FAR if decided else Extent.FOR_EVER)
