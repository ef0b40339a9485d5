"""What the shipped domains' pages promise, beyond their examples."""

import pytest
from support.domains import expansion_of, refusal_of, result_of, told, verdict_of, write_design


def tasks(declarations, **activities):
    """Each task is given as `name=(priority, "action; action")`."""
    text = 'class Log {\nn : Integer = 0\n}\nobject "log : Log" as log\n' + declarations
    for name, (priority, _) in activities.items():
        text += f"\nclass {name} <<Task priority={priority}>>"
    for name, (_, actions) in activities.items():
        text += f"\n== {name}\nstart\n" + "".join(f":{each};\n" for each in actions.split("; ")) + "stop"
    return text


def note(digit):
    return f"log.n = log.n * 10 + {digit}"


@pytest.mark.parametrize(("second", "orders"), [(1, {12}), (3, {21}), (2, {12, 21})])
def test_the_more_urgent_task_runs_first_and_equals_interleave(tmp_path, second, orders):
    design = tasks("", A=(2, note(1)), B=(second, note(2)))
    assert {
        n for n in (12, 21) if verdict_of(tmp_path, design, f"reachable log.n == {n}") == "holds"
    } == orders


def test_a_give_preempts_the_giver_at_once(tmp_path):
    design = tasks("class S <<Semaphore>>", A=(2, f"<<take>> S; {note(1)}"), B=(1, f"<<give>> S; {note(2)}"))
    assert verdict_of(tmp_path, design, "never B.finished && log.n != 12") == "holds"
    assert verdict_of(tmp_path, design, "reachable B.finished") == "holds"


def test_a_raise_wakes_every_waiter_although_one_clears(tmp_path):
    waiter = "<<await clears=true>> F"
    design = tasks("class F <<EventFlag>>", A=(3, waiter), B=(2, waiter), C=(1, "<<raise>> F"))
    assert result_of(write_design(tmp_path, design), "deadlock").verdict == "holds"


@pytest.mark.parametrize(("inner", "verdict"), [("true", "holds"), ("false", "violated")])
def test_inheritance_passes_along_a_chain_of_mutexes(tmp_path, inner, verdict):
    design = tasks(
        f"class M <<Mutex inheritance=true>>\nclass N <<Mutex inheritance={inner}>>",
        High=(4, "<<delay>> a while; <<lock>> M; <<unlock>> M"),
        Busy=(3, "<<delay>> a while; work"),
        Middle=(2, "<<delay>> a while; <<lock>> M; <<lock>> N; <<unlock>> N; <<unlock>> M"),
        Low=(1, "<<lock>> N; <<unlock>> N"),
    )
    assert result_of(write_design(tmp_path, design), "priority-inversion").verdict == verdict
    assert (verdict_of(tmp_path, design, "reachable Low.level == 4") == "holds") == (inner == "true")


def test_a_task_with_a_fork_is_refused(tmp_path):
    design = "class A <<Task priority=1>>\n== A\nstart\nfork\n:a;\nfork again\n:b;\nend fork\nstop"
    assert "a «Task» has one thread" in refusal_of(expansion_of, write_design(tmp_path, design))


def test_philosophers_name_their_forks_by_attribute(tmp_path):
    design = """class Diner <<UserType>> {
left : Fork
right : Fork
}
class Fork <<Resource>>
object "p : Diner" as p
object "q : Diner" as q
object "f : Fork" as f
object "g : Fork" as g
p : left = f
p : right = g
q : left = g
q : right = f
== Diner
start
:<<get>> left;
:<<get>> right;
:<<release>> left;
:<<release>> right;
stop"""
    assert "end: p waits for g, which q holds" in told(write_design(tmp_path, design), "deadlock")
    assert verdict_of(tmp_path, design, "reachable f.owner == q") == "holds"
    mended = '[links]\n"q.left" = "f"\n"q.right" = "g"'
    assert result_of(write_design(tmp_path, design, mended), "deadlock").verdict == "holds"


