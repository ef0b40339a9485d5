"""What a run itself says about its fault: who waits, what is lost, who is passed over, what was written."""

from dataclasses import dataclass, field
from functools import cached_property

from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import listed
from hanrei.steps.expressions import names_read
from hanrei.steps.queries import Ctl, Ltl, Occurs, Reach
from hanrei.steps.system import Step
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.reverse.causes import wording
from hanrei.transforms.reverse.counterexamples import ExampleBuilder

MOST_WAITS = 3
MOST_ROUND = 2_000  # states of a loop, in which steps that are passed over are looked for


@dataclass(frozen=True)
class Clue:
    text: str
    elements: list[uml.Element] = field(default_factory=list)
    step: int | None = None  # the one that the text is about
    loss: i.LossKind | None = None

    @property
    def sentence(self) -> str:
        return f"At step {self.step}, {self.text}" if self.step else self.text


class Clues:
    """All but `passed_over` are in the words of the `told` run."""

    def __init__(self, builder: ExampleBuilder, told: i.Interaction) -> None:
        self.builder, self.told, self.run, self.replay = builder, told, builder.run, builder.replay
        self.is_plain = builder.design.is_plain

    def best_first(self) -> list[Clue]:
        is_timeless = isinstance(self.run.query, Reach | Ltl | Ctl) and self.run.trace.loop_start is None
        overtaking = self._overtaking() if is_timeless else None
        clues = [overtaking, self._starving(), self._waiting(), self._failing()]
        # Beside a circular wait, a lost event is less likely to be what matters.
        clues.insert(len(clues) if self.told.circularWait else 1, self._loss())
        return [clue for clue in clues if clue]

    @cached_property
    def losses(self) -> list[tuple[int, i.Loss]]:
        """With their steps: what the objects concerned lose, then what they send in vain."""
        steps, concerned = enumerate(self.told.steps, 1), self.builder.concerned
        found = [(n, each) for n, step in steps for each in step.occurrences if isinstance(each, i.Loss)]
        lost = [(n, loss) for n, loss in found if not concerned or loss.lifeline.name in concerned]
        sent_in_vain = [(n, loss) for n, loss in found if loss.message.sender.name in concerned]
        return lost + sent_in_vain

    @cached_property
    def passed_over(self) -> list[Step]:
        """The steps of the objects concerned that are enabled in the loop, though they never move in it."""
        start, interpreter = self.run.trace.loop_start, self.replay.interpreter
        if start is None or not isinstance(self.run.query, Ltl | Ctl):
            return []
        loop = self.run.moves[start:]
        states = {move.state for move in loop[:MOST_ROUND] if move.state} or {self.replay.state}
        stable = filter(interpreter.is_stable, states)
        enabled = {step for state in stable for step in interpreter.enabled(state)}
        steps = [interpreter.steps[step] for step in sorted(enabled - {move.step.id for move in loop})]
        return [step for step in steps if step.owner in self.builder.concerned and step.kind != "environment"]

    def _starving(self) -> Clue | None:
        moving = {move.step.owner for move in self.run.moves[self.run.trace.loop_start :]}
        for step in self.passed_over:
            transition = step.element
            if step.owner not in moving and isinstance(transition, uml.Transition) and not transition.rule:
                rivals = listed(sorted(moving)) if self.is_plain and moving else "the others"
                text = f"{step.owner} starves: {wording.arrow(transition)} is enabled again and again"
                return Clue(f"{text}, but each time the turn goes to {rivals}.", [transition])
        return None

    def _loss(self) -> Clue | None:
        if not self.losses:
            return None
        number, loss = self.losses[0]
        message, name = loss.message, loss.lifeline.name
        before = self.replay.state_after(self.told.steps[number - 1].reached - 1)
        places = self.replay.innermost(name, before) if name in self.replay.assembly.actors else []
        places = [place for place in places if self.builder.design.drawn(place.element)]
        where = f" in {', '.join(place.name for place in places)}" if places else ""
        fate = "lost: no transition takes it there" if loss.kind == "discarded" else f"lost: {loss.reason}"
        # A domain's author may have written the whole phrase, such as "lost on the link".
        if loss.kind == "link" and (not loss.reason or loss.reason.startswith("lost")):
            fate = loss.reason or "lost"
        text = f"{message.name} from {message.sender.name} reaches {name}{where} and is {fate}."
        return Clue(text, [*(place.element for place in places), *_origin(message)], number, loss.kind)

    def _waiting(self) -> Clue | None:
        """A blocked call says more than a wait for an event, so it comes with the step that made it."""
        if not (waits := self.told.waits):
            return None
        chosen = [wait for wait in waits if wait.message and len(waits) <= 2 * MOST_WAITS] or waits
        shown = chosen if len(chosen) <= MOST_WAITS else chosen[:2]
        texts = (f"{w.lifeline.name}{self._occasion(w)} {w.text.removesuffix('.')}" for w in shown)
        more = f"; {len(chosen) - len(shown)} more wait as well" if shown != chosen else ""
        elements = [element for wait in (*chosen, *waits) for element in _site(wait)]
        return Clue(f"{'; '.join(texts)}{more}.", elements)

    def _occasion(self, wait: i.Wait) -> str:
        for step in reversed(list(self.told.steps)) if wait.message else ():
            if any(isinstance(each, i.Send) and each.message is wait.message for each in step.occurrences):
                where = f" in {', '.join(step.source)}" if step.source else ""
                return f", on {step.event}{where}," if step.event else ""
        return ""

    def _failing(self) -> Clue | None:
        if not isinstance(self.run.query, Occurs) or self.run.trace.loop_start is not None:
            return None
        moves = self.replay.moves_of(len(self.replay.begins))
        sentence = f"It happens at step {len(self.told.steps)}, where {wording.deed(moves)}."
        return Clue(sentence, wording.elements_of(moves)) if self.is_plain else None

    def _overtaking(self) -> Clue | None:
        """The step that breaks a condition, and the earlier write that its guard pays no heed to."""
        last = len(self.replay.begins)
        if not last or not self.is_plain:
            return None
        moves = self.replay.moves_of(last)
        text, elements = wording.deed(moves), wording.elements_of(moves)
        if write := self._last_write():
            number, name, value = write
            if number == last:
                return Clue(f"{text}, which makes {name} {value}.", elements, last)
            heed = "" if name in names_read(m.step.guard for m in moves) else f", without looking at {name},"
            earlier = self.replay.moves_of(number)
            others = [f"{each} = {shown}" for each, shown in self._written(number).items() if each != name]
            along = f" (with {', '.join(others[:2])})" if others else ""
            text += f"{heed} after step {number} has made {name} {value}{along}"
            elements += wording.elements_of(earlier)
        return Clue(f"{text}.", elements, last)

    def _last_write(self) -> tuple[int, str, str] | None:
        """The step, attribute and value of the last write to what the property reads."""
        for number in range(len(self.replay.begins), 0, -1):
            for name, value in self._written(number).items():
                if name in self.builder.read:
                    return number, name, value
        return None

    def _written(self, number: int) -> dict[str, str]:
        return {
            f"{label.owner}.{label.text}": label.element.types[0].show(values[0])
            for move in self.replay.moves_of(number)
            for label, values in move.events
            if label.kind == Kind.VALUE
        }


def _origin(message: i.Message) -> list[uml.Element]:
    """The action that sent it, or the transition whose effect did."""
    element = message.element
    holder = element.eContainer() if isinstance(element, uml.Behavior) else None
    return [holder if isinstance(holder, uml.Transition | uml.State) else element] if element else []


def _site(wait: i.Wait) -> list[uml.Element]:
    final = wait.lifeline.final
    return _origin(wait.message) if wait.message else final.elements if final else []
