"""Lowers sends and calls: where they go, and what they are to their receiver."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from hanrei.errors import refusal
from hanrei.languages import syntax as s
from hanrei.metamodels import uml
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, Expr
from hanrei.steps.statements import Emit, cases, when
from hanrei.transforms.forward.control.program import Option, Program, Suspend, Thread, choose, clear
from hanrei.transforms.forward.data.attributes import Holder, read
from hanrei.transforms.forward.data.changes import notice
from hanrei.transforms.forward.data.evaluation import Evaluator
from hanrei.transforms.forward.data.mailboxes import Event
from hanrei.transforms.forward.data.names import SELF, THIS, Unreadable
from hanrei.transforms.forward.data.values import UNKNOWN, Slot, Type, Value
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.structure.features import operation_of, result_of
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.structure.wiring import Address
from hanrei.transforms.forward.world import World

# The receivers that one message may have, each with its condition, and when it is any of them.
Receivers = tuple[list[tuple[Expr, Address]], Expr]


def one_of(options: Sequence[tuple[Expr, Program]], unknown: Expr, description: str) -> Program:
    """The program whose condition holds; any of them where `unknown` does."""
    known = cases(options[:-1], options[-1][1])
    if unknown == FALSE:
        return known
    return when(unknown, choose(Option(TRUE, body, description) for _, body in options), known)


class Messenger(Evaluator):
    """An evaluator with side effects, which it collects in `program`."""

    owner: Object
    element: uml.Element

    def __init__(
        self, world: World, owner: Object, element: uml.Element, names: dict[str, Holder], thread: Thread
    ) -> None:
        super().__init__(world, owner, element, names)
        self.thread, self.actor = thread, thread.owner
        self.program: Program = ()
        self.temporaries: list[Slot] = []
        self.written: set[str] = set()

    def run_method(
        self, target: Object, operation: uml.Operation, arguments: list[Value]
    ) -> tuple[Program, Value]:
        raise NotImplementedError

    def assign(self, target: s.Expression, value: Callable[[Type], Value]) -> None:
        raise NotImplementedError

    def add(self, program: Program) -> None:
        """Adds to the program, after the tests that the expressions so far need."""
        text = f"{self.owner.name} evaluates the rest of an expression, or not"
        options = [Option(self.reached.may, program, text), Option(e.negate(self.reached.must), (), text)]
        guarded = when(self.reached.must, program) if self.reached.is_formal else choose(options)
        self.program += (*self.take_hazards(), *guarded)

    def temporary(self, name: str, kind: Type) -> Slot:
        self.temporaries.append(
            Slot(self.world, f"{self.thread.name}.{name}", self.actor, kind, self.element)
        )
        self.thread.temporaries += self.temporaries[-1].variables
        return self.temporaries[-1]

    def suspend(self, until: Expr, reason: str) -> Program:
        return *notice(self.world, self.written), Suspend(self.thread, until, reason, self.element)

    def send(self, signal: str, arguments: Sequence[s.Expression], target: s.Expression | None) -> None:
        if target is None or (isinstance(target, s.Name) and target.text == "env"):
            groups = self._likely_receivers(signal) if target is None else []
        else:
            groups = self._receivers(target, signal)
        self._message(signal, arguments, groups, is_signal=True)

    def call(self, tree: s.Call) -> Value:
        name = s.last_name(tree.callee)
        base = tree.callee.base if isinstance(tree.callee, s.Member) else THIS
        is_own = isinstance(base, s.Name) and base.text in SELF
        if is_own and not self._understands(self.owner, name):
            for argument in tree.arguments:
                self.value(argument)
            self.add((Emit(label(Kind.ACTION, self.actor, s.spell(tree), element=self.element)),))
            raise Unreadable(f"{name}() has no body")
        return self._message(name, tree.arguments, self._receivers(base, name), is_signal=False)

    def _understands(self, target: Object, name: str) -> bool:
        operation, mailbox = operation_of(target.classifier, name), self.world.mailboxes.get(target)
        if operation and operation.method:
            return True
        return mailbox is not None and any(
            each in mailbox.accepted for each in mailbox.event("signal", name, None).names
        )

    def _receivers(self, target: s.Expression, name: str) -> list[Receivers]:
        """One group for each message: a port or an array of references may stand for several."""
        is_own = isinstance(target, s.Name) or (isinstance(target, s.Member) and s.spell(target.base) in SELF)
        if is_own and (port := self.world.attributes.port(self.owner, s.last_name(target))):
            addresses = self.world.attributes.wiring.destinations(self.owner, port)
            if len(addresses) > 1:
                self.world.assume(
                    "broadcast", port, "what is sent through it goes to all that it is connected to"
                )
            for address in addresses:
                self.touch(address.object)
            return [([(TRUE, address)], FALSE) for address in addresses]
        try:
            place = self.place(target)
            is_array = len(place.options) == 1 and place.options[0][1].is_array
            references = (
                [read(cell) for cell in place.options[0][1].cells] if is_array else [self.read(target)]
            )
            groups = [self.objects(reference, target) for reference in references]
        except Unreadable as cause:
            remedy = f'[links] "{self.owner.name}.{s.last_name(target)}" = "..."'
            self.world.assume("no receiver", self.element, f"{name} goes to the environment: {cause}", remedy)
            return []
        return [([(test, Address(each)) for test, each in targets], unknown) for targets, unknown in groups]

    def _likely_receivers(self, signal: str) -> list[Receivers]:
        linked = [
            other for others in (*self.owner.links.values(), *self.owner.parts.values()) for other in others
        ]
        everyone = self.world.population.objects
        others = (
            [each for each in everyone if each is not self.owner]
            if isinstance(self.element, uml.Action)
            else []
        )
        accepting: list[Object] = []
        for circle in ([self.owner] if not others else [], linked, others, [self.owner], everyone):
            if accepting := [each for each in dict.fromkeys(circle) if self._understands(each, signal)]:
                break
        names = ", ".join(each.name for each in accepting) or "the environment"
        self.world.assume(
            "no receiver", self.element, f"it does not say where {signal} goes; it is sent to {names}"
        )
        for each in accepting:
            self.touch(each)
        return [([(TRUE, Address(each))], FALSE) for each in accepting]

    def _message(
        self, name: str, trees: Sequence[s.Expression], groups: list[Receivers], is_signal: bool
    ) -> Value:
        events = {
            address: self._event(address, name, is_signal) for options, _ in groups for _, address in options
        }
        first = next(iter(events.values()), Event("signal", name, None, self.world.types.signals.get(name)))
        declared = first.parameters
        if declared and len(trees) > len(declared):
            raise refusal(self.element, f"{name} takes {len(declared)} arguments, not {len(trees)}")
        if events and len(trees) < len(declared):
            self.world.assume(
                "no value", self.element, f"{name} is sent without all its arguments; the rest are unknown"
            )
        expected: list[Type | None] = [*map(self.world.types.of, declared), *[None] * len(trees)]
        arguments = [self.value(tree, kind) for tree, kind in zip(trees, expected, strict=False)]
        returned = result_of(first.declaration) if isinstance(first.declaration, uml.Operation) else None
        result = self.temporary(f"{name}()", self.world.types.of(returned)) if returned else None
        if not groups:
            self.add(self._unqueued(Kind.SEND, name, "", arguments))
        for options, unknown in groups:
            bodies = [(test, self._deliver(to, events[to], arguments, result)) for test, to in options]
            self.add(one_of(bodies, unknown, f"{self.owner.name} sends {name} to an unknown object"))
        for parameter, tree in zip(declared, trees, strict=False):
            if isinstance(parameter, uml.Parameter) and parameter.direction != "in":
                self.world.assume("no value", parameter, "what comes back through it is unknown")
                self.assign(tree, lambda kind: UNKNOWN)
        return result.value if result and groups else UNKNOWN

    def _event(self, address: Address, name: str, is_signal: bool) -> Event:
        operation, mailbox = (
            operation_of(address.object.classifier, name),
            self.world.mailboxes.get(address.object),
        )
        if mailbox is None or (operation and operation.method and not is_signal):
            return Event(
                "call" if operation else "signal", name, None, operation or self.world.types.signals.get(name)
            )
        accepted = mailbox.accepted.get(name)
        is_call = not is_signal and (accepted.kind == "call" if accepted else operation is not None)
        return mailbox.event("call" if is_call else "signal", name, address.port)

    def _unqueued(self, kind: Kind, name: str, peer: str, values: list[Value], owner: str = "") -> Program:
        types = tuple(value.type for value in values)
        emitted = label(kind, owner or self.owner.name, name, peer, self.element, types)
        return (Emit(emitted, tuple(value.shown for value in values)),)

    def _deliver(
        self, address: Address, event: Event, arguments: list[Value], result: Slot | None
    ) -> Program:
        target, operation = address.object, event.declaration
        mailbox, value = self.world.mailboxes.get(target), UNKNOWN
        if (
            event.kind == "call"
            and isinstance(operation, uml.Operation)
            and (operation.method or not mailbox)
        ):
            body, value = self.run_method(target, operation, arguments)
            kept = result.store(value, self.actor, self.element) if result else ()
            back = self._unqueued(
                Kind.RETURN, event.name, self.owner.name, [value] if result else [], target.name
            )
            return *self._unqueued(Kind.INVOKE, event.name, target.name, arguments), *body, *kept, *back
        if mailbox is None:
            return self._unqueued(Kind.SEND, event.name, target.name, arguments)
        program, ticket = mailbox.post(event, arguments, self.owner.name, self.thread, self.element)
        if ticket is None:
            return program
        program += self.suspend(e.equal(self.thread.awaits, e.ZERO), f"waits for {target.name}.{event.name}")
        if ticket.result:
            program += result.store(ticket.result.value, self.actor, self.element) if result else ()
            program += clear(ticket.result.variables)
        return program
