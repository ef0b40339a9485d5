"""A told run as rows: its table, its timeline, and where each object is. A domain's own elements stay out."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import name_of
from hanrei.steps.interpreter import State
from hanrei.steps.system import Queue, Variable
from hanrei.tables.table import Table
from hanrei.tables.timeline import Strand, timeline
from hanrei.transforms.forward.labels import Kind

if TYPE_CHECKING:
    from hanrei.transforms.reverse.counterexamples import ExampleBuilder

Elements = tuple[uml.Element, ...]
_PASSING = (Kind.FIRE, Kind.ENTER, Kind.ACTION, Kind.SEND, Kind.CALL, Kind.INVOKE)


class Tabulation:
    def __init__(self, builder: ExampleBuilder, told: i.Interaction, captions: list[str]) -> None:
        self._builder, self._told, self._replay = builder, told, builder.replay
        self._is_plain = builder.design.is_plain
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
        steps, generic = list(self._told.steps), list(self._builder.interaction.steps)
        for step, following in zip(steps, [*steps[1:], *steps[-1:]], strict=True):
            reached = step.reached
            while (
                reached + 1 < following.reached and generic[reached].lifeline.name != following.lifeline.name
            ):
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
        return self._builder.design.drawn(self._replay.assembly.actors[name].object.behavior)

    def journeys(self) -> dict[str, list[tuple[int, Elements, Elements]]]:
        """For each object, from some rows on: where it is, and what it has just passed."""
        drawn, replay = cache(self._builder.design.drawn), self._replay
        passed: dict[tuple[str, int], list[uml.Element | None]] = {}
        for row, (before, after) in enumerate(zip([0, *self._reached], self._reached, strict=False)):
            for number in range(before + 1, after + 1):
                for move in replay.moves_of(number):
                    for label, _ in move.events:
                        if label.kind in _PASSING:
                            passed.setdefault((label.owner, row), []).append(drawn(label.element.element))
        for label in replay.assembly.opening.emitted:
            passed.setdefault((label.owner, 0), []).append(drawn(label.element.element))
        found: dict[str, list[tuple[int, Elements, Elements]]] = {name: [] for name in self.objects}
        for name, marks in found.items():
            for row, current in enumerate(self._along(self._locators(name), partial(self._places, name))):
                mark = row, current, tuple(filter(None, passed.get((name, row), ())))
                marks += [mark] if not marks or marks[-1][1:] != mark[1:] else []
        return found

    def _places(self, name: str, state: State) -> Elements:
        return tuple(
            filter(None, (self._builder.design.drawn(p.element) for p in self._replay.locations(name, state)))
        )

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
        column, previous = self.table.column(title), None
        for row, value in enumerate(self._along(names, show)):
            if value != previous:
                column.put(row, previous := value)
        self._columns |= dict.fromkeys(names, title)

    def _fill(self) -> None:
        builder, assembly = self._builder, self._replay.assembly
        attributes = self._attributes()
        for lifeline in self._told.lifelines:
            name = lifeline.name
            if name in self.objects:
                self._add_states(lifeline)
            for variable in attributes.pop(name, ()):
                self._add_value(variable)
            if name in self.objects and self.behavior(name):
                self._add_queue(name, assembly.actors[name].queues)
        for variable in (each for rest in attributes.values() for each in rest):
            self._add_value(variable)
        # With a formula, what it reads matters, and where each object is.
        for name, title in self._columns.items() if builder.read else ():
            is_attribute = name in assembly.world.variables and not title.endswith(".state")
            self.table.columns[title].is_relevant &= not is_attribute or self._matters(name)

    def _matters(self, variable: str) -> bool:
        """Whether the search needed it, or the flag that it is unknown."""
        searched = self._builder.run.interpreter.position
        return variable in searched or variable.endswith(" unknown")

    def _attributes(self) -> dict[str, list[Variable]]:
        """By owner: the designer's attributes, and the variables that the project file declares."""
        assembly, project = self._replay.assembly, self._builder.design.project
        titles = {
            f"{each.owner}.{each.text}"
            for each in assembly.labels
            if each.kind == Kind.VALUE and not getattr(each.element.element, "rule", "")
        }
        found: dict[str, list[Variable]] = {}
        for each in self._replay.interpreter.system.variables:
            if each.name in titles or (not each.owner and each.name.split()[-1] in project.variables):
                found.setdefault(each.owner, []).append(each)
        return found

    def _add_value(self, variable: Variable) -> None:
        position = self._replay.interpreter.position
        names = [name for name in (variable.name, f"{variable.name} unknown") if name in position]
        place, flag = position[variable.name], position[names[-1]] if names[1:] else None

        def show(state: State) -> str:
            is_unknown = flag is not None and state[flag]
            return "?" if is_unknown else variable.value_names.get(state[place]) or str(int(state[place]))

        self._add(variable.name, names, show)

    def _add_states(self, lifeline: i.Lifeline) -> None:
        name, title = lifeline.name, f"{lifeline.name}.state"

        def show(state: State) -> str:
            places = (
                self._builder.design.drawn(each.element) for each in self._replay.innermost(name, state)
            )
            return ", ".join(dict.fromkeys(name_of(each) for each in places if each))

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

    def _add_queue(self, name: str, queues: list[Queue]) -> None:
        position = self._replay.interpreter.position
        shown = None if self._is_plain else {each.name for each in self._told.messages}

        def show(state: State) -> str:
            events = [
                queue.kind_names.get(each[0], "?") for queue in queues for each in state[position[queue.name]]
            ]
            return ", ".join(each for each in events if shown is None or each in shown)

        if queues:
            self._add(f"{name}.queue", [queue.name for queue in queues], show)
