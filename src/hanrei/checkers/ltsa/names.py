"""FSP's names: actions start with a small letter, everything else with a capital."""

import re
from collections.abc import Iterable

from hanrei.checkers.printing import Identifiers, ascii_name
from hanrei.steps.expressions import Const, Expr, Field, Named, Op, Var

_KEYWORDS = """
    actions animation assert compose const constraint controls deterministic else exists fluent forall if
    import initially menu minimal progress property range rigid set target tau then when END ERROR STOP
"""
# Those of formulas, and of the template. Its other names have small letters, and so cannot be the user's.
GLOBAL = """
    DEFAULT FALSE TRUE U W X
    fair_round failed idle never probe update
    ANY_TIME DEADLOCK DESIGN MODEL NO_END_PROBES NO_IDLE NO_PROGRESS_PROBES NO_STATE_PROBES PROGRESS SAFETY
    WITHIN_GUESSES
"""
_WORDS = {"==": "is", "!=": "is not", "<": "below", "<=": "at most", ">": "above", ">=": "at least"}
_WORDS |= {"&&": "and", "||": "or", "+": "plus", "-": "minus"}
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


class FspNames(Identifiers):
    def __init__(self, taken: str = "") -> None:
        super().__init__(frozenset(f"{_KEYWORDS} {taken}".split()))

    def upper(self, name: str) -> str:
        return self.fresh(_HUMP.sub("_", ascii_name(name)).upper())

    def lower(self, name: str) -> str:
        name = ascii_name(name)
        return self.fresh(name.lower() if name.isupper() else name[0].lower() + name[1:])


def action_set(actions: Iterable[str]) -> str:
    """FSP has no empty set; `never` is an action that no composition allows."""
    return "{" + (", ".join(dict.fromkeys(actions)) or "never") + "}"


def words(expression: Expr) -> str:
    """What to name a condition after."""
    match expression:
        case Const(value, name):
            return name or str(value).replace("-", "minus ")
        case Var(name) | Named(name):
            return name
        case Op("!", (operand,)):
            return f"not {words(operand)}"
        case Op(symbol, operands):
            return f" {_WORDS.get(symbol, '')} ".join(map(words, operands[:4]))
    return "field" if isinstance(expression, Field) else f"{expression.queue} {type(expression).__name__}"
