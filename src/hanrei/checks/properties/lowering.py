"""From a property's text to formulas over the step system."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property

from hanrei.checks.analyses import SearchTask
from hanrei.checks.properties import logic
from hanrei.checks.properties.atoms import Atoms, Condition, constant_folder
from hanrei.checks.properties.events import EventAtom, EventAtoms
from hanrei.checks.properties.fairness import FairnessRules
from hanrei.checks.properties.monitor import PropertyMonitor
from hanrei.checks.properties.operators import EVENTS, is_condition, operands_of, operator_of, operators_in
from hanrei.checks.properties.variables import AuxiliaryVariables
from hanrei.design import Design, Monitor, Scope
from hanrei.errors import InputError, suggestion
from hanrei.languages import syntax as s
from hanrei.languages.properties import Malformed, joined, op, parse_property
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Formula, Ltl, Query, Reach
from hanrei.transforms.forward.values import Truth

Tree = s.Expression


class PropertyContext:
    """What the properties of one design share. All must be read before any is searched."""

    def __init__(self, design: Design) -> None:
        self.design, self.events, self.fairness = design, EventAtoms(design), FairnessRules(design)
        self.strings = set(design.lowered.world.texts.strings)  # before properties add their own
        self.observers = AuxiliaryVariables(design, self.events)
        self.folder: Callable[[Scope], Callable[[Expr], Expr]] = cache(
            lambda scope: constant_folder(design.assembly(scope))
        )
        self.assumed = dict(map(self._assumption, design.project.assume))  # with the systems they speak of
        self.satisfiability: dict[tuple[Scope, Tree], Query] = {}

    def plain(self, tree: Tree) -> Tree:
        return logic.plain(logic.instantiate(tree, self.objects_of))

    def objects_of(self, class_name: str) -> list[str]:
        world = self.design.lowered.world
        population, classes = world.population, world.types.classifiers
        if class_name in classes and (found := population.instances_of(classes[class_name])):
            return [each.name for each in found]
        known = [name for name, each in classes.items() if population.instances_of(each)]
        raise Malformed(f"there is no object of a class '{class_name}'{suggestion(class_name, known)}")

    def scope_of(self, formula: Tree) -> Scope:
        atoms = Atoms(self.design, self.events, self.observers.values)
        for condition in conditions(formula):
            atoms.condition(condition)
        observed = (name for each in self.observers.needed_by([formula]) for name in each.objects)
        return self.design.scope_of({*(each.name for each in atoms.mentioned), *observed})

    def _assumption(self, text: str) -> tuple[Tree, Scope]:
        try:
            formula = self.plain(parse_property(text))
            if logic.is_branching(formula):
                raise Malformed("an assumption speaks of one run at a time, so it cannot be CTL")
            return formula, self.scope_of(formula)
        except Malformed as cause:
            raise InputError(
                self.design.project.problem("fairness", "assume", f"'{text}': {cause}")
            ) from None


class LoweredProperty:
    """One property. Raises Malformed."""

    def __init__(self, context: PropertyContext, tree: Tree, is_for_domain: bool = False) -> None:
        self.context, self.design, self.tree = context, context.design, tree
        self.formula = context.plain(tree)
        self.scope, assumed = context.scope_of(self.formula), list[Tree]()
        while more := [
            each
            for each, scope in context.assumed.items()
            if each not in assumed and set(scope) & set(self.scope)
        ]:
            assumed += more
            self.scope = self.design.scope_of(
                {*self.scope, *(n for each in more for n in context.assumed[each])}
            )
        self.assumed = joined("&&", assumed) if assumed else None
        self._atoms = Atoms(self.design, context.events, context.observers.values, self.scope)
        self._atoms.is_for_domain = is_for_domain
        self._conditions: dict[Tree, Condition] = {}

    @property
    def events(self) -> list[EventAtom]:
        """Those of the conditions that have been lowered."""
        return self._atoms.events

    def condition(self, tree: Tree) -> Condition:
        if tree not in self._conditions:
            (truth, hazards, has_unknowns), fold = (
                self._atoms.condition(tree),
                self.context.folder(self.scope),
            )
            must = fold(truth.must)
            folded = Truth(must if truth.is_formal else fold(truth.may), must)
            self._conditions[tree] = Condition(
                folded, [(fold(bad), why) for bad, why in hazards], has_unknowns
            )
        return self._conditions[tree]

    def lower(self, formula: Tree, surely: bool = True) -> Formula | Expr:
        """A formula that is true only where this one surely is; or else wherever this one may be."""
        if is_condition(formula):
            truth = self.condition(formula).truth
            return truth.must if surely else truth.may
        operator = operator_of(formula)
        return Formula(
            operator,
            tuple(
                self.lower(operand, surely != is_negated(operator, place))
                for place, operand in enumerate(operands_of(formula))
            ),
        )

    def ask(self, query: Query) -> SearchTask:
        return SearchTask(self.scope, query, monitor=self._monitor if self._needs_monitor(query) else None)

    def ask_for_violation(self, formula: Tree) -> SearchTask:
        """Of LTL, in a run that meets the assumptions."""
        if self.assumed:
            return self.ask(Ltl(self.lower(op("->", self.assumed, formula))))
        if invariant := logic.invariant_of(formula):
            return self.ask(Reach((~self.condition(invariant).truth).may))
        return self.ask(Ltl(self.lower(formula)))

    def ask_for_state(self, condition: Tree, surely: bool = True) -> SearchTask:
        if self.assumed:
            never = op("->", self.assumed, op("G", op("!", condition)))
            return self.ask(Ltl(self.lower(never, not surely)))
        truth = self.condition(condition).truth
        return self.ask(Reach(truth.must if surely else truth.may))

    def ask_for_assumed_run(self) -> SearchTask:
        assert self.assumed
        query = Ltl(self.lower(op("!", self.assumed)))
        return self.ask(self.context.satisfiability.setdefault((self.scope, self.assumed), query))

    @cached_property
    def first_truths(self) -> list[Callable[[Expr], int]]:
        """What holds in each state that the system can start in; empty if they are too many to list."""
        from hanrei.checks.properties.starts import first_states
        from hanrei.steps.interpreter import Interpreter

        watch = self._monitor if self._monitor.has_flags or self._monitor.observers else None
        plain = self.design.assembly(self.scope)
        interpreter = Interpreter(watch(plain) if watch else plain.system)
        return [
            lambda condition, state=state: interpreter.evaluator(condition)(state)  # type: ignore[misc]
            for state in first_states(interpreter)
        ]

    @cached_property
    def _monitor(self) -> PropertyMonitor:
        context, trees = self.context, [self.formula, *filter(None, [self.assumed])]
        has_flags = any(not operators_in(each).isdisjoint(EVENTS) for each in trees)
        return PropertyMonitor(
            context.events, context.fairness, has_flags, context.observers.needed_by(trees)
        )

    def _needs_monitor(self, query: Query) -> bool:
        if self._monitor.has_flags or self._monitor.observers or isinstance(query, Reach):
            return self._monitor.has_flags or bool(self._monitor.observers)
        steps = self.design.assembly(self.scope).system.steps
        return not self.context.fairness.is_default or any(step.kind == "environment" for step in steps)


def is_negated(operator: str, place: int) -> bool:
    return operator in ("!", "->") and place == 0


def conditions(formula: Tree) -> list[Tree]:
    """The leaves."""
    if is_condition(formula):
        return [formula]
    return list(dict.fromkeys(each for operand in operands_of(formula) for each in conditions(operand)))


def joint(monitors: Iterable[Monitor | None]) -> Monitor | None:
    """One that serves all the tasks that these do."""
    watches = [each for each in monitors if isinstance(each, PropertyMonitor)]
    if not watches:
        return None
    observers = tuple(dict.fromkeys(each for watch in watches for each in watch.observers))
    return PropertyMonitor(
        watches[0].events, watches[0].fairness, any(each.has_flags for each in watches), observers
    )
