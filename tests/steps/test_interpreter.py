import pytest
from support.random_systems import random_system
from support.step_examples import at, machine, put, system_of, wander

from hanrei.errors import InternalError
from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Event, Interpreter
from hanrei.steps.statements import Append, Assign, Emit, Fail, If, Label, Take
from hanrei.steps.system import Queue

PING, BROKEN = Label("ping"), Label("broken")


class Reference:
    """Walks the trees, doing what the docstrings say. It also checks what a system's builder promises."""

    def __init__(self, system, state):
        self.variables = {variable.name: variable for variable in system.variables}
        self.queues = {queue.name: queue for queue in system.queues}
        self.values = dict(zip([*self.variables, *self.queues], state, strict=True))
        self.events = []

    def ready(self, queue):
        deferred = self.queues[queue].deferred
        return [n for n, event in enumerate(self.values[queue]) if not self.value(deferred, event)]

    def value(self, expression, event=None):
        match expression:
            case e.Const(value):
                return value
            case e.Var(name):
                return self.values[name]
            case e.Field(field):
                return event[field]
            case e.Named(_, body):
                return self.value(body)
            case e.Length(queue, ready_only):
                return len(self.ready(queue) if ready_only else self.values[queue])
            case e.Head(queue, field):
                return next((self.values[queue][n][field] for n in self.ready(queue)), 0)
            case e.Op("?:", (condition, then, otherwise)):
                return self.value(then if self.value(condition, event) else otherwise, event)
        operands = (self.value(operand, event) for operand in expression.operands)
        logic = {"&&": all, "||": any, "!": lambda values: not next(values)}
        if expression.operator in logic:
            return int(logic[expression.operator](operands))
        return int(e.BINARY[expression.operator](*operands))

    def run(self, effect):
        for statement in effect:
            match statement:
                case Assign(name, value):
                    self.values[name] = self.value(value)
                    assert self.variables[name].low <= self.values[name] <= self.variables[name].high
                case Append(name, values):
                    queue = self.queues[name]
                    event = (*map(self.value, values), *[0] * (len(queue.fields) - len(values)))
                    self.values[name] += (event,)
                    assert event[0] and len(self.values[name]) <= queue.capacity
                    assert all(low <= x <= high for x, (low, high) in zip(event, queue.fields, strict=True))
                case Take(name):
                    taken = self.ready(name)[0]
                    self.values[name] = tuple(x for n, x in enumerate(self.values[name]) if n != taken)
                case Emit(label, values) | Fail(label, values):
                    self.events.append(Event(label, tuple(map(self.value, values))))
                    if isinstance(statement, Fail):
                        return None
                case If(branches, otherwise):
                    if (
                        self.run(next((body for test, body in branches if self.value(test)), otherwise))
                        is None
                    ):
                        return None
        return tuple(self.values.values())


@pytest.mark.parametrize("seed", range(60))
def test_compiled_steps_do_what_their_trees_say(seed):
    system = random_system(seed)
    interpreter = Interpreter(system)
    steps, _ = wander(interpreter, 25, seed)
    for state in {interpreter.initial, *(move.state for move in interpreter.replay(steps))}:
        enabled = [step for step in system.steps if Reference(system, state).value(step.guard)]
        assert sorted(interpreter.enabled(state)) == [step.id for step in enabled]
        for step in enabled:
            reference, events = Reference(system, state), []
            # As text, where True and 1 differ.
            assert repr(interpreter.successor(state, step.id, events)) == repr(reference.run(step.effect))
            assert repr(events) == repr(reference.events)


