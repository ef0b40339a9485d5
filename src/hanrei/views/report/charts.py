"""State machines and activities as Graphviz draws them, with a number on each part for the page to mark."""

import shutil
import subprocess
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lxml import etree
from markupsafe import Markup

from hanrei.metamodels import uml
from hanrei.metamodels.describe import name_of
from hanrei.metamodels.traversal import containers
from hanrei.runtime.process_groups import communicate
from hanrei.steps.graphs import grouped
from hanrei.views.printable import printable, shortened

MOST_PARTS = 400  # a larger behaviour is listed: its layout would take long, and help little
_SECONDS = 20
_LONGEST_TEXT = 300  # Graphviz 2.43 refuses a string of more than 16,384 bytes
Arrow = uml.Transition | uml.ActivityEdge
_DOT = 'shape=circle style=filled fillcolor="#323f4b" label="" width=.16'
_BAR = 'shape=box style=filled fillcolor="#323f4b" label="" width=.7 height=.06'
_DIAMOND = 'shape=diamond style=filled label="" width=.26 height=.26'
_SIGN = 'shape=circle style=filled label="{}" width=.26 fixedsize=true'
_UNNAMED = {"time": "after({})", "change": "when({})"}
_SHAPES = {
    **dict.fromkeys(("initial", "junction"), _DOT),
    **dict.fromkeys(("fork", "join"), _BAR),
    **dict.fromkeys(("choice", "decision", "merge"), _DIAMOND),
    **dict.fromkeys(("final", "activityFinal"), f"{_DOT} peripheries=2"),
    **dict.fromkeys(("terminate", "flowFinal"), _SIGN.format("X")),
    "shallowHistory": _SIGN.format("H"),
    "deepHistory": _SIGN.format("H*"),
}


class Drawing:
    def __init__(self, behavior: uml.StateMachine | uml.Activity) -> None:
        self.behavior = behavior
        self.parts: dict[uml.Element, int] = {}
        self._arrows: list[Arrow] = list(behavior.edges) if isinstance(behavior, uml.Activity) else []
        self._boxes = list(self._inside(behavior))
        self._arrows = [each for each in self._arrows if {each.source, each.target} <= self.parts.keys()]
        self._leaving: dict[uml.Element, list[Arrow]] = grouped(self._arrows, lambda arrow: arrow.source)
        for arrow in self._arrows:
            self.parts[arrow] = len(self.parts)

    def route(self, sources: Sequence[uml.Element], targets: Sequence[uml.Element]) -> list[uml.Element]:
        """The flows and control nodes that lie between nodes of an activity, where there is only one way."""
        ways: dict[uml.Element, list[list[uml.Element]]] = defaultdict(list)
        paths: list[list[uml.Element]] = [[each] for each in dict.fromkeys(sources)]
        for path in paths:
            for arrow in self._leaving.get(path[-1], ()) if len(paths) < MOST_PARTS else ():
                if arrow.target in targets:
                    ways[arrow.target].append([*path, arrow])
                elif not isinstance(arrow.target, uml.Action) and arrow.target not in path:
                    paths.append([*path, arrow, arrow.target])
        return [part for found in ways.values() for part in found[0] if all(part in way for way in found)]

    def dot(self) -> str:
        lines = [
            'digraph { compound=true nodesep=.3 ranksep=.25 pad=.05 fontname="Helvetica" fontsize=11',
            'node [shape=box style="rounded,filled" fillcolor=white color="#52606d" fontname="Helvetica"'
            " fontsize=11 height=.3 width=.5]",
            'edge [color="#7b8794" fontcolor="#52606d" fontname="Helvetica" fontsize=9 arrowsize=.7]',
            *self._boxes,
            *map(self._arrow, self._arrows),
        ]
        return "\n".join([*lines, "}\n"])

    def listing(self) -> str:
        """HTML that stands in for the picture."""
        items = (
            Markup('<li data-part="{}">{}</li>').format(number, printable(text))
            for part, number in self.parts.items()
            if (text := _title(part))
        )
        return f"<ul>{''.join(items)}</ul>"

    def _inside(self, holder: uml.Element) -> Iterator[str]:
        if isinstance(holder, uml.Activity):
            for node in holder.nodes:
                yield self._box(node)
                self.parts.update(dict.fromkeys(getattr(node, "pins", ()), self.parts[node]))
            return
        assert isinstance(holder, uml.State | uml.StateMachine)
        yield from map(self._box, [*holder.connectionPoints, *getattr(holder, "connections", ())])
        for region in holder.regions:
            self._arrows += region.transitions
            first = len(self.parts)
            boxes = "\n".join([self._box(vertex) for vertex in region.vertices])
            frame = f'subgraph cluster_r{first} {{ id=region label="" style=dashed\n{boxes} }}'
            yield frame if len(holder.regions) > 1 else boxes

    def _box(self, element: uml.Element) -> str:
        number = self.parts[element] = len(self.parts)
        kind = "final" if isinstance(element, uml.FinalState) else getattr(element, "kind", "")
        label = _quoted([name_of(element), *_activities(element)])
        if not _is_composite(element):
            return f"n{number} [id=part{number} {_SHAPES.get(kind, f'label={label}')}]"
        inside = "\n".join(self._inside(element))
        return (
            f'subgraph cluster_{number} {{ id=part{number} label="" style=rounded color="#52606d"\n'
            f'n{number} [id=name shape=plain style="" label={label}]\n{inside} }}'
        )

    def _arrow(self, arrow: Arrow) -> str:
        source, target = self.parts[arrow.source], self.parts[arrow.target]
        ends = (("ltail", arrow.source, arrow.target), ("lhead", arrow.target, arrow.source))
        clipped = [
            f"{end}=cluster_{self.parts[own]}"
            for end, own, other in ends
            if _is_composite(own) and own not in containers(other)
        ]
        label = _quoted([f" {_label(arrow)}"])
        loops = [each for each in self._leaving[arrow.source] if each.target is each.source]
        if arrow in loops and loops[1:] and arrow.source.eContainer().eContainer() is self.behavior:
            # Graphviz would draw these loops through each other's labels.
            via, part = f"n{self.parts[arrow]}", f"id=part{self.parts[arrow]}"
            return (
                f'{via} [{part} shape=plain style="" fontsize=9 fontcolor="#52606d" label={label}] '
                f"n{source} -> {via} [{part} dir=none] n{source} -> {via} [{part} dir=back]"
            )
        return f"n{source} -> n{target} [id=part{self.parts[arrow]} label={label} {' '.join(clipped)}]"


