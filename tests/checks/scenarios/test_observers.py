"""Observers of two workers that share a key, or forget to."""

import pytest
from support.tools import require

from hanrei.errors import InputError

CLASSES = """
    class Worker {
      key : Key
    }
    class Key {
      take(level : Integer)
    }
    class Watch <<observer>> {
      holder : Worker
      count : Integer = 0
    }
    object "a : Worker" as a
    object "b : Worker" as b
    object "key : Key" as key
    a --> key
    b --> key"""
WORKER = "Worker\n[*] --> Idle\nIdle --> Busy : / key.take(1)\nBusy --> Idle : / send give() to key"
KEY = "Key\n[*] --> Free\nFree --> Held : take\nHeld --> Free : give\nHeld : take / defer"
LAX_KEY = "Key\n[*] --> Free\nFree --> Held : take\nHeld --> Free : give\nHeld : take / ;"
BOUNDED = '[semantics]\nqueue = 3\noverflow = "block"\n'


def watch(*lines):
    return "\n".join(["Watch", "state Bad <<error>>", "[*] --> A", *lines])


EXCLUSION = {
    "events": watch(
        "A --> B : <<received>> take", "B --> A : <<received>> give", "B --> Bad : <<received>> take"
    ),
    "a guard": watch("A --> Bad : [a.state == Busy && b.state == Busy]"),
    "a change": watch("A --> Bad : when(a.state == Busy && b.state == Busy)"),
    "a loss": watch("A --> Bad : <<lost>> give"),
    "a count": watch(
        "state c <<choice>>",
        "A --> c : <<received>> take / count++",
        "c --> Bad : [count > 1]",
        "c --> A : [else]",
        "A : <<received>> give / count--",
    ),
    "a composite state": watch(
        "state B {\n[*] --> Inner\nInner : entry / count++\n}",
        "B : exit / count--",
        "A --> B : <<received>> take",
        "B --> A : <<received>> give",
        "B --> Bad : <<received>> all [count == 1]",
    ),
}


@pytest.mark.parametrize("case", EXCLUSION)
@pytest.mark.parametrize(("key", "expected"), [(KEY, "holds"), (LAX_KEY, "violated")], ids=["strict", "lax"])
def test_an_error_state_is_a_violation(check, case, key, expected):
    result = check(CLASSES, WORKER, key, EXCLUSION[case], properties=["Watch"], project=BOUNDED).named[
        "Watch"
    ]
    assert result.verdict == expected
    assert all("enters Bad" in each.interaction.explanation[-1] for each in result.counterexamples)


@pytest.mark.parametrize(
    ("guard", "expected"),
    [
        ("level == 1 && sender == b && receiver == key", "violated"),
        ("level == 2", "holds"),
        ("sender == null", "holds"),
    ],
)
def test_guards_see_the_message(check, guard, expected):
    result = check(CLASSES, WORKER, KEY, watch(f"A --> Bad : take [{guard}]"), properties=["Watch"])
    assert result.named["Watch"].verdict == expected


def test_an_error_state_counts_even_if_it_is_left_at_once(check):
    assert (
        check(CLASSES, WORKER, KEY, watch("A --> Bad : give", "Bad --> A")).named["Watch"].verdict
        == "violated"
    )


def test_a_machine_alone_can_be_an_observer(check):
    observer = "Watch <<observer>>\n[*] --> A\nA --> Error : knock"
    result = check("\nclass Door", "\n[*] --> Shut\nShut : knock / ;", observer)
    assert result.named["Watch"].verdict == "violated"
    assert result.inspection.systems == [{"Door": "Door"}]


def test_a_part_can_be_an_observer(check):
    whole = """
        class Door
        class Watch <<observer>> {
          door : Door
        }
        class House {
          <<part>> door : Door
          <<part>> watch : Watch
          watch.door -- door
        }"""
    result = check(
        whole, "Door\n[*] --> Shut\nShut --> Open : push", watch("A --> Bad : [door.state == Open]")
    )
    assert result.named["Watch"].verdict == "violated"


def test_the_first_state_is_observed(check):
    result = check(CLASSES, WORKER, KEY, watch("A --> Bad : [a.state == Idle]")).named["Watch"]
    assert not result.counterexamples[0].interaction.steps


