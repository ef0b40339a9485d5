"""A process for each variable and each queue, and their composition into objects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from hanrei.checkers.ltsa.actions import Actions, FspAction
from hanrei.checkers.ltsa.boxes import Lookup, Splitter
from hanrei.checkers.ltsa.guesses import QueueSlot
from hanrei.checkers.ltsa.names import FspNames, action_set
from hanrei.steps.expressions import INT_MAX
from hanrei.steps.system import Queue, System, Variable

Choice = tuple[str, str, str]  # a guard or "", an action, the next local process


@dataclass
class Process:
    name: str
    about: str
    start: str
    locals: dict[str, list[str]]  # the choices of each local process
    sets: dict[str, str] = field(default_factory=dict)


@dataclass
class Component:
    name: str
    about: str
    processes: list[Process]  # a single one has the object's own name


def objects(system: System, actions: Actions, names: FspNames) -> list[Component]:
    shared, owned = defaultdict(list), defaultdict(list)
    for action in actions.all:
        for name in action.sharers:
            shared[name].append(action)
    for variable in (*system.variables, *actions.conditions.flags.values()):
        if shared[variable.name]:
            owned[variable.owner or variable.name].append(variable)
    found = []
    for owner, variables in owned.items():
        found.append(Component(name := names.upper(owner), owner, []))
        for variable in variables:
            own_name = name if len(variables) == 1 else names.upper(variable.name)
            found[-1].processes.append(_variable(own_name, variable, shared[variable.name], actions.splitter))
    for queue in (each for each in system.queues if shared[each.name]):
        name = names.upper(queue.name)
        found.append(Component(name, queue.name, [_queue(name, queue, shared[queue.name], actions.splitter)]))
    return found


def _variable(name: str, variable: Variable, actions: list[FspAction], splitter: Splitter) -> Process:
    values = sorted(splitter.domains[variable.name])
    is_index = len(values) > values[-1] - values[0] and max(-values[0], values[-1]) < INT_MAX
    if is_index and not variable.value_names:  # LTSA cannot read or count to the ends of Java's int
        local = f"{name}[v:{values[0]}..{values[-1]}]"
        choices = (each for action in actions for each in _indexed(name, variable.name, values, action))
        return Process(name, variable.name, f"{name}[{variable.initial}]", {local: _grouped(choices)})
    names = FspNames(name)
    states = {
        value: names.upper(variable.value_names.get(value) or f"is {value}".replace("-", "minus "))
        for value in values
    }
    leaving: dict[int, list[Choice]] = {value: [] for value in values}
    for action in actions:
        for before, after in _moves(variable.name, values, action):
            leaving[before].append(("", action.name, states[after]))
    locals = {states[value]: _grouped(leaving[value]) for value in values}
    return Process(name, variable.name, states[variable.initial], locals)


def _moves(variable: str, values: list[int], action: FspAction) -> list[tuple[int, int]]:
    allowed = sorted(action.box.get(variable, values))
    new = dict(action.outcome.store.variables).get(variable)
    if isinstance(new, Lookup):
        results = dict(new.results)
        return [(value, results[value]) for value in allowed]
    return [(value, value if new is None else new) for value in allowed]


def _indexed(name: str, variable: str, values: list[int], action: FspAction) -> Iterator[Choice]:
    """One choice for each constant that is added or for each new value, whichever are fewer."""
    by_step, by_value = defaultdict(list), defaultdict(list)
    for before, after in _moves(variable, values, action):
        by_step["v" if after == before else f"v{after - before:+}"].append(before)
        by_value[str(after)].append(before)
    for index, sources in min(by_step, by_value, key=len).items():
        yield _among(sources, values), action.name, f"{name}[{index}]"


def _among(some: list[int], values: list[int]) -> str:
    tests = []
    for _, run in groupby(enumerate(some), lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        low, high = numbers[0], numbers[-1]
        bounds = [f"v >= {low}"] * (low > values[0]) + [f"v <= {high}"] * (high < values[-1])
        tests.append(f"v == {low}" if low == high and bounds else " && ".join(bounds))
    return " || ".join(tests)


def _queue(name: str, queue: Queue, actions: list[FspAction], splitter: Splitter) -> Process:
    lengths, names = splitter.domains[QueueSlot(queue.name)], FspNames()
    known = sorted(splitter.domains.get(QueueSlot(queue.name, 0), ()))
    labels = {event: names.lower(_spelt(queue, event)) for event in known}

    def holding(indices: Sequence[str]) -> str:
        return f"{name}_{len(indices)}" + "".join(f"[{index}]" for index in indices)

    def choice(action: FspAction, length: int) -> Choice:
        tests = []
        for position in range(length):
            if events := action.box.get(QueueSlot(queue.name, position)):
                test = " || ".join(f"e{position + 1} == '{labels[event]}" for event in sorted(events))
                tests.append(f"({test})" if len(events) > 1 else test)
        taken, added = action.outcome.store.change(queue.name)
        kept = [f"e{position + 1}" for position in range(length) if position not in taken]
        return " && ".join(tests), action.name, holding([*kept, *(f"'{labels[event]}" for event in added)])

    events, locals = f"{name}_Events", {}
    for length in sorted(lengths):
        possible = [action for action in actions if length in action.box.get(QueueSlot(queue.name), lengths)]
        local = holding([f"e{position + 1}:{events}" for position in range(length)])
        locals[local] = _grouped(choice(action, length) for action in possible)
    about = f"{queue.name}: a local process for each length, with the oldest event first"
    return Process(name, about, holding([]), locals, {events: action_set(labels.values())} if labels else {})


def _spelt(queue: Queue, event: tuple[int, ...]) -> str:
    arguments = " ".join(map(str, event[1:])).replace("-", "minus")
    return f"{queue.kind_names.get(event[0]) or f'event {event[0]}'} {arguments}"


def _grouped(choices: Iterable[Choice]) -> list[str]:
    groups = defaultdict(list)
    for guard, action, target in choices:
        groups[guard, target].append(action)
    lines = []
    for (guard, target), actions in groups.items():
        prefix = f"when ({guard}) " if guard else ""
        lines.append(f"{prefix}{action_set(actions) if actions[1:] else actions[0]} -> {target}")
    return lines
