"""Whatever can see the order of regions or of starts sees every order, however they are written.

UML 2.5.1, 14.2.3.9.5, leaves the order of regions open, and "Scheduling" of the semantics that of starts.
"""

from itertools import permutations

import pytest

CLASSES = """
class M {
  open : Boolean = false
  x : Integer = 0
  zero : Integer = 0
  slots : Integer[2] = 0
  p : Peer
  isOpen() : Boolean { return open; }
}
class Peer {
  ask()
}
object "m : M" as m
object "p : Peer" as p
m --> p
"""
PEER = "Peer\n[*] --> I\nI --> I : spin\nI --> I : ask"
SPINS, OPENS = "A --> A2 : go / send spin to p", "B --> B2 : go / open = true"
CALLS, MOVES = "A --> A2 : go / p.ask()", "B --> B2 : go"
ENDS = "state T <<terminate>>\nA --> T : go"
ASSERTS = "B --> B2 : go / assert(open)"


def observer(transition):
    return f"Obs <<observer>>\n[*] --> W\nW --> Error : {transition}"


def misuse(*lines):
    return "\n".join(["bad <<misuse>>\nparticipant m\nparticipant p", *lines])


def case(first, second, *diagrams, project="", **verdicts):
    return first, second, diagrams, project, verdicts


def formula(text):
    return f'[properties]\nf = "{text}"\n'


