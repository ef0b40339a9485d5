"""Findings: what is likely to be a slip, though it violates nothing."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterator

from hanrei.checks.accepting import key_of
from hanrei.checks.accepting.naming import title
from hanrei.checks.analyses import Analysis, SearchTask
from hanrei.checks.search import DesignSearch
from hanrei.design import Design
from hanrei.engine.outcomes import Outcome, Refuted, Unknown
from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.results import Finding
from hanrei.steps.queries import Livelock, Occurs
from hanrei.steps.statements import Label
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.machines.machine import Machine
from hanrei.transforms.reverse.counterexamples import ExampleBuilder
from hanrei.transforms.reverse.runs import ReplayedRun

MAX_EXAMPLES = 20  # of one kind of finding; the rest come without a run
SECONDS_FOR_EXAMPLES = 3.0  # to shorten those runs, which is slow in a large system


class Detector(Analysis):
    kind: str

    def __init__(self, design: Design) -> None:
        super().__init__(design, [])
        self.found: list[Finding] = []

    def findings(self) -> list[Finding]:
        return self.found

    def take(self, task: SearchTask, outcome: Outcome, search: DesignSearch) -> None:
        if isinstance(outcome, Unknown):
            self.note_doubt(outcome)
        elif isinstance(outcome, Refuted):
            self.note(search.run(outcome))

    def note(self, run: ReplayedRun) -> None:
        pass


class LostEvents(Detector):
    kind = "lost-event"

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self._seconds_left = SECONDS_FOR_EXAMPLES
        for scope in design.systems:
            assembly, losses = design.assembly(scope), defaultdict(set)
            for each in assembly.labels:
                behavior = each.kind == Kind.LOST and assembly.actors[each.owner].object.behavior
                if behavior and not behavior.rule:
                    losses[each.owner, each.text].add(each)
            for (owner, _), labels in losses.items():
                variants = len(assembly.actors[owner].behavior.position_names)
                self.tasks.append(SearchTask(scope, Occurs(frozenset(labels), variants=variants)))

    def note(self, run: ReplayedRun) -> None:
        assert isinstance(run.query, Occurs)
        loss = next(iter(run.query.labels))
        behavior = run.assembly.actors[loss.owner].behavior
        state = behavior.position_names[run.variant]
        text = f"{loss.text} reaches {loss.owner}{state and ' in '}{state} and is lost"
        finding = Finding(self.kind, text, loss.owner, state or None, loss.text)
        if place := next(
            (w.element for each in behavior.locations.values() for w in each.values() if w.name == state),
            None,
        ):
            finding.element, finding.file, finding.line = describe(place), place.file, place.line
        if len(self.found) < MAX_EXAMPLES and self._seconds_left > 0:
            began, builder = time.monotonic(), ExampleBuilder(self.design, run, self.kind)
            builder.interaction.explanation.append(f"{text}.")
            finding.example = builder.finish()
            self._seconds_left -= time.monotonic() - began
        self.found.append(finding)

    def findings(self) -> list[Finding]:
        return sorted(self.found, key=lambda finding: (finding.object, finding.event, finding.line))


class NeverSent(Detector):
    kind = "never-sent"

    def findings(self) -> list[Finding]:
        return [
            Finding(
                self.kind,
                f"{name} waits for {event}, which nothing sends it",
                name,
                None,
                event,
                describe(t),
                t.file,
                t.line,
            )
            for scope in self.design.systems
            for name, actor in self.design.assembly(scope).actors.items()
            for event, t in actor.inflow.never_sent.items()
        ]


class Coverage(Detector):
    """Reports the elements that no object of any system gets to."""

    label_kind: Kind
    verb: str

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self._missed: dict[uml.Element, list[str]] = defaultdict(list)
        self._elements: dict[SearchTask, uml.Element] = {}
        self._doubtful: dict[uml.Element, Unknown] = {}
        covered = set()
        for scope in design.systems:
            assembly, elements = design.assembly(scope), dict[uml.Element, set[Label]]()
            for name, actor in assembly.actors.items():
                for element in dict.fromkeys(
                    self.elements(actor.behavior) if isinstance(actor.behavior, Machine) else ()
                ):
                    if not element.rule:
                        elements[element] = set()
                        self._missed[element].append(name)
            for each in assembly.labels:
                if each.kind == self.label_kind and each.element.element in elements:
                    elements[each.element.element].add(each)
            covered |= {each.element.element for each in assembly.opening.emitted}
            for element, labels in elements.items():
                self._elements[SearchTask(scope, Occurs(frozenset(labels), needs_trace=False))] = element
        self._missed = {element: names for element, names in self._missed.items() if element not in covered}
        self.tasks = list(self._elements)

    def elements(self, machine: Machine) -> Iterator[uml.Element]:
        raise NotImplementedError

    def wants(self, task: SearchTask) -> bool:
        return self._elements[task] in self._missed

    def take(self, task: SearchTask, outcome: Outcome, search: DesignSearch) -> None:
        element = self._elements[task]
        if isinstance(outcome, Refuted):
            self._missed.pop(element, None)
            self._doubtful.pop(element, None)
            self.doubt = None
        elif isinstance(outcome, Unknown) and element in self._missed:
            self._doubtful[element] = outcome
        if self._doubtful:
            self.note_doubt(next(iter(self._doubtful.values())))

    def findings(self) -> list[Finding]:
        return [
            Finding(
                self.kind,
                f"{describe(element)} of {', '.join(names)} {self.verb}",
                names[0],
                (element.source if isinstance(element, uml.Transition) else element).name,
                next((trigger.name for trigger in getattr(element, "triggers", ())), None),
                describe(element),
                element.file,
                element.line,
                key=key_of(self.kind, [f"{title(element)} of {', '.join(sorted(names))}"]),
            )
            for element, names in self._missed.items()
            if element not in self._doubtful
        ]


class UnreachableStates(Coverage):
    kind, label_kind, verb = "unreachable-state", Kind.ENTER, "is never entered"

    def elements(self, machine: Machine) -> Iterator[uml.Element]:
        return (state.element for state in machine.chart.states)


class DeadTransitions(Coverage):
    kind, label_kind, verb = "dead-transition", Kind.FIRE, "never fires"

    def elements(self, machine: Machine) -> Iterator[uml.Element]:
        return (arc.element for arc in machine.chart.arcs)


class Livelocks(Detector):
    kind = "livelock"

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self.tasks = [
            SearchTask(scope, Livelock())
            for scope in design.systems
            if any(step.kind in ("environment", "time") for step in design.assembly(scope).system.steps)
        ]

    def note(self, run: ReplayedRun) -> None:
        builder = ExampleBuilder(self.design, run, self.kind)
        stimulus = [
            event.label
            for move in run.moves
            for event in move.events
            if event.label.kind in (Kind.OUTSIDE, Kind.TIME)
        ]
        owners = list(dict.fromkeys(move.step.owner for move in run.moves[run.trace.loop_start :]))
        cause = stimulus[-1].text if stimulus else "one stimulus"
        text = f"{cause} can start a cycle in {', '.join(owners)} that never ends"
        builder.interaction.loopText = "the system never waits for its environment again"
        builder.interaction.explanation.append(f"{text}.")
        self.found.append(Finding(self.kind, text, owners[0], event=cause, example=builder.finish()))


DETECTORS: tuple[type[Detector], ...] = (LostEvents, NeverSent, UnreachableStates, DeadTransitions, Livelocks)
