"""From a property's text to formulas over the step system."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property

from hanrei.checks.inquiries import Question
from hanrei.checks.properties import logic
from hanrei.checks.properties.atoms import Atoms, Condition, constant_folder
from hanrei.checks.properties.events import Event, Events
from hanrei.checks.properties.fairness import FairnessRules
from hanrei.checks.properties.operators import EVENTS, is_condition, operands_of, operator_of, operators_in
from hanrei.checks.properties.variables import Observers
from hanrei.checks.properties.watching import Watch
from hanrei.design import Design, Instrument, Scope
from hanrei.errors import InputError, suggestion
from hanrei.languages import syntax as s
from hanrei.languages.properties import Malformed, joined, op, parse_property
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Formula, Ltl, Query, Reach
from hanrei.transforms.forward.data.values import Truth

Tree = s.Expression


class Reader:
    """What the properties of one design share. All must be read before any is searched."""

    def __init__(self, design: Design) -> None:
        self.design, self.events, self.fairness = design, Events(design), FairnessRules(design)
        self.strings = set(design.lowered.world.texts.strings)  # before properties add their own
        self.observers = Observers(design, self.events)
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


class Reading:
    """One property. Raises Malformed."""

    def __init__(self, reader: Reader, tree: Tree, is_for_domain: bool = False) -> None:
        self.reader, self.design, self.tree = reader, reader.design, tree
        self.formula = reader.plain(tree)
        self.scope, assumed = reader.scope_of(self.formula), list[Tree]()
        while more := [
            each
            for each, scope in reader.assumed.items()
            if each not in assumed and set(scope) & set(self.scope)
        ]:
            assumed += more
            self.scope = self.design.scope_of(
                {*self.scope, *(n for each in more for n in reader.assumed[each])}
            )
        self.assumed = joined("&&", assumed) if assumed else None
        self._atoms = Atoms(self.design, reader.events, reader.observers.values, self.scope)
        self._atoms.is_for_domain = is_for_domain
        self._conditions: dict[Tree, Condition] = {}

    @property
    def events(self) -> list[Event]:
        """Those of the conditions that have been lowered."""
        return self._atoms.events

    def condition(self, tree: Tree) -> Condition:
        if tree not in self._conditions:
            (truth, hazards, has_unknowns), fold = self._atoms.condition(tree), self.reader.folder(self.scope)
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

    def ask(self, query: Query) -> Question:
        return Question(self.scope, query, instrument=self._watch if self._needs_watch(query) else None)

    def ask_for_violation(self, formula: Tree) -> Question:
        """Of LTL, in a run that meets the assumptions."""
        if self.assumed:
            return self.ask(Ltl(self.lower(op("->", self.assumed, formula))))
        if invariant := logic.invariant_of(formula):
            return self.ask(Reach((~self.condition(invariant).truth).may))
        return self.ask(Ltl(self.lower(formula)))

    def ask_for_state(self, condition: Tree, surely: bool = True) -> Question:
        if self.assumed:
            never = op("->", self.assumed, op("G", op("!", condition)))
            return self.ask(Ltl(self.lower(never, not surely)))
        truth = self.condition(condition).truth
        return self.ask(Reach(truth.must if surely else truth.may))

    def ask_for_assumed_run(self) -> Question:
        assert self.assumed
        query = Ltl(self.lower(op("!", self.assumed)))
        return self.ask(self.reader.satisfiability.setdefault((self.scope, self.assumed), query))

    @cached_property
    def first_truths(self) -> list[Callable[[Expr], int]]:
        """What holds in each state that the system can start in; empty if they are too many to list."""
        from hanrei.checks.properties.starts import first_states
        from hanrei.steps.interpreter import Interpreter

        watch = self._watch if self._watch.has_flags or self._watch.observers else None
        plain = self.design.assembly(self.scope)
        interpreter = Interpreter(watch(plain) if watch else plain.system)
        return [
            lambda condition, state=state: interpreter.evaluator(condition)(state)  # type: ignore[misc]
            for state in first_states(interpreter)
        ]

    @cached_property
    def _watch(self) -> Watch:
        reader, trees = self.reader, [self.formula, *filter(None, [self.assumed])]
        has_flags = any(not operators_in(each).isdisjoint(EVENTS) for each in trees)
        return Watch(reader.events, reader.fairness, has_flags, reader.observers.needed_by(trees))

    def _needs_watch(self, query: Query) -> bool:
        if self._watch.has_flags or self._watch.observers or isinstance(query, Reach):
            return self._watch.has_flags or bool(self._watch.observers)
        steps = self.design.assembly(self.scope).system.steps
        return not self.reader.fairness.is_default or any(step.kind == "environment" for step in steps)


def is_negated(operator: str, place: int) -> bool:
    return operator in ("!", "->") and place == 0


def conditions(formula: Tree) -> list[Tree]:
    """The leaves."""
    if is_condition(formula):
        return [formula]
    return list(dict.fromkeys(each for operand in operands_of(formula) for each in conditions(operand)))


def joint(instruments: Iterable[Instrument | None]) -> Instrument | None:
    """One that serves all the questions that these do."""
    watches = [each for each in instruments if isinstance(each, Watch)]
    if not watches:
        return None
    observers = tuple(dict.fromkeys(each for watch in watches for each in watch.observers))
    return Watch(watches[0].events, watches[0].fairness, any(each.has_flags for each in watches), observers)
