"""The project file's [variables]. Events change them, and only properties read them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from hanrei.checks.properties.atoms import Atoms, LeftOut, constant_folder
from hanrei.checks.properties.events import EventAtom, EventAtoms
from hanrei.checks.properties.operators import EVENTS, QUANTIFIERS, TEMPORAL, operators_in
from hanrei.checks.scenarios.observers.monitor import ObserverMonitor
from hanrei.design import Design
from hanrei.errors import InputError, Problem
from hanrei.languages import syntax as s
from hanrei.languages.properties import Malformed, parse_property
from hanrei.steps.expressions import FALSE, Var
from hanrei.steps.graphs import reachable
from hanrei.steps.statements import Assign, Effect, Fail, map_effect, when
from hanrei.steps.system import Variable
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.values import BOOLEAN, INTEGER, UNKNOWN, Type, Value

DEFAULT_RANGE = (-100, 100)
KEYWORDS = ("deadlock", *TEMPORAL)


@dataclass(frozen=True, eq=False)
class Rule:
    event: EventAtom
    effect: Effect
    assigns: str
    reads: set[str]  # the other names
    cycle_error: Problem  # for rules of one event that read each other


@dataclass(eq=False)
class AuxiliaryVariable:
    name: str
    variable: Variable
    value: Value
    rules: list[Rule] = field(default_factory=list)
    reads: set[str] = field(default_factory=set)  # names, among them those of other auxiliary variables
    objects: set[str] = field(default_factory=set)
    machine: ObserverMonitor | None = None  # an observer machine, which brings its own variables and rules


class AuxiliaryVariables:
    def __init__(self, design: Design, events: EventAtoms) -> None:
        self._design, self._events = design, events
        self._all = {name: self._declare(name) for name in design.project.variables}
        self.values = {name: each.value for name, each in self._all.items()}
        for name in design.lowered.world.population.observers:
            unused = Variable(f"observed: {name}", "", 0, 0)
            self._all[name] = AuxiliaryVariable(name, unused, UNKNOWN, machine=ObserverMonitor(name))
        for name, entries in design.project.variables.items():
            for trigger in [key for key in entries if key not in ("start", "range")]:
                try:
                    self._add_rule(self._all[name], trigger, str(entries[trigger]))
                except Malformed as cause:
                    raise self._refusal(trigger, f"'{trigger}' of {name}: {cause}") from None

    def needed_by(self, trees: Iterable[s.Expression]) -> tuple[AuxiliaryVariable, ...]:
        names = reachable(_names(*trees) & self._all.keys(), lambda n: self._all[n].reads & self._all.keys())
        for each in map(self._all.__getitem__, names):
            if each.machine and self._design.blockers:
                raise LeftOut(f"some objects cannot be checked, so {each.name} does not see their messages")
            each.objects = each.objects or (each.machine.objects(self._design) if each.machine else set())
        return tuple(each for name, each in self._all.items() if name in names)

    def _refusal(self, word: str, cause: str) -> InputError:
        return InputError(self._design.project.problem("variables", word, cause))

    def _declare(self, name: str) -> AuxiliaryVariable:
        entries, world = self._design.project.variables[name], self._design.lowered.world
        start = entries.get("start", 0)
        low, high = (0, 1) if isinstance(start, bool) else entries.get("range", DEFAULT_RANGE)
        if name in {*world.population.named, *world.population.observers, *world.types.literals, *KEYWORDS}:
            raise self._refusal(name, f"'{name}' already means something in a property; choose another name")
        if not low <= start <= high:
            raise self._refusal(name, f"{name} starts at {start}, outside its range {low}..{high}")
        variable = Variable(f"observed: {name}", "", low, high, int(start))
        value = Value(Var(variable.name), BOOLEAN if isinstance(start, bool) else INTEGER)
        return AuxiliaryVariable(name, variable, value)

    def _add_rule(self, auxiliary: AuxiliaryVariable, trigger: str, text: str) -> None:
        atoms, tree = Atoms(self._design, self._events, self.values), parse_property(text)
        atoms.state_reader = "another object"
        match parse_property(trigger):
            case s.Operation(verb, (who, s.Name(what), whom)) if verb in EVENTS:
                event = atoms.event(verb, who, what, whom)
            case _:
                raise Malformed("a key is start, range, or an event such as 'client sends request'")
        if operators_in(tree) & {*TEMPORAL, *EVENTS, *QUANTIFIERS} or "deadlock" in _names(tree):
            raise Malformed("the new value may be calculated from attributes and variables only")
        value = atoms.value(tree).converted(auxiliary.value.type)
        atoms.complain()
        if value.unknown != FALSE:
            raise Malformed(f"'{text}' is not always a known whole number or truth value")
        auxiliary.reads |= _names(tree)
        auxiliary.objects |= {owner.name for owner in atoms.mentioned} | self._events.owners(event)
        assembly = self._design.assembly(self._design.scope_of(auxiliary.objects))
        if any(event in self._events.shown_by(first) for first in assembly.opening.emitted):
            raise Malformed("the object starts in that state; count another event")
        variable, new = auxiliary.variable, value.expression
        outside = Type("integer", variable.low, variable.high).excludes(new)
        leaves = f"the variable {auxiliary.name} leaves its range {variable.low}..{variable.high}"
        faults = [*((bad, fault.text) for bad, fault in atoms.hazards), (outside, leaves)]
        tests = [each for bad, why in faults for each in when(bad, [Fail(label(Kind.RANGE, "", why))])]
        effect = map_effect((*tests, Assign(variable.name, new)), constant_folder(assembly))
        cycle = f"at '{trigger}', {auxiliary.name} and another variable are calculated from each other"
        problem = self._design.project.problem("variables", trigger, cycle)
        auxiliary.rules.append(Rule(event, effect, auxiliary.name, _names(tree) - {auxiliary.name}, problem))


def in_turn(rules: Sequence[Rule]) -> list[Rule]:
    """The rules of one event, each before those that assign what it reads, so that all read old values.

    The rules of one variable keep their order.
    """
    readers = {rule.assigns: [r.assigns for r in rules if rule.assigns in r.reads] for rule in rules}
    try:
        order = list(TopologicalSorter(readers).static_order())
    except CycleError as cycle:
        raise InputError(next(rule.cycle_error for rule in rules if rule.assigns in cycle.args[1])) from None
    return sorted(rules, key=lambda rule: order.index(rule.assigns))


def _names(*trees: s.Expression) -> set[str]:
    return {node.text for node in s.nodes(trees) if isinstance(node, s.Name)}
