"""Tells a generic run by the domains' display rules. Whatever is domain-common is hidden unless shown."""

from hanrei.languages.rule_syntax import every_statement
from hanrei.mappings.elements import contents
from hanrei.mappings.forward.generic import Generic
from hanrei.mappings.reverse.display import Display
from hanrei.mappings.reverse.endings import Ending
from hanrei.mappings.reverse.states import ShownStates
from hanrei.mappings.reverse.tracing import TracedRun
from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.validate import flaws_of, invalid
from hanrei.transforms.forward.structure.features import attributes_of, role_name


class Retelling(TracedRun):
    def __init__(self, run: i.Interaction, generic: Generic) -> None:
        super().__init__(run, generic)
        self._before = self.values.snapshot()  # the values as the current step found them
        self._titles: dict[i.Lifeline, str] = {}
        self._messages: dict[i.Message, Display] = {}
        self._states = ShownStates(self)

    def tell(self) -> i.Interaction:
        run, timeline = self.run, self.timeline
        hosts = {lifeline: self._lifeline(lifeline) for lifeline in self.objects}
        for lifeline in self.objects:
            self._start(lifeline)
        for step in timeline.steps:
            self._step(step)
        finished = {lifeline for lifeline in self.objects if _has_finished(lifeline)}
        for lifeline in self.objects:
            lifeline.final = self._states.invariant(lifeline, lifeline.final)
        self._join_messages()
        Ending(self).tell(finished)
        for lifeline, name in self._titles.items():
            lifeline.name = name
        for lifeline, host in hosts.items():
            if host is not None:
                timeline.merge_lifelines(lifeline, host)
                self.hidden.add(lifeline)
        for message in list(timeline.ends):
            if {message.sender, message.receiver} & self.hidden:
                timeline.drop(message)
        for occurrences in timeline.steps.values():
            occurrences[:] = [each for each in occurrences if each.lifeline not in self.hidden]
        talking = {end for message in timeline.ends for end in (message.sender, message.receiver)}
        self.hidden.update(head for head in run.lifelines if head.isEnvironment and head not in talking)
        timeline.write(self.hidden)
        run.rules.extend(self.rules.used)
        self._validate()
        return run

    def _validate(self) -> None:
        """Only `merge` and `relay` move the parts of a run, so a flaw is the error of a rule with those."""
        if flaws := list(flaws_of(self.run)):
            for rule in self.rules.used.values():
                if any(command.verb in ("merge", "relay") for command in every_statement(rule.body)):
                    raise rule.place.error(f"{rule.name} makes an invalid diagram: {flaws[0]}")
            raise invalid(flaws)

    def _lifeline(self, lifeline: i.Lifeline) -> i.Lifeline | None:
        """Heads or hides a lifeline, and returns the one that it is merged into."""
        drawn = self.objects[lifeline]
        commons = self.commons(lifeline) if drawn in self.generic.created else []
        display = self.rules.display("lifeline", drawn, [(each, "") for each in commons], drawn)
        stereotypes = ", ".join(self.generic.design.stereotypes(drawn))
        lifeline.stereotype = display.last("mark", stereotypes or lifeline.stereotype)
        lifeline.className = commons[0] if commons else lifeline.className
        self._titles[lifeline] = display.last("as", lifeline.name)
        if target := self.lifelines.get(display.last("relay")):
            self.timeline.relay(lifeline, target, display.last("lose", "lost on its way"))
        if target or not display.is_shown:
            self.hidden.add(lifeline)
        return self.lifelines.get(display.last("merge"))

    def _start(self, lifeline: i.Lifeline) -> None:
        for attribute in attributes_of(self.classifier(lifeline)).values():
            self._states.results(lifeline, self._value(lifeline, attribute))
        self._states.start(lifeline)

    def _step(self, step: i.Step) -> None:
        """Rules see the values as they are at the end of the step."""
        occurrences, changed = self.timeline.steps[step], {}
        before = self._before = self.values.snapshot()
        for note in (each for each in occurrences if isinstance(each, i.Note) and each.kind == "value"):
            owner = self.objects.get(note.lifeline)
            if owner and (name := self.values.assign(owner, note.text)):
                changed[note.lifeline, name] = note
                if before[owner].get(name) == self.values.member(owner, name):
                    del changed[note.lifeline, name]
        occurrences[:] = [told for each in occurrences for told in self._occurrence(step, each, changed)]
        step.source = self._states.names(step.lifeline, step.source)
        step.target = self._states.names(step.lifeline, step.target)
        for arrival in (each for each in occurrences if isinstance(each, i.Receive | i.Loss)):
            if step.event == self.generic_names[arrival.message]:
                step.event = arrival.message.name if self._messages[arrival.message].is_shown else ""

    def _occurrence(
        self, step: i.Step, occurrence: i.Occurrence, changed: dict[tuple[i.Lifeline, str], i.Note]
    ) -> list[i.Occurrence]:
        lifeline = occurrence.lifeline
        if isinstance(occurrence, i.Send | i.Receive | i.Loss):
            message = occurrence.message
            if message not in self._messages:
                self._message(message)
            if isinstance(occurrence, i.Send) or message.answers or not self._messages[message].said:
                return [occurrence]
            display = self.about("message", message, message.sender)
            return [occurrence, *self._states.results(message.receiver, display)]
        if isinstance(occurrence, i.StateInvariant):
            return self._states.entered(occurrence)
        assert isinstance(occurrence, i.Note)
        element = occurrence.element
        if occurrence.kind == "time" and self._is_common_timer(lifeline, occurrence.text):
            step.event = ""
            return []
        if occurrence.kind == "value" and isinstance(element, uml.Property):
            if element.rule and occurrence not in changed.values():
                return []
            display = self._value(lifeline, element)
        elif occurrence.kind == "action" and element in self.generic.drawn:
            drawn = self.generic.drawn[element]
            display = self.rules.display("action", self.objects.get(lifeline), (), drawn)
            display.is_shown &= display.is_ruled or not element.rule
            if element.rule:
                stereotypes = ", ".join(self.generic.design.stereotypes(drawn))
                occurrence.text = f"«{stereotypes}» {drawn.name}".strip()
        else:
            is_made = isinstance(element, uml.Element) and element.rule
            return [] if occurrence.kind == "action" and is_made else [occurrence]
        occurrence.text = display.last("as", occurrence.text)
        results = self._states.results(step.lifeline if lifeline in self.hidden else lifeline, display)
        has_results = any(command.verb in ("note", "state") for command, _ in display.said)
        is_replaced = has_results and not display.last("as")
        return [occurrence, *results] if display.is_shown and not is_replaced else results

    def _is_common_timer(self, lifeline: i.Lifeline, event: str) -> bool:
        commons = (self.generic.book.commons[name] for name in self.commons(lifeline))
        return any(trigger.name == event for each in commons for trigger in contents(each, uml.Trigger))

    def _value(self, lifeline: i.Lifeline, attribute: uml.Property) -> Display:
        subject = self.objects.get(lifeline)
        if subject is None:
            return Display(not attribute.rule)
        commons = [self.generic.common.get(attribute, ("", ""))] if attribute.rule else []
        drawn = None if commons else self.drawn(attribute)
        name = role_name(attribute)
        value, previous = self.values.member(subject, name), self._before[subject].get(name)
        return self.rules.display("value", subject, commons, drawn, value=value, previous=previous)

    def _message(self, message: i.Message) -> None:
        is_common = self.common_events(message)
        if message.answers is None:
            display = self.about("message", message, message.sender)
            message.name = display.last("as", message.name)
            if is_common and not display.keeps("arguments"):
                message.arguments.clear()
        else:
            call = self._messages[message.answers]
            display = Display(call.is_shown and (call.keeps("reply") or not is_common))
            message.name = message.answers.name if is_common else message.name
        self._messages[message] = display

    def _join_messages(self) -> None:
        timeline = self.timeline
        in_loop = set(list(timeline.steps)[self.run.loopStart :]) if self.run.loopStart >= 0 else set()
        for message, display in self._messages.items():
            start = timeline.end(message, is_start=True)
            if not display.is_shown:
                timeline.drop(message)
            elif earlier := display.last("merge"):
                timeline.merge_messages(message, earlier)
            elif message.sort == "call" and self.common_events(message) and not display.keeps("reply"):
                timeline.draw_when_received(message)
                if start and start[0] in in_loop and not timeline.end(message, is_start=False):
                    timeline.drop(message)  # it is taken when the loop comes round, and is drawn there


def _has_finished(lifeline: i.Lifeline) -> bool:
    final = lifeline.final
    return final is not None and all(isinstance(each, uml.FinalState) for each in final.elements)
