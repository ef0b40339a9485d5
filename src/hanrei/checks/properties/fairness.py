"""The project file's [fairness] table, as groups of steps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hanrei.design import Design
from hanrei.errors import InputError
from hanrei.metamodels import uml
from hanrei.steps.statements import Emit, Statement, walk
from hanrei.steps.system import Fairness, Step
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.lowering import Actor
from hanrei.transforms.forward.machines.machine import Machine


class FairnessRules:
    def __init__(self, design: Design) -> None:
        project, actors = design.project, design.lowered.actors.values()
        self._project = project
        self._strong: dict[tuple[str, uml.Transition], str] = {}
        self._obliged: set[tuple[str, str]] = set()
        for entry in project.strong:
            self._strong |= dict.fromkeys(self._transitions(design, entry), entry)
        for entry in project.obliged if isinstance(project.obliged, list) else ():
            known = [
                (name, (actor.object.name, event.name))
                for actor in actors
                for event in actor.inflow.outside
                for name in _qualified(actor, event.name)
            ]
            if entry not in dict(known):
                raise project.unknown_name("fairness", "outside event", entry, dict(known))
            self._obliged |= {event for name, event in known if name == entry}

    @property
    def is_default(self) -> bool:
        return self._project.weak and not (self._strong or self._project.obliged)

    def groups(self, assembly: Assembly) -> tuple[Fairness, ...]:
        strong: dict[tuple[str, object], set[int]] = defaultdict(set)
        for step in assembly.system.steps:
            for transition in _begun_by(step):
                if entry := self._strong.get((step.owner, transition)):
                    strong[f"{entry} of {step.owner}", transition].add(step.id)
            if step.kind == "environment":
                labels = (each.label for each in walk(step.effect) if isinstance(each, Emit))
                event = next((label.text for label in labels if label.kind == Kind.OUTSIDE), step.description)
                if self._project.obliged is True or (step.owner, event) in self._obliged:
                    strong[f"{event} for {step.owner}", None].add(step.id)
        weak = assembly.system.fairness if self._project.weak else ()
        return *weak, *(Fairness(name, frozenset(steps), True) for (name, _), steps in strong.items())

    def _transitions(self, design: Design, entry: str) -> Iterator[tuple[str, uml.Transition]]:
        known = [
            (name, actor, arc.element)
            for actor in design.lowered.actors.values()
            for arc in (actor.behavior.chart.arcs if isinstance(actor.behavior, Machine) else ())
            for title in (arc.element.name, f"{arc.element.source.name} -> {arc.element.target.name}")
            for name in (_qualified(actor, title) if title else ())
        ]
        matches = [(actor, each) for name, actor, each in known if _squeezed(name) == _squeezed(entry)]
        if not matches:
            raise self._project.unknown_name("fairness", "transition", entry, [name for name, _, _ in known])
        for actor, transition in matches:
            can_fire = any(transition in _fired(walk(step.effect)) for step in actor.steps)
            if can_fire and not any(transition in _begun_by(step) for step in actor.steps):
                cause = f"'{entry}' begins no step of {actor.object.name}; name the one that leads up to it"
                raise InputError(self._project.problem("fairness", entry, cause))
            yield actor.object.name, transition


def _qualified(actor: Actor, name: str) -> list[str]:
    return [name, *(f"{owner}.{name}" for owner in actor.object.titles)]


def _squeezed(text: str) -> str:
    return "".join(text.split()).replace("-->", "->")


def _begun_by(step: Step) -> list[uml.Transition]:
    """The transitions that are enabled whenever the step is."""
    if step.kind == "continuation":
        return []
    return _fired(step.effect) + ([step.element] if isinstance(step.element, uml.Transition) else [])


def _fired(statements: Iterable[Statement]) -> list[uml.Transition]:
    labels = (each.label for each in statements if isinstance(each, Emit))
    return [label.element.element for label in labels if label.kind == Kind.FIRE]
