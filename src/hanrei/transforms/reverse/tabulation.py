"""A counterexample as rows: its table, its timeline, and where each object is, without a domain's own."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from itertools import pairwise
from operator import itemgetter
from typing import Any

from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import name_of
from hanrei.steps.interpreter import State
from hanrei.steps.system import Variable
from hanrei.tables.table import Table
from hanrei.tables.timeline import Strand, timeline
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.reverse.counterexamples import ExampleBuilder
from hanrei.transforms.reverse.replay import labels_of

Elements = tuple[uml.Element, ...]
_PASSING = (Kind.FIRE, Kind.ENTER, Kind.ACTION, Kind.SEND, Kind.CALL, Kind.INVOKE)


class Tabulation:
    def __init__(self, builder: ExampleBuilder, told: i.Interaction, captions: list[str]) -> None:
        self._builder, self._told, self._replay = builder, told, builder.replay
        self._is_plain, self._drawn = builder.design.is_plain, cache(builder.design.drawn)
        total, loop = len(builder.replay.begins), told.loopStart
        # How many generic steps are over in each row.
        self._reached = list(range(total + 1)) if self._is_plain else [0, *self._moments()]
        self._reached[-1] = total
        self.table = Table(["start", *captions], loop_start=loop if loop >= 0 else None)
        if loop == len(captions):  # an event that has just happened is over by then
            self.table.labels.append("nothing happens any more")
            self.table.loop_start = loop + 1
            self._reached.append(total)
        elif loop > 0:
            self._reached[loop] = builder.interaction.loopStart
        self._states = list(map(self._replay.state_after, self._reached))
        self._columns: dict[str, str] = {}  # by variable
        self.objects = [each.name for each in told.lifelines if each.name in self._replay.assembly.actors]
        self._fill()

    def _moments(self) -> Iterator[int]:
        """The hidden steps after a told one belong to it, up to the first that prepares the next."""
        steps, owners = self._told.steps, [step.lifeline.name for step in self._builder.interaction.steps]
        for step, following in zip(steps, [*steps[1:], *steps[-1:]], strict=True):
            reached = step.reached
            while reached + 1 < following.reached and owners[reached] != following.lifeline.name:
                reached += 1
            yield reached

    def strands(self) -> list[Strand]:
        if not self._builder.claim:
            return []
        claim = self._builder.claim()
        last = len(claim.steps_before) - 1
        positions = [min(bisect_left(claim.steps_before, reached), last) for reached in self._reached]
        positions[-1] = last if len(positions) > 1 else 0
        strands = timeline(claim.formula, claim.loop_start, claim.outcome)
        for strand in strands:
            values, causes = strand.values, strand.causes
            rows = {min(bisect_left(positions, each), len(positions) - 1): each for each in sorted(causes)}
            strand.values = [values[rows.get(row, position)] for row, position in enumerate(positions)]
            strand.causes = {*rows, *(row for row, position in enumerate(positions) if position in causes)}
            strand.reads = tuple(dict.fromkeys(self._columns[n] for n in strand.reads if n in self._columns))
        return strands

    def behavior(self, name: str) -> uml.Element | None:
        return self._drawn(self._replay.assembly.actors[name].object.behavior)

    def journeys(self) -> dict[str, list[tuple[int, Elements, Elements]]]:
        """For each object, from some rows on: where it is, and what it has just passed."""
        replay, passed = self._replay, defaultdict[tuple[str, int], list[uml.Element | None]](list)
        for row, (before, after) in enumerate(pairwise([0, *self._reached])):
            moves = (move for number in range(before + 1, after + 1) for move in replay.moves_of(number))
            for label in (*labels_of(moves, *_PASSING), *(() if row else replay.assembly.opening.emitted)):
                passed[label.owner, row].append(self._drawn(label.element.element))
        found: dict[str, list[tuple[int, Elements, Elements]]] = {name: [] for name in self.objects}
        for name, marks in found.items():
            for row, current in enumerate(self._along(self._locators(name), partial(self._places, name))):
                mark = row, current, tuple(filter(None, passed.get((name, row), ())))
                marks += [mark] if not marks or marks[-1][1:] != mark[1:] else []
        return found

    def _places(self, name: str, state: State) -> Elements:
        drawn = (self._drawn(place.element) for place in self._replay.locations(name, state))
        return tuple(filter(None, drawn))

    def _locators(self, name: str) -> list[str]:
        return [variable.name for variable in self._replay.assembly.actors[name].behavior.locations]

    def _along(self, names: list[str], show: Callable[[State], Any]) -> Iterator[Any]:
        """What `show` makes of each row's state, given the names that it reads."""
        places = [self._replay.interpreter.position[name] for name in names]
        key_of: Callable[[State], Hashable] = itemgetter(*places) if places else len
        known: dict[Hashable, Any] = {}
        for state in self._states:
            if (key := key_of(state)) not in known:
                known[key] = show(state)
            yield known[key]

    def _add(self, title: str, names: list[str], show: Callable[[State], str]) -> None:
        column = self.table.column(title)
        for row, value in enumerate(self._along(names, show)):
            column.put(row, value)
        self._columns |= dict.fromkeys(names, title)

    def _fill(self) -> None:
        attributes = self._attributes()
        for lifeline in self._told.lifelines:
            name = lifeline.name
            if name in self.objects:
                self._add_states(lifeline)
            for variable in attributes.pop(name, ()):
                self._add_value(variable)
            if name in self.objects and self.behavior(name):
                self._add_queue(name)
        for variable in (each for rest in attributes.values() for each in rest):
            self._add_value(variable)

    def _attributes(self) -> dict[str, list[Variable]]:
        """By owner: the designer's attributes, and the variables that the project file declares."""
        assembly, project = self._replay.assembly, self._builder.design.project
        writes = (label for label in assembly.labels if label.kind == Kind.VALUE)
        titles = {f"{w.owner}.{w.text}" for w in writes if not getattr(w.element.element, "rule", "")}
        found: dict[str, list[Variable]] = {}
        for each in self._replay.interpreter.system.variables:
            is_declared = not each.owner and each.name.split()[-1] in project.variables
            if is_declared or assembly.world.titles.get(each.name) in titles:
                found.setdefault(each.owner, []).append(each)
        return found

    def _add_value(self, variable: Variable) -> None:
        position = self._replay.interpreter.position
        names = [name for name in (variable.name, f"{variable.name} unknown") if name in position]
        place, flag = position[variable.name], position[names[-1]] if names[1:] else None

        def show(state: State) -> str:
            is_unknown = flag is not None and state[flag]
            return "?" if is_unknown else variable.value_names.get(state[place]) or str(int(state[place]))

        title = self._replay.assembly.world.titles.get(variable.name, variable.name)
        if title in (f"{variable.owner}.state", f"{variable.owner}.queue"):
            title += " (attribute)"
        self._add(title, names, show)
        # Under a formula, an attribute matters only if the search needed it.
        if self._builder.read and variable.name in self._replay.assembly.world.variables:
            searched = self._builder.run.interpreter.position
            self.table.column(title).is_relevant = variable.name in searched

    def _add_states(self, lifeline: i.Lifeline) -> None:
        name, title = lifeline.name, f"{lifeline.name}.state"

        def show(state: State) -> str:
            places = (self._drawn(place.element) for place in self._replay.innermost(name, state))
            return ", ".join(dict.fromkeys(name_of(place) for place in places if place))

        if self._is_plain or not lifeline.initial:
            self._add(title, self._locators(name), show)
            return
        column = self.table.column(title)  # a domain's rules name these states
        column.put(0, ", ".join(lifeline.initial.states))
        for row, step in enumerate(self._told.steps, 1):
            for each in step.occurrences:
                if isinstance(each, i.StateInvariant) and each.lifeline is lifeline:
                    column.put(row, ", ".join(each.states))
        self._columns |= dict.fromkeys(self._locators(name), title)

    def _add_queue(self, name: str) -> None:
        position, queues = self._replay.interpreter.position, self._replay.assembly.actors[name].queues
        shown = {message.name for message in self._told.messages}

        def show(state: State) -> str:
            events = (q.kind_names.get(kind, "?") for q in queues for kind, *_ in state[position[q.name]])
            return ", ".join(event for event in events if self._is_plain or event in shown)

        if queues:
            self._add(f"{name}.queue", [queue.name for queue in queues], show)