def test_a_deferred_event_keeps_its_place():
    queue = Queue("q", "x", 3, ((0, 2), (0, 9)), e.all_of(at("x", 0), e.equal(e.Field(), e.ONE)))
    interpreter = Interpreter(system_of({"x": 1}, [("x", "own", e.TRUE, Take("q"))], [queue]))
    events = ((1, 7), (2, 8), (1, 9))
    assert [interpreter.evaluator(e.Head("q", 1))((x, events)) for x in (0, 1)] == [8, 7]
    assert [interpreter.evaluator(e.Length("q", True))((x, events)) for x in (0, 1)] == [1, 3]
    assert interpreter.successor((0, events), 0) == (0, ((1, 7), (1, 9)))
    assert interpreter.evaluator(e.Head("q", 1))((0, events[:1])) == 0
    assert [interpreter.ready_index((0, some), "q") for some in (events, events[::2], ())] == [1, 2, 0]


def test_a_failure_ends_the_step_and_the_run():
    interpreter = Interpreter(machine((0, 0, "own", Emit(PING), Fail(BROKEN, (e.ONE,)), Emit(PING))))
    ((_, events, state),) = interpreter.replay([0])
    assert (events, state) == ([Event(PING, ()), Event(BROKEN, (1,))], None)
    with pytest.raises(InternalError, match="step 2"):
        list(interpreter.replay([0, 0]))


@pytest.mark.parametrize("steps", [[1], [0, 0], [7]])
def test_a_step_that_is_not_enabled_does_not_replay(steps):
    with pytest.raises(InternalError, match="does not replay"):
        list(Interpreter(machine((0, 1), (1, 0))).replay(steps))


def test_names_are_never_run():
    name = "x]); raise SystemExit #\n"
    interpreter = Interpreter(
        system_of({name: 1}, [(name, "own", at(name, 0), put(name, 1), Emit(Label(name)))])
    )
    assert [move.state for move in interpreter.replay([0])] == [(1,)]


def test_many_cases_of_one_variable():
    interpreter = Interpreter(machine(*((n // 2, n % 2) for n in range(40)), (22, 21)))
    assert [interpreter.enabled((x,)) for x in (0, 13, 21, 22)] == [[0, 1], [26, 27], [], [40]]


def test_an_expression_deeper_than_python_allows():
    def squares(subject):
        table = e.Const(-1)
        for n in range(220):
            table = e.either(e.equal(subject, e.Const(n)), e.Const(n * n), table)
        return table

    queue = Queue("q", "x", 2, ((0, 9),), e.equal(squares(e.Field()), e.Const(9)))
    interpreter = Interpreter(system_of({"x": 300}, [], [queue]))
    assert [interpreter.evaluator(squares(e.Var("x")))((x, ())) for x in (3, 219, 220)] == [9, 219**2, -1]
    assert interpreter.ready_index((0, ((3,), (4,))), "q") == 1


def test_choices_deeper_and_longer_than_python_allows():
    deep = (Fail(BROKEN),)
    for n in reversed(range(120)):
        deep = (If(((at("x", n), (put("y", n),)),), deep),)
    long = If(tuple((at("x", n), (put("y", n),)) for n in range(3500)), (Fail(BROKEN),))
    steps = [("x", "own", e.TRUE, *effect, put("x", 0)) for effect in (deep, [long])]
    interpreter = Interpreter(system_of({"x": 4000, "y": 4000}, steps))
    assert [interpreter.successor((x, 0), 0) for x in (5, 119, 120)] == [(0, 5), (0, 119), None]
    assert [interpreter.successor((x, 0), 1) for x in (50, 3499, 3500)] == [(0, 50), (0, 3499), None]


def test_shared_expressions_are_evaluated_once_and_afresh_after_an_assignment():
    same = e.Var("x")
    for _ in range(60):
        same = e.Named("same", e.binary("-", e.binary("+", same, same), same))
    effect = (Emit(PING, (same,)), put("x", 2), Emit(PING, (same,)))
    (move,) = Interpreter(system_of({"x": 2}, [("x", "own", e.equal(same, e.ZERO), *effect)])).replay([0])
    assert [event.values for event in move.events] == [(0,), (2,)]