def pictures(drawings: Sequence[Drawing]) -> list[str]:
    """The SVG of each, from one run of Graphviz; or, for want of that, its listing."""
    small = [each for each in drawings if len(each.parts) <= MOST_PARTS]
    drawn = dict(zip(small, _laid_out(small), strict=False))
    return [drawn.get(each) or each.listing() for each in drawings]


def missing() -> str | None:
    return None if shutil.which("dot") else "install Graphviz (`apt install graphviz`)"


def _laid_out(drawings: Sequence[Drawing]) -> Iterator[str]:
    source = "".join(each.dot() for each in drawings).encode()
    try:
        output = communicate(["dot", "-Tsvg"], source, _SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        return
    documents = output.split(b"</svg>")[:-1]
    for document in documents if len(documents) == len(drawings) else ():
        text = document[document.index(b"<svg") :] + b"</svg>"
        svg = etree.fromstring(text, etree.XMLParser(remove_comments=True))
        etree.strip_elements(svg, "{*}title")
        for group in svg.iter("{*}g"):
            if (name := str(group.attrib.pop("id", ""))).startswith("part"):
                group.set("data-part", name.removeprefix("part"))
        yield etree.tostring(svg, encoding="unicode")


def _is_composite(element: uml.Element) -> bool:
    return isinstance(element, uml.State) and any([*element.regions, *element.connections])


def _code(element: uml.Element) -> str:
    return shortened(" ".join((getattr(element, "body", "") or element.name).split()).rstrip(";"), 70)


def _events(triggers: Sequence[uml.Trigger]) -> str:
    return ", ".join(each.name or _UNNAMED.get(each.kind, "all").format(each.expression) for each in triggers)


def _label(arrow: Arrow) -> str:
    effect = getattr(arrow, "effect", None)
    guard = f"[{_code(arrow.guard)}]" if arrow.guard else ""
    parts = _events(getattr(arrow, "triggers", ())), guard, f"/ {_code(effect)}" if effect else ""
    return " ".join(filter(None, parts))


def _activities(state: uml.Element) -> Iterator[str]:
    if isinstance(state, uml.State):
        doings = {
            "entry": state.entry,
            "do": state.doActivity,
            "exit": state.exit,
            "include": state.submachine,
        }
        yield from (f"{word} / {_code(behavior)}" for word, behavior in doings.items() if behavior)
        yield from [f"{_events(state.deferred)} / defer"] if state.deferred else ()


def _title(part: uml.Element) -> str:
    if isinstance(part, Arrow):
        return f"{name_of(part.source)} → {name_of(part.target)} {_label(part)}"
    return name_of(part) if isinstance(part, uml.State | uml.Action) else ""


def _quoted(texts: Sequence[str]) -> str:
    """Graphviz reads backslashes and character entities in a label."""
    lines = [line for text in texts for line in textwrap.wrap(printable(shortened(text, _LONGEST_TEXT)), 28)]
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'
