"""Which of the design's messages each arrow of a diagram may be."""

from hanrei.checks.scenarios import traffic
from hanrei.checks.scenarios.binding import Binding
from hanrei.checks.scenarios.carriers import Carriers
from hanrei.checks.scenarios.claims import fragments_in
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.steps import expressions as e
from hanrei.steps.statements import Emit
from hanrei.steps.system import Queue
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.structure.features import classes_of


class Routes:
    def __init__(self, diagram: uml.Interaction, binding: Binding, assembly: Assembly) -> None:
        self._assembly, self._world, self.objects = assembly, assembly.world, dict(binding)
        self._carriers = Carriers(self._world)
        self.sendings: dict[traffic.Route, list[Emit]] = {}
        for statement in assembly.system.statements():
            if isinstance(statement, Emit) and (route := traffic.route_of(statement.label)):
                self.sendings.setdefault(route, []).append(statement)
        classes = self._world.population.behaviors.classes
        self._operations = {operation.name for owner in classes for operation in owner.operations}
        self.names = traffic.event_names(assembly) | self._world.types.signals.keys()
        self.of: dict[uml.Message, list[traffic.Route]] = {}
        self.results: set[uml.Message] = set()  # replies whose label is the value returned
        self.needless: list[uml.Message] = []  # replies to what is no call
        self._unanswered: list[uml.Message] = []
        drawn = (each.message for each in fragments_in(diagram.fragments) if isinstance(each, uml.Occurrence))
        for message in dict.fromkeys(drawn):
            self._add(message)

    def is_named(self, route: traffic.Route, name: str) -> bool:
        return not route.is_reply and name in traffic.names_of(self._world, route.name)

    def queue(self, route: traffic.Route, diagram: uml.Interaction) -> Queue | None:
        name = self.sendings[route][0].label.element.queue
        if name and self._may_overtake(route):
            cause = f"{route.receiver} defers {route.name} by its arguments or port"
            raise refusal(diagram, f"{cause}, so one may overtake another")
        return next((each for each in self._assembly.system.queues if each.name == name), None)

    def _may_overtake(self, route: traffic.Route) -> bool:
        is_awaited = all(emit.label.kind == Kind.CALL for emit in self.sendings[route])
        if is_awaited and len(self._assembly.actors[route.sender].behavior.threads) == 1:
            return False  # there is never a second on its way
        receiver = self._world.population.named[route.receiver]
        mailbox, behavior = self._world.mailboxes[receiver], self._world.behaviors[receiver]
        deferrals = [behavior.deferral(event).may for event in mailbox.codes if event.name == route.name]
        if len(deferrals) > 1 and any(deferral != e.FALSE for deferral in deferrals):
            return True
        return not e.names_read(deferrals).isdisjoint(field.name for field in mailbox.fields)

    def _add(self, message: uml.Message) -> None:
        if message.unsupported:
            raise refusal(message, message.unsupported)
        ends = tuple(self.objects[end] for end in (message.sender, message.receiver) if end)
        self._refuse_if_carried(message, ends)
        between = [route for route in self.sendings if self._joins(message, route)]
        named = [route for route in between if self.is_named(route, message.name)]
        back = message.receiver, message.sender
        calls = [earlier for earlier in self._unanswered if (earlier.sender, earlier.receiver) == back]
        call = next((each for each in reversed(calls) if each.name == message.name), None)
        is_signal = message.name in self.names - self._operations
        # A dashed arrow is often drawn for a signal that answers another.
        if not message.isReply or named or (is_signal and not call):
            traffic.check_event_name(message, message.name, self.names)
            if not named and self._assembly.actors.keys().isdisjoint(ends):
                raise refusal(message, "neither its sender nor its receiver has a behaviour")
            self.of[message] = named
            self._unanswered.append(message)
            return
        call = call or next((each for each in reversed(calls) if self.is_call(each)), None)
        name = call.name if call else message.name
        answers = [route for route in between if route.is_reply and route.name == name]
        if call is None and name not in self._operations:
            if message.name:
                traffic.check_event_name(message, message.name, self.names)
            self.needless.append(message)
        elif not answers and call and any(route.sender == traffic.ENVIRONMENT for route in self.of[call]):
            self.needless.append(message)
        else:
            self.of[message] = answers
            self.results |= {message} if message.name != name else set()

    def _refuse_if_carried(self, message: uml.Message, ends: tuple[str, ...]) -> None:
        """Where messages may be lost, copied or overtaken, a receipt cannot be paired with its sending."""
        for route in self.sendings:
            if self._carriers.links.get(route.receiver) == ends and self.is_named(route, message.name):
                remedy = f"a message from {ends[0]} to outside the diagram and one from there to {ends[1]}"
                cause = f"it crosses a domain's link, where no arrow can follow it; draw it as {remedy}"
                raise refusal(message, cause)

    def is_call(self, message: uml.Message) -> bool:
        callee = self._world.population.named.get(self.objects[message.receiver] if message.receiver else "")
        owners = classes_of(callee.classifier) if callee else []
        return any(each.name == message.name for owner in owners for each in owner.operations)

    def _stands_for(self, lifeline: uml.Lifeline) -> tuple[str, ...]:
        """The environment acts for an object that has no behaviour."""
        name = self.objects[lifeline]
        return (name,) if name in self._assembly.actors else (name, traffic.ENVIRONMENT)

    def _joins(self, message: uml.Message, route: traffic.Route) -> bool:
        """An end with no lifeline is the environment, or any object that is not drawn."""
        drawn = set(self.objects.values()) - {traffic.ENVIRONMENT}
        return all(
            name in self._stands_for(lifeline) if lifeline else name not in drawn
            for lifeline, name in ((message.sender, route.sender), (message.receiver, route.receiver))
        )