REGIONS = {
    "observer's guard": case(SPINS, OPENS, observer("spin [m.open]"), Obs="violated"),
    "observer's guard, negated": case(SPINS, OPENS, observer("spin [!m.open]"), Obs="violated"),
    "observer's guard calls a method": case(SPINS, OPENS, observer("spin [m.isOpen()]"), Obs="violated"),
    "observer's guard on an array": case(
        SPINS, "B --> B2 : go / slots[1] = 1", observer("spin [m.slots[1] == 1]"), Obs="violated"
    ),
    "observer's guard on a state": case(SPINS, MOVES, observer("spin [m.state == B2]"), Obs="violated"),
    "observer's effect": case(
        SPINS,
        OPENS,
        "\nclass Obs <<observer>> {\nseen : Boolean = false\n}",
        "Obs\n[*] --> W\nW --> V : spin / seen = m.open\nV --> Error : [seen]",
        Obs="violated",
    ),
    "argument to the environment": case(
        "A --> A2 : go / send out(x) to env",
        "B --> B2 : go / x = 1",
        "bad <<misuse>>\nparticipant m\nm ->] : out(1)",
        bad="violated",
    ),
    "diagram's condition": case(
        SPINS, OPENS, misuse("note over m : {open}", "m ->> p : spin"), bad="violated"
    ),
    "diagram's guard": case(SPINS, OPENS, misuse("opt open", "m ->> p : spin", "end"), bad="violated"),
    "diagram's state": case(SPINS, MOVES, misuse("hnote over m : B2", "m ->> p : spin"), bad="violated"),
    "diagram's argument": case(
        "A --> A2 : go / send out(1) to env",
        "B --> B2 : go / x = 1",
        "bad <<misuse>>\nparticipant m\nm ->] : out(m.x)",
        bad="violated",
    ),
    "variable reads an attribute": case(
        SPINS,
        OPENS,
        project=formula("never v") + '[variables.v]\nstart = false\n"m sends spin" = "m.open"',
        f="violated",
    ),
    "variable sees two entries": case(
        "A --> A2 : go",
        MOVES,
        project=formula("never v = 1") + '[variables.v]\n"m enters A2" = "1"\n"m enters B2" = "2"',
        f="violated",
    ),
    "variable reads a queue": case(
        "A --> A2 : go / send out to env",
        "B --> B2 : go / send spin to p",
        project=formula("never v = 1") + '[variables.v]\n"m sends out" = "p.queue.length"',
        f="violated",
    ),
    "entry before a call": case(
        CALLS, MOVES, project=formula("never m sends ask && m enters B2"), f="violated"
    ),
    "entry after a call": case(
        CALLS, MOVES, project=formula("always m sends ask -> m enters B2"), f="violated"
    ),
    "send after a call": case(
        CALLS,
        "B --> B2 : go / send out to env",
        project=formula("m sends out precedes m sends ask"),
        f="violated",
    ),
    "terminate before an effect": case(
        ENDS, OPENS, project=formula("always m.finished -> m.open"), f="violated"
    ),
    "terminate after an effect": case(ENDS, OPENS, project=formula("never m.open"), f="violated"),
    "terminate before an entry": case(
        ENDS, MOVES, project=formula("m enters B2 precedes m.finished"), f="violated"
    ),
    "terminate between an exit and an effect": case(
        ENDS, f"{OPENS}\nB : exit / x = 1", project=formula("never m.x = 1 && !m.open"), f="violated"
    ),
    "terminate keeps a region's own order": case(
        ENDS, f"{OPENS}\nB : exit / x = 1", project=formula("never m.x = 0 && m.open"), f="holds"
    ),
    "terminate before a choice with no way on": case(
        ENDS,
        "state c <<choice>>\nB --> c : go\nc --> B2 : [open]",
        project=formula("reachable m.state = B") + 'g = "m receives go leads to m.finished"',
        f="holds",
        g="violated",
    ),
    "assertion beside a division by zero": case(
        "A --> A2 : go / x = 1 / zero; zero = 1",
        ASSERTS,
        assertions="violated",
        **{"value-range": "violated"},
    ),
    "assertion beside an overflow": case(
        "A --> A2 : go / send spin to p; send spin to p",
        ASSERTS,
        project="[semantics]\nqueue = 1",
        assertions="violated",
        **{"queue-overflow": "violated"},
    ),
    "overflow beside a range": case(
        "A --> A2 : go / send spin to p; send spin to p",
        "B --> B2 : go / x = x + 2",
        project='[semantics]\nqueue = 1\n[ranges]\n"M.x" = [0, 1]',
        **{"queue-overflow": "violated", "value-range": "violated"},
    ),
    "assertion beside an endless loop": case(
        "A --> A2 : go / while (zero == 0) { x = 1; }", ASSERTS, assertions="violated"
    ),
    "assertion beside an endless choice": case(
        "state c <<choice>>\nA --> c : go\nc --> c : [x == 0]\nc --> A2 : [else]",
        ASSERTS,
        assertions="violated",
    ),
    "assertion beside a choice with no way on": case(
        "state c <<choice>>\nA --> c : go\nc --> A2 : [open]", ASSERTS, assertions="violated"
    ),
    "effect before an entry": case(
        "A --> A2 : go / if (this.state == B2) x = 1; else x = 2;",
        MOVES,
        project=formula("reachable m.x = 1") + 'g = "reachable m.x = 2"',
        f="holds",
        g="holds",
    ),
    "effect before an exit": case(
        "A --> A2 : go / if (this.state == B) x = 1; else x = 2;",
        MOVES,
        project=formula("reachable m.x = 1") + 'g = "reachable m.x = 2"',
        f="holds",
        g="holds",
    ),
    "junction after a choice": case(
        "state c <<choice>>\nstate j <<junction>>\nA --> c : go\nc --> j\n"
        "j --> Yes : [open]\nj --> No : [else]",
        OPENS,
        project=formula("reachable m.state = Yes") + 'g = "reachable m.state = No"',
        f="holds",
        g="holds",
    ),
    "junction after a history": case(
        "state Q {\nstate h <<history>>\nstate j <<junction>>\nh --> j\n"
        "j --> Yes : [open]\nj --> No : [else]\n}\nA --> h : go",
        OPENS,
        project=formula("reachable m.state = Yes") + 'g = "reachable m.state = No"',
        f="holds",
        g="holds",
    ),
    "change event on two regions' states": case(
        "A --> A2 : go\nA2 --> Seen : when(this.state == A2 && this.state == B)",
        MOVES,
        project=formula("reachable m.state = Seen"),
        f="holds",
    ),
}


def in_regions(regions):
    return "M\n[*] --> P\nstate P {\n" + "\n--\n".join(regions) + "\n}"


def verdicts_of(check, diagrams, project, expected):
    result = check(*diagrams, project=project, properties=list(expected))
    return {name: result.named[name].verdict for name in expected}


