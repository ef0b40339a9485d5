"""The states that a lifeline shows: its own in the domain's words, or those that rules put in their place."""

from hanrei.mappings.elements import contents
from hanrei.mappings.reverse.display import Display
from hanrei.mappings.reverse.tracing import TracedRun
from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage


class ShownStates:
    def __init__(self, traced: TracedRun) -> None:
        self._traced, self._common = traced, traced.generic.common
        self._shown: dict[i.Lifeline, list[str]] = {}
        self._replacing: dict[i.Lifeline, list[str]] = {}  # by the command `state`

    def invariant(self, lifeline: i.Lifeline, invariant: i.StateInvariant | None) -> i.StateInvariant | None:
        if lifeline in self._replacing:
            return i.StateInvariant(lifeline=lifeline, states=self._replacing[lifeline])
        if invariant is None or not (states := self.names(lifeline, invariant.states)):
            return None
        elements = [each for each in invariant.elements if each not in self._common]
        return i.StateInvariant(lifeline=lifeline, states=states, elements=elements)

    def names(self, lifeline: i.Lifeline, names: list[str]) -> list[str]:
        owners = lineage(self._traced.classifier(lifeline))
        states = {each.name: each for owner in owners for each in contents(owner, uml.State)}
        shown = []
        for name in names:
            state = states.get(name)
            commons = [self._common[state]] if state in self._common else []
            drawn = None if commons else self._traced.drawn(state)
            subject = self._traced.objects.get(lifeline)
            display = self._traced.rules.display("state", subject, commons, drawn, state=name)
            shown += [display.last("as", name)] if display.is_shown else []
        return list(dict.fromkeys(shown))

    def results(self, lifeline: i.Lifeline, display: Display) -> list[i.Occurrence]:
        made: list[i.Occurrence] = []
        for statement, values in display.said:
            if statement.verb == "state" and self._replacing.get(lifeline) != values:
                self._replacing[lifeline] = values
                made.append(i.StateInvariant(lifeline=lifeline, states=values))
            elif statement.verb == "note":
                made.append(i.Note(lifeline=lifeline, kind="result", text=values[0]))
        return made

    def start(self, lifeline: i.Lifeline) -> None:
        lifeline.initial = self.invariant(lifeline, lifeline.initial)
        self._shown[lifeline] = list(lifeline.initial.states) if lifeline.initial else []

    def entered(self, occurrence: i.StateInvariant) -> list[i.Occurrence]:
        lifeline = occurrence.lifeline
        invariant = self.invariant(lifeline, occurrence)
        if invariant is None or lifeline in self._replacing:
            return []
        is_same = list(invariant.states) == self._shown.get(lifeline)
        self._shown[lifeline] = list(invariant.states)
        is_designers = list(invariant.states) == list(occurrence.states) and invariant.elements
        return [] if is_same and not is_designers else [invariant]
