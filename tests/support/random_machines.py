"""Seeded random hierarchical state machines, as PlantUML text."""

import random
from dataclasses import dataclass, field
from itertools import count

EVENTS = ("a", "b", "c", "d")


@dataclass(eq=False)
class Region:
    name: str
    parent: "State | None"
    states: list["State"] = field(default_factory=list)  # the first is the initial one
    history: str = ""  # "history" or "history*", if it has one
    extras: list[str] = field(default_factory=list)  # further declarations


@dataclass(eq=False)
class State:
    name: str
    region: Region
    regions: list[Region] = field(default_factory=list)

    def path(self):
        """The regions around it, outermost first."""
        return [*(self.region.parent.path() if self.region.parent else []), self.region]


def are_orthogonal(one, other):
    return any(a is not b and a.parent is b.parent for a, b in zip(one.path(), other.path(), strict=False))


class Machine:
    """Composite states, regions, history, and transitions between any levels."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = count()
        self.states, self.regions, self.extras = [], [], []
        self.top = self._region(None, 0)
        self.transitions = []
        for state in self.states:
            onwards, elsewhere = self.random.sample(EVENTS, 2)
            siblings = state.region.states  # a ring through them keeps most states reachable
            self.transitions.append((state, onwards, siblings[siblings.index(state) - 1].name))
            if self.random.random() < 0.5:
                self.transitions.append((state, elsewhere, self.target(state, is_plain=True)))

    def _region(self, parent, depth):
        choose = self.random.choice
        region = Region(f"R{next(self.numbers)}", parent)
        region.history = choose(["", "", "history", "history*"]) if parent else ""
        self.regions.append(region)
        for _ in range(3 if depth == 0 else 2):
            state = State(f"S{next(self.numbers)}", region)
            region.states.append(state)
            self.states.append(state)
            sizes = ([0, 1, 1, 2], [0, 0, 0, 1, 2], [0])[depth]
            state.regions = [self._region(state, depth + 1) for _ in range(choose(sizes))]
        return region

    def target(self, source, is_plain=False):
        """A state, or the history of a region from outside it; never in a region beside the source's.

        A plain one is not entered through an orthogonal state: Sismic would leave the other regions inactive.
        """

        def is_allowed(state):
            entered = [region for region in state.path() if region not in source.path()]
            is_through_orthogonal = any(len(region.parent.regions) > 1 for region in entered)
            return not are_orthogonal(source, state) and not (is_plain and is_through_orthogonal)

        state = self.random.choice(list(filter(is_allowed, self.states)))
        is_by_history = state.region.history and state.region not in source.path()
        return f"H{state.region.name}" if is_by_history and self.random.random() < 0.6 else state.name

    def enrich(self):
        """Adds what Sismic lacks or reads otherwise: data, branches, completion, conflicts, final states."""
        choose = self.random.choice

        def label():
            return choose(["", "[x == 0]", "[x > 0]"]) + choose(
                ["", " / x = (x + 1) % 3", " / x = 2 * x % 3"]
            )

        for state in self.states:
            name, kind = (
                state.name,
                choose(["choice", "junction", "completion", "end", "entry", "conflict", ""]),
            )
            if kind in ("choice", "junction", "end"):
                state.region.extras.append(f"state {name}x <<{kind}>>")
                self.extras.append(f"{name} --> {name}x : {choose(EVENTS)} {label()}")
            if kind in ("choice", "junction"):
                self.extras += [
                    f"{name}x --> {self.target(state)} : [{guard}]" for guard in ("x == 1", "else")
                ]
            elif kind in ("completion", "conflict"):
                event = choose(EVENTS) if kind == "conflict" else ""
                self.extras.append(f"{name} --> {self.target(state)} : {event} {label()}")
            elif kind == "entry":
                self.extras += [f"{name} : entry / x = (x + 1) % 3", f"{name} : exit / x = 2 - x"]
        return self

    def _lines(self, region):
        yield f"state {region.name} <<region>> {{"
        for state in region.states:
            yield f"state {state.name}{' {' if state.regions else ''}"
            for inner in state.regions:
                yield from self._lines(inner)
            yield "}" if state.regions else ""
        yield from region.extras
        yield f"state H{region.name} <<{region.history}>>" if region.history else ""
        yield from (f"[*] --> {region.states[0].name}", "}")

    def text(self, script=()):
        """With a script the machine sends itself those events, and a region of its own counts them in `n`."""
        lines = [
            "@startuml",
            "class M {",
            "x : Integer = 0",
            "n : Integer = 0",
            "}",
            "@enduml",
            "@startuml M",
        ]
        lines += self._lines(self.top)
        if script:
            sends = "; ".join(f"send {event}() to self" for event in script)
            lines += ["state Clock <<region>> {", f"[*] --> Counting : / {sends}", "}"]
            lines.append(f"Counting : {', '.join(EVENTS)} / n = n + 1")
        lines += [f"{source.name} --> {target} : {event}" for source, event, target in self.transitions]
        return "\n".join([*filter(None, lines), *self.extras, "@enduml\n"])
