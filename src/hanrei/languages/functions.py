"""The result of a small function body as one expression, for guards that are written as code."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from hanrei.languages import syntax as s

MAX_STEPS, MAX_NODES = 12, 20_000  # each step may multiply the expression
MAX_WORK = 500_000  # nodes visited, along all paths through the body
EXACT_TYPES = ("bool", "boolean", "Boolean", "int", "long", "Integer", "var", "auto", s.ALIAS)
NO_RESULT = s.Name("what it returns")


def returned(body: s.Body) -> s.Expression | None:
    """None if the body never returns, or does more than declare, assign, branch, assert and print.

    Assignments to attributes are passed over: the caller must take those attributes to be unknown.
    """
    nodes = list(s.nodes(body))
    steps = sum(isinstance(node, s.Declaration | s.Assignment | s.Branch) for node in nodes)
    declared = sum(isinstance(node, s.Declaration) for node in nodes)
    if steps > MAX_STEPS or declared > sum(isinstance(each, s.Declaration) for each in body):
        return None
    if aliases(nodes) and any(isinstance(node, s.Assignment) for node in nodes):
        return None  # an alias is read as a copy, which is exact only while nothing changes
    paths = 2 ** sum(isinstance(node, s.Branch) for node in nodes)
    if paths * len(nodes) > MAX_WORK:
        return None
    result = _result(body, {}) if any(isinstance(node, s.Jump) for node in nodes) else None
    return None if s.is_larger(result, MAX_NODES) else result


def side_effects(body: s.Body) -> set[s.Expression]:
    """What the body assigns, but for its own variables."""
    nodes = list(s.nodes(body))
    targets = [node.target for node in nodes if isinstance(node, s.Assignment)]
    targets += [target for node in nodes if isinstance(node, s.Informal) for target in node.assigned]
    own = {s.Name(node.name) for node in nodes if isinstance(node, s.Declaration)}
    return set(with_aliased(targets, nodes)) - own


def aliases(nodes: Iterable[object]) -> list[tuple[str, s.Expression]]:
    declared = (node for node in nodes if isinstance(node, s.Declaration))
    return [(node.name, node.value) for node in declared if node.value and node.type == s.ALIAS]


def with_aliased(targets: list[s.Expression], nodes: Iterable[object]) -> list[s.Expression]:
    """The targets, and what those that are aliases stand for."""
    found, pairs = list(targets), aliases(nodes)
    for name in map(s.last_name, found):  # the list grows, which follows an alias of an alias
        found += [place for alias, place in pairs if alias == name and place not in found]
    return found


def _result(body: s.Body, known: Mapping[str, s.Expression]) -> s.Expression | None:
    for place, statement in enumerate(body):
        match statement:
            case s.Jump("return", value) if value:
                result: s.Expression = _substitute(value, known)
                return result
            case s.Declaration(kind, name, value) if kind in EXACT_TYPES:
                known = {**known, name: _substitute(value or NO_RESULT, known)}
            case s.Assignment(s.Name(name), value) if name in known:
                known = {**known, name: _substitute(value, known)}
            case s.Branch(condition, then, otherwise):
                rest = body[place + 1 :]
                first, second = _result((*then, *rest), known), _result((*otherwise, *rest), known)
                return first and second and s.Operation("?:", (_substitute(condition, known), first, second))
            case s.Assignment() | s.Evaluation(s.Operation("<<") | s.Call(s.Name("assert"))):
                pass
            case _:
                return None
    return NO_RESULT


def _substitute(tree: Any, known: Mapping[str, s.Expression]) -> Any:
    if isinstance(tree, s.Name):
        return known.get(tree.text, tree)
    if isinstance(tree, tuple):
        return tuple(_substitute(each, known) for each in tree)
    if isinstance(tree, s.Member | s.Index | s.Call | s.Operation):
        return replace(tree, **{f.name: _substitute(getattr(tree, f.name), known) for f in fields(tree)})
    return tree
