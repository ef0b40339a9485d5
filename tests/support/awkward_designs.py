"""One design, as XMI and as PlantUML text, with a choice of awkward names for all its positions.

In the templates, `${form.position}` stands for the position's text as a name, in code, as a string literal,
as prose or as an id.
"""

import io
import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from unittest.mock import patch
from xml.sax.saxutils import escape

from support.command import hanrei

from hanrei.runtime.text_files import as_seen

HERE = Path(__file__).parents[1] / "awkward"
_PLACE = re.compile(r"\$\{(\w+)\.(\w+)\}")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\uffff]")
_IN_A_STRING = str.maketrans({'"': r"\"", "\\": r"\\", "\r": r"\r", "\n": r"\n"})
_MARGINS = re.compile(r"\A[\s\u200b\u202e\u2066\ufeff]+|[\s\u200b\u202e\u2066\ufeff]+\Z")
_PLACES = [each for path in sorted(HERE.glob("design.*")) for each in _PLACE.findall(path.read_text())]
POSITIONS = list(dict.fromkeys(position for form, position in _PLACES if form != "id"))
# Code refers to these, the domain's code too, and cannot spell a name that holds a backquote.
QUOTED = {position for form, position in _PLACES if form == "code"} | {"user", "resource"}
# The client may halt instead of going back, and it changes its mode before it is busy.
EXPECTED = {
    "property": "violated",
    "liveness_property": "violated",
    "true_property": "holds",
}

# Whatever these would run or fetch is the file `marker` in the working folder, or the test's own listener.
CODE = [
    "*/ c_code { marker; } /*", "// a", "-- b", "/-- c --/", "??/", "??=", "#include <marker>", "%s%n",
    "$(touch marker)", "`touch marker`", "; touch marker #", "'", '"""', "{{ 7*7 }}", "{0}", "a.b[0]", "\\",
]  # fmt: skip
PLANTUML = [
    "!include marker", "%getenv(HOME)", "<img:URL>", "[[URL a]]", "<$sprite>", "<&star>", "**b**", "__u__",
    "<U+0041>", "&#65;", "\\n", "@enduml", "/'", '" as x', "<<k>>", "= h", "|a|", "<color:#010000>", "{{",
]  # fmt: skip
WEB = [
    "=1+1", "</script><script>alert(1)</script>", "+1", '"><img src=URL>', "-1+1", "<!--", "@SUM(1)", "]]>",
    "&lt;", "![a](URL)", "|", "`", "*e*", "@team", "#1", ",=2;=3", "\\N\\l", "_x000A_", "<r>a</r>", "../..",
]  # fmt: skip
CONTROLS = [
    "\x1b[31m", "\x1b]0;t\x07", "\x9b2J", "\u202e", "\u2066", "\\\n#error", "\r\n!include marker", "\u2028",
    "\u2029", "\x85", "\x7f", "\x08", "\t", "\x00", "\ufeff", "\ue000", "\u200b", "\U000e0041", "\uffff",
]  # fmt: skip
SCRIPTS = [
    "待機 中",
    "שלום",
    "e\u0301",
    "🙂",
    "𠮷",
    "ß",
    "İ",
    "²",
    "１",
    "‘a’",
    "«b»",
    "“c”",
    "a\u3000b",
    "٣",
]
KEYWORDS = """
    init never proctype d_step timeout len run skip od mtype linux unix __LINE__ EOF system errno now depth II
    MODULE next case esac SPEC main G X AG word mod question STOP END ERROR when set tau const range
    property idle probe update MODEL SAFETY LOWEST found running turn passed stirred fair_round
    CON NUL COM1 result report traces junit o0 s0 n0 __proto__ constructor None
""".split()  # noqa: SIM905
PLAIN = [f"the_{position}" for position in POSITIONS]
NAMELESS = """
    model package enumeration machine other_machine activity region other_region other_inner_state
    unreachable_state ready_state off_state pseudostate transition string tag_value comment lifeline message
    port user_class resource_class
""".split()  # noqa: SIM905


def _mixed(pieces):
    """Every name has every piece, and each piece is the first of some names and the last of others."""
    turns = (number % len(pieces) for number in range(len(POSITIONS)))
    return [
        " ".join([pieces[turn], f"P{number}Q", *pieces[turn + 1 :], *pieces[:turn]])
        for number, turn in enumerate(turns)
    ]


