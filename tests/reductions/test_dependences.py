"""Small systems whose answers can be worked out on paper, each with a run that a careless reduction loses."""

from dataclasses import replace

import pytest
from support.oracles import Oracle
from support.step_examples import at, plus, put, system_of

from hanrei.reductions.abstraction.system import Abstraction
from hanrei.reductions.hints import Hints, Peers
from hanrei.reductions.reducer import Reducer
from hanrei.reductions.reduction import PARTIAL_ORDER, RANGES, SLICING, SYMMETRY
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Formula, Ltl, Occurs, Reach
from hanrei.steps.statements import Append, Assign, Emit, Fail, Label, Take, when
from hanrei.steps.system import Queue

LIMIT = Label("limit")
SCRATCH = Hints(scratch=frozenset(["control"]))


def obeying(system):
    """With its priorities written into its guards."""
    steps = system.steps
    earlier = e.FALSE
    for priority in system.priorities:
        holds = e.all_of(system.stable, priority.condition)
        is_free = e.any_of(earlier, e.negate(holds))
        steps = [s if s.id in priority.steps else replace(s, guard=e.all_of(s.guard, is_free)) for s in steps]
        earlier = e.any_of(earlier, holds)
    return replace(system, steps=tuple(steps), priorities=())


def reduce(system, queries, hints, wanted):
    return Reducer(system, queries, lambda: hints, without=[SLICING, RANGES]).further(queries, wanted)


def keeps(system, *queries, hints=None):
    """Each query has a run, before the reductions and after them."""
    reduction = reduce(system, queries, hints or Hints(), [PARTIAL_ORDER, SYMMETRY])
    plain, reduced = Oracle(system), Oracle(obeying(reduction.system))
    assert all(plain.variants(query) for query in queries)
    return all(reduced.variants(reduction.images[query]) for query in queries)


def once(owner, *effect):
    return owner, "own", at(owner, 0), put(owner, 1), *effect


def send(*values):
    return Append("q", tuple(e.Const(each) if isinstance(each, int) else each for each in values))


def is_first(value, field=0):
    return e.equal(e.Head("q", field), e.Const(value))


def test_a_step_does_not_go_before_an_event_that_could_enable_its_rival():
    rival = ("a", "own", e.all_of(at("a", 0), is_first(1)), Take("q"), put("a", 2))
    system = system_of(
        {"a": 2, "b": 1}, [once("a"), rival, once("b", send(1))], [Queue("q", "a", 1, ((0, 1),))]
    )
    assert keeps(system, End(at("a", 1)), End(at("a", 2)))


def test_either_of_two_writes_may_be_the_last():
    system = system_of({"a": 1, "b": 1, "x": 2}, [once("a", put("x", 1)), once("b", put("x", 2))])
    assert keeps(system, End(at("x", 1)), End(at("x", 2)))


def test_a_step_is_as_dependent_as_the_last_of_its_continuations():
    stable = at("control", 0)
    steps = [
        ("a", "own", e.all_of(stable, at("a", 0)), put("a", 1), put("control", 1)),
        ("a", "continuation", at("control", 1), put("control", 2)),
        ("a", "continuation", at("control", 2), put("control", 0), put("x", 1)),
        ("b", "own", e.all_of(stable, at("b", 0)), put("b", 1), Assign("copy", e.Var("x"))),
    ]
    system = system_of({"a": 1, "b": 1, "x": 1, "copy": 1, "control": 2}, steps, stable=stable)
    assert keeps(system, End(at("copy", 0)), End(at("copy", 1)), hints=SCRATCH)


def test_two_events_that_are_spelt_alike_may_carry_different_values():
    steps = [
        once(owner, put("control", value), send(1, e.Var("control")), put("control", 0))
        for owner, value in (("a", 1), ("b", 2))
    ]
    system = system_of({"a": 1, "b": 1, "control": 2}, steps, [Queue("q", "a", 2, ((0, 1), (0, 2)))])
    assert keeps(system, End(is_first(1, field=1)), End(is_first(2, field=1)), hints=SCRATCH)


def test_a_query_about_ready_events_sees_the_step_that_defers_them():
    system = system_of(
        {"a": 1, "b": 1}, [once("a"), once("b", send(1))], [Queue("q", "a", 1, ((0, 1),), at("a", 1))]
    )
    assert keeps(system, Reach(e.equal(e.Length("q", True), e.ONE)))


@pytest.mark.parametrize("highest", [1, 1000])
def test_two_events_have_an_order_however_many_values_their_deferral_reads(highest):
    queue = Queue("q", "c", 2, ((0, 2),), at("c", highest))
    system = system_of({"a": 1, "b": 1, "c": highest}, [once("a", send(1)), once("b", send(2))], [queue])
    assert keeps(system, End(is_first(1)), End(is_first(2)))


def test_a_formula_among_other_queries_sees_every_order():
    system = system_of({"a": 1, "b": 1}, [once("a"), once("b")])
    never_alone = [Ltl(Formula("G", (e.any_of(at(one, 0), at(other, 1)),))) for one, other in ("ab", "ba")]
    assert keeps(system, End(e.TRUE), *never_alone)


def test_like_owners_are_not_exchanged_if_each_has_a_query_of_its_own():
    """Whoever takes the lock wins. Sorting would put every winner in the same seat."""
    steps = []
    for owner in "abc":
        steps.append((owner, "own", e.all_of(at(owner, 0), at("lock", 0)), put(owner, 1), put("lock", 1)))
        steps.append((owner, "own", at(owner, 1), put(owner, 2), Emit(Label("wins", owner))))
    system = system_of({"a": 2, "b": 2, "c": 2, "lock": 1}, steps)
    hints = Hints(peers=(Peers(tuple("abc"), ((0, 1), (2, 3), (4, 5)), {}),))
    wins = [Label("wins", owner) for owner in "abc"]

    assert reduce(system, [Occurs(frozenset(wins))], hints, [SYMMETRY]).names == (SYMMETRY,)
    assert keeps(system, *(Occurs(frozenset([each])) for each in wins), hints=hints)


def abstraction_keeps(system, query, loose):
    abstraction = Abstraction(system, {}, loose)
    assert Oracle(system).variants(query)
    return Oracle(abstraction.system).variants(abstraction.image(query))


def test_a_guessed_length_is_still_tested_where_the_event_is_queued_and_more_is_done():
    is_full = e.binary(">=", e.Length("q"), e.ONE)
    step = (
        "a",
        "own",
        e.binary("<", e.Var("a"), e.Const(2)),
        *when(is_full, [Fail(LIMIT)], [send(1), plus("a", 1)]),
    )
    system = system_of({"a": 2}, [step], [Queue("q", "a", 1, ((0, 1),))])
    assert abstraction_keeps(system, Occurs(frozenset([LIMIT])), {})


@pytest.mark.parametrize(("symbol", "length"), [(">", 0), (">=", 1), ("==", 1), ("!=", 0)])
def test_a_queue_whose_events_are_left_out_may_have_any_length(symbol, length):
    watcher = ("b", "own", e.binary(symbol, e.Length("q"), e.Const(length)), put("b", 1))
    system = system_of({"a": 1, "b": 1}, [once("a", send(1)), watcher], [Queue("q", "b", 1, ((0, 1),))])
    assert abstraction_keeps(system, Reach(at("b", 1)), {"q": [1]})
