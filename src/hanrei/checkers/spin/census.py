"""What accounts for a search's states, judged by a sample of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from hanrei.checkers.spin.names import PromelaNames

MOST_NAMED = 3
FEWEST_SAMPLES = 20
_HEADING = "global vars:\n"
_VALUE = re.compile(r"(\w+)(?:\[\d+\])?:\t(-?\d+)\n")

Column = Sequence[Hashable]  # a value for each sample


def account(samples: str, names: PromelaNames) -> str:
    """Sentences to follow a reason, from states as pan's `c_globals` prints them. Empty if there are few."""
    states = [_values(text) for text in samples.split(_HEADING)[1:-1]]  # the last may be cut short
    if len(states) < FEWEST_SAMPLES:
        return ""
    variables = {name: [state[key] for state in states] for name, key in names.of_variable.items()}
    queues = {
        name: [tuple(state[array] for array in queue.arrays) for state in states]
        for name, queue in names.queues.items()
    }
    owned: dict[str, list[Column]] = defaultdict(list)
    for name, column in variables.items():
        owned[names.variables[name].owner].append(column)
    for name, contents in queues.items():
        owned[names.queues[name].queue.owner].append(contents)
    objects = {owner: list(zip(*columns, strict=True)) for owner, columns in owned.items() if owner}
    kinds: dict[str, Mapping[str, Column]] = {"objects": objects, "queues": queues, "variables": variables}
    found = [f"the {kind} {listed}" for kind, columns in kinds.items() if (listed := _most_varied(columns))]
    if not found:
        return ""
    sample = f"In a sample of {len(states)} states, the most different values are in {'; '.join(found)}"
    advice = _advice(_variety(queues), _variety(variables), names)
    return f". {sample}. Try {advice}, or --hunt to look for faults"


def _values(text: str) -> dict[str, tuple[str, ...]]:
    values: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for identifier, value in _VALUE.findall(text):
        values[identifier] += (value,)
    return values


def _variety(columns: Mapping[str, Column]) -> list[tuple[str, int]]:
    """Those that vary, the most varied first."""
    counts = Counter({name: len(set(column)) for name, column in columns.items()})
    return [(name, count) for name, count in counts.most_common() if count > 1]


def _most_varied(columns: Mapping[str, Column]) -> str:
    varied = _variety(columns)
    listed = ", ".join(f"{name} ({count})" for name, count in varied[:MOST_NAMED])
    alike = sum(2 * count > varied[0][1] for _, count in varied[MOST_NAMED:])
    return f"{listed} and {alike} more with over half as many" if alike else listed


def _advice(queues: list[tuple[str, int]], variables: list[tuple[str, int]], names: PromelaNames) -> str:
    """A variable whose values have names is a state or a choice, and has no range to narrow."""
    numbers = [(name, count) for name, count in variables if not names.variables[name].value_names]
    options = [
        *((count, f"fewer values for {name}") for name, count in numbers[:1]),
        *((count, f"a shorter {name}") for name, count in queues[:1]),
    ]
    worthwhile = [text for count, text in sorted(options, reverse=True) if count > 4]
    return ", ".join([*worthwhile, "fewer objects"])