def _alike():
    """They meet when they are cleaned, changed in case or numbered."""
    spellings = product(("", "_2", " 2", "_"), ("a", "A", "ä", "v_a"), ("_", " ", "-", "."), ("b", "B"))
    return [f"{first}{mark}{second}{end}" for end, first, mark, second in spellings][::2]


@dataclass(frozen=True)
class Naming:
    stem: str  # of the model's file
    texts: list[str]
    blank: Sequence[str] = ()  # positions with no name


NAMINGS = {
    "plain": Naming("plain", PLAIN),
    "code": Naming("-o $(touch marker) '\"; ??=*", _mixed(CODE)),
    "plantuml": Naming("%date() [[a]] <b>", _mixed(PLANTUML)),
    "web": Naming("<script>&amp;|#1 %41", _mixed(WEB)),
    "controls": Naming("\x1b[31m\u202e\n\udcff", _mixed(CONTROLS)),
    "scripts": Naming("設計 書", _mixed(SCRIPTS)),
    "keywords": Naming("CON", KEYWORDS),
    "alike": Naming("...", _alike()),
    "long": Naming("x" * 240, [f"{'long' * 150}{number}" for number in range(len(POSITIONS))]),
    "blank": Naming("blank", PLAIN, NAMELESS),
}


CASES = [f"{naming}{suffix}" for naming in NAMINGS for suffix in (".uml", ".puml")]
QUICK = ("--checker", "builtin", "--timeout", "600")
STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def cases(*usual):
    """Every case in every test takes minutes, so each names those that are aimed at it."""
    return CASES if os.environ.get("HANREI_AWKWARD") == "all" else usual


class Design:
    """Writes one of the CASES, with its project file, into the folder."""

    def __init__(self, case, folder, url=""):
        naming, suffix = NAMINGS[Path(case).stem], Path(case).suffix
        self.names = {}
        for position, text in zip(POSITIONS, naming.texts[: len(POSITIONS)], strict=True):
            text = "" if position in naming.blank else text.replace("URL", url)
            text = _NOT_XML.sub("?", text) if suffix == ".uml" else text
            self.names[position] = _MARGINS.sub("", text.replace("`", "'")) if position in QUOTED else text
        self.folder, self._suffix = folder, suffix
        self.model, self.project = (self._write(naming.stem, end) for end in (suffix, ".hanrei.toml"))

    def option(self, position):
        """The name as it has been read, for the command line."""
        return as_seen(self.names[position]) if self._suffix == ".uml" else self.names[position]

    def command(self, name, *options, script=""):
        """Whatever it prints must leave the terminal as it is."""
        with chdir(self.folder), patch("sys.stdin", io.StringIO(script)):
            outcome = hanrei(name, f"./{self.model.name}", *options)
        assert not STEERING.findall(outcome.out + outcome.err)
        return outcome

    def absent(self, text, *positions):
        """Those whose names the text does not show. A long one may be cut short."""
        shown = visible(text)
        return [each for each in positions if visible(self.names[each])[:150] not in shown]

    def _write(self, stem, suffix):
        template, path = (HERE / f"design{suffix}").read_text(), self.folder / f"{stem}{suffix}"
        text = _PLACE.sub(lambda place: _spelt(self._text(*place.groups()), suffix, self._suffix), template)
        path.write_text(text, encoding="utf-8")
        return path

    def _text(self, form, position):
        name = self.names[position]
        return {
            "name": name,
            "code": f"`{name}`",
            "string": '"' + name.translate(_IN_A_STRING) + '"',
            "prose": f"it is so that {name}",
            "id": f"{position}:{''.join(name.split()).replace('#', '')}",
        }[form]


def visible(text):
    """What is left whatever becomes of white space, of invisible characters and of accents."""
    kept = (c for c in unicodedata.normalize("NFD", text) if unicodedata.category(c)[0] not in "CZ")
    return "".join(c for c in kept if c != "\ufffd")


def _spelt(text, suffix, model_suffix):
    """Readers drop what is invisible and compose accents, unless these are escaped, which XML cannot do."""
    if suffix == ".uml":
        return escape(text, {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"})
    special = r"[^A-Za-z0-9]" if model_suffix == ".puml" else r'["\\\x00-\x1f\x7f]'
    code = "<U+{:04X}>" if suffix == ".puml" else "\\U{:08X}"
    return re.sub(special, lambda found: code.format(ord(found[0])), text) or "@@1"
