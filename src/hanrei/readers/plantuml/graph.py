"""The boxes and arrows of PlantUML's state syntax, before they are given a meaning."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import STEREOTYPES, Mark
from hanrei.readers.plantuml.source import Diagram

MAX_DEPTH = 200
_NAME = r'(?:"[^"]*"|[\w.]+)'
_END = rf"\[\*\]|\[H\*?\]|{_NAME}(?:\[H\*?\])?"
_STYLE = r"(?:\[[^\]*]*\])?"
_SHAFT = rf"-++{_STYLE}(?:(?:left|right|up|down|le|ri|do|[lrud])(?=[-\[>]))?{_STYLE}-*"
_ARROW = re.compile(
    rf"(?P<left>{_END})(?P<left_marks>{STEREOTYPES})(?:\s*#\w+)?\s*(?:x?(?P<shaft>{_SHAFT})>(?:o\s)?"
    rf"|<(?P<back_shaft>{_SHAFT}))\s*(?P<right>{_END})(?P<right_marks>{STEREOTYPES})(?:\s*#\w+)?\s*(?::(?P<label>.*))?",
    re.DOTALL,
)
_DECLARATION = re.compile(
    rf"state\s+(?P<first>{_NAME})(?:\s+as\s+(?P<second>{_NAME}))?{text.COLOURS}(?P<marks>{STEREOTYPES})"
    rf"{text.COLOURS}\s*(?:(?P<open>\{{|begin)|\{{\s*\}}|:(?P<description>.*))?",
    re.DOTALL | re.IGNORECASE,
)
_DESCRIPTION = re.compile(rf"({_NAME})\s*:(.*)", re.DOTALL)
_NEXT_DESCRIPTION = re.compile(r"\n(?=[^\S\n]*(?:entry|exit|do|defer)\s*[/:])", re.IGNORECASE)
_SYMBOLS = {"[H]": "history", "[H*]": "history*"}


@dataclass(eq=False)
class Area:
    """The inside of a box or of the diagram, or one of the parts into which `--` divides it."""

    owner: Box | None
    line: TextLine
    symbols: dict[str, Box] = field(default_factory=dict)  # its [*] and [H]
    depth: int = field(init=False)

    def __post_init__(self) -> None:
        self.depth = self.owner.area.depth + 1 if self.owner else 0
        if self.depth > MAX_DEPTH:
            raise self.line.error(f"states are nested more than {MAX_DEPTH} deep")

    def is_within(self, other: Area) -> bool:
        area = self
        while area is not other and area.owner:
            area = area.owner.area
        return area is other


@dataclass(eq=False)
class Box:
    shown: str
    area: Area
    line: TextLine
    marks: list[Mark] = field(default_factory=list)
    descriptions: list[TextLine] = field(default_factory=list)
    inside: list[Area] = field(default_factory=list)
    is_declared: bool = False
    history_of: Box | None = None  # the state whose whole history it is, as in `S[H]`

    def first_area(self) -> Area:
        if not self.inside:
            self.inside.append(Area(self, self.line))
        return self.inside[0]


@dataclass
class Arrow:
    source: Box
    target: Box
    label: TextLine


class BoxGraph:
    """As in PlantUML, a name means one box in the whole diagram, which lies where it is first mentioned."""

    def __init__(self, diagram: Diagram) -> None:
        self.areas = [Area(None, diagram.start)]
        self.boxes: list[Box] = []
        self.arrows: list[Arrow] = []
        self._named: dict[str, Box] = {}
        for line, area in self._read_declarations(diagram.lines):
            if found := _ARROW.fullmatch(line.text):
                self._arrow(found, line, area)
            elif found := _DESCRIPTION.fullmatch(line.text):
                self._describe(self._mention(found[1], line, area), found[2], line)
            else:
                raise line.not_understood("in a state diagram")
        self.boxes.sort(key=lambda box: box.line.number)

    def _read_declarations(self, lines: list[TextLine]) -> list[tuple[TextLine, Area]]:
        """Returns the other lines, so that they can name a state that is declared further down."""
        others = []
        open_areas = [self.areas[0]]
        for line in lines:
            area = open_areas[-1]
            if found := _DECLARATION.fullmatch(line.text):
                box = self._declare(found, line, area)
                if found["open"]:
                    open_areas.append(box.first_area())
            elif re.fullmatch(r"\}|end\s?state", line.text) and area.owner:
                open_areas.pop()
            elif re.fullmatch(r"--+|\|\|+", line.text):
                open_areas[-1] = Area(area.owner, line)
                (area.owner.inside if area.owner else self.areas).append(open_areas[-1])
            else:
                others.append((line, area))
        if len(open_areas) > 1:
            raise open_areas[-1].line.error("the { of this state is never closed")
        return others

    def _declare(self, found: re.Match[str], line: TextLine, area: Area) -> Box:
        alias, shown = text.alias_and_shown(found)
        box = self._named.get(text.key(alias)) or self._add(alias, line, area)
        if not box.area.is_within(area):
            if box.area.owner or box.inside:
                raise self._in_two_places(box, line)
            box.area = area  # named at the top first, to give it a title or a colour
        box.is_declared = True
        if found["second"] or box.line is line:
            inner, box.shown = marks.around(shown.strip('"'), line)
            box.marks += inner
        box.marks += marks.leading(found["marks"], line)[0]
        self._describe(box, found["description"] or "", line)
        return box

    def _add(self, alias: str, line: TextLine, area: Area) -> Box:
        box = self._named[text.key(alias)] = Box(alias, area, line)
        self.boxes.append(box)
        return box

    def _describe(self, box: Box, description: str, line: TextLine) -> None:
        """A `\\n` starts a new description only where a keyword follows it."""
        for row in _NEXT_DESCRIPTION.split(description):
            applied, rest = marks.leading(row, line)
            if rest:
                box.descriptions.append(line.saying(row))
            else:
                box.marks += applied

    def _mention(self, name: str, line: TextLine, area: Area) -> Box:
        if box := self._named.get(text.key(name)):
            return box
        outer_name, _, inner_name = name.rpartition(".")
        if outer := self._named.get(outer_name):
            inner = self._named.get(inner_name)
            if inner and any(inner.area.is_within(each) for each in outer.inside):
                return inner
            box = self._add(name, line, outer.first_area())
            box.shown = inner_name
            return box
        return self._add(name, line, area)

    def _arrow(self, found: re.Match[str], line: TextLine, area: Area) -> None:
        first, second = ("left", "right") if found["shaft"] else ("right", "left")
        source = self._end(found[first], "start", line, area)
        target = self._end(found[second], "end", line, area)
        for box, side in ((source, first), (target, second)):
            if found[f"{side}_marks"]:
                box.marks += marks.leading(found[f"{side}_marks"], line)[0]
        if "hidden" in (found["shaft"] or found["back_shaft"]):
            return
        if found[first] == "[*]" and not target.history_of and not target.area.is_within(area):
            if target.is_declared and target.area.owner or not area.is_within(target.area) or target.inside:
                raise self._in_two_places(target, line)
            target.area = area  # a region starts in a state of its own
        self.arrows.append(Arrow(source, target, line.saying(found["label"] or "")))

    def _end(self, name: str, star: str, line: TextLine, area: Area) -> Box:
        if not name.endswith("]"):
            return self._mention(name, line, area)
        at = name.rindex("[")
        keyword = _SYMBOLS.get(name[at:], star)
        if at:
            state = self._mention(name[:at], line, area)
            self.boxes.append(Box("", state.first_area(), line, [Mark(keyword, line)], history_of=state))
            return self.boxes[-1]
        if keyword not in area.symbols:
            area.symbols[keyword] = Box("", area, line, [Mark(keyword, line)])
            self.boxes.append(area.symbols[keyword])
        return area.symbols[keyword]

    def _in_two_places(self, box: Box, line: TextLine) -> Exception:
        name = text.name(box.shown)
        return line.error(
            f"'{name}' already lies elsewhere (line {box.line.number}), and a name means one state; "
            f'for a second, write state "{name}" as {name}2'
        )
