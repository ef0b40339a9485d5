"""The lines written inside a state."""

import re

from hanrei.metamodels import uml
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.labels import LabelScope, read_effect, read_guard, read_triggers, split_label
from hanrei.readers.plantuml.lines import TextLine

_KEYWORD = re.compile(
    r"(?:\*\*|//)?(?:on\s*)?(entry|enter|exit|do|defer|invariant|include|submachine)(?:\*\*|//)?\s*[/:](.*)",
    re.IGNORECASE | re.DOTALL,
)
_FEATURES = {"entry": "entry", "enter": "entry", "exit": "exit", "do": "doActivity"}


def describe_state(state: uml.State, line: TextLine, context: LabelScope) -> uml.Transition | None:
    """Gives the state what the line says, or returns the internal transition that it is."""
    raw = line.text
    if found := _KEYWORD.fullmatch(raw):
        keyword, rest = found[1].lower(), found[2].strip()
        if keyword in _FEATURES:
            _add_behavior(state, _FEATURES[keyword], read_effect(rest, line, context), line)
        elif keyword == "defer":
            state.deferred.extend(read_triggers(rest, line, context))
        elif keyword == "invariant":
            _add_invariant(state, rest, line, context)
        elif state.submachine is None:
            raise line.not_understood("as `include / Machine`")
    elif (invariant := text.enclosed(raw, "{[")) is not None:
        _add_invariant(state, invariant, line, context)
    elif raw.startswith("..>"):
        context.catalog.depend(state, raw[3:], line)
    elif not _is_prose(raw):
        return _reaction(state, line, context)
    elif re.search(r"[=(;＝／［]|\s\w\w+/\w\w|\+\+|^(?:entry|exit|do|defer|send)\b", raw):
        sentence = (
            f"'{text.code(raw)}' is read as a comment; behaviour is written `entry / ...` or `event / ...`."
        )
        context.catalog.guess(state, "comment", sentence, line)
    return None


def _is_prose(raw: str) -> bool:
    """Such as 'waiting for I/O'."""
    at = text.find(raw, "[/")
    if at == len(raw) or raw[:at].endswith(("http:", "https:")) or raw[at:].startswith("[[http"):
        return True
    return bool(re.fullmatch(r"\w+(?:[^\S\n]\w+)+/\w[\w\s]*", raw))


def _reaction(state: uml.State, line: TextLine, context: LabelScope) -> uml.Transition | None:
    applied, label = marks.leading(line.text, line)
    events, guard, effect = split_label(label, line)
    if events.lower() in _FEATURES:
        raise line.error(f"{events} cannot have a guard; write `{events} / if (...) {{ ... }}`")
    triggers = read_triggers(events, line, context)
    if effect in ("defer", "defer;"):
        if guard:
            raise line.error("in UML a deferral cannot have a guard")
        state.deferred.extend(triggers)
        return None
    transition = uml.Transition(kind="internal", source=state, target=state, triggers=triggers, **line.place)
    transition.guard = read_guard(guard, line, context)
    transition.effect = read_effect(effect, line, context)
    return context.catalog.decorate(transition, applied)


def _add_behavior(state: uml.State, feature: str, behavior: uml.Behavior | None, line: TextLine) -> None:
    earlier = getattr(state, feature)
    if earlier is None:
        setattr(state, feature, behavior)
    elif isinstance(earlier, uml.OpaqueBehavior) and isinstance(behavior, uml.OpaqueBehavior):
        end = "" if earlier.body.endswith((";", "}")) else ";"
        earlier.body = line.saying(f"{earlier.body}{end}\n{behavior.body}").text
    else:
        raise line.error(f"'{state.name}' already has this behaviour, on line {earlier.line}")


def _add_invariant(state: uml.State, raw: str, line: TextLine, context: LabelScope) -> None:
    invariant = read_guard(raw, line, context)
    if state.invariant is None:
        state.invariant = invariant
    elif invariant:
        state.invariant.body = line.saying(f"({state.invariant.body}) && ({invariant.body})").text
