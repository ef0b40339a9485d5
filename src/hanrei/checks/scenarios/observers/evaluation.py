"""Lowers an observer's guards and effects. They must be formal, and can change its own attributes alone."""

from collections.abc import Mapping

from hanrei.checks.scenarios.observers.machine import ObserverMachine
from hanrei.languages import syntax as s
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.steps.expressions import FALSE, Expr, Var
from hanrei.steps.statements import Assign, Effect, Fail, when
from hanrei.transforms.forward.code.evaluation import Evaluator
from hanrei.transforms.forward.data.attributes import Holder
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.values import Type, Value

ONLY_WATCHES = "an «observer» only watches: its effects are assignments to its own attributes, and `if`"


class ObserverEvaluator(Evaluator):
    """`event` holds the arguments, sender and receiver of the message at hand."""

    def __init__(self, observer: ObserverMachine, event: Mapping[str, Value]) -> None:
        names = {name: Holder((value,)) for name, value in {**observer.attributes, **event}.items()}
        super().__init__(observer.world, None, None, names)
        self._observer, self.state_reader = observer, "observer"

    def read(self, tree: s.Expression) -> Value:
        match tree:
            case s.Member(s.Name(base), name) if base in s.SELF and name in self._observer.attributes:
                return self._observer.attributes[name]
        return super().read(tree)

    def condition(self, element: uml.Element, text: str) -> tuple[Effect, Expr]:
        """The faults to look for first, and the condition."""
        if (tree := self.world.texts.condition(text)) is None:
            raise refusal(element, f"an observer's conditions must be formal, and [{text}] is no expression")
        return self._test(element, tree)

    def effect(self, behavior: uml.Behavior | None) -> Effect:
        if behavior is None:
            return ()
        if behavior.unsupported or not isinstance(behavior, uml.OpaqueBehavior):
            raise refusal(behavior, behavior.unsupported or ONLY_WATCHES)
        return self._body(behavior, self.world.texts.effect(behavior))

    def _body(self, element: uml.Element, body: s.Body) -> Effect:
        return tuple(each for statement in body for each in self._statement(element, statement))

    def _statement(self, element: uml.Element, statement: s.Statement) -> Effect:
        match statement:
            case s.Branch(condition, then, otherwise):
                faults, test = self._test(element, condition)
                return *faults, *when(test, self._body(element, then), self._body(element, otherwise))
            case s.Assignment(s.Name(name) | s.Member(s.Name("this" | "self"), name), tree) if (
                own := self._observer.attributes.get(name)
            ):
                assert isinstance(own.expression, Var)
                faults, value = self._known(element, tree, own.type)
                outside = own.type.excludes(value) if own.type.is_declared_range else FALSE
                text = f"{self._observer.name}.{name} leaves its range {own.type.low}..{own.type.high}"
                fault = Fail(label(Kind.RANGE, "", text, element=element))
                return *faults, *when(outside, [fault]), Assign(own.expression.name, value)
        raise refusal(element, ONLY_WATCHES)

    def _test(self, element: uml.Element, tree: s.Expression) -> tuple[Effect, Expr]:
        truth = self.truth(tree)
        return self._faults(element, tree, truth.is_formal), truth.must

    def _known(self, element: uml.Element, tree: s.Expression, kind: Type) -> tuple[Effect, Expr]:
        value = self.value(tree, kind).converted(kind)
        return self._faults(element, tree, value.unknown == FALSE), value.expression

    def _faults(self, element: uml.Element, tree: s.Expression, is_known: bool) -> Effect:
        if self.unread or not is_known:
            unknown = f"'{s.spell(tree)}' may be unknown or of another type; see [ranges] and [values]"
            raise refusal(element, f"an observer cannot guess: {self.unread[0] if self.unread else unknown}")
        hazards, self.hazards = self.hazards, []
        faults = (
            (bad, label(Kind(hazard.kind), "", hazard.text, element=element)) for bad, hazard in hazards
        )
        return tuple(each for bad, fault in faults for each in when(bad, [Fail(fault)]))
