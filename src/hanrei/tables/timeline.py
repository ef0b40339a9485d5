"""Each subformula's value along a run, and the values that make the whole formula fail.

The causes follow the idea of Beer et al., "Explaining counterexamples using causality": a failure is traced
down the formula, to the first moment at which each part settles it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from hanrei.steps.temporal import Verdict, combined


@dataclass(frozen=True, eq=False)
class Term:
    """A formula, with the operators of `steps.queries.Formula`; or, with none, an atom."""

    text: str
    operator: str = ""
    operands: tuple[Term, ...] = ()
    truths: Sequence[bool | None] = ()  # an atom's, in each row; None where it is not known
    reads: tuple[str, ...] = ()  # the columns behind an atom


@dataclass
class Strand:
    """One subformula. It is OPEN where the run alone does not decide it."""

    text: str
    depth: int
    values: list[int]  # a Verdict for each row
    reads: tuple[str, ...]
    causes: set[int] = field(default_factory=set)  # the rows whose values make the formula fail


def timeline(formula: Term, loop_start: int | None, outcome: bool = False) -> list[Strand]:
    """The formula first, and each part below its whole. `loop_start` is a Table's.

    The causes are those of the `outcome`, which is True for a witness.
    """
    tracer = _Tracer(formula, loop_start)
    tracer.blame(formula, [0], Verdict.TRUE if outcome else Verdict.FALSE)
    strands = list(tracer.strands.values())
    for strand in strands if tracer.is_closed and loop_start is not None else ():
        strand.values.append(strand.values[loop_start or 0])
        strand.causes |= {len(strand.values) - 1} if loop_start in strand.causes else set()
    return strands


def _parts(term: Term, depth: int = 0) -> Iterator[tuple[Term, int]]:
    yield term, depth
    for operand in term.operands:
        yield from _parts(operand, depth + 1)


class _Tracer:
    def __init__(self, formula: Term, loop_start: int | None) -> None:
        parts = list(_parts(formula))
        rows = len(parts[-1][0].truths)
        self.is_closed = loop_start is not None and loop_start < rows - 1  # the last row is a repeat
        self._length, self._loop = rows - self.is_closed, loop_start
        self.strands = {term: Strand(term.text, depth, [], term.reads) for term, depth in parts}
        for term, _ in reversed(parts):
            strand, operands = self.strands[term], [self.strands[each] for each in term.operands]
            if operands:
                strand.values = combined(term.operator, [each.values for each in operands], loop_start)
                strand.reads = tuple(dict.fromkeys(name for each in operands for name in each.reads))
            else:
                codes = {False: Verdict.FALSE, None: Verdict.OPEN, True: Verdict.TRUE}
                strand.values = [codes[truth] for truth in term.truths[: self._length]]

    def blame(self, term: Term, rows: Iterable[int], value: int) -> None:
        """Marks the rows in which the term has the value, and what gives it that value there."""
        strand = self.strands[term]
        found = sorted({row for row in rows if strand.values[row] == value} - strand.causes)
        strand.causes.update(found)
        if not (found and term.operands):
            return
        if not term.operator.isalpha():
            self._connective(term, found, value)
        elif term.operator[-1] == "X":
            after = [row + 1 if row + 1 < self._length else self._loop or 0 for row in found]
            self.blame(term.operands[0], after, value)
        else:
            self._over_time(term, found, value)

    def _connective(self, term: Term, rows: list[int], value: int) -> None:
        needs_all = (value == Verdict.TRUE) == (term.operator == "&&")
        for place, operand in enumerate(term.operands):
            wanted = Verdict.TRUE - value if term.operator in ("!", "->") and not place else value
            self.blame(operand, rows, wanted)
            if not needs_all:
                rows = [row for row in rows if self.strands[operand].values[row] != wanted]

    def _over_time(self, term: Term, rows: list[int], value: int) -> None:
        """One operand keeps the matter open, until the other settles it."""
        operator = term.operator[-1]
        meanwhile = None if operator == "F" else term.operands[0]
        goal = None if operator == "G" else term.operands[-1]
        decisive, lasting = (goal, meanwhile) if value == Verdict.TRUE else (meanwhile, goal)
        decides = self.strands[decisive].values if decisive else None
        passed, decided = set[int](), set[int]()
        for row in rows:
            while row not in passed and row not in decided:
                if decides and decides[row] == value:
                    decided.add(row)
                    break
                passed.add(row)
                row = row + 1 if row + 1 < self._length else row if self._loop is None else self._loop
        if decisive:
            self.blame(decisive, decided, value)
        if lasting:
            self.blame(lasting, passed if value == Verdict.TRUE else passed | decided, value)
