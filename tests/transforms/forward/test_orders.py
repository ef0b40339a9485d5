"""Orders that nothing can tell apart are not searched, so they do not multiply the states."""

import pytest

from hanrei.design import Design
from hanrei.steps.graphs import reachable
from hanrei.steps.interpreter import Interpreter


def states(tmp_path, diagrams, project=""):
    """How many there are, those within a step included."""
    model = tmp_path / "model.puml"
    model.write_text("\n".join(f"@startuml {each}\n@enduml" for each in diagrams))
    model.with_suffix(".hanrei.toml").write_text(project)
    design = Design(model)
    [scope] = design.all_systems
    interpreter = Interpreter(design.assembly(scope).system)

    def successors(state):
        return filter(None, (interpreter.successor(state, step, []) for step in interpreter.enabled(state)))

    return len(reachable([interpreter.initial], successors))


@pytest.mark.parametrize(
    "first",
    [
        "A --> A : poll / s.ask()",
        "A --> A : after(1 s) / s.ask()",
        "state T <<terminate>>\nA --> T : kill",
        "state c <<choice>>\nA --> c : poll\nc --> A : [is due] / s.ask()\nc --> A : [else]",
    ],
)
def test_regions_take_no_turns_for_a_transition_on_another_event(tmp_path, first):
    def count(size):
        lamps = [f"[*] --> A{n}\nA{n} --> B{n} : tick / on()\nB{n} --> A{n} : tick" for n in range(size)]
        regions = "\n--\n".join([f"[*] --> A\n{first}", *lamps])
        classes = "\nclass M {\ns : S\n}\nclass S {\nask()\n}\nM --> S : s"
        machine = f"M\n[*] --> Off\nOff --> On : go\nOn --> Off : halt\nstate On {{\n{regions}\n}}"
        return states(tmp_path, [classes, machine, "S\n[*] --> R\nR : ask / ok()"])

    assert count(8) < 4 * count(4)


def test_a_variable_that_reads_one_object_leaves_the_other_starts_in_order(tmp_path):
    def count(size):
        workers = "".join(f'\nobject "w{n} : W" as w{n}\nw{n} --> b' for n in range(size))
        classes = '\nclass W {\nready : Boolean = false\nboss : Boss\n}\nclass Boss\nobject "b : Boss" as b'
        machines = "W\n[*] --> Idle : / ready = true", "Boss\n[*] --> Up : / send hello to env"
        project = '[variables.seen]\nstart = false\n"b sends hello" = "w0.ready"'
        return states(tmp_path, [classes + workers, *machines], project)

    assert count(8) < 4 * count(4)
