"""Lowers a diagram's state invariants, guards and arguments."""

from collections.abc import Container, Sequence

from hanrei.checks.scenarios.binding import Binding
from hanrei.errors import suggestion
from hanrei.languages import syntax as s
from hanrei.languages.actions import parse_expression
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, Expr, Var
from hanrei.transforms.forward.code.evaluation import Evaluator
from hanrei.transforms.forward.data.attributes import Holder
from hanrei.transforms.forward.values import Truth, Value
from hanrei.transforms.forward.world import World

ANY_VALUE = ("", "-", "_", "*", "?")
ARGUMENT = "the argument"
OPEN = Truth(TRUE, FALSE)


class Conditions:
    def __init__(self, world: World, binding: Binding, results: Container[uml.Message]) -> None:
        self._world, self._results, named = world, results, world.population.named
        self._objects = {lifeline: named[name] for lifeline, name in binding if name}
        self._roles = {each.name: world.attributes.references([o]) for each, o in self._objects.items()}
        self.tests: list[Expr] = []
        self.entered: dict[tuple[str, str], Var] = {}  # the object has entered the state in the current step
        self.mentioned: set[str] = set()
        self.assumptions: dict[tuple[uml.Element, str], str] = {}  # each with its kind

    def number(self, test: Expr) -> int:
        self.tests += [] if test in self.tests else [test]
        return self.tests.index(test)

    def invariant(self, invariant: uml.StateInvariant) -> Expr:
        owner, text = self._objects.get(invariant.lifeline), invariant.body.strip().strip("{}").strip()
        behavior = self._world.behaviors.get(owner) if owner else None
        if owner and behavior and (is_active := behavior.in_state(text)):
            if text not in behavior.state_names():
                return is_active
            flag = self.entered.setdefault((owner.name, text), Var(f"diagram: {owner.name} entered {text}"))
            return e.any_of(is_active, flag)
        truth = self._read(parse_expression(text), [invariant.lifeline], {})
        if isinstance(truth, str):
            states = behavior.state_names() if behavior and text.isidentifier() else None
            hint = f": {truth}" if states is None else suggestion(text, states)
            raise refusal(invariant, f"'{text}' is neither a state nor a condition{hint}")
        return self._taken(truth, invariant, f"{{{text}}}").may

    def guard(self, operand: uml.Operand, first: uml.Lifeline | None) -> Truth:
        """Names are looked up in the object that begins the operand, then in the diagram's other objects."""
        truth = self._read(parse_expression(operand.guard), [first, *self._objects], {})
        if isinstance(truth, str):
            self.assumptions[operand, f"[{operand.guard}] may be true or false: {truth}"] = "informal guard"
            return OPEN
        return self._taken(truth, operand, f"[{operand.guard}]")

    def fit(self, message: uml.Message, values: Sequence[Value]) -> Expr:
        """Whether the values sent are those drawn. An argument that is not drawn may be anything."""
        tests, drawn = [], [*message.arguments] or ([message.name] if message in self._results else [])
        for place, text in enumerate(each.strip() for each in drawn):
            if text in ANY_VALUE:
                continue
            tree = parse_expression(text)
            if place < len(values) and values[place].type.kind == "string" and isinstance(tree, s.Name):
                tree = s.Literal(text) if text in self._world.texts.strings else tree
            truth: Truth | str = "the design sends no such value"
            if place < len(values):
                equation = tree and s.Operation("==", (s.Name(ARGUMENT), tree))
                truth = self._read(equation, [None], {ARGUMENT: Holder((values[place],))})
            if isinstance(truth, str):
                self.assumptions[message, f"'{text}' is taken to stand for any value: {truth}"] = "argument"
            else:
                tests.append(self._taken(truth, message, f"the argument {text}").may)
        return e.all_of(*tests)

    def _taken(self, truth: Truth, element: uml.Element, text: str) -> Truth:
        if not truth.is_formal:
            self.assumptions[element, f"{text} is taken to fit where a value is unknown"] = "unknown value"
        return truth

    def _read(
        self, tree: s.Expression | None, lifelines: Sequence[uml.Lifeline | None], names: dict[str, Holder]
    ) -> Truth | str:
        """The condition, which is false where it cannot be evaluated; or why it cannot be read."""
        if tree is None:
            return "it is no expression"
        causes = []
        for lifeline in lifelines:
            owner = self._objects.get(lifeline) if lifeline else None
            own = self._world.attributes.features(owner) if owner else {}
            roles = {name: holder for name, holder in self._roles.items() if name not in own}
            evaluator = Evaluator(self._world, owner, None, roles | names)
            evaluator.actor = ""  # to look at two objects does not join them
            truth = evaluator.truth(tree)
            if not evaluator.unread:
                self.mentioned |= {each.name for each in evaluator.mentioned}
                return Truth.of(e.negate(e.any_of(*(bad for bad, _ in evaluator.hazards)))) & truth
            causes += evaluator.unread
        return causes[0]
