import shutil
from pathlib import Path

import pytest
from support.command import hanrei
from support.teams import write
from support.tools import EXAMPLES

from hanrei.languages.actions import simple_statements

EXCLUSIVE = '[properties]\nexclusive = "never p1.state = critical && p2.state = critical"\n'
CLASSES = (
    '\nclass A {\nb : B\nok : Boolean = true\n}\nclass B\nobject "a : A" as a\nobject "b : B" as b\na --> b'
)
RECEIVER = "B\n[*] --> Ready\nReady --> [*] : go"


def fates(model, *options):
    mutants = hanrei("mutate", model, "--checker", "builtin", "--json", *options).json["mutants"]
    return {each["change"]: (each["fate"], each["by"]) for each in mutants}


@pytest.mark.parametrize("settings", ["", '[semantics]\ntriggerless = "wait"\n'])
def test_the_lock_is_tested_by_exclusive_alone(settings):
    model = shutil.copy(EXAMPLES / "semaphore.uml", ".")
    Path("semaphore.hanrei.toml").write_text(settings)
    outcome = hanrei("mutate", model, "--checker", "builtin")
    assert outcome.status == 1
    assert "    drop `lock.taken = true`\n" in outcome.out.partition("Faults that no check notices")[2]
    Path("semaphore.hanrei.toml").write_text(settings + EXCLUSIVE)
    assert fates(model)["drop `lock.taken = true`"] == ("caught", "exclusive")


def test_a_dropped_send_passes_for_an_outside_event_until_the_system_is_closed():
    model = write("m.puml", CLASSES, "A\n[*] --> S\nS --> [*] : [ok] / send go to b", RECEIVER)
    assert "drop `send go to b`: the environment then sends go to b" in hanrei("mutate", model).out
    Path("m.hanrei.toml").write_text("[environment]\nevents = []")
    found = fates(model)
    assert found["drop `send go to b`"] == found["negate [ok]"] == ("caught", "deadlock")


def test_formal_texts_are_mutated_and_go_with_their_transition():
    model = write("m.puml", CLASSES, "A\n[*] --> S\nS --> [*] : [all is well] / tell the other", RECEIVER)
    formal = '[formal]\n"all is well" = "ok"\n"tell the other" = "send go to b"'
    Path("m.hanrei.toml").write_text(f"[environment]\nevents = []\n{formal}")
    outcome = hanrei("mutate", model, "--checker", "builtin", "--json")
    assert {"negate [ok]", "drop `send go to b`"} <= {each["change"] for each in outcome.json["mutants"]}
    assert "refused" not in {each["fate"] for each in outcome.json["mutants"]}


def test_findings_notice_a_fault_only_if_they_fail_the_run():
    model = write("m.puml", "M\n[*] --> S\nS --> [*] : a\nS --> S : b [true]")
    assert fates(model)["negate [true]"] == ("unnoticed", None)
    assert fates(model, "--fail-on", "dead-transition")["negate [true]"] == ("caught", "dead-transition")


def test_a_domains_actions_are_dropped():
    found = fates(EXAMPLES / "printer-scanner-fixed.uml", "--property", "release-without-get")
    assert found == {"drop «get»": ("caught", "release-without-get"), "drop «release»": ("unnoticed", None)}


def test_what_is_not_checked_is_not_mutated():
    model = write("m.puml", "One\n[*] --> S\nS --> [*] : [true]", "Two\n[*] --> S\nS --> [*] : [!false]")
    assert [each for each in fates(model, "--only", "One") if "negate" in each] == ["negate [true]"]


def test_statements_are_found_inside_branches_but_not_in_strings():
    text = 'int k = 0; if (k > 0) x.f("a; b"); else { n++; send go(1) to p } assert(k == 0); return'
    assert [text[start:end] for start, end, _ in simple_statements(text)] == [
        'x.f("a; b")',
        "n++",
        "send go(1) to p",
    ]


def test_a_check_that_goes_with_the_fault_does_not_notice_it():
    model = write("m.puml", "\nclass U <<UserType>>\nclass P <<Resource>>", "U\nstart\n:<<get>> P;\nstop")
    Path("m.hanrei.toml").write_text('domain = "shared-resources"')
    for others in ([], ["--property", "value-range"]):
        assert fates(model, "--property", "starvation-U", *others)["drop «get»"] == ("unnoticed", None)
