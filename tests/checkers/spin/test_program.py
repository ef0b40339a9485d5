"""What Promela can and cannot say, and the program as SPIN's own users run it."""

import itertools
import subprocess
from dataclasses import replace

import pytest
from support.arithmetic_systems import op
from support.spin_runs import finds, variants
from support.step_examples import at, machine, philosophers, plus, put, system_of

from hanrei.checkers.spin import Spin
from hanrei.checkers.spin.names import RESERVED, declaration
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Formula, Ltl, Occurs, ProgressGoal, Reach, Trap
from hanrei.steps.statements import Append, Assign, Emit, Fail, If, Label, Take, when
from hanrei.steps.system import Fairness, Queue, Step, System, Variable

MARK = Label("mark")
EXTREMES = (e.INT_MIN, e.INT_MIN + 1, -46341, -2, -1, 0, 1, 2, 46341, 2**30, e.INT_MAX)


def again_and_again(condition):
    return Ltl(Formula("G", (Formula("F", (condition,)),)))


@pytest.mark.parametrize(
    ("low", "high", "declared"),
    [
        (0, 0, "bit x"),
        (0, 1, "bit x"),
        (0, 2, "unsigned x : 2"),
        (0, 255, "byte x"),
        (0, 256, "unsigned x : 9"),
        (0, e.INT_MAX, "unsigned x : 31"),
        (-1, 0, "short x"),
        (-32768, 32767, "short x"),
        (-1, 32768, "int x"),
        (e.INT_MIN, e.INT_MAX, "int x"),
    ],
)
def test_no_value_in_range_wraps(low, high, declared):
    assert declaration("x", low, high) == declared
    store = (put("x", high), Append("q", (e.ONE, e.Const(low), e.Var("x"))))
    system = System(
        "",
        (Variable("x", "", low, high, low),),
        (Queue("q", "", 1, ((0, 1), (low, high), (low, high))),),
        (Step(0, "", "own", e.all_of(at("x", low), op("==", e.Length("q"), 0)), store),),
    )
    kept = e.all_of(at("x", high), op("==", e.Head("q", 1), low), op("==", e.Head("q", 2), high))
    assert finds(system, End(kept), Reach(op("<", op("-", "x", high), 0) if low == 0 else e.FALSE)) == [
        True,
        low == 0 < high,
    ]


@pytest.mark.parametrize("symbol", ["fits+", "fits-", "fits*", "/", "%"])
def test_operations_at_the_edges_of_32_bits(symbol):
    pairs = list(itertools.product(EXTREMES, repeat=2))
    if symbol in "/%":
        pairs = [(a, b) for a, b in pairs if b and (symbol == "%" or (a, b) != (e.INT_MIN, -1))]
    wrong = [e.Op("!=", (op(symbol, "a", "b"), e.Const(int(e.BINARY[symbol](*pair))))) for pair in pairs]
    steps = [
        ("", "own", at("n", n), put("a", a), put("b", b), *when(wrong[n], [Emit(MARK)]), put("n", n + 1))
        for n, (a, b) in enumerate(pairs)
    ]
    system = system_of({"n": len(pairs)}, steps)
    wide = (Variable(name, "", e.INT_MIN, e.INT_MAX) for name in "ab")
    system = replace(system, variables=(*system.variables, *wide))
    assert finds(system, Occurs(frozenset([MARK])), End(at("n", len(pairs)))) == [False, True]


def test_a_choice_is_not_resolved_to_its_first_option():
    assert finds(machine((0, 1), (0, 2)), End(at("x", 1)), End(at("x", 2))) == [True, True]


def test_an_end_is_seen_in_a_state_that_a_reach_finds():
    assert finds(machine((0, 1)), Reach(at("x", 1)), End(e.TRUE)) == [True, True]


def test_a_loop_guarded_by_true_and_a_system_without_steps():
    assert finds(system_of({}, [("", "own", e.TRUE)]), End(e.TRUE), again_and_again(e.FALSE)) == [False, True]
    assert finds(system_of({}, []), End(e.TRUE), Reach(e.FALSE), again_and_again(e.TRUE)) == [
        True,
        False,
        False,
    ]


