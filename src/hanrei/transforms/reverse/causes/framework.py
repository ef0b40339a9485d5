"""What a run owes to the settings rather than to the design, and whether the fault goes with them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import listed
from hanrei.readers.project import MAX_QUEUE, entry
from hanrei.results import PropertyResult
from hanrei.steps.exploration import Exploration
from hanrei.steps.queries import Ctl, Ltl
from hanrei.transforms.forward.labels import Kind, LossCause
from hanrei.transforms.reverse.causes.clues import Clues
from hanrei.transforms.reverse.counterexamples import ReplayedExample
from hanrei.transforms.reverse.replay import labels_of

Settings = Mapping[str, Any]  # fields of the project file
Recheck = Callable[[Settings], PropertyResult | None]  # None where that is not tried


Suspicion = tuple[str, list[Settings]]  # what the run needs, and the settings that would each rule that out


class Indication(NamedTuple):
    sentence: str
    blames_framework: bool


def weigh(clues: Clues, recheck: Recheck, most_states: int) -> list[Indication]:
    found = [_tried(observation, remedies, recheck) for observation, remedies in _suspicions(clues)]
    return [*found, *_assumptions(clues), *_lost_to_full_queues(clues, most_states)]


def _suspicions(clues: Clues) -> Iterator[Suspicion]:
    run, project = clues.run, clues.builder.design.project
    if project.queue:
        longer = {"queue": min(MAX_QUEUE, max(2 * project.queue, project.queue + 3))}
        if labels_of(run.moves, Kind.OVERFLOW):
            yield "This run needs a full queue", [longer]
        elif any(lost.element.loss is LossCause.QUEUE_FULL for lost in labels_of(run.moves, Kind.LOST)):
            yield "This run needs a full queue", [longer, {"overflow": "block"}]
        elif any(wait.kind == "queueFull" for wait in clues.builder.interaction.waits):
            yield "A sender waits for room in a queue", [longer, {"overflow": "drop"}]
    if labels_of(run.moves, Kind.SPENT):
        yield "A triggerless transition is tried only once", [{"triggerless": "wait"}]
    timed = (run.states[place] for place, move in enumerate(run.moves) if move.step.kind == "time")
    due = (step for state in timed for step in clues.replay.enabled(state))
    if project.timeouts != "last" and any(step.kind == "own" for step in due):
        yield "A timer fires while other steps are still due", [{"timeouts": "last"}]
    if run.trace.loop_start is not None and isinstance(run.query, Ltl | Ctl):
        yield from _unfairness(clues)


def _unfairness(clues: Clues) -> Iterator[Suspicion]:
    project, run = clues.builder.design.project, clues.run
    transitions = [
        f"{step.owner}.{step.element.source.name} -> {step.element.target.name}"
        for step in clues.passed_over
        if isinstance(step.element, uml.Transition) and not step.element.rule
    ]
    if clues.passed_over and not project.weak:
        yield "The loop passes over an object that could move", [{"weak": True}]
    elif transitions:
        strong = list(dict.fromkeys([*project.strong, *transitions]))
        yield "The loop passes over a transition that is enabled again and again", [{"strong": strong}]
    if run.trace.loop_start == len(run.moves) and any(step.owner for step in clues.replay.enabled()):
        yield "The run stands still since the environment sends nothing", [{"obliged": True}]


def _written(settings: Settings) -> str:
    [(key, value)] = settings.items()
    return entry("fairness" if key in ("weak", "strong", "obliged") else "semantics", key, value)


def _tried(observation: str, remedies: list[Settings], recheck: Recheck) -> Indication:
    still: dict[str, PropertyResult] = {}
    for settings in remedies:
        result = recheck(settings)
        if result and result.verdict == "holds":
            return Indication(f"{observation}; with {_written(settings)} the property holds.", True)
        still |= {_written(settings): result} if result and result.verdict == "violated" else {}
    if not still:
        return Indication(f"{observation}; try {' or '.join(map(_written, remedies))}.", True)
    sentence = f"{observation}, but the property is still violated with {' or '.join(still)}."
    examples = (example for result in still.values() for example in result.counterexamples)
    gists = [example.gist for example in examples if isinstance(example, ReplayedExample) and example.gist]
    return Indication(f"{sentence} In that case: {gists[0]}" if gists else sentence, False)


def _assumptions(clues: Clues) -> Iterator[Indication]:
    assumed: dict[str, int] = {}
    for number, step in enumerate(clues.told.steps, 1) if labels_of(clues.run.moves, Kind.ASSUME) else ():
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
    losses = (label for label in clues.replay.assembly.labels if label.element.loss is LossCause.QUEUE_FULL)
    concerning = (loss for loss in losses if loss.owner in clues.builder.concerned)
    search.watched = set(map(interpreter.label_number, concerning))
    while search.watched and not search.is_complete and search.expanded < most_states:
        for _, (label, _) in search.expand()[1]:
            lost[f"{label.text} to {label.owner}"] = None
            search.watched.discard(interpreter.label_number(label))
    if lost:
        text = f"A full queue can lose {listed(sorted(lost)[:5])} too"
        yield Indication(f"{text}, so mending the machines may not be enough.", False)
