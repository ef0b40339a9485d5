"""The guards that `if`, `while`, `repeat while` and `case` stand for."""

import re

from hanrei.languages.actions import parse_expression
from hanrei.readers import text

_OR = r"\s*\|\|\s*|\s+or\s+"
_YES = {"yes", "y", "true", "はい"}
_NO = {"no", "n", "false", "いいえ"}


def branch_guards(condition: str, first: str, second: str) -> tuple[str, str]:
    """The guards of the two branches, given the condition and the branches' labels."""
    question = condition.rstrip("?？ ")
    written = [text.enclosed(label, "[") for label in (first, second)]
    if any(written):
        is_yes, is_statement = first.lower() in _YES, question == condition
        is_guard = (is_yes or not first) if is_statement else is_yes and parse_expression(question)
        return written[0] or (is_guard and question) or "else", written[1] or "else"
    if first.lower() in _NO or second.lower() in _YES:
        return "else", question
    if not question:
        return first, second or ("else" if first else "")
    if question == condition or not first or first.lower() in _YES:
        return question, "else"
    return f"{condition} {first}", f"{condition} {second}" if second not in ("", "else") else "else"


def case_guard(subject: str, label: str) -> str:
    question = subject.rstrip("?？ ")
    if (written := text.enclosed(label, "[")) is not None:
        return written
    if label.lower() in ("else", "default", "otherwise"):
        return "else"
    if not question or not label:
        return label
    if re.search(r"[&|?=<]|(?<!-)>|\b(and|or|not)\b", question) and parse_expression(question):
        question = f"({question})"
    if all(re.fullmatch(r"-?[\w.:]+", value) for value in re.split(_OR, label)):
        return " || ".join(f"{question} == {value}" for value in re.split(_OR, label))
    if re.match(r"[<>]|[=!]=", label):
        return f"{question} {label}"
    return label if re.search(r"[<>]|[=!]=", text.code(label)) else f"{question} == {label}"