def test_an_observer_takes_no_part(check):
    def summary(result):
        verdicts = {each.name: each.verdict for each in result.properties if each.name != "Watch"}
        return (
            verdicts,
            [each.text for each in result.findings],
            result.inspection.outside_events,
            result.inspection.systems,
        )

    linked = CLASSES + '\nobject "Watch : Watch" as w\nw --> a : holder'
    watched = check(
        linked,
        WORKER,
        KEY,
        watch("A --> B : give", "B --> Never : take [sender == key]", "B --> Bad : <<lost>> take"),
    )
    assert watched.named["Watch"].verdict == "holds"
    assert not [each for each in watched.inspection.behaviors if each.skipped]
    assert summary(watched) == summary(check(CLASSES.replace("<<observer>>", ""), WORKER, KEY))


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv"])
def test_properties_name_its_states_and_attributes(check, checker):
    require(checker)
    expected = {
        "reachable Watch.state = B && Watch.holder = b": "holds",
        "always Watch.count <= 1": "violated",
        "Watch.state = A leads to Watch.state = B": "holds",
        "never Watch.state = B && Watch.holder = null": "holds",
    }
    observer = watch(
        "A --> B : give / holder = sender; if (count < 2) count++", "B --> A : <<received>> take"
    )
    options = {"checker": checker, "formulas": list(expected), "properties": ["deadlock"]}
    result = check(CLASSES, WORKER, KEY, observer, project=BOUNDED, **options)
    assert {name: result.named[name].verdict for name in expected} == expected


def test_what_it_would_see_of_an_unchecked_object_is_unknown(check):
    """Only the ill-formed machine sends `alarm`."""
    machines = (
        "Broken\nstate f <<fork>>\n[*] --> f\nf --> X\nf --> Y\nX --> Y : / send alarm to env",
        "Sound\n[*] --> S\nS --> S : tick",
        "Watch <<observer>>\n[*] --> A\nA --> Error : all [receiver == null]",
    )
    named = check(*machines, formulas=["never Watch.state = Error"]).named
    assert named["Watch"].verdict == named["never Watch.state = Error"].verdict == "unknown"


def test_a_value_out_of_range_leaves_the_design_alone(check):
    project = BOUNDED + '[ranges]\n"Watch.count" = [0, 2]'
    named = check(
        CLASSES, WORKER, KEY, watch("A : give / count++", "A --> Bad : [count > 5]"), project=project
    ).named
    assert named["Watch"].verdict == "unknown" and "Watch.count leaves its range" in named["Watch"].reason
    assert named["value-range"].verdict == named["deadlock"].verdict == "holds"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A --> Bad : give / send give() to key", "only watches"),
        ("A --> Bad : gives", "did you mean 'give'"),
        ("A --> Bad : give [it is late]", "must be formal"),
        ("A --> Bad : <<received>> take [level > 0]", "'level' is not declared"),
        ("A --> Bad : after(5 s)", "timers"),
        ("A : give / defer", "defer"),
        ("state c <<choice>>\nA --> c : give\nc --> Bad : [count > 0]", r"\[else\]"),
    ],
)
def test_what_an_observer_cannot_do_is_refused(check, line, cause):
    with pytest.raises(InputError, match=rf"model\.puml:\d+.*{cause}"):
        check(CLASSES, WORKER, KEY, watch(line))


@pytest.mark.parametrize(
    ("arrow", "exits"),
    [("P --> In : <<local>>", 0), ("In --> P : <<local>>", 0), ("P --> In :", 1), ("In --> P :", 1)],
)
def test_a_local_transition_does_not_leave_its_state(check, arrow, exits):
    """UML 14.2.3.8.1."""
    result = check(
        "\nclass Obs <<observer>> {\nexits : Integer = 0\n}",
        "M\n[*] --> A\nA --> B : / send hello to env",
        f"Obs\n[*] --> P\nstate P {{\n[*] --> In\n}}\nP : exit / exits++\n{arrow} hello",
        project=f'[properties]\nf = "eventually M.state = B && Obs.state = In && Obs.exits = {exits}"',
        properties=["f"],
    )
    assert result.named["f"].verdict == "holds"
