"""Reorders independent steps so that each event is taken from its queue soon after it was appended."""

from dataclasses import dataclass, field, replace

from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.statements import Append, Effect, Emit, Label, Statement, Take, map_effect
from hanrei.steps.system import Trace
from hanrei.transforms.reverse.shortening.routes import state_after

WINDOW = 60  # blocks; an event that waits longer is left to wait
EFFORT = 50_000  # exchanges tried

_APPEND, _TAKE = "\0append", "\0take"


@dataclass(eq=False)
class _Block:
    """A step and its continuations."""

    before: State
    steps: list[int] = field(default_factory=list)
    owners: set[str] = field(default_factory=set)
    events: list[Event] = field(default_factory=list)
    sender: "_Block | None" = None  # appended the event that this block takes, or else enabled it

    def follows(self, other: "_Block") -> bool:
        return self.sender is not None and self.sender in (other, other.sender)


def tidy(interpreter: Interpreter, trace: Trace, keep_last: bool = True) -> Trace:
    """The same steps with the same events and last state. Each owner's steps keep their order.

    The last step stays last, as Occurs needs, unless `keep_last` is false. A trace with a loop is left alone.
    """
    if trace.loop_start is not None or not interpreter.system.queues:
        return trace
    blocks = _blocks(interpreter, trace)
    first = 0 if interpreter.is_stable(interpreter.initial) else 1
    order = _Order(interpreter)
    for block in blocks[first:]:
        order.add(block, stays_last=keep_last and block is blocks[-1])
    return Trace(tuple(step for block in (*blocks[:first], *order.blocks) for step in block.steps))


def _blocks(interpreter: Interpreter, trace: Trace) -> list[_Block]:
    steps = (interpreter.steps[step] for step in set(trace.steps))
    marked = tuple(replace(step, effect=map_effect(step.effect, statement=_marked)) for step in steps)
    senders: dict[str, list[_Block]] = {queue.name: [] for queue in interpreter.system.queues}
    blocks: list[_Block] = []
    state = interpreter.initial
    for step, events, successor in Interpreter(replace(interpreter.system, steps=marked)).replay(trace.steps):
        if not blocks or interpreter.is_stable(state):
            blocks.append(_Block(state))
        block = blocks[-1]
        block.steps.append(step.id)
        block.owners.add(step.owner)
        for event in events:
            queue = event.label.text
            if event.label.kind == _APPEND:
                senders[queue].append(block)
            elif event.label.kind == _TAKE:
                place = min(interpreter.ready_index(state, queue), len(senders[queue]) - 1)
                sender = senders[queue].pop(place)
                block.sender = block.sender or sender
            else:
                block.events.append(event)
        state = successor or state
    return blocks


def _marked(statement: Statement) -> Effect:
    if not isinstance(statement, Append | Take):
        return (statement,)
    return statement, Emit(Label(_APPEND if isinstance(statement, Append) else _TAKE, text=statement.queue))


class _Order:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter, self._effort = interpreter, EFFORT
        self.blocks: list[_Block] = []

    def add(self, block: _Block, stays_last: bool) -> None:
        """Puts the block last, then brings it and its sender together."""
        blocks, is_receipt = self.blocks, block.sender is not None
        sender = block.sender = block.sender or self._releaser(block)
        is_near = sender in blocks[-WINDOW:]
        blocks.append(block)
        if sender is None or not is_near or self._effort <= 0:
            return
        start = blocks.index(sender, max(0, len(blocks) - WINDOW - 1))
        after = start + 1
        while blocks[after] is not block and (
            blocks[after].sender is sender or (not is_receipt and blocks[after].follows(blocks[after - 1]))
        ):
            after += 1
        if (not stays_last and self._hoist(len(blocks) - 1, after)) or not is_receipt:
            return
        # What the block cannot pass goes before the sender, and before the chain that led to the sender.
        while start > max(0, after - WINDOW) and blocks[start].follows(blocks[start - 1]):
            start -= 1
        for place in range(after, len(blocks) - 1):
            if self._hoist(place, start):
                start, after = start + 1, after + 1
        if not stays_last:
            self._hoist(len(blocks) - 1, after)

    def _releaser(self, block: _Block) -> _Block | None:
        """Another owner's block that enabled this one without an event, as when a call returns."""
        for other in reversed(self.blocks[-WINDOW:]):
            if not other.owners.isdisjoint(block.owners):
                break
            if not self._interpreter.is_enabled(other.before, block.steps[0]):
                return other
        return None

    def _hoist(self, place: int, goal: int) -> bool:
        """Moves a block up to the goal, or not at all."""
        blocks, block = self.blocks, self.blocks[place]
        passed, end, states = blocks[goal:place], self._after(block, block.before), []
        for other in reversed(passed):
            self._effort -= 1
            middle = self._after(block, other.before) if block.owners.isdisjoint(other.owners) else None
            if middle is None or end is None or other is block.sender or self._after(other, middle) != end:
                return False
            end = middle
            states.append(middle)
        block.before = blocks[goal].before
        for other, state in zip(reversed(passed), states, strict=True):
            other.before = state
        blocks[goal : place + 1] = [block, *passed]
        return True

    def _after(self, block: _Block, state: State) -> State | None:
        """None unless the block does the same from this state as it did in the trace."""
        events: list[Event] = []
        end = state_after(self._interpreter, state, block.steps, events)
        is_same = end is not None and events == block.events and self._interpreter.is_stable(end)
        return end if is_same else None
