"""Who waits for whom at the end of a run, and what is wrong, in the domains' words."""

import re
from collections.abc import Iterable

from hanrei.mappings.reverse.display import Display
from hanrei.mappings.reverse.tracing import TracedRun
from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import circular_wait


class Ending:
    def __init__(self, telling: TracedRun) -> None:
        self.telling, self.run = telling, telling.run
        self.waits = {each.lifeline: each for each in self.run.waits}
        self.sentences: list[str] = []
        self.retold: set[i.Lifeline] = set()
        self.unmentioned = set(telling.hidden)

    def tell(self, finished: set[i.Lifeline]) -> None:
        telling, run = self.telling, self.run
        self._see_through_links()
        self._add_starved_calls()
        for lifeline, wait in list(self.waits.items()):
            if wait.message is not None:
                self._apply(lifeline, telling.about("wait", wait.message, lifeline))
        for lifeline, drawn in telling.objects.items():
            commons = [(name, "") for name in telling.commons(lifeline)]
            facts = {"waiting": lifeline in self.waits, "finished": lifeline in finished}
            self._apply(lifeline, display := telling.rules.display("end", drawn, commons, drawn, **facts))
            if display.is_ruled and not display.is_shown and lifeline in self.waits:
                self.unmentioned.add(lifeline)
        waits = [self.waits[head] for head in run.lifelines if head in self.waits.keys() - self.unmentioned]
        for wait in waits:
            self._tidy(wait)
        retold = (circle for circle in _circles(waits) if self.retold & set(circle))
        circles = [circular_wait([head.name for head in circle]) for circle in retold]
        generic = [text for text in run.explanation if not _names_any(text, self.unmentioned)]
        run.circularWait = run.circularWait if run.circularWait in generic else next(iter(circles), "")
        run.loopText = "" if _names_any(run.loopText, telling.hidden) else run.loopText
        run.waits, run.explanation = waits, list(dict.fromkeys([*generic, *circles, *self.sentences]))

    def _add_starved_calls(self) -> None:
        """In a run that repeats for ever, a common call that is never taken waits for ever."""
        telling = self.telling
        for message in telling.timeline.ends if self.run.loopStart >= 0 else ():
            is_common = telling.common_event(message.receiver, telling.generic_names[message])
            if is_common and message.sort == "call" and not telling.timeline.end(message, is_start=False):
                wait = i.Wait(lifeline=message.sender, message=message, awaited=message.receiver)
                self.waits.setdefault(message.sender, wait)

    def _see_through_links(self) -> None:
        """To wait for a hidden object on a link is to wait for the link's source."""
        for lifeline in self.telling.hidden:
            link = getattr(self.telling.objects.get(lifeline), "origin", None)
            if not isinstance(link, uml.Slot) or link.eContainer() not in self.telling.lifelines:
                continue
            source = self.telling.lifelines[link.eContainer()]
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
                    wait.awaited = self.telling.lifelines.get(awaited[0], wait.awaited)
                wait.text = values[-1]
                self.retold.add(lifeline)

    def _tidy(self, wait: i.Wait) -> None:
        """Takes out of a wait whatever is common and not shown."""
        telling, message = self.telling, wait.message
        wait.awaited = None if wait.awaited in telling.hidden else wait.awaited
        is_common = message and telling.common_event(message.receiver, telling.generic_names[message])
        if message and (message not in telling.timeline.ends or message.receiver in telling.hidden):
            wait.message = None
        if wait.lifeline not in self.retold and (is_common or _names_any(wait.text, telling.hidden)):
            wait.text = f"waits for {wait.awaited.name}" if wait.awaited else "cannot go on"


def _names_any(text: str, lifelines: Iterable[i.Lifeline]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(each.name)}(?!\w)", text) for each in lifelines)


def _circles(waits: list[i.Wait]) -> list[list[i.Lifeline]]:
    awaited = {each.lifeline: each.awaited for each in waits}
    circles, seen = [], set()
    for start in awaited:
        path: list[i.Lifeline] = []
        at: i.Lifeline | None = start
        while at is not None and at in awaited and at not in seen:
            seen.add(at)
            path.append(at)
            at = awaited[at]
        if at in path:
            circles.append(path[path.index(at) :])
    return circles
