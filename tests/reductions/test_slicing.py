import pytest
from support.step_examples import at, plus, put, system_of

from hanrei.reductions.slicing import Slice
from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End, Occurs, Reach
from hanrei.steps.statements import WIDTH, Append, Assign, Emit, Fail, Label, Take, cases, walk, when
from hanrei.steps.system import Queue

SEEN, WIDE, RANGE = Label("seen"), Label(WIDTH), Label("range")
ANY_END = End(e.TRUE)


def sliced(effect, query=ANY_END, guard=e.TRUE, queues=()):
    system = system_of(dict.fromkeys("abc", 9), [("a", "own", guard, *effect)], queues)
    return Slice(system, [query], drops_width=True)


def failures(system):
    return [each.label for each in walk(system.steps[0].effect) if isinstance(each, Fail)]


@pytest.mark.parametrize(
    ("effect", "query", "needed"),
    [
        ([plus("a", 1)], ANY_END, ""),
        ([Assign("a", e.Var("b")), plus("c", 1)], Reach(at("a", 1)), "ab"),
        (when(at("b", 0), [put("c", 1)], [put("a", 1)]), Reach(at("a", 1)), "ab"),
        (cases([(at("b", 0), []), (at("c", 0), [put("a", 1)])]), Reach(at("a", 1)), "abc"),
        (when(at("b", 0), [Emit(SEEN, (e.Var("c"),))]), Occurs(frozenset([SEEN])), "b"),
        (when(at("b", 0), [Emit(SEEN, (e.Var("c"),))]), Occurs(frozenset([SEEN]), variants=10), "bc"),
        (when(at("b", 0), [Emit(SEEN)]), ANY_END, ""),
        (when(at("b", 0), [Fail(RANGE)]), ANY_END, "b"),
    ],
)
def test_only_what_can_influence_the_query_stays(effect, query, needed):
    assert sliced(effect, query).variables == set(needed)


def test_a_value_is_followed_through_a_queue():
    queue = Queue("q", "a", 2, ((0, 1), (0, 9), (0, 9)))
    effect = [Assign("a", e.Head("q", 2)), Take("q"), Append("q", (e.ONE, e.Var("b"), e.Var("c")))]
    result = sliced(effect, guard=at("a", 0), queues=[queue])
    assert result.variables == {"a", "c"}
    assert result.system().queues[0].fields == ((0, 1), (0, 0), (0, 9))


def test_an_optional_failure_stays_only_where_its_variable_is_needed_anyway():
    effect = [*when(at("b", 9), [Fail(WIDE)]), plus("b", 1)]
    assert failures(sliced(effect).system()) == failures(sliced(effect).for_replay()) == []
    assert failures(sliced(effect, Reach(at("b", 3))).system()) == [WIDE]


def test_a_product_that_is_not_searched_stays_within_32_bits_in_a_replay():
    triple = e.binary("*", e.binary("+", e.Var("b"), e.ONE), e.Const(3))
    effect = [*when(at("b", 9), [Fail(WIDE)]), Assign("b", triple)]
    values = [move.state[1] for move in Interpreter(sliced(effect).for_replay()).replay([0] * 40)]
    assert values[:3] == [3, 12, 39] and max(values) <= e.INT_MAX
