"""Who waits for whom at the end of a run, and what is wrong, in the domains' words."""

import re
from collections.abc import Iterable

from hanrei.mappings.reverse.display import Display
from hanrei.mappings.reverse.tracing import TracedRun
from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import circular_wait
from hanrei.steps.graphs import grouped, reachable


class Ending:
    def __init__(self, traced: TracedRun) -> None:
        self.traced, self.run = traced, traced.run
        self.waits = {each.lifeline: each for each in self.run.waits}
        self.sentences: list[str] = []
        self.retold: set[i.Lifeline] = set()
        self.unmentioned = set(traced.hidden)

    def tell(self, finished: set[i.Lifeline]) -> None:
        traced, run = self.traced, self.run
        self._see_through_links()
        self._add_starved_calls()
        for lifeline, wait in list(self.waits.items()):
            if wait.message is not None:
                self._apply(lifeline, traced.about("wait", wait.message, lifeline))
        for lifeline, drawn in traced.objects.items():
            commons = [(name, "") for name in traced.commons(lifeline)]
            facts = {"waiting": lifeline in self.waits, "finished": lifeline in finished}
            self._apply(lifeline, display := traced.rules.display("end", drawn, commons, drawn, **facts))
            if display.is_ruled and not display.is_shown and lifeline in self.waits:
                self.unmentioned.add(lifeline)
        waits = [self.waits[head] for head in run.lifelines if head in self.waits.keys() - self.unmentioned]
        for wait in waits:
            self._tidy(wait)
        retold = (circle for circle in _circles(waits) if self.retold & set(circle))
        circles = [circular_wait([head.name for head in circle]) for circle in retold]
        generic = [text for text in run.explanation if not _names_any(text, self.unmentioned)]
        run.circularWait = run.circularWait if run.circularWait in generic else next(iter(circles), "")
        run.loopText = "" if _names_any(run.loopText, traced.hidden) else run.loopText
        run.waits, run.explanation = waits, list(dict.fromkeys([*generic, *circles, *self.sentences]))

    def _add_starved_calls(self) -> None:
        """In a run that repeats for ever, a common call that is never taken waits for ever."""
        traced = self.traced
        for message in traced.timeline.ends if self.run.loopStart >= 0 else ():
            is_common = traced.common_events(message)
            if is_common and message.sort == "call" and not traced.timeline.end(message, is_start=False):
                wait = i.Wait(lifeline=message.sender, message=message, awaited=message.receiver)
                self.waits.setdefault(message.sender, wait)

    def _see_through_links(self) -> None:
        """To wait for a hidden object on a link is to wait for the link's source."""
        for lifeline in self.traced.hidden:
            link = getattr(self.traced.objects.get(lifeline), "origin", None)
            if not isinstance(link, uml.Slot) or link.eContainer() not in self.traced.lifelines:
                continue
            source = self.traced.lifelines[link.eContainer()]
            for wait in self.waits.values():
                wait.text = wait.text.replace(lifeline.name, source.name)
                wait.awaited = source if wait.awaited is lifeline else wait.awaited
            title = f"the link '{link.feature.name}' of {source.name}"
            self.run.explanation = [text.replace(lifeline.name, title) for text in self.run.explanation]
            self.run.circularWait = self.run.circularWait.replace(lifeline.name, title)
            self.run.loopText = self.run.loopText.replace(lifeline.name, title)

    def _apply(self, lifeline: i.Lifeline, display: Display) -> None:
        for statement, values in display.said:
            if statement.verb == "explain":
                self.sentences.append(values[0])
            elif statement.verb == "waits":
                wait = self.waits.setdefault(lifeline, i.Wait(lifeline=lifeline))
                awaited = values[0] if isinstance(values[0], list) else [values[0]]
                if len(awaited) == 1:  # to wait for any of several is no part of a circle
                    wait.awaited = self.traced.lifelines.get(awaited[0], wait.awaited)
                wait.text = values[-1]
                self.retold.add(lifeline)

    def _tidy(self, wait: i.Wait) -> None:
        """Takes out of a wait whatever is common and not shown."""
        traced, message = self.traced, wait.message
        wait.awaited = None if wait.awaited in traced.hidden else wait.awaited
        is_common = message and traced.common_events(message)
        if message and (message not in traced.timeline.ends or message.receiver in traced.hidden):
            wait.message = None
        if wait.lifeline not in self.retold and (is_common or _names_any(wait.text, traced.hidden)):
            wait.text = f"waits for {wait.awaited.name}" if wait.awaited else "cannot go on"


def _names_any(text: str, lifelines: Iterable[i.Lifeline]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(each.name)}(?!\w)", text) for each in lifelines)


def _circles(waits: list[i.Wait]) -> list[list[i.Lifeline]]:
    awaited = {each.lifeline: [each.awaited] for each in waits if each.awaited}
    chains = (reachable([start], lambda lifeline: awaited.get(lifeline, ())) for start in awaited)
    circles = (chain for chain in chains if chain[0] in awaited.get(chain[-1], ()))
    return [rotations[0] for rotations in grouped(circles, frozenset).values()]
