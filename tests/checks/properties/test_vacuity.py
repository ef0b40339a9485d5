import pytest

import hanrei


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("c.tries = 5 leads to c.finished", "c.tries is never 5"),
        ("AG (c.tries = 5 -> AF c.finished)", "c.tries is never 5"),
        ("always (c.tries = 5 -> s.state = Busy)", "c.tries is never 5"),
        ("never s.state = Busy after c loses ack", "c never loses ack"),
        ("never s.state = Busy before c.tries = 5", "c.tries is never 5"),
        ("s.state = Busy precedes c.tries = 5", "c.tries is never 5"),
        ("all x in Client: x.tries = 5 leads to x.finished", "x.tries is 5"),
        ("eventually c.state = Idle", "initial state"),
        ("reachable s.state = Ready", "initial state"),
        ("c.tries = 1 -> G s.state = Busy", "initial state"),
        ("always s.tries = 7", "nothing in the model changes"),
        ("c.state = Waiting leads to c.state = Idle", None),
        ("never c.tries = 5", None),
        ("reachable s.state = Busy", None),
    ],
)
def test_finding(bench, text, cause):
    assert bench.verdict(text) == "holds"
    found = [(each.kind, each.property, each.line, cause in each.text) for each in bench.result.findings]
    assert found == ([("vacuous-property", "p", 2, True)] if cause else [])
    assert bench.result.exit_status == 0


def test_a_violated_property_is_not_called_vacuous(bench):
    assert bench.verdict("(c.tries = 5 leads to c.finished) && G c.tries = 0") == "violated"
    assert not bench.result.findings


def test_it_can_be_asked_for_alone(bench):
    bench.check("eventually c.state = Idle")
    result = hanrei.check(bench.model, checker="builtin", properties=["vacuous-property"])
    assert (result.properties, [each.property for each in result.findings]) == ([], ["p"])


@pytest.mark.parametrize(
    ("text", "count"), [('never M.mode = "Fast"', 1), ('never M.state = "A" && M.mode = "fast"', 0)]
)
def test_a_text_that_is_nowhere_in_the_model(bench, text, count):
    machine = '@startuml M\n[*] --> A\nA --> B : go / mode = "fast"\n@enduml'
    bench.design(f'@startuml\nclass M {{\nmode : String = "slow"\n}}\n@enduml\n{machine}')
    assert bench.verdict(text) == "holds"
    assert ["did you mean 'fast'" in each.text for each in bench.result.findings] == [True] * count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("never s sends req", 1),
        ("never s sends req || c.tries = 1 && s sends ack && false", 0),
        ("never ack is lost", 0),
    ],
)
def test_an_event_that_nothing_brings_about(bench, text, count):
    assert bench.verdict(text) == "holds"
    assert sum("no step of the model" in each.text for each in bench.result.findings) == count
