"""The queued calls that an object has to answer, and the way of each reply to its caller."""

from dataclasses import dataclass

from hanrei.metamodels import uml
from hanrei.steps import expressions as e
from hanrei.steps.expressions import INT_MAX, ZERO, Const, Expr, Var
from hanrei.steps.statements import Fail, cases, when
from hanrei.transforms.forward.control.program import Program, Thread, clear, decrement, increment, put
from hanrei.transforms.forward.data.context import DataContext
from hanrei.transforms.forward.data.events import EventType
from hanrei.transforms.forward.data.slots import Slot
from hanrei.transforms.forward.labels import Kind, emit, label
from hanrei.transforms.forward.structure.features import result_of
from hanrei.transforms.forward.values import UNKNOWN

FIRST_GUESS = 2  # tickets of a line whose calls can overtake each other, until a search needs more


@dataclass(eq=False)
class Ticket:
    """Calls with the same ticket are answered in order."""

    number: Const  # among the callee's tickets; the call carries it
    awaited: Const  # the value of the thread's `awaits`
    abandoned: Var  # calls still to be answered after the thread was cut short

    @property
    def is_in_use(self) -> Expr:
        return e.binary(">", self.abandoned, ZERO)


@dataclass(eq=False)
class Line:
    """A thread's calls of one operation. Each takes the first ticket that no abandoned one holds."""

    tickets: list[Ticket]
    result: Slot | None
    check: Program = ()  # fails if it needs a free ticket and there is none

    @property
    def number(self) -> Expr:
        return self._of_first_free([each.number for each in self.tickets])

    @property
    def awaited(self) -> Expr:
        return self._of_first_free([each.awaited for each in self.tickets])

    def _of_first_free(self, values: list[Const]) -> Expr:
        chosen: Expr = values[-1]
        for ticket, value in reversed(list(zip(self.tickets, values[:-1], strict=False))):
            chosen = e.either(ticket.is_in_use, chosen, value)
        return chosen


class Calls:
    def __init__(self, context: DataContext, callee: str) -> None:
        self._context, self._callee = context, callee
        self.caller = context.temporary(f"{callee}.caller", callee, INT_MAX)  # the ticket of the call in hand
        self.lines: dict[tuple[Thread, EventType], Line] = {}
        self.tickets: list[Ticket] = []
        self.results: dict[str, Slot] = {}  # by operation, for those that an effect returns a value from

    def result(self, operation: uml.Operation) -> Slot | None:
        context, returned = self._context, result_of(operation)
        if returned and operation.name not in self.results:
            kind, title = context.types.of(returned, operation.name), f"{self._callee}.{operation.name}()"
            self.results[operation.name] = Slot(context, title, self._callee, kind, returned)
            context.common.add(self.results[operation.name].variable.name)
        return self.results.get(operation.name)

    def line(self, thread: Thread, event: EventType, can_overtake: bool) -> Line:
        if (thread, event) not in self.lines:
            context, title = self._context, f"{thread.name} calls {self._callee}.{event.name}"
            returned = result_of(event.declaration) if isinstance(event.declaration, uml.Operation) else None
            kind = context.types.of(returned, event.name) if returned else None
            result = Slot(context, title, thread.owner, kind, returned) if returned and kind else None
            thread.temporaries += result.variables if result else []
            bound = f"the number of abandoned calls of {event.name}"
            number = FIRST_GUESS * context.growth.get(bound, 1) if can_overtake else 1
            line = Line([self._ticket(thread, event, title) for _ in range(number)], result)
            if can_overtake:
                all_in_use = e.all_of(*(each.is_in_use for each in line.tickets))
                line.check = when(all_in_use, [Fail(label(Kind.LIMIT, thread.owner, bound))])
            self.lines[thread, event] = line
        return self.lines[thread, event]

    def reply(self, event: EventType, is_handled: bool) -> Program:
        """Lets the caller of the call in hand go on. A discarded call gives 0, as a dropped one does."""
        own, branches = self.results.get(event.name), []
        returned = own.value if own else UNKNOWN
        for (thread, _), line in (pair for pair in self.lines.items() if pair[0][1] == event):
            result = line.result
            stored = result.store(returned, self._callee, result.element) if result and is_handled else ()
            values = [returned if is_handled else result.value] if result else []
            answer = emit(values, Kind.REPLY, self._callee, event.name, thread.owner)
            release = [*stored, put(thread.awaits, 0), answer]
            for ticket in line.tickets:
                body = when(ticket.is_in_use, [decrement(ticket.abandoned)], release)
                branches.append((e.equal(self.caller, ticket.number), body))
        return *cases(branches), *clear(own.variables if own else [])

    def _ticket(self, thread: Thread, event: EventType, title: str) -> Ticket:
        abandoned = self._context.variable(f"{title}: abandoned", thread.owner, INT_MAX)
        thread.callees.append(self._callee)
        awaited = Const(len(thread.callees), f"{self._callee}.{event.name}")
        thread.on_abort += when(e.equal(thread.awaits, awaited), [increment(abandoned)])
        self.tickets.append(Ticket(Const(len(self.tickets) + 1, f"from {thread.name}"), awaited, abandoned))
        return self.tickets[-1]
