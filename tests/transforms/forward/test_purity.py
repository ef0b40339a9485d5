"""The lowering only reads its model: the repairs are a stage before it."""

from pathlib import Path

import pytest

from hanrei.design import Design
from hanrei.readers import read_model
from hanrei.readers.project import Project
from hanrei.transforms.forward.lowering import lower
from hanrei.transforms.forward.machines.repairs import repair
from hanrei.views.xmi import write_xmi

FORK_WITHOUT_REGIONS = """@startuml M
state f <<fork>>
[*] --> A
A --> f : go
f --> B
f --> C
@enduml"""


def test_only_the_repairs_give_a_fork_its_regions(tmp_path):
    (tmp_path / "m.puml").write_text(FORK_WITHOUT_REGIONS)
    model = read_model(tmp_path / "m.puml", [], [])
    as_read = write_xmi(model)
    lower(model, Project())
    assert write_xmi(model) == as_read
    repair(model, Project())
    assert write_xmi(model) != as_read
    assert [guess.kind for guess in model.guesses] == ["fork"]


@pytest.mark.parametrize("folder", ["activities", "regions", "submachines"])
def test_lowering_a_model_again_gives_the_same_steps(folder):
    for path in sorted((Path(__file__).parents[2] / "semantics" / folder).glob("*.puml"))[::4]:
        design = Design(path)
        before, again = write_xmi(design.generic), lower(design.generic, design.project)
        assert write_xmi(design.generic) == before
        assert again.world.variables == design.lowered.world.variables
        for name, actor in design.lowered.actors.items():
            steps = [(step.id, step.description) for step in actor.steps]
            assert [(step.id, step.description) for step in again.actors[name].steps] == steps
