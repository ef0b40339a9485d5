"""Joins messages and lifelines of a run."""

from collections.abc import Collection

from hanrei.metamodels import interaction as i
from hanrei.metamodels.describe import with_arguments

PlacedEnd = tuple[i.Step, i.Send | i.Receive | i.Loss]  # an end of a message, and the step that it is in


class Timeline:
    """A run's occurrences in plain lists, a list for each step, while they are moved about."""

    def __init__(self, run: i.Interaction) -> None:
        self.run = run
        self._begun_in: dict[i.Message, i.Step] = {}  # the step that a moved sending was in
        self.steps = {step: list(step.occurrences) for step in run.steps}
        self.ends: dict[i.Message, list[PlacedEnd]] = {message: [] for message in run.messages}
        for step, occurrences in self.steps.items():
            for each in occurrences:
                if isinstance(each, i.Send | i.Receive | i.Loss):
                    self.ends[each.message].append((step, each))

    def end(self, message: i.Message, is_start: bool) -> PlacedEnd | None:
        ends = self.ends.get(message, ())
        return next(((step, end) for step, end in ends if isinstance(end, i.Send) == is_start), None)

    def drop(self, message: i.Message) -> None:
        for step, occurrence in self.ends.pop(message, ()):
            self.steps[step].remove(occurrence)

    def move(
        self, message: i.Message, is_start: bool, step: i.Step, anchor: i.Occurrence, after: bool
    ) -> None:
        if found := self.end(message, is_start):
            self.steps[found[0]].remove(found[1])
            self.ends[message].remove(found)
            self.steps[step].insert(self.steps[step].index(anchor) + after, found[1])
            self.ends[message].append((step, found[1]))

    def draw_when_received(self, message: i.Message) -> None:
        """One plain arrow, at the moment when the call takes effect."""
        start, arrival = self.end(message, is_start=True), self.end(message, is_start=False)
        if start and arrival and start[0] is not arrival[0]:
            self._begun_in[message] = start[0]
            self.move(message, True, *arrival, after=False)

    def merge_messages(self, message: i.Message, earlier_name: str) -> None:
        """The latest message of that name between the same two objects takes this one's place."""
        pair, messages = {message.sender, message.receiver}, list(self.ends)
        before = messages[: messages.index(message)]
        namesakes = (other for other in before if other.name == earlier_name)
        earlier = [other for other in namesakes if {other.sender, other.receiver} == pair]
        if earlier and (here := self.end(message, is_start=True)):
            self.move(earlier[-1], False, *here, after=False)
            self.draw_when_received(earlier[-1])
        self.drop(message)

    def merge_lifelines(self, lifeline: i.Lifeline, host: i.Lifeline) -> None:
        for message in list(self.ends):
            if {message.sender, message.receiver} == {lifeline, host}:
                self.drop(message)
            message.sender = host if message.sender is lifeline else message.sender
            message.receiver = host if message.receiver is lifeline else message.receiver
        for wait in self.run.waits:
            wait.lifeline = host if wait.lifeline is lifeline else wait.lifeline
        for step, occurrences in self.steps.items():
            step.lifeline = host if step.lifeline is lifeline else step.lifeline
            for each in occurrences:
                each.lifeline = host if each.lifeline is lifeline else each.lifeline

    def relay(self, lifeline: i.Lifeline, target: i.Lifeline, reason: str) -> None:
        """What a go-between receives and sends on is one message. What it does not send on is lost."""
        carried = [message for message in self.ends if lifeline in (message.sender, message.receiver)]
        for step in (step for step in self.steps if step.lifeline is lifeline):
            for arrival in [each for each in self.steps[step] if isinstance(each, i.Receive)]:
                message = arrival.message
                sent_on = [each.message for each in self.steps[step] if isinstance(each, i.Send)]
                onward = [sent for sent in sent_on if sent.name == message.name and sent.sender is lifeline]
                if not onward:
                    loss = i.Loss(lifeline=lifeline, message=message, kind="link", reason=reason)
                    self.steps[step].insert(self.steps[step].index(arrival), loss)
                    self.ends[message].append((step, loss))
                self.steps[step].remove(arrival)
                self.ends[message].remove((step, arrival))
                for duplicate in onward[1:]:
                    self._duplicate(message, duplicate)
                if onward:
                    self._continue(message, onward[0])
        for message in (message for message in self.ends if message.receiver is lifeline):
            message.receiver = target
            if ending := self.end(message, is_start=False):
                ending[1].lifeline = target
        sent = [each.message for step in self.steps.values() for each in step if isinstance(each, i.Send)]
        self._note_overtaking([message for message in sent if message in carried])

    def _note_overtaking(self, messages: list[i.Message]) -> None:
        """The messages are in the order in which they were sent."""
        ranks, latest = {message: rank for rank, message in enumerate(messages)}, -1
        for occurrences in self.steps.values():
            arrivals = [each for each in occurrences if isinstance(each, i.Receive) and each.message in ranks]
            for arrival in arrivals:
                if (rank := ranks[arrival.message]) < latest:
                    text = f"{_title(arrival.message)} is late: {_title(messages[latest])} overtook it"
                    note = i.Note(lifeline=arrival.lifeline, kind="result", text=text)
                    occurrences.insert(occurrences.index(arrival) + 1, note)
                latest = max(latest, rank)

    def _continue(self, message: i.Message, onward: i.Message) -> None:
        message.receiver = onward.receiver
        if ending := self.end(onward, is_start=False):
            ending[1].message = message
            self.ends[onward].remove(ending)
            self.ends[message].append(ending)
        self.drop(onward)

    def _duplicate(self, message: i.Message, duplicate: i.Message) -> None:
        duplicate.sender, duplicate.element = message.sender, message.element
        if (start := self.end(message, is_start=True)) and (own := self.end(duplicate, is_start=True)):
            own[1].lifeline = message.sender
            self.move(duplicate, True, *start, after=True)
            text = f"{_title(message)} is duplicated on its way"
            note = i.Note(lifeline=message.sender, kind="result", text=text)
            self.steps[start[0]].insert(self.steps[start[0]].index(start[1]) + 1, note)

    def write(self, hidden: Collection[i.Lifeline]) -> None:
        """Puts the lists back into the run. What is left of a hidden object's step joins the step before."""
        run, kept, loop_start = self.run, list[i.Step](), -1
        for number, (step, occurrences) in enumerate(self.steps.items()):
            loop_start = len(kept) if number == run.loopStart else loop_start
            step.occurrences.clear()
            first = occurrences[0] if occurrences else None
            if isinstance(first, i.Send) and (begun := self._begun_in.get(first.message)):
                source, target = list(begun.source), list(begun.target)
                kept.append(i.Step(lifeline=first.lifeline, source=source, target=target))
                kept[-1].reached = step.reached - 1
                kept[-1].occurrences.extend(occurrences[:2])
                occurrences = occurrences[2:]
            if step.lifeline not in hidden and occurrences:
                kept.append(step)
            elif occurrences and len(kept) in (0, loop_start):
                kept.append(i.Step(lifeline=occurrences[0].lifeline))
            if occurrences:
                kept[-1].occurrences.extend(occurrences)
                kept[-1].reached = step.reached
        run.steps, run.loopStart, run.messages = kept, loop_start, list(self.ends)
        run.lifelines = [lifeline for lifeline in run.lifelines if lifeline not in hidden]
        run.waits = [wait for wait in run.waits if wait.lifeline not in hidden]
        for message in run.messages:
            message.answers = message.answers if message.answers in self.ends else None
        for wait in run.waits:
            wait.message = wait.message if wait.message in self.ends else None


def _title(message: i.Message) -> str:
    return with_arguments(message.name, message.arguments)
