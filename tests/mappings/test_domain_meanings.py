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


def test_a_task_that_calls_an_activity_is_refused_for_that(tmp_path):
    design = "class A <<Task priority=1>>\n== A\nstart\n:Sub|\nstop\n== A.Sub\nstart\n:work;\nstop"
    assert "cannot call or own another" in refusal_of(expansion_of, write_design(tmp_path, design))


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


@pytest.mark.parametrize(
    ("tags", "received", "verdict"),
    [
        ("duplicates=true, reorders=true", 1212, "holds"),
        ("duplicates=true, reorders=true", 2211, "holds"),
        ("duplicates=true, reorders=true", 111, "violated"),
        ("duplicates=true", 121, "violated"),
    ],
)
def test_a_copy_can_be_late_and_is_not_copied_again(tmp_path, tags, received, verdict):
    design = WIRINGS["link"].replace("TAGS", tags) + MACHINES
    assert verdict_of(tmp_path, design, f"reachable b.n == {received}") == verdict


def test_a_late_copy_is_drawn_as_a_message_of_its_sender(tmp_path):
    design = WIRINGS["link"].replace("TAGS", "duplicates=true, reorders=true") + MACHINES
    diagram = told(write_design(tmp_path, design, "[properties]\np = 'never b.n == 121'"), "p")
    assert sorted(each for each in diagram if " -" in each) == [
        "a -> b: m(1)",
        "a -> b: m(1)",
        "a -> b: m(2)",
    ]
    assert "b: m(1) is late: m(2) overtook it" in diagram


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
        ("out = b; send m(1) to out", "could get round the link"),
    ],
)
def test_nothing_gets_round_a_link(tmp_path, code, message):
    design = WIRINGS["link"].replace("TAGS", "") + MACHINES.replace("send m(1) to out", code)
    assert message in refusal_of(expansion_of, write_design(tmp_path, design))


def test_a_signal_and_its_ancestor_cannot_share_a_link(tmp_path):
    signals = "class k <<signal>>\nclass m <<signal>> {\nk : Integer\n}\nk <|-- m\n"
    design = signals + WIRINGS["link"].replace("TAGS", "") + MACHINES.replace("m(2)", "k")
    assert "'m' inherits from 'k'" in refusal_of(expansion_of, write_design(tmp_path, design))


RESTARTING = "class A <<Device restarts=1>>\n== A\n[*] --> S\n"


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (WIRINGS["link"].replace("TAGS", "loses=true, burst=-1") + MACHINES, "cannot be negative"),
        (RESTARTING.replace("restarts=1", "restarts=-1"), "cannot be negative"),
        (tasks("class I <<Interrupt times=-1>>\n", A=(1, "work")) + "\n== I\nstart\nstop", "negative"),
        (RESTARTING + "S : exit / send bye", "would run as it loses power"),
        (RESTARTING + "S --> T : go / n = 1\nS --> U : look [n == 1]", "'n' needs one default value"),
    ],
    ids=["burst", "restarts", "times", "exit", "undeclared"],
)
def test_what_would_leave_out_a_fault_is_refused(tmp_path, design, message):
    assert message in refusal_of(expansion_of, write_design(tmp_path, design))


def test_a_device_that_restarts_may_assign_what_it_does_not_keep(tmp_path):
    design = RESTARTING + "S --> T : go(k : Integer) / int i = k; i++; k = k + i; led = 1"
    assert verdict_of(tmp_path, design, "reachable A.state = T") == "holds"


def test_a_device_that_restarts_is_not_said_never_to_finish(tmp_path):
    design = RESTARTING + "state Done <<end>>\nS --> Done : go"
    assert "inside one that never finishes" in refusal_of(verdict_of, tmp_path, design, "never A.finished")
    assert verdict_of(tmp_path, design, "never A.state = Done") == "violated"


USER = "class U <<UserType>> {\nfinished : Boolean = false\n}\nclass P <<Resource>>\n== U\nstart\n:%s;\nstop"


def test_a_designers_attribute_does_not_change_a_domains_check(tmp_path):
    assert result_of(write_design(tmp_path, USER % "<<get>> P"), "held-at-end").verdict == "violated"
    assert verdict_of(tmp_path, USER % "<<get>> P", "never U.finished") == "holds"


def test_a_constraint_does_not_replace_a_domains_check_of_its_name(tmp_path):
    note = "note as N\n<<constraint>>\nheld-at-end : nothing is kept\nend note\n"
    assert result_of(write_design(tmp_path, note + USER % "<<get>> P"), "held-at-end").verdict == "violated"


@pytest.mark.parametrize(
    ("action", "is_listed"),
    [("finished = true", True), ("send done", True), ("log()", True), ("P.get()", False), ("take it", False)],
)
def test_code_that_a_domain_replaces_is_listed(tmp_path, action, is_listed):
    model = expansion_of(write_design(tmp_path, USER % f"<<get resource=P>> {action}")).model
    assert ("replaced by the domain" in [each.kind for each in model.guesses]) == is_listed


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (USER % "<<get P>>", "no «get P»"),
        (USER % "<<get(P)>> take", "no «get(P)»"),
        (USER % "<<get urgent>> P", "no «get urgent»"),
        (USER % "<<GET>> P", "did you mean 'get'"),
        (WIRINGS["link"].replace("TAGS", "loses") + MACHINES, "no «Link loses»"),
        (WIRINGS["link"].replace(" TAGS", ", loses") + MACHINES, "'loses' is a tag of «Link»"),
    ],
    ids=range(6),
)
def test_a_slip_in_a_stereotype_does_not_pass_for_decoration(tmp_path, design, message):
    assert message in refusal_of(expansion_of, write_design(tmp_path, design))


def test_a_longer_title_is_decoration(tmp_path):
    assert expansion_of(write_design(tmp_path, "class Q <<Resource Pool>>\n" + USER % "<<get>> P")).rules


def test_tags_may_follow_the_name(tmp_path):
    log = expansion_of(write_design(tmp_path, USER % "<<get>> P {urgent = true}")).log
    assert any(".hurry()" in each for each in log)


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


def test_a_formal_text_is_found_by_its_beginning_as_without_a_domain(tmp_path):
    prose = "tell whoever may be listening at this late hour that all of the work is done"
    project = f'[formal]\n"{prose[:60]}..." = "finished = true"'
    assert verdict_of(tmp_path, USER % prose, "never U.finished", project) == "violated"


def test_a_deadlock_of_unrelated_users_does_not_excuse_starvation(tmp_path):
    users = "".join(f"class {name} <<UserType>>\n" for name in ("Keeper", "Waiter", "Greedy"))
    design = f"""{users}class Bus <<Resource>>\nclass Lamp <<Resource>>
== Keeper\nstart\n:<<get>> Bus;\nwhile (true)\n:work;\nendwhile\nstop
== Waiter\nstart\n:<<get>> Bus;\n:<<release>> Bus;\nstop
== Greedy\nstart\n:<<get>> Lamp;\n:<<get>> Lamp;\nstop"""
    assert result_of(write_design(tmp_path, design), "starvation-Waiter").verdict == "violated"