DEVICES = "class A <<Device>> {\n%s\n}\nclass B <<Device>> {\nn : Integer = 0\n%s\n}\n"
PARTS = "class Net {\n<<part>> a : A\n<<part>> b : B\n<<Link TAGS>> %s\n}"
UNMARKED = PARTS.replace("<<Link TAGS>> ", "")
WIRINGS = {
    "link": DEVICES % ("", "") + 'object "a : A" as a\nobject "b : B" as b\na --> b : <<Link TAGS>> out',
    "association": DEVICES % ("", "") + 'A --> "out" B : <<Link TAGS>>\nobject "b : B" as b',
    "connector": DEVICES % ("out : B", "") + PARTS % "a.out -- b",
    "port": DEVICES % ("<<port>> <<Link TAGS>> out", "<<port>> inlet") + UNMARKED % "a.out -- b.inlet",
    "role": DEVICES % ("<<Link TAGS>> out : B", "") + UNMARKED % "a.out -- b",
    "ports": DEVICES % ("<<port>> out", "<<port>> inlet") + PARTS % "a.out -- b.inlet",
}
MACHINES = """
== A
[*] --> S
S --> [*] : / send m(1) to out; send m(2) to out
== B
[*] --> R
R : m(k : Integer) [n < 1000] / n = n * 10 + k"""


def outcomes(folder, wiring, tags):
    design = WIRINGS[wiring].replace("TAGS", tags) + MACHINES
    return {n for n in (2, 12, 21, 112) if verdict_of(folder, design, f"reachable b.n == {n}") == "holds"}


@pytest.mark.parametrize(
    ("tags", "possible"),
    [("", {12}), ("loses=true", {12, 2}), ("reorders=true", {12, 2, 21}), ("duplicates=true", {12, 112})],
)
def test_a_link_has_only_the_faults_that_it_declares(tmp_path, tags, possible):
    assert outcomes(tmp_path, "link", tags) == possible


@pytest.mark.parametrize("wiring", ["association", "connector", "ports", "port", "role"])
def test_a_link_can_be_drawn_in_any_way(tmp_path, wiring):
    assert outcomes(tmp_path, wiring, "loses=true") == {12, 2}


def test_a_burst_bounds_the_losses_in_a_row(tmp_path):
    for tags, verdict in (("loses=true", "violated"), ("loses=true, burst=1", "holds")):
        design = WIRINGS["link"].replace("TAGS", tags) + MACHINES
        assert verdict_of(tmp_path, design, "F b.n > 0") == verdict


def test_a_lost_message_is_drawn_to_its_receiver(tmp_path):
    design = WIRINGS["link"].replace("TAGS", "loses=true") + MACHINES
    diagram = told(write_design(tmp_path, design, "[properties]\np = 'never b.n == 2'"), "p")
    assert [each for each in diagram if " -" in each or "lifeline" in each] == [
        "lifeline a: A «Device»",
        "lifeline b: B «Device»",
        "a -x b: m(1)",
        "a -> b: m(2)",
    ]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("send m(1) to b", "is sent to 'b' by name"),
        ("send m(1)", "not clear whether"),
        ("out.m(1)", "m is a call"),
    ],
)
def test_nothing_gets_round_a_link(tmp_path, code, message):
    design = WIRINGS["link"].replace("TAGS", "") + MACHINES.replace("send m(1) to out", code)
    assert message in refusal_of(expansion_of, write_design(tmp_path, design))


def test_a_time_out_comes_only_after_the_last_retry(tmp_path):
    design = """class A <<Device>> {
sent : Integer = 0
}
== A
state Asking <<retry times=2>>
[*] --> Asking
Asking : entry / sent++
Asking --> Failed : <<timeout>>"""
    assert verdict_of(tmp_path, design, "never A.state = Failed && A.sent != 3") == "holds"
    assert verdict_of(tmp_path, design, "F A.state = Failed") == "holds"


def test_a_list_of_outside_events_does_not_switch_off_restarts(tmp_path):
    design = "class A <<Device restarts=1>>\n== A\n[*] --> S\nS --> T : go"
    assert verdict_of(tmp_path, design, "reachable A.off", '[environment]\nevents = ["go"]') == "holds"


@pytest.mark.parametrize("action", ["<<get>> printer", "<<get resource=printer>> take it"])
def test_an_unlinked_attribute_does_not_hide_the_object_of_its_name(tmp_path, action):
    classes = "class U <<UserType>> {\nprinter : P\n}\nclass P <<Resource>>"
    objects = 'object "u : U" as u\nobject "printer : P" as printer'
    design = f"{classes}\n{objects}\n== U\nstart\n:{action};\nstop"
    assert verdict_of(tmp_path, design, "reachable printer.owner == u") == "holds"