def test_a_failure_ends_its_step_and_its_run():
    after = Label("after")
    system = machine((0, 1, "own", *when(at("x", 1), [Fail(MARK)]), Emit(after)), (1, 2))
    queries = Occurs(frozenset([MARK])), Occurs(frozenset([after])), Reach(at("x", 1)), End(e.TRUE)
    assert finds(system, *queries, Ltl(e.FALSE)) == [True, False, False, False, False]


def test_an_event_may_be_made_from_the_head_of_its_own_empty_queue():
    kind = op("+", e.Head("q", 1), 1)
    append = Append("q", (kind, e.Const(5), op("+", e.Head("q", 1), e.Head("q"))))
    queue = Queue("q", "", 1, ((0, 9),) * 3)
    system = system_of({}, [("", "own", op("==", e.Length("q"), 0), append)], [queue])
    event = e.all_of(*(op("==", e.Head("q", field), value) for field, value in enumerate((1, 5, 0))))
    assert finds(system, End(event)) == [True]


def test_a_take_after_an_append_passes_over_deferred_events():
    queue = Queue("q", "", 3, ((0, 3),), op("==", e.Field(), 1))
    effect = (*(Append("q", (e.Const(kind),)) for kind in (1, 2, 3)), Take("q"))
    system = system_of({}, [("", "own", op("==", e.Length("q"), 0), *effect)], [queue])
    rest = e.all_of(op("==", e.Head("q"), 3), op("==", e.Length("q"), 2), op("==", e.Length("q", True), 1))
    assert finds(system, End(rest)) == [True]


def test_the_count_of_ready_events_is_true_within_an_effect():
    queue = Queue("q", "", 2, ((0, 1),), at("busy", 1))
    ready = e.Named("ready", op("+", e.Length("q", True), 1))
    effect = (Append("q", (e.ONE,)), Assign("before", ready), put("busy", 1), Assign("after", ready))
    system = system_of({"busy": 1, "before": 3, "after": 3}, [("", "own", at("busy", 0), *effect)], [queue])
    assert finds(system, End(e.all_of(at("before", 2), at("after", 1)))) == [True]


def test_an_effect_too_long_for_a_d_step():
    system = system_of({"x": 3000}, [("", "own", at("x", 0), *[plus("x", 1)] * 3000)])
    assert finds(system, End(at("x", 3000)), Reach(at("x", 1))) == [True, False]


def test_an_effect_too_deep_for_a_d_step():
    effect = ()
    for level in reversed(range(80)):
        effect = (If(((at("x", level), (plus("x", 1), *effect)), (e.TRUE, (put("x", 99),)))),)
    system = system_of({"x": 99}, [("", "own", at("x", 0), *effect)])
    assert finds(system, End(at("x", 80)), Reach(at("x", 99))) == [True, False]


def test_more_steps_and_queries_than_one_loop_can_hold():
    labels = [Label("step", text=str(n)) for n in range(5500)]
    edges = [(n, n + 1, "own", Emit(label)) for n, label in enumerate(labels) if n != 300]
    queries = [Occurs(frozenset([label]), needs_trace=False) for label in labels]
    found = finds(machine(*reversed(edges)), End(at("x", 300)), End(at("x", 299)), *queries)
    assert found == [True, False] + [n < 300 for n in range(5500)]


def test_a_state_wider_than_the_default_vector():
    system = machine((0, 1, "own", put("w599", -7)))
    wide = (Variable(f"w{n}", "", e.INT_MIN, e.INT_MAX) for n in range(600))
    system = replace(system, variables=(*system.variables, *wide))
    assert finds(system, Reach(at("w0", 1)), End(at("w599", -7))) == [False, True]


