"""An interaction as a PlantUML sequence diagram."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from hanrei.metamodels.interaction import Interaction, Lifeline, MessageSort, NoteKind, Wait
from hanrei.steps.graphs import grouped
from hanrei.views.folding import Passage, Repeat, folded, length
from hanrei.views.plantuml_text import INK, wrapped
from hanrei.views.story import Remark, Row, Transfer, states_of

MOST_PASSAGES = 600  # past this PlantUML takes minutes, and nobody reads the picture
_TALL = 16  # with more statements than this, the heads and the states are repeated at the end
_WIDTH = 34  # of a label's lines, in characters
_ARROW_ROOM = 1700  # bytes of source for its label: 1.2026.5 refuses an arrow's line of 2,100

_RED, _GREY = "#C62828", "#6B7785"
_PALE_RED, _PALE_GREEN, _PALE_BLUE = "#FDE3E1", "#DFF3E3", "#E3EEFB"
_SPECK = re.compile(r"<color:#01[0-9A-F]{4}><size:1>\.</size></color>")
_ARROWS: dict[MessageSort, tuple[str, str]] = {
    "signal": ("-", ">>"),
    "call": ("-", ">"),
    "reply": ("--", ">>"),
}
_NOTES: dict[NoteKind, tuple[str, str, str]] = {  # the shape, the colour and the heading
    "action": ("rnote", "#F3F5F7", ""),
    "value": ("rnote", "#FFFFFF", ""),
    "time": ("rnote", "#EFE9FA", ""),
    "assumption": ("note", "#FFF1C2", "<i>assumed:</i> "),
    "fault": ("note", _PALE_RED, ""),
    "result": ("note", "#FFFBE6", ""),
}
# Older versions leave a pure white background transparent, and a dark page then hides the text.
_STYLE = f"""\
skinparam backgroundColor #FEFEFE
skinparam shadowing false
skinparam defaultFontColor {INK}
skinparam defaultFontSize 13
skinparam titleFontSize 18
skinparam titleFontStyle plain
skinparam roundCorner 6
skinparam noteBorderColor #9AA5B1
skinparam noteFontSize 12
skinparam noteTextAlignment center
skinparam legendBorderColor #9AA5B1
skinparam sequence {{
  ArrowColor #323F4B
  ArrowThickness 1.2
  LifeLineBorderColor #9AA5B1
  ParticipantBorderColor #52606D
  ParticipantBorderThickness 1.5
  ParticipantBackgroundColor #F3F5F7
  GroupBorderColor #7B8794
  GroupBackgroundColor #E4E7EB
  GroupBorderThickness 1
  GroupBodyBackgroundColor transparent
  DividerBorderColor #9AA5B1
  DividerBackgroundColor #F3F5F7
  DividerBorderThickness 1
  MessageAlign center
}}"""


def source(interaction: Interaction, *, is_fault: bool = True) -> str:
    """The diagram's text. A run that is no fault, such as a witness, ends in green."""
    return unmarked(marked_source(interaction, is_fault=is_fault, subtitle="")[0])


def marked_source(interaction: Interaction, *, is_fault: bool, subtitle: str) -> tuple[str, list[int]]:
    """With a speck at both ends of each label, whose colour is the number of a band of the picture.

    The list has the band that shows each step, or -1; the start comes first.
    """
    diagram = _Diagram(interaction, is_fault)
    return "\n".join(diagram.statements(subtitle)) + "\n", diagram.bands


def unmarked(marked: str) -> str:
    return _SPECK.sub("", marked)


def band_of(colour: str) -> int | None:
    return int(colour[3:], 16) if colour.startswith("#01") and len(colour) == 7 else None


def _label(text: str, width: int = _WIDTH, style: str = "") -> str:
    return "\\n".join(style + line for line in wrapped(text, width))


