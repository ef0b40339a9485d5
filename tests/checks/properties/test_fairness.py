import pytest
from support.tools import EXAMPLES, require

import hanrei

TWO_CLOCKS = """
@startuml
class Clock {
  other : Clock
}
object "a : Clock" as a
object "b : Clock" as b
a --> b
b --> a
@enduml
@startuml Clock
[*] --> Tick
Tick --> Tock
Tock --> Tick
@enduml
"""
LEAVES_IDLE = "c.state = Idle leads to c.state = Waiting"


@pytest.mark.parametrize("text", ["G F a.state = Tock", "!EF EG a.state = Tick"])
def test_it_can_be_switched_off(bench, text):
    bench.design(TWO_CLOCKS)
    assert bench.verdict(text) == "holds"
    assert bench.verdict(text, "[fairness]\nweak = false") == "violated"


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv"])
def test_the_environment_owes_nothing_unless_obliged(bench, checker):
    if checker != "builtin":
        require(checker)
    example = bench.check(LEAVES_IDLE, checker=checker).counterexamples[0]
    assert example.interaction.loopStart == len(example.interaction.steps)
    assert "obliged" in example.advice[0]
    for obliged in ("true", '["c.start"]'):
        assert bench.check(LEAVES_IDLE, f"[fairness]\nobliged = {obliged}", checker).verdict == "holds"


@pytest.mark.parametrize(
    ("strong", "verdict"),
    [
        ("p1.entering -> critical", "holds"),
        ("entering-->critical", "holds"),
        ("p2.entering -> critical", "violated"),
    ],
)
def test_strong_fairness_ends_starvation(tmp_path, strong, verdict):
    project = tmp_path / "p.toml"
    project.write_text(f'{(EXAMPLES / "semaphore.hanrei.toml").read_text()}[fairness]\nstrong = ["{strong}"]')
    result = hanrei.check(
        EXAMPLES / "semaphore.uml", config=project, checker="builtin", properties=["served"]
    )
    assert result.properties[0].verdict == verdict


@pytest.mark.parametrize(
    ("assumed", "text", "verdict"),
    [
        ("again and again c receives start", LEAVES_IDLE, "holds"),
        ("again and again c receives start", "AG AF s.state = Busy", "holds"),
        ("c receives start at most once", "never c.tries = 2", "holds"),
        ("c receives start at most once", "never c.tries = 1", "violated"),
        ("c receives start at most once", "reachable c.tries = 2", "violated"),
        ("c receives start at most once", "reachable c.tries = 1", "holds"),
        ("c receives start at most once", "AG EF c.tries = 1", "unknown"),
    ],
)
def test_assumptions(bench, assumed, text, verdict):
    assert bench.verdict(text, f'[fairness]\nassume = ["{assumed}"]') == verdict


@pytest.mark.parametrize("text", ["never c.tries = 1", "reachable c.tries = 1"])
def test_assumptions_that_no_run_satisfies(bench, text):
    problem = bench.refusal(text, '[fairness]\nassume = ["F c.tries = 1", "never s.state = Busy"]')
    assert "no run satisfies" in problem.cause
    assert problem.line == 4


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('strong = ["c.Idle -> Wating"]', "did you mean 'c.Idle -> Waiting'"),
        ('obliged = ["strat"]', "did you mean 'start'"),
        ('assume = ["AG EF c.tries = 0"]', "cannot be CTL"),
        ('assume = ["G c.trys = 0"]', "did you mean 'tries'"),
    ],
)
def test_bad_entries(bench, entry, cause):
    problem = bench.refusal(LEAVES_IDLE, f"[fairness]\n{entry}")
    assert cause in problem.cause
    assert problem.line == 4


def test_a_strong_transition_must_begin_a_step_or_never_fire(bench):
    bench.design(
        "@startuml M\nstate c <<choice>>\n[*] --> A\nA --> c\nc --> A : [lucky day]\nc --> B : [else]\n"
        "B --> A : [1 > 2]\n@enduml"
    )
    assert "begins no step" in bench.refusal("F M.state = B", '[fairness]\nstrong = ["c -> B"]').cause
    assert bench.verdict("F M.state = B", '[fairness]\nstrong = ["B -> A"]') == "violated"
