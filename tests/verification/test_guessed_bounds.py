"""No `holds` rests on a search that a guessed queue length has cut short."""

import time

import pytest
from support.tools import require

import hanrei
from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Exhausted, Job, Undecided
from hanrei.design import Design
from hanrei.verification import answering
from hanrei.verification.deadlock import Stuck
from hanrei.verification.reduced import Reduced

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


def verdicts(folder, checker, properties, sender=None):
    model = written(folder, sender or [f"S{n} --> S{n + 1} : / send e to r" for n in range(BURST)])
    lines = [f'{name} = "{formula}"' for name, formula in properties.items()]
    model.with_suffix(".hanrei.toml").write_text("\n".join(["[properties]", *lines]))
    result = hanrei.check(model, checker=checker, properties=["deadlock", "queue-overflow", *properties])
    return {each.name: each.verdict for each in result.properties}


@pytest.mark.parametrize("formula", [f"never {ALL_QUEUED}", f"G (r.n = 0 -> X !({ALL_QUEUED}))"])
@pytest.mark.parametrize("checker", ["builtin", "spin"])
def test_a_run_that_needs_more_room_is_found(checker, formula, tmp_path, monkeypatch):
    """Partial-order reduction lets the receiver go first, so its search never fills the queue."""
    if checker == "spin":
        require(checker)
    monkeypatch.setattr("hanrei.verification.reduced.FEW_COMBINATIONS", 0)
    expected = {"deadlock": "holds", "queue-overflow": "holds", "p": "violated"}
    assert verdicts(tmp_path, checker, {"p": formula}) == expected


def test_past_the_largest_queue_nothing_is_known(tmp_path):
    sender = ["S0 --> S9 : / for (int k = 0; k < 300; k++) { send e to r; }"]
    assert set(verdicts(tmp_path, "builtin", {"p": "never r.n = 2"}, sender).values()) == {"unknown"}


def test_a_queue_that_grows_for_ever_leaves_the_rest_unknown(tmp_path):
    sender = ["S0 --> S0 : / send e to r", "S0 --> S9"]
    expected = {"deadlock": "unknown", "queue-overflow": "violated", "p": "unknown"}
    assert verdicts(tmp_path, "builtin", {"p": "never r.n = 2"}, sender) == expected


@pytest.mark.parametrize(("burst", "answer"), [(2, Exhausted), (BURST, Undecided)])
def test_a_second_search_for_a_trap_tests_the_bounds_again(burst, answer, tmp_path):
    sender = [f"S0 --> S9 : / for (int k = 0; k < {burst}; k++) {{ send e to r; }}"]
    design = Design(written(tmp_path, sender))
    trap = Stuck(design).questions[-1].query
    reduced = Reduced(design.assembly(design.systems[0]), [trap])
    answers = answering.in_every_order(Builtin(), reduced, [trap], Job(time.monotonic() + 60, 1000))
    assert [type(each) for each in answers] == [answer]
