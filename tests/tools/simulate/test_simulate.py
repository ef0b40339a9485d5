"""`hanrei simulate`."""

import io
from pathlib import Path

import pytest
from support.command import hanrei as command
from support.tools import EXAMPLES

import hanrei

SEMAPHORE, RECORDERS = EXAMPLES / "semaphore.uml", EXAMPLES / "recorders.uml"


@pytest.fixture
def script(monkeypatch):
    def run(text, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        return command("simulate", *arguments)

    return run


def machine(text):
    Path("m.puml").write_text(
        f"@startuml\nclass M {{\n n : Integer = 0\n}}\n@enduml\n@startuml M\n{text}\n@enduml\n"
    )
    return "m.puml"


def test_each_branch_of_a_choice_is_a_step_and_back_undoes_it():
    simulator = hanrei.simulate(
        machine(
            "state c <<choice>>\n[*] --> A\nA --> c : / n = 5\n"
            "c --> B : [n > 1]\nc --> C : [n > 2]\nc --> D : [else]"
        )
    )
    assert sorted(choice.name.target for choice in simulator.choices()) == [("B",), ("C",)]
    simulator.take(simulator.choices()[0])
    assert simulator.values()["M.n"] == "5" and not simulator.choices()
    simulator.back()
    assert simulator.values() == {"M.state": "A", "M.n": "0"}


def test_a_queue_is_as_long_as_the_run_needs():
    simulator = hanrei.simulate(
        machine("[*] --> A : / send e() to self\nA : e / send e() to self; send e() to self")
    )
    assert len(simulator.wander(40)) == 40
    assert simulator.values()["M.queue"].count("e") >= 40


def test_a_seed_gives_the_same_run(script):
    first, again, other = (script("random 30\n", RECORDERS, "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other


def test_a_script_takes_steps_by_number_or_by_words(script):
    outcome = script(
        "\ufeff1\r\n# a comment\n\ntake hd ready\nrun\ndraw run.puml\nquit\nnonsense\n", RECORDERS
    )
    assert outcome.status == 0
    assert "dvd.state = reserving; dvd.queue = ack_reserve_HD; hd.state = ready" in outcome.out
    assert "2. hd receives req_reserve_HD from dvd" in outcome.out
    assert "@startuml" in Path("run.puml").read_text()


@pytest.mark.parametrize(
    "line", ["9", "0", "jump", "back x", "take p1", "next", "draw a.gif", "save no/where"]
)
def test_a_mistake_ends_a_script(script, line):
    assert script(f"{line}\n", SEMAPHORE).status == 2


def test_the_model_is_never_written_over(script):
    before = Path(machine("[*] --> A")).read_text()
    assert script("draw m.puml\n", "m.puml").status == 2
    assert Path("m.puml").read_text() == before


def test_it_starts_at_a_step_as_the_counterexample_numbers_it(script):
    model = EXAMPLES / "printer-scanner.uml"
    hanrei.check(model, checker="builtin", properties=["deadlock"], out="out")
    start = (model, "--from", "out/traces/deadlock-1.run.json")
    # The first four steps are each worker's call, and each resource's change of state.
    before, _, after = script("next 99\n", *start, "--step", 4).out.partition("> next")
    assert "printer.state = used; scanner.state = used" in before and "deadlock" not in before
    assert "a deadlock" in after and "a deadlock" in script("", *start).out
    assert "Circular wait" in script("run\n", *start).out
    assert script("", *start, "--step", 7).status == 2


def test_a_saved_run_can_be_taken_up_again(script):
    ending = script("random 12\nsave mine.json\n", RECORDERS).out.partition("After 12 steps:")[2]
    assert script("", RECORDERS, "--from", "mine.json").out.partition("After 12 steps:")[2] in ending


def test_the_state_graph_has_each_state_once(script):
    script("graph g.puml\n", SEMAPHORE)
    # Each of the two tasks has four states, and both cannot be in the two that hold the lock.
    assert Path("g.puml").read_text().count('\nstate "') == 4 * 4 - 2 * 2
    outcome = script("graph g.puml\n", machine("[*] --> A\nA --> A : / n = n + 1"))
    assert outcome.status == 2 and "too many" in outcome.err


def test_the_manuals_example_runs(monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    names = {}
    exec(Path("docs/simulate.md").read_text().partition("```python")[2].partition("```")[0], names)
    assert len(names["simulator"].run) == 10
