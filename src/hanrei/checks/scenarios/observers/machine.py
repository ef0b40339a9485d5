"""An observer's variables, and the names by which properties and its own texts speak of them."""

from hanrei.checks.scenarios.marks import marks_of
from hanrei.errors import suggestion
from hanrei.languages import syntax as s
from hanrei.languages.actions import parse_expression
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, Const, Expr, Var
from hanrei.steps.system import Variable
from hanrei.transforms.forward.code.evaluation import Evaluator
from hanrei.transforms.forward.code.names import NotFormal
from hanrei.transforms.forward.machines.chart import Chart, Vertex
from hanrei.transforms.forward.structure.behaviors import is_observer
from hanrei.transforms.forward.structure.features import attributes_of
from hanrei.transforms.forward.values import BOOLEAN, INTEGER, Type, Value
from hanrei.transforms.forward.world import World

MAX_PATHS = 2000  # through the transitions that one event can set off
ERROR_WORDS = ("error", "violation", "forbidden")


def path_to(vertex: Vertex) -> tuple[Vertex, ...]:
    """The states around it, the outermost first, and then itself."""
    return (*path_to(vertex.region.owner), vertex) if vertex.region else ()


class ObserverMachine:
    """Each of the machine's own regions has a variable: the number of its innermost active state."""

    def __init__(self, world: World, name: str) -> None:
        self.world, self.name = world, name
        machine, self._instance = world.population.observers[name]
        assert isinstance(machine, uml.StateMachine)
        self.machine, self.chart = machine, Chart(world, machine)
        self.variables: dict[str, Variable] = {}
        self.numbers = {state: Const(number, state.name) for number, state in enumerate(self.chart.states, 1)}
        self.errors = [state for state in self.numbers if _is_error(state.element)]
        self.error = self.variable("first error", len(self.numbers))  # the state's number
        regions = list(enumerate(self.chart.root.regions, 1))
        self.position = {region: self.variable(f"region {n}", len(self.numbers)) for n, region in regions}
        # The transition that each region is about to fire. A single region fires it at once.
        several = regions if len(regions) > 1 else []
        self.chosen = {region: self.variable(f"chosen {n}", MAX_PATHS) for n, region in several}
        self.leaves = [state for state in self.numbers if not state.regions]
        owner = self._instance.classifier if self._instance else machine.eContainer()
        features = attributes_of(owner if is_observer(owner) else None)
        self.attributes = {key: self._attribute(key, each, owner.name) for key, each in features.items()}

    def variable(self, title: str, high: int, low: int = 0, initial: int = 0) -> Var:
        name = f"observer {self.name}: {title}"
        self.variables[name] = Variable(name, "", low, high, initial)
        return Var(name)

    def is_in(self, leaf: Vertex) -> Expr:
        return e.equal(self.position[leaf.top_region], self.numbers[leaf])

    def in_state(self, name: str) -> Expr:
        if not (named := self.chart.states_named(name)):
            known = [state.name for state in self.numbers]
            raise NotFormal(f"{self.name} has no state '{name}'{suggestion(name, known)}")
        return e.any_of(*(self.is_in(leaf) for leaf in self.leaves if any(map(leaf.is_within, named))))

    def _attribute(self, name: str, feature: uml.Property, class_name: str) -> Value:
        kind = self.world.types.of(feature, self.name, class_name)
        if feature.unsupported or feature.upper != 1 or kind.kind == "opaque":
            cause = "an observer's attribute holds one integer, boolean, literal, string or object"
            raise refusal(feature, feature.unsupported or cause)
        first = self._first_value(feature, kind)
        if kind.kind == "any":
            kind = first.type if first and first.type.kind != "any" else INTEGER
        start = first.expression.value if first and isinstance(first.expression, Const) else kind.start
        if not kind.low <= start <= kind.high:
            raise refusal(feature, f"its first value, {start}, is outside its range {kind.low}..{kind.high}")
        if not self.world.texts.assigned.reach(name, self.machine):
            return Value(kind.constant(start), kind)
        return Value(self.variable(f".{name}", kind.high, kind.low, start), kind)

    def _first_value(self, feature: uml.Property, kind: Type) -> Value | None:
        """A reference that is never assigned needs no link to the only object of its class."""
        population, slots = self.world.population, self._instance.slots if self._instance else []
        given = [value for slot in slots if slot.feature is feature for value in slot.values]
        given += feature.defaults
        if given and given[0].element in population.of_element:
            return self.world.attributes.reference(population.of_element[given[0].element])
        if not given:
            others = population.instances_of(kind.classifier) if kind.kind == "reference" else []
            is_fixed = len(others) == 1 and not self.world.texts.assigned.reach(feature.name, self.machine)
            return self.world.attributes.reference(others[0]) if is_fixed else None
        tree = parse_expression(given[0].text)
        value = tree and Evaluator(self.world, None, None, {}).value(tree, kind)
        if not value or value.converted(kind).unknown != FALSE or not isinstance(value.expression, Const):
            raise refusal(feature, f"its first value, '{given[0].text}', is no constant of its type")
        return value if kind.kind == "any" else value.converted(kind)


def _is_error(state: uml.Element) -> bool:
    return bool(marks_of(state, ERROR_WORDS)) or state.name.strip().lower() == "error"


def observed(world: World, tree: s.Expression) -> Value | None:
    """`W.count` and `W.state == S` in a property, where W is an observer."""
    names = world.population.observers
    match tree:
        case s.Operation("==" | "!=" as operator, (s.Member(s.Name(name), "state"), state)) if name in names:
            observer = ObserverMachine(world, name)
            if "state" not in observer.attributes:
                title = str(state.value) if isinstance(state, s.Literal) else s.spell(state)
                is_in = observer.in_state(title)
                return Value(is_in if operator == "==" else e.negate(is_in), BOOLEAN)
        case s.Member(s.Name(name), attribute) if name in names:
            attributes = ObserverMachine(world, name).attributes
            if attribute not in attributes:
                raise NotFormal(f"{name} has no attribute '{attribute}'{suggestion(attribute, attributes)}")
            return attributes[attribute]
    return None
