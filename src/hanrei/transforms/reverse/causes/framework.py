"""What a run owes to the settings rather than to the design, and whether the fault goes with them."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.readers.project import MAX_QUEUE
from hanrei.results import PropertyResult
from hanrei.steps.exploration import Exploration
from hanrei.steps.queries import Ctl, Ltl
from hanrei.transforms.forward.labels import Kind, LossCause
from hanrei.transforms.reverse.causes import wording
from hanrei.transforms.reverse.causes.clues import Clues

Settings = Mapping[str, Any]  # fields of the project file
Recheck = Callable[[Settings], PropertyResult | None]  # None where that is not tried
_STEP = re.compile(r"^At step \d+, ")
_FULL = "its queue is full"


@dataclass(frozen=True)
class Suspicion:
    observation: str
    remedies: tuple[Settings, ...] = ()


@dataclass(frozen=True)
class Indication:
    sentence: str
    blames_framework: bool


def weigh(clues: Clues, recheck: Recheck, most_states: int) -> list[Indication]:
    found = [_tried(each, recheck) for each in _suspicions(clues)]
    return [*found, *_assumptions(clues.told, clues), *_lost_to_full_queues(clues, most_states)]


def _suspicions(clues: Clues) -> Iterator[Suspicion]:
    builder, run = clues.builder, clues.run
    project, labels = (
        builder.design.project,
        wording.labels_of(run.moves, Kind.LOST, Kind.OVERFLOW, Kind.SPENT),
    )
    if project.queue:
        longer = {"queue": min(MAX_QUEUE, max(2 * project.queue, project.queue + 3))}
        if any(each.kind == Kind.OVERFLOW for each in labels):
            yield Suspicion("This run needs a full queue", (longer,))
        elif any(each.element.loss is LossCause.QUEUE_FULL for each in labels):
            yield Suspicion("This run needs a full queue", (longer, {"overflow": "block"}))
        elif any("room in the queue" in wait.text for wait in builder.interaction.waits):
            yield Suspicion("A sender waits for room in a queue", (longer, {"overflow": "drop"}))
    if any(each.kind == Kind.SPENT for each in labels):
        yield Suspicion("A triggerless transition is tried only once", ({"triggerless": "wait"},))
    if project.timeouts != "last" and _is_hasty(clues):
        yield Suspicion("A timer fires while other steps are still due", ({"timeouts": "last"},))
    if run.trace.loop_start is not None and isinstance(run.query, Ltl | Ctl):
        yield from _unfairness(clues)


def _is_hasty(clues: Clues) -> bool:
    interpreter, moves = clues.replay.interpreter, clues.run.moves
    return any(
        interpreter.steps[step].kind == "own"
        for before, move in zip([interpreter.initial, *(each.state for each in moves)], moves, strict=False)
        if before and move.step.kind == "time"
        for step in interpreter.enabled(before)
    )


def _unfairness(clues: Clues) -> Iterator[Suspicion]:
    project, replay = clues.builder.design.project, clues.replay
    transitions = [
        f"{step.owner}.{step.element.source.name} -> {step.element.target.name}"
        for step in clues.passed_over
        if isinstance(step.element, uml.Transition) and not step.element.rule
    ]
    if clues.passed_over and not project.weak:
        yield Suspicion("The loop passes over an object that could move", ({"weak": True},))
    elif transitions:
        strong = {"strong": list(dict.fromkeys([*project.strong, *transitions]))}
        yield Suspicion("The loop passes over a transition that is enabled again and again", (strong,))
    offers = (replay.interpreter.steps[step] for step in replay.interpreter.enabled(replay.state))
    if clues.run.trace.loop_start == len(clues.run.moves) and any(step.owner for step in offers):
        yield Suspicion("The run stands still since the environment sends nothing", ({"obliged": True},))


def _written(settings: Settings) -> str:
    [(key, value)] = settings.items()
    table = "fairness" if key in ("weak", "strong", "obliged") else "semantics"
    return f"[{table}] {key} = {json.dumps(value, ensure_ascii=False)}"


def _tried(suspicion: Suspicion, recheck: Recheck) -> Indication:
    still: dict[str, PropertyResult] = {}
    for settings in suspicion.remedies:
        result = recheck(settings)
        if result and result.verdict == "holds":
            return Indication(f"{suspicion.observation}; with {_written(settings)} the property holds.", True)
        still |= {_written(settings): result} if result and result.verdict == "violated" else {}
    if not still:
        untried = " or ".join(map(_written, suspicion.remedies))
        return Indication(f"{suspicion.observation}; try {untried}.", True)
    sentence = f"{suspicion.observation}, but the property is still violated with {' or '.join(still)}."
    causes = [each.cause for result in still.values() for each in result.counterexamples if each.cause]
    if other := next((each for cause in causes for each in cause.sentences[:1] if _FULL not in each), None):
        sentence += f" Then {_STEP.sub('', other)}"
    return Indication(sentence, False)


def _assumptions(told: i.Interaction, clues: Clues) -> Iterator[Indication]:
    if not wording.labels_of(clues.run.moves, Kind.ASSUME):
        return
    assumed: dict[str, int] = {}
    for number, step in enumerate(told.steps, 1):
        for each in step.occurrences:
            if isinstance(each, i.Note) and each.kind == "assumption":
                assumed.setdefault(each.text, number)
    for text, number in list(assumed.items())[-3:]:
        yield Indication(f"Step {number} rests on an assumption: {text}.", True)


def _lost_to_full_queues(clues: Clues, most_states: int) -> Iterator[Indication]:
    """What the objects concerned can lose that way, whatever their machines accept."""
    project, interpreter = clues.builder.design.project, clues.replay.interpreter
    if not (project.queue and project.overflow == "drop" and clues.losses and clues.is_plain):
        return
    search, lost = Exploration(interpreter), dict[str, None]()
    search.watched = {
        interpreter.label_number(each)
        for each in clues.replay.assembly.labels
        if each.kind == Kind.LOST
        and each.element.loss is LossCause.QUEUE_FULL
        and each.owner in clues.builder.concerned
    }
    while search.watched and not search.is_complete and search.expanded < most_states:
        for _, (label, _) in search.expand()[1]:
            lost[f"{label.text} to {label.owner}"] = None
            search.watched.discard(interpreter.label_number(label))
    if lost:
        events = wording.listed(sorted(lost)[:5])
        yield Indication(
            f"A full queue can lose {events} too, so mending the machines may not be enough.", False
        )