def test_the_graph_tells_states_apart_by_variables_that_no_step_reads():
    system = system_of({"x": 1}, [("", "own", e.TRUE, put("x", 0)), ("", "own", e.TRUE, put("x", 1))])
    assert finds(system, Trap((ProgressGoal("", at("x", 1), MARK),))) == [False]


def test_each_variant_is_found_once():
    system = machine(*((n, (n + 1) % 6, "own", Emit(MARK, (op("%", op("*", "x", 2), 6),))) for n in range(6)))
    assert variants(system, [Occurs(frozenset([MARK]), variants=6), End(e.TRUE)]) == [{0, 2, 4}, set()]


def test_no_name_becomes_code():
    names = [*sorted(RESERVED), "system", "claim", "failed", "accept", "errno", "stdin", "now", "sv", "_pid"]
    names += ["*/ x /*", "a\n#error", "\\", '"%s"', "??/", "待機", "a b", "a_b", "1", "x" * 5000, "Error"]
    variables = tuple(Variable(name, "", 0, 1, 0, {1: name}) for name in names)
    queues = tuple(Queue(f"{name} ", name, 1, ((0, 1),), kind_names={1: name}) for name in names)
    steps = tuple(
        Step(
            n,
            name,
            "own",
            e.Named(name, e.all_of(at(name, 0), at(names[n - 1], 1) if n else e.TRUE)),
            (Assign(name, e.ONE), Append(f"{name} ", (e.Const(1, name),)), Emit(Label(name, name, name))),
            name,
        )
        for n, name in enumerate(names)
    )
    fairness = tuple(Fairness(name, frozenset([n]), n < 2) for n, name in enumerate(names))
    system = System(names[-6] + "*/", variables, queues, steps, fairness=fairness)
    labels = frozenset(Label(name, name, name) for name in names)
    last = at(names[-1], 1)
    assert finds(system, End(last), Occurs(labels), again_and_again(last)) == [True, True, False]


def test_the_program_speaks_in_the_names_of_the_design():
    state = Variable("door.state", "door", 0, 1, 0, {0: "Shut", 1: "Open"})
    queue = Queue("door.queue", "door", 2, ((0, 1),), kind_names={1: "push"})
    guard = e.all_of(at("door.state", 0), op("==", e.Head("door.queue"), 1))
    step = Step(0, "door", "own", guard, (put("door.state", 1), Emit(MARK)), "door: Shut -> Open on push")
    text = Spin().program(System("", (state,), (queue,), (step,)), [End(e.TRUE)])
    assert (
        "/* door: Shut -> Open on push */ :: d_step { v_door_state == door_Shut"
        " && q_door_queue_kind[0] == push -> v_door_state = door_Open; }"
    ) in " ".join(text.split())


def by_hand(folder, system, queries, command):
    """Runs one of the command lines that the program's heading gives."""
    text = Spin().program(system, queries)
    (folder / "model.pml").write_text(text, encoding="utf-8")
    (line,) = (line.removeprefix(" *") for line in text.splitlines() if command in line)
    return shell(folder, line.replace("-O2", "-O0").replace("./pan", "./pan -w16"))


def shell(folder, line):
    return subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("lefty", [False, True])
def test_a_deadlock_check_by_hand_beside_a_claim(tmp_path, lefty):
    queries = [End(e.TRUE), again_and_again(at("p0", 3))]
    output = by_hand(tmp_path, philosophers(3, lefty=lefty), queries, "spin -a")
    assert f"errors: {0 if lefty else 1}" in output
    assert lefty or "found 0" in shell(tmp_path, "spin -t model.pml")


@pytest.mark.parametrize("lefty", [False, True])
def test_a_claim_by_hand_beside_an_observer(tmp_path, lefty):
    queries = [again_and_again(at("p0", 3)), Reach(at("p0", 1))]
    output = by_hand(tmp_path, philosophers(3, lefty=lefty), queries, "spin -DLIVENESS")
    assert f"errors: {0 if lefty else 1}" in output
    assert ("acceptance cycle (at" in output) != lefty
