"""No `holds` rests on a search that a guessed queue length has cut short."""

from pathlib import Path

import pytest
from support.tools import require

import hanrei
from hanrei.design import Design
from hanrei.engine.strategy import Strategy
from hanrei.steps.statements import BOUND

DESIGNS = Path(__file__).with_name("designs")
BURST = 9  # more than a queue has room for at first
ALL_QUEUED = "s.state = S9 && r.n = 0"


def written(folder, sender):
    model = folder / "burst.puml"
    model.write_text(
        '@startuml\nclass S {\n i : Integer = 0\n}\nclass R {\n n : Integer = 0\n}\nobject "s : S" as s\n'
        'object "r : R" as r\n@enduml\n@startuml R\n[*] --> A\nA : e / n = 1\n@enduml\n'
        "@startuml S\n[*] --> S0\n" + "\n".join(sender) + "\nS9 --> [*]\n@enduml\n"
    )
    return model


def verdicts(folder, checker, properties, sender=None, strategy=None):
    model = written(folder, sender or [f"S{n} --> S{n + 1} : / send e to r" for n in range(BURST)])
    lines = [f'{name} = "{formula}"' for name, formula in properties.items()]
    model.with_suffix(".hanrei.toml").write_text("\n".join(["[properties]", *lines]))
    names = ["deadlock", "queue-overflow", *properties]
    result = hanrei.check(model, checker=checker, properties=names, strategy=strategy)
    return {each.name: each.verdict for each in result.properties}


@pytest.mark.parametrize("formula", [f"never {ALL_QUEUED}", f"G (r.n = 0 -> X !({ALL_QUEUED}))"])
@pytest.mark.parametrize("checker", ["builtin", "spin"])
def test_a_run_that_needs_more_room_is_found(checker, formula, tmp_path):
    """Partial-order reduction lets the receiver go first, so its search never fills the queue."""
    if checker == "spin":
        require(checker)
    expected = {"deadlock": "holds", "queue-overflow": "holds", "p": "violated"}
    assert verdicts(tmp_path, checker, {"p": formula}, strategy=Strategy(reduces_at_once=True)) == expected


def test_a_design_that_is_lowered_again_with_more_room_keeps_its_labels():
    """Queries are made once, so a label that changed would be proved never to occur."""
    design = Design(DESIGNS.parents[1] / "semantics" / "do-activities" / "overtaken-call.puml")
    [scope] = design.systems
    plain = design.assembly(scope)
    grown = design.assembly(scope, {fault.text: 8 for fault in plain.system.faults if fault.kind == BOUND})
    assert grown.world is not plain.world and any(fault.element.serial for fault in plain.system.faults)
    assert set(grown.labels) == set(plain.labels)


def test_past_the_largest_queue_nothing_is_known(tmp_path):
    sender = ["S0 --> S9 : / for (int k = 0; k < 300; k++) { send e to r; }"]
    assert set(verdicts(tmp_path, "builtin", {"p": "never r.n = 2"}, sender).values()) == {"unknown"}


def test_a_queue_that_grows_for_ever_leaves_the_rest_unknown(tmp_path):
    sender = ["S0 --> S0 : / send e to r", "S0 --> S9"]
    expected = {"deadlock": "unknown", "queue-overflow": "violated", "p": "unknown"}
    assert verdicts(tmp_path, "builtin", {"p": "never r.n = 2"}, sender) == expected


@pytest.mark.parametrize(
    ("design", "name"),
    [("abstraction-hides-a-liveness-fault", "gets-there"), ("abstraction-hides-stuck", "stuck")],
)
def test_a_bound_that_an_abstraction_keeps_is_tested_again_on_the_design(design, name):
    result = hanrei.check(DESIGNS / f"{design}.puml", checker="builtin", strategy=Strategy(challenge_steps=0))
    assert [verdict.verdict for verdict in result.properties if verdict.name == name] == ["violated"]


@pytest.mark.parametrize("names", [["passes"], ["deadlock", "passes"]])
def test_a_proof_keeps_its_assumptions_when_a_bound_is_raised(names):
    result = hanrei.check(
        DESIGNS / "assumption-lost-when-a-queue-grows.puml", checker="builtin", properties=names
    )
    assert result.properties[-1].verdict == "holds"
    assert "counter" in [assumption.kind for assumption in result.inspection.assumptions]
