"""Findings: what is likely to be a mistake, though it violates nothing."""

import time
from collections import defaultdict

from hanrei.checks.accepting import key_of
from hanrei.checks.accepting.naming import title
from hanrei.checks.analyses import Analysis, SearchTask
from hanrei.checks.search import DesignSearch
from hanrei.design import Design
from hanrei.engine.outcomes import Outcome, Refuted, Unknown
from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.results import Counterexample, Finding
from hanrei.steps.graphs import grouped
from hanrei.steps.queries import Livelock, Occurs
from hanrei.steps.statements import Label
from hanrei.steps.system import STIMULI
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.lowering import Actor
from hanrei.transforms.forward.machines.machine import Machine
from hanrei.transforms.reverse.counterexamples import ExampleBuilder
from hanrei.transforms.reverse.replay import labels_of
from hanrei.transforms.reverse.runs import ReplayedRun

MAX_EXAMPLES = 20  # of one kind of finding; the rest come without a run
SECONDS_FOR_EXAMPLES = 3.0  # to shorten those runs, which is slow in a large system


class Detector(Analysis):
    """Looks for the findings of one kind."""

    kind: str

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self.assemblies = {scope: design.assembly(scope) for scope in design.systems}
        self.actors = {name: a for each in self.assemblies.values() for name, a in each.actors.items()}
        self.found: list[Finding] = []

    def findings(self) -> list[Finding]:
        return self.found

    def finding(self, text: str, owner: str, at: uml.Element | None, event: str | None = None) -> Finding:
        place = (describe(at), at.file, at.line) if at else (None, "", 0)
        return Finding(self.kind, text, owner, None, event, *place)

    def take(self, task: SearchTask, outcome: Outcome, search: DesignSearch) -> None:
        if isinstance(outcome, Unknown):
            self.note_doubt(outcome)
        elif isinstance(outcome, Refuted):
            self.note(search.run(outcome))

    def note(self, run: ReplayedRun) -> None:
        """Makes a finding of a task's run."""

    def example(self, run: ReplayedRun, text: str, loop_text: str = "") -> Counterexample:
        builder = ExampleBuilder(self.design, run, self.kind)
        builder.interaction.loopText = loop_text
        builder.say(f"{text}.")
        return builder.finish()


class LostEvents(Detector):
    kind = "lost-event"

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self._seconds_left = SECONDS_FOR_EXAMPLES
        for scope, assembly in self.assemblies.items():
            losses = (each for each in assembly.labels if each.kind == Kind.LOST)
            for (owner, _), labels in grouped(losses, lambda loss: (loss.owner, loss.text)).items():
                actor = assembly.actors[owner]
                if actor.object.behavior and not actor.object.behavior.rule:
                    query = Occurs(frozenset(labels), variants=len(actor.behavior.position_names))
                    self.tasks.append(SearchTask(scope, query))

    def note(self, run: ReplayedRun) -> None:
        assert isinstance(run.query, Occurs)
        loss = next(iter(run.query.labels))
        behavior = run.assembly.actors[loss.owner].behavior
        state = behavior.position_names[run.variant]
        text = f"{loss.text} reaches {loss.owner}{state and ' in '}{state} and is lost"
        places = (place for by_value in behavior.locations.values() for place in by_value.values())
        element = next((place.element for place in places if place.name == state), None)
        finding = self.finding(text, loss.owner, element, loss.text)
        finding.state = state or None
        if len(self.found) < MAX_EXAMPLES and self._seconds_left > 0:
            began = time.monotonic()
            finding.example = self.example(run, text)
            self._seconds_left -= time.monotonic() - began
        self.found.append(finding)

    def findings(self) -> list[Finding]:
        return sorted(self.found, key=lambda finding: (finding.object, finding.event, finding.line))


class NeverSent(Detector):
    kind = "never-sent"

    def findings(self) -> list[Finding]:
        return [
            self.finding(f"{name} waits for {event}, which nothing sends it", name, trigger, event)
            for name, actor in self.actors.items()
            for event, trigger in actor.inflow.never_sent.items()
        ]


class Coverage(Detector):
    """Reports the elements that no object of any system gets to."""

    label_kind: Kind  # ENTER for states, FIRE for transitions
    verb: str

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self._missed: dict[uml.Element, list[str]] = defaultdict(list)
        self._elements: dict[SearchTask, uml.Element] = {}
        self._doubtful: dict[uml.Element, Unknown] = {}
        covered = set()
        for scope, assembly in self.assemblies.items():
            elements: dict[uml.Element, set[Label]] = {}
            for name, actor in assembly.actors.items():
                for element in self._drawn(actor):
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

    def _drawn(self, actor: Actor) -> list[uml.Element]:
        if not isinstance(actor.behavior, Machine):
            return []
        parts = actor.behavior.chart.states if self.label_kind == Kind.ENTER else actor.behavior.chart.arcs
        return list(dict.fromkeys(part.element for part in parts if not part.element.rule))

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
        return [self._missing(element) for element in self._missed if element not in self._doubtful]

    def _missing(self, element: uml.Element) -> Finding:
        names, triggers = self._missed[element], getattr(element, "triggers", ())
        text = f"{describe(element)} of {', '.join(names)} {self.verb}"
        finding = self.finding(text, names[0], element, triggers[0].name if triggers else None)
        finding.state = (element.source if isinstance(element, uml.Transition) else element).name
        finding.key = key_of(self.kind, [f"{title(element)} of {', '.join(sorted(names))}"])
        return finding


class UnreachableStates(Coverage):
    kind, label_kind, verb = "unreachable-state", Kind.ENTER, "is never entered"


class DeadTransitions(Coverage):
    kind, label_kind, verb = "dead-transition", Kind.FIRE, "never fires"


class Livelocks(Detector):
    kind = "livelock"

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        for scope, assembly in self.assemblies.items():
            if any(step.kind in STIMULI for step in assembly.system.steps):
                self.tasks.append(SearchTask(scope, Livelock()))

    def note(self, run: ReplayedRun) -> None:
        stimuli = labels_of(run.moves, Kind.OUTSIDE, Kind.TIME)
        owners = list(dict.fromkeys(move.step.owner for move in run.moves[run.trace.loop_start :]))
        cause = stimuli[-1].text if stimuli else "one stimulus"
        text = f"{cause} can start a cycle in {', '.join(owners)} that never ends"
        example = self.example(run, text, "the system never waits for its environment again")
        self.found.append(Finding(self.kind, text, owners[0], event=cause, example=example))


DETECTORS: tuple[type[Detector], ...] = (LostEvents, NeverSent, UnreachableStates, DeadTransitions, Livelocks)
