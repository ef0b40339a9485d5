"""What SPIN says of a model's structure: its symbols (`spin -d`) and its transitions (`pan -d`)."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

_TRANSITION = re.compile(r"\tstate +(\d+) -\(tr +\d+\)-> state +(\d+) +\[id +(\d+) .*? => (.*)")
_FORMULA = re.compile(r"ltl (\w+): (.*)")


def formulas_in(lines: Iterable[str]) -> dict[str, str]:
    return {found[1]: found[2] for found in map(_FORMULA.match, lines) if found}


@dataclass
class Outline:
    formulas: dict[str, str] = field(default_factory=dict)
    mtypes: dict[str, int] = field(default_factory=dict)
    capacities: dict[str, int] = field(default_factory=dict)  # of the global channels
    labels: dict[tuple[str, str], int] = field(default_factory=dict)  # by proctype and name: the state
    variables: set[str] = field(default_factory=set)  # the global ones
    proctypes: set[str] = field(default_factory=set)
    claims: list[str] = field(default_factory=list)
    starts: dict[str, int] = field(default_factory=dict)  # by proctype
    targets: dict[int, int] = field(default_factory=dict)  # by transition id
    offers: dict[tuple[str, int], list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def no_variables(self) -> set[str]:
        """SPIN prints these among the variables, if a formula names them."""
        return {*self.proctypes, *(name for _, name in self.labels)} - self.variables

    def has_label(self, prefix: str) -> bool:
        return any(name.startswith(prefix) and owner not in self.claims for owner, name in self.labels)

    def is_accepting(self, proctype: str, state: int) -> bool:
        labels = (name for (owner, name), at in self.labels.items() if (owner, at) == (proctype, state))
        return any(name.startswith("accept") for name in labels)

    def read_symbols(self, lines: Iterable[str]) -> None:
        for line in lines:
            kind, name, value, owner, *_ = (*(part.strip() for part in line.split("\t")), "", "", "")
            if kind == "proctype":
                self.proctypes.add(name)
            elif kind == "label":
                self.labels[owner.strip("<:>"), name] = int(value)
            elif owner == "<:global:>":
                self.variables.add(name)
                if kind == "mtype" and value.isdecimal():
                    self.mtypes[name] = int(value)
                elif kind == "chan" and value.isdecimal():
                    stem, _, size = name.rstrip("]").partition("[")
                    names = [f"{stem}[{n}]" for n in range(int(size))] if size else [name]
                    self.capacities |= dict.fromkeys(names, int(value))

    def read_transitions(self, lines: Iterable[str]) -> None:
        proctype = ""
        for line in lines:
            if found := _TRANSITION.match(line):
                self.starts.setdefault(proctype, int(found[1]))
                self.targets[int(found[3])] = int(found[2])
                self.offers[proctype, int(found[1])].append(found[4])
            elif line.startswith(("proctype ", "claim ", "init")):
                proctype = line.split()[-1]
