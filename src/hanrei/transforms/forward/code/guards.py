"""Lowers guards, with the rules for informal ones and for `else`."""

import re
from collections.abc import Container, Sequence

from hanrei.languages.actions import parse_expression
from hanrei.languages.informal import COMMENT_OR_STRING, calls_in, readable_calls
from hanrei.metamodels import uml
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, Expr
from hanrei.steps.statements import Emit, when
from hanrei.transforms.forward.code.dry_runs import DryRun
from hanrei.transforms.forward.code.evaluation import Evaluator
from hanrei.transforms.forward.control.program import Guard, Program
from hanrei.transforms.forward.data.attributes import Holder
from hanrei.transforms.forward.data.texts import one_line, written
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.structure.features import require_support
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.values import Truth, Value
from hanrei.transforms.forward.world import World

CONNECTIVE_OR_BRACKET = re.compile(r"&&|\|\||\b(?:and|or)\b|[()]")
# An index, a division or a path. Text with none of them is not parsed again, to save time.
MAY_FAIL = re.compile(r"[\[/%]|\b(?!(?:this|self|std)\.)[^\W\d]\w*(?:\.|->)\w")
BRACKETED = re.compile(r"(!|not\b)?\s*\((.*)\)", re.DOTALL)
MAX_BRACKETS = 5
ALTERNATIVES = re.compile(r"[^\W\d]+(/[^\W\d]+)+")  # `open/close` is no division
UNIT = re.compile(r"(?<=[\w)\]])\s+[a-zA-Z]+(?=\)$)")


class _Probe(Evaluator):
    """Looks for run-time errors in text that is otherwise only a label, and so assumes nothing."""

    def assume_fit(self, value: Value, text: str) -> None:
        pass

    def examine_text(self, text: str) -> None:
        code, methods = COMMENT_OR_STRING.sub("", text), self.world.texts.methods
        may_fail = MAY_FAIL.search(code) or any(name in methods for name, _ in calls_in(code))
        if may_fail and (tree := parse_expression(_outline(text, methods))):
            self.examine(tree)


def errors_in(
    world: World, owner: Object, element: uml.Element, text: str, names: dict[str, Holder]
) -> Program:
    """Ends the run if an expression within a label cannot be evaluated, and has no other effect."""
    probe = _Probe(world, owner, element, names)
    probe.examine_text(text)
    return probe.take_hazards()


def errors_in_delay(world: World, owner: Object, element: uml.Element, timer: str) -> Program:
    """Delays are not compared, but one such as `after(times[i] ms)` is evaluated."""
    return errors_in(world, owner, element, UNIT.sub("", timer), {})


def _outline(text: str, methods: Container[str], levels: int = MAX_BRACKETS) -> str:
    """A condition that mixes code and prose. Of an operand that does not parse, only its calls are kept."""
    if not ALTERNATIVES.fullmatch(text.strip()) and parse_expression(text):
        return text
    pieces, start, depth = [], 0, 0
    for mark in CONNECTIVE_OR_BRACKET.finditer(text):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth == 0 and mark[0] != ")":
            pieces += [_outline(text[start : mark.start()], methods, levels), mark[0]]
            start = mark.end()
    if pieces:
        return " ".join([*pieces, _outline(text[start:], methods, levels)])
    if group := BRACKETED.fullmatch(text.strip()) if levels else None:
        return f"{group[1] or ''} ({_outline(group[2], methods, levels - 1)})"
    return f"`some prose`({', '.join(readable_calls(text, methods))})"


def text_of(world: World, guard: uml.Constraint | None) -> str:
    require_support(guard)
    return one_line(written(guard)) if guard else ""


def lower_condition(
    world: World, owner: Object, element: uml.Element, text: str, names: dict[str, Holder]
) -> Guard:
    tree = world.texts.condition(text)
    evaluator = (Evaluator if tree else _Probe)(world, owner, element, names)
    DryRun(evaluator).run(world.texts.function_body(text))
    if isinstance(evaluator, _Probe):
        evaluator.examine_text(text)
    truth, shown = evaluator.truth(tree) if tree else Truth(TRUE, FALSE), one_line(text)
    if not truth.is_formal:
        otherwise = "it reads an unknown value" if tree else "it is no expression"
        cause, remedy = next(iter(evaluator.unread), otherwise), world.texts.remedy(text)
        world.assume("informal guard", element, f"[{shown}] may be true or false: {cause}", remedy)
    undefined = e.any_of(*(bad for bad, _ in evaluator.hazards))
    passing = (*evaluator.take_hazards(), *_marked(owner, element, truth, f"[{shown}] is taken to be true"))
    return Guard(Truth.any([Truth.of(undefined), truth]), passing, shown, undefined)


def lower_guard(world: World, owner: Object, guard: uml.Constraint | None, names: dict[str, Holder]) -> Guard:
    if guard is None or not text_of(world, guard):
        return Guard()
    return lower_condition(world, owner, guard, written(guard), names)


def lower_branches(
    world: World,
    owner: Object,
    origin: uml.Element,
    guards: Sequence[tuple[uml.Constraint | None, dict[str, Holder]]],
    bare_means_else: bool,
) -> list[Guard]:
    """The guards of the alternatives that leave one place."""
    texts = [text_of(world, guard) for guard, _ in guards]
    is_else = [world.texts.code(text).lower() in ("else", "otherwise") for text in texts]
    if bare_means_else and texts.count("") == 1 and len(texts) > 1 and not any(is_else):
        is_else[texts.index("")] = True
        world.assume("else", origin, "its one unguarded branch is taken to mean [else]")
    lowered = [
        None if other else lower_guard(world, owner, guard, names)
        for (guard, names), other in zip(guards, is_else, strict=True)
    ]
    rest = otherwise(owner, origin, [guard for guard in lowered if guard])
    return [guard or rest for guard in lowered]


def otherwise(owner: Object, origin: uml.Element, guards: Sequence[Guard]) -> Guard:
    rest = ~Truth.any([guard.truth for guard in guards])
    return Guard(rest, _marked(owner, origin, rest, "[else] is taken"), "else")


def some_branch(world: World, origin: uml.Element, guards: Sequence[Guard]) -> Expr:
    """When one of the alternatives is taken: informal guards are taken to cover every case."""
    truth = Truth.any([guard.truth for guard in guards])
    if any(guard.text == "else" for guard in guards):
        return TRUE
    if not truth.is_formal:
        world.assume("coverage", origin, "its informal guards are taken to cover every case")
    return truth.may


def _marked(owner: Object, element: uml.Element, truth: Truth, text: str) -> Program:
    return when(truth.is_open, [Emit(label(Kind.ASSUME, owner.name, text, element=element))])
