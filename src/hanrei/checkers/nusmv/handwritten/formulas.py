"""SMV's operators and values, and the specifications of a file."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hanrei.checkers.formulas.syntax import Notation, parse
from hanrei.checkers.formulas.terms import term_of
from hanrei.checkers.formulas.values import Series, Valuation
from hanrei.tables.table import Table
from hanrei.tables.timeline import Term

_NAME = r"[A-Za-z_](?:[\w$#]|-(?![>-]))*"
_RENAMED = {"&": "&&", "|": "||", "xnor": "<->", "mod": "%"}
_LEVELS = ("->", "<->", "?", "| xor xnor", "&", "U V S T", "", "= != < <= > >=", "in", "union", "..")
_TEMPORAL = ("X", "F", "G", "Y", "Z", "H", "O", "AX", "AF", "AG", "EX", "EF", "EG")
NOTATION = Notation(
    re.compile(rf"{_NAME}|\d\w*|<->|->|[!<>]=|<<|>>|\.\.|\S"),
    {"!": ("!", 20), "-": ("minus", 20), **{each: (each, _LEVELS.index("") + 1) for each in _TEMPORAL}},
    {
        each: (_RENAMED.get(each, each), level)
        for level, row in enumerate((*_LEVELS, "<< >>", "+ -", "* / mod"), 1)
        for each in row.split()
    },
)
_WORD = re.compile(r"(-?)0[us]?([bodh])\d*_([\da-f_]+)", re.IGNORECASE)
_COMMENT = re.compile(r"/--.*?--/|--[^\n]*", re.DOTALL)
_SECTION = re.compile(
    r"(?<![\w$#.-])(MODULE|(?:I|FROZEN)?VAR|M?DEFINE|CONSTANTS|ASSIGN|INIT|TRANS|INVAR|FAIRNESS|JUSTICE|COMPASSION"
    r"|(?:CTL|LTL|PSL|INVAR)?SPEC|COMPUTE|ISA)(?![\w$#-])"
)


class _Word(NamedTuple):
    """A word's value. It can only be compared, since arithmetic on words wraps round."""

    value: int


class Specification(NamedTuple):
    text: str
    is_invariant: bool = False
    instance: str = ""  # whose names it uses

    @property
    def key(self) -> tuple[bool | str, ...]:
        """The same for a specification as it is written and as NuSMV prints it, if it `is_printed_alike`."""
        tokens = NOTATION.token.findall(f"{self.text} {self.instance}")
        return self.is_invariant, *(token for token in tokens if token not in ("(", ")", "IN"))

    @property
    def is_printed_alike(self) -> bool:
        """Whether NuSMV changes only spaces and brackets. It respells words, sets, cases, signs and V."""
        return not re.search(r"[{?:;']|\.\.|\b0\w|\b(?:case|union|V|T)\b|(?<![\w)\] ]) *\+", self.text)

    def term(self, table: Table, source: str | None) -> Term:
        node = parse(f"G ({self.text})" if self.is_invariant else self.text, NOTATION)
        return term_of(node, _SmvValuation(table, self.instance, source))


def main_specifications(source: str) -> Iterator[tuple[str, Specification]]:
    """Those of the main module, each with its keyword."""
    parts, module = _SECTION.split(_COMMENT.sub(" ", source)), ""
    for keyword, body in zip(parts[1::2], parts[2::2], strict=True):
        text = " ".join(body.split()).rstrip("; ")
        if keyword == "MODULE":
            module = text
        elif module == "main" and keyword.endswith("SPEC"):
            yield keyword, Specification(re.sub(r"^NAME .*?:= ?", "", text), keyword == "INVARSPEC")


def has_compassion_and_ctl(source: str) -> bool:
    sections = set(_SECTION.findall(_COMMENT.sub(" ", source)))
    return "COMPASSION" in sections and not sections.isdisjoint({"SPEC", "CTLSPEC"})


class _SmvValuation(Valuation):
    def __init__(self, table: Table, instance: str, source: str | None) -> None:
        super().__init__(table)
        self._prefix = f"{instance}." if instance else ""
        for members in re.findall(r"\{([^{}]*)\}", source or ""):
            self.symbols.update(re.findall(_NAME, members))
        # Within an instance, a name with no column may be a parameter.
        self._are_all_symbols = source is None and not instance

    def variable(self, name: str) -> Series:
        own = self._prefix + name.removeprefix("self.")
        if own not in self.table.columns:
            return [self.constant(name)] * len(self.table)
        return super().variable(own)

    def cell(self, text: str) -> Any:
        if word := _WORD.fullmatch(text):
            try:
                return _Word(int(word[1] + word[3], {"b": 2, "o": 8, "d": 10, "h": 16}[word[2].lower()]))
            except ValueError:
                return None
        return text == "TRUE" if text in ("TRUE", "FALSE") else super().cell(text)

    def constant(self, name: str) -> Any:
        value = self.cell(name)
        is_symbol = name in self.symbols or (self._are_all_symbols and re.fullmatch(_NAME, name))
        return value if is_symbol or not isinstance(value, str) else None