@pytest.mark.parametrize("name", REGIONS)
def test_regions(check, name):
    first, second, diagrams, project, expected = REGIONS[name]
    for regions in permutations([f"[*] --> A\n{first}", f"[*] --> B\n{second}"]):
        assert (
            verdicts_of(check, [CLASSES, in_regions(regions), PEER, *diagrams], project, expected) == expected
        )


def test_a_formula_of_the_command_line_sees_both_orders(check):
    for regions in permutations([f"[*] --> A\n{CALLS}", f"[*] --> B\n{MOVES}"]):
        formulas = ["never m sends ask && m enters B2", "always m sends ask -> m enters B2"]
        result = check(CLASSES, in_regions(regions), PEER, formulas=formulas)
        assert [result.named[text].verdict for text in formulas] == ["violated", "violated"]


def test_a_join_may_or_may_not_find_the_other_branch_ready(check):
    """If B2 is entered first, the join fires in the same step. Otherwise it waits for B2's completion."""
    project = formula("reachable m.state = B2") + 'g = "reachable m receives go && m.state = Out"'
    for regions in permutations(["[*] --> A", f"[*] --> B\n{MOVES}"]):
        machine = in_regions(regions) + "\nstate j <<join>>\nA --> j : go\nB2 --> j\nj --> Out"
        expected = {"f": "holds", "g": "holds"}
        assert verdicts_of(check, [CLASSES, machine, PEER], project, expected) == expected


SENDS, SETS = "[*] --> A : / send hello to env", "[*] --> B : / x = 1"
STARTS = {
    "observer's guard": case(SENDS, SETS, observer("hello [b.x == 1]"), Obs="violated"),
    "observer's guard, negated": case(SENDS, SETS, observer("hello [b.x == 0]"), Obs="violated"),
    "observer's guard on a state": case(SENDS, "[*] --> B", observer("hello [b.state != B]"), Obs="violated"),
    "diagram's condition": case(
        SENDS, SETS, "bad <<misuse>>\nparticipant a\nnote over a : {b.x == 1}\na ->] : hello", bad="violated"
    ),
    "variable": case(
        SENDS, SETS, project=formula("never v = 1") + '[variables.v]\n"a sends hello" = "b.x"', f="violated"
    ),
    "assertion beside a fault": case(
        "[*] --> A : / x = 1 / x",
        "[*] --> B : / assert(x == 1); x = 1",
        assertions="violated",
        **{"value-range": "violated"},
    ),
    "message to an object that finishes at once": case(
        "[*] --> A : / send hello to b",
        "[*] --> [*]\nB --> B : hello",
        project=formula("never b.queue.length = 1") + 'g = "never a sends hello && b loses hello"',
        f="violated",
        g="violated",
    ),
}


@pytest.mark.parametrize("name", STARTS)
def test_starts(check, name):
    first, second, diagrams, project, expected = STARTS[name]
    classes = "\nclass First {\nx : Integer = 0\nb : Second\n}\nclass Second {\nx : Integer = 0\n}\n"
    for objects in permutations(['object "a : First" as a', 'object "b : Second" as b']):
        structure = classes + "\n".join(objects) + "\na --> b"
        design = [structure, f"First\n{first}", f"Second\n{second}", *diagrams]
        assert verdicts_of(check, design, project, expected) == expected


COUNTER = "\nclass Obs <<observer>> {\nn : Integer = 0\n}"
SENDER = "M\n[*] --> A\nA --> B : / send hello to env\nB --> C : / send bye to env"


def test_an_observers_regions_read_their_guards_before_any_effect(check):
    counting, testing = "[*] --> C\nC --> C : hello / n = 1", "[*] --> W\nW --> Error : hello [n == 0]"
    for regions in permutations([counting, testing]):
        result = check(COUNTER, SENDER, "Obs\n" + "\n--\n".join(regions), properties=["Obs"])
        assert result.named["Obs"].verdict == "violated"
        assert "observer" not in {assumption.kind for assumption in result.inspection.assumptions}


def test_the_order_of_an_observers_effects_is_an_assumption(check):
    regions = "[*] --> C\nC --> C : hello / n = 1\n--\n[*] --> W\nW --> W : hello / n = 2\nW --> Error : bye"
    result = check(COUNTER, SENDER, f"Obs\n{regions}", properties=["Obs"])
    assert "observer" in {assumption.kind for assumption in result.inspection.assumptions}
