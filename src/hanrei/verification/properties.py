"""The user's properties, and those of the domains in use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from hanrei.design import Design
from hanrei.errors import InputError
from hanrei.languages.actions import parse_expression
from hanrei.steps import expressions as e
from hanrei.steps.queries import Reach
from hanrei.transforms.forward.data.evaluation import Evaluator
from hanrei.verification.inquiries import Check, Question


def property_checks(design: Design, formulas: Sequence[str]) -> dict[str, Callable[[], Check]]:
    """By name. A property is read only if it is to be checked."""
    texts = {**design.project.properties, **{formula: formula for formula in formulas}}
    return {name: partial(_check, design, name, text) for name, text in texts.items()}


def _check(design: Design, name: str, text: str) -> Check:
    word, _, rest = text.strip().partition(" ")
    tree = parse_expression(rest) if word in ("never", "always", "reachable") else None
    if tree is None:
        raise InputError(design.project.problem("properties", name, f"'{text}' is not a property"))
    evaluator = Evaluator(design.lowered.world, None, None, {})
    truth = evaluator.truth(tree)
    if evaluator.unread:
        raise InputError(design.project.problem("properties", name, evaluator.unread[0]))
    undefined = e.any_of(*(bad for bad, _ in evaluator.hazards))
    sought = (~truth if word == "always" else truth).may
    query = Reach(
        e.all_of(e.negate(undefined), sought) if word == "reachable" else e.any_of(undefined, sought)
    )
    check = Check(
        design, name, text, [Question(design.scope_of({each.name for each in evaluator.mentioned}), query)]
    )
    check.seeks_witness = word == "reachable"
    return check