def _on_an_arrow(text: str, style: str = "", room: int = _ARROW_ROOM // 2) -> str:
    lines = [style + line for line in wrapped(text, _WIDTH)]
    ends = accumulate(len(line.encode()) + 2 for line in lines)
    kept = [line for line, end in zip(lines, ends, strict=True) if end <= room]
    return "\\n".join(kept) + "…" * (len(kept) < len(lines))


def _aside(text: str, colour: str = _GREY) -> str:
    """An arrow has at most two."""
    return "\\n" + _on_an_arrow(text, f"<color:{colour}><size:11><i>", _ARROW_ROOM // 4)


def _side_by_side(notes: Iterable[str]) -> Iterator[str]:
    return (f"/ {note}" if number else note for number, note in enumerate(notes))


class _Diagram:
    def __init__(self, interaction: Interaction, is_fault: bool) -> None:
        self._interaction, self._is_fault = interaction, is_fault
        self._tone = _PALE_RED if is_fault else _PALE_GREEN
        self._lifelines = list(interaction.lifelines)
        self._position = {lifeline: number for number, lifeline in enumerate(self._lifelines)}
        self._used: set[int] = set()
        self.bands, self._band = [-1], -1
        self._loops = interaction.loopStart >= 0

    def statements(self, subtitle: str) -> Iterator[str]:
        body = list(self._body())
        is_tall = len(body) > _TALL
        yield from ("@startuml", _STYLE)
        if not is_tall:
            yield "hide footbox"
        if self._interaction.title:
            below = "\\n" + _label(subtitle, 80, f"<color:{_GREY}><size:12>") if subtitle else ""
            yield f"title {_label(self._interaction.title, 60, '<b>')}{below}"
        shown = [n for n, line in enumerate(self._lifelines) if not line.isEnvironment or n in self._used]
        for number in sorted(shown, key=lambda number: not self._lifelines[number].isEnvironment):
            yield f'participant "{_head(self._lifelines[number])}" as o{number}'
        yield from self._states(states_of(lifeline.initial) for lifeline in self._lifelines)
        yield from body
        yield from self._ending(is_tall)
        yield "@enduml"

    def _body(self) -> Iterator[str]:
        once, for_ever = folded(self._interaction)
        yield from self._passages(once)
        if self._loops:
            yield f"loop{'#F8B4AE ' + '#FFF8F7' if self._is_fault else ''} for ever"
            yield from self._passages(for_ever)
            text = self._interaction.loopText or ("" if for_ever else "nothing happens any more")
            if text and (objects := [n for n, line in enumerate(self._lifelines) if not line.isEnvironment]):
                span = ", ".join(f"o{number}" for number in sorted({objects[0], objects[-1]}))
                yield f"note over {span} {self._tone} : {_label(text, 60, '<b>')}"
            yield "end"

    def _passages(self, passages: Sequence[Passage]) -> Iterator[str]:
        if len(passages) > MOST_PASSAGES:
            head, tail = MOST_PASSAGES // 4, -MOST_PASSAGES // 2
            yield from self._passages(passages[:head])
            yield f"... {length(passages[head:tail]):,} steps are not drawn; the report lists them ..."
            self.bands += [-1] * length(passages[head:tail])
            passages = passages[tail:]
        for passage in passages:
            if isinstance(passage, Repeat):
                first = len(self.bands)
                if body := list(self._passages(passage.body)):
                    yield from (f"loop {passage.rounds:,} times", *body, "end")
                self.bands += self.bands[first:] * (passage.rounds - 1)
            else:
                yield from self._banded([statement for row in passage.rows for statement in self._row(row)])

    def _banded(self, statements: list[str]) -> Iterator[str]:
        """A step that draws nothing shares the band before it, whose arrow shows its receipt."""
        self._band += bool(statements)
        self.bands.append(self._band)
        speck = f"<color:#01{self._band % 2**16:04X}><size:1>.</size></color>"
        for head, colon, label in (statement.partition(" : ") for statement in statements):
            yield f"{head} : {speck}{label}{speck}" if colon else head

    def _row(self, row: Row) -> Iterator[str]:
        if isinstance(row, Transfer):
            self._used |= {row.sender, row.receiver}
            yield from self._transfer(row)
            return
        self._used.add(row.lifeline)
        if isinstance(row, Remark):
            shape, colour, heading = _NOTES[row.kind]
            text = _label(row.text, style=f"<color:{_RED}><b>" if row.kind == "fault" else "")
            yield f"{shape} over o{row.lifeline} {colour} : {heading}{text}"
        elif row.after:
            yield _state(row.lifeline, row.after)

    def _transfer(self, row: Transfer) -> Iterator[str]:
        if row.joined:
            return
        line, head = _ARROWS[row.sort]
        start, label, colour = f"o{row.sender} ", _on_an_arrow(row.text), ""
        if row.waited:
            start, colour = f"o{row.receiver} ", _GREY
            label += _aside(f"taken from the queue, sent by {self._lifelines[row.sender].name}")
        if row.end == "loss" or row.fate == "lost":
            head, colour = f"{head}x", _RED
            label += _aside(f"lost: {row.reason}" if row.reason else "lost", _RED)
        elif row.blocks and not row.waited:
            never_taken = row.end == "send" and row.fate == "never taken"
            colour, label = _RED, _on_an_arrow(row.text, f"<color:{_RED}><b>")
            label += _aside("blocked" if never_taken else "never returns", _RED)
        elif row.end == "send" and row.fate != "received":
            label += _aside("queued" if row.fate == "queued" or self._loops else "still queued at the end")
        yield f"{start}-{f'[{colour}]' if colour else ''}{line[1:]}{head} o{row.receiver} : {label}"
        if row.blocks and not row.waited:
            yield f"activate o{row.sender} #F19A93"

    def _states(self, states: Iterable[str]) -> Iterator[str]:
        return _side_by_side(_state(number, text) for number, text in enumerate(states) if text)

    def _ending(self, is_tall: bool) -> Iterator[str]:
        if is_tall and not self._loops:
            yield "== at the end =="
            yield from self._states(states_of(lifeline.final) for lifeline in self._lifelines)
        waits = grouped(self._interaction.waits, lambda wait: self._position[wait.lifeline])
        yield from _side_by_side(_waiting(number, waits[number]) for number in sorted(waits))
        if sentences := self._interaction.explanation:
            yield from (f"skinparam legendBackgroundColor {self._tone}", "legend bottom")
            yield from (f"<b><U+2002>{line}<U+2002>" for text in sentences for line in wrapped(text, 76))
            yield "end legend"


def _head(lifeline: Lifeline) -> str:
    above = _label(f"«{lifeline.stereotype}»", style="<size:11>") + "\\n" if lifeline.stereotype else ""
    name = _label(lifeline.name, style="<b>") + "</b>" if lifeline.name else ""
    if not lifeline.className:
        return above + (name or "?")
    gap = " " if len(lifeline.name + lifeline.className) <= _WIDTH else "\\n"
    return f"{above}{name}{gap}: {_label(lifeline.className)}"


def _state(lifeline: int, states: str) -> str:
    return f"hnote over o{lifeline} {_PALE_BLUE} : {_label(states, 28)}"


def _waiting(lifeline: int, waits: list[Wait]) -> str:
    text = "\\n".join(_label(wait.text, 24, f"<color:{_RED}><b>") for wait in waits)
    return f"note over o{lifeline} {_PALE_RED} : {text}"
