"""Rewrites a property as plain LTL or plain CTL. Its leaves are conditions on one state."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count

from hanrei.checks.properties import operators, patterns
from hanrei.checks.properties.operators import (
    Tree,
    is_condition,
    is_state,
    operands_of,
    operator_of,
    operators_in,
)
from hanrei.languages import syntax as s
from hanrei.languages.properties import Malformed, joined, op

MAX_PARTS, MAX_DEPTH = 50_000, 150


def instantiate(tree: Tree, objects_of: Callable[[str], Sequence[str]]) -> Tree:
    """Spells out `all` and `some`, given the names of each class's objects."""
    parts = count()

    def visit(node: Tree, bound: Mapping[str, str]) -> Tree:
        if next(parts) > MAX_PARTS:
            raise Malformed(f"spelt out for every object, it has more than {MAX_PARTS} parts")
        match node:
            case s.Name(name):
                return s.Name(bound.get(name, name))
            case s.Member(base, name):
                return s.Member(visit(base, bound), name)
            case s.Index(base, index):
                return s.Index(visit(base, bound), visit(index, bound))
            case s.Call(callee, arguments):
                return s.Call(visit(callee, bound), tuple(visit(each, bound) for each in arguments))
            case s.Operation(word, (s.Name(name), s.Name(kind), body)) if word in operators.QUANTIFIERS:
                instances = [visit(body, {**bound, name: member}) for member in objects_of(kind)]
                return joined("&&" if word == "all" else "||", instances)
            case s.Operation(verb, (who, what, whom)) if verb in operators.EVENTS:
                return op(verb, visit(who, bound), what, visit(whom, bound))
            case s.Operation("==" | "!=" as test, (subject, s.Name() as state)) if is_state(subject):
                return op(test, visit(subject, bound), state)
            case s.Operation(operator, operands):
                return op(operator, *(visit(each, bound) for each in operands))
        return node

    return visit(tree, {})


def is_branching(tree: Tree) -> bool:
    return not operators_in(tree).isdisjoint(operators.BRANCHING)


def plain(tree: Tree) -> Tree:
    """With the operators of `steps.queries.Formula` alone; as LTL where that is sure to mean the same."""
    if not is_branching(tree):
        return _Rewriter().plain(tree)
    if mixed := sorted(operators_in(tree).intersection(operators.LINEAR)):
        raise Malformed(f"it mixes CTL or 'reachable' with LTL's {mixed[0]}; say on which runs, with A or E")
    result = _on_all_runs(_Rewriter().plain(tree))
    return _as_linear(result) or result


def conjuncts(tree: Tree) -> Iterator[Tree]:
    if operator_of(tree) == "&&" and not is_condition(tree):
        for operand in operands_of(tree):
            yield from conjuncts(operand)
    else:
        yield tree


def invariant_of(tree: Tree) -> Tree | None:
    """The condition, if the formula says no more than that it always holds."""
    match tree:
        case s.Operation("G", (inner,)):
            return inner if is_condition(inner) else invariant_of(inner)
        case s.Operation("!", (s.Operation("F", (inner,)),)) if is_condition(inner):
            return op("!", inner)
    return None


class _Rewriter:
    """A rewriting may repeat an operand, so that each level of nesting doubles the formula.

    Trees are therefore known by their identity, and each is rewritten and measured once.
    """

    def __init__(self) -> None:
        self._plain: dict[int, Tree] = {}
        self._measures: dict[int, tuple[Tree, int, int]] = {}  # the tree, its size and its depth

    def plain(self, tree: Tree, above: int = 0) -> Tree:
        if id(self._measured(tree, above)) not in self._plain:
            self._plain[id(tree)] = tree if is_condition(tree) else self._rewritten(tree, above)
        return self._measured(self._plain[id(tree)], above)

    def _rewritten(self, tree: Tree, above: int) -> Tree:
        operator, operands = operator_of(tree), operands_of(tree)
        if operator == "until" and operator_of(operands[0]) not in operators.PATTERNS:
            return self.plain(op("U", *operands), above)
        if operator in operators.SCOPES:
            return self.plain(patterns.in_scope(operator, operands[0], operands[1:]), above)
        if operator in operators.PATTERNS:
            return self.plain(patterns.stretch(tree), above)
        if operator not in (*operators.CONNECTIVES, *operators.LINEAR, *operators.BRANCHING):
            raise Malformed("a statement about time cannot be compared or calculated with")
        return _basic(operator, [self.plain(each, above + 1) for each in operands])

    def _measured(self, tree: Tree, above: int) -> Tree:
        if id(tree) not in self._measures and above <= MAX_DEPTH:
            below = [self._measures[id(self._measured(each, above + 1))] for each in operands_of(tree)]
            size = 1 + sum(size for _, size, _ in below)
            if size > MAX_PARTS:
                raise Malformed(f"spelt out, it has more than {MAX_PARTS} parts")
            self._measures[id(tree)] = tree, size, 1 + max((depth for _, _, depth in below), default=0)
        if above > MAX_DEPTH or above + self._measures[id(tree)][2] > MAX_DEPTH:
            raise Malformed(f"spelt out, it is nested more than {MAX_DEPTH} deep")
        return tree


def _basic(operator: str, operands: Sequence[Tree]) -> Tree:
    first, last = operands[0], operands[-1]
    match operator:
        case "<->":
            return op("&&", op("->", first, last), op("->", last, first))
        case "R":
            return op("W", last, op("&&", first, last))
        case "reachable":
            return op("EF", first)
        case "AW":
            return op("!", op("EU", op("!", last), op("&&", op("!", first), op("!", last))))
        case "EW":
            return op("||", op("EU", first, last), op("EG", first))
    return op(operator, *operands)


def _on_all_runs(tree: Tree) -> Tree:
    """Beside CTL, `always` and `eventually` speak of every run from where they stand."""
    if is_condition(tree):
        return tree
    operator = operator_of(tree)
    if operator in ("X", "U", "W"):
        raise Malformed("CTL and 'reachable' go with never, always, eventually and leads to, without a scope")
    return op({"G": "AG", "F": "AF"}.get(operator, operator), *map(_on_all_runs, operands_of(tree)))


def _as_linear(tree: Tree) -> Tree | None:
    """Dropping the A's keeps the meaning where a formula never has to choose between futures."""
    if is_condition(tree):
        return tree
    operator, operands = operator_of(tree), operands_of(tree)
    temporal = [each for each in operands if not is_condition(each)]
    match tree:
        case s.Operation("!", (s.Operation("EF" | "EG" | "EX" as some, (inner,)),)) if is_condition(inner):
            return op({"EF": "G", "EG": "F", "EX": "X"}[some], op("!", inner))
    if not (
        operator in ("&&", "AG", "AX")
        or (operator == "||" and len(temporal) == 1)
        or (operator == "->" and is_condition(operands[0]))
        or (operator in ("AF", "AU") and not temporal)
    ):
        return None
    linear = [part for each in operands if (part := _as_linear(each))]
    return op(operator.removeprefix("A"), *linear) if len(linear) == len(operands) else None
