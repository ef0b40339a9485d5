"""A model as PlantUML text that renders, and that readers.plantuml reads back."""

from hanrei.metamodels import uml
from hanrei.views.plantuml_model.activities import activity_lines
from hanrei.views.plantuml_model.labels import Labels, marks
from hanrei.views.plantuml_model.machines import machine_lines
from hanrei.views.plantuml_model.names import Names
from hanrei.views.plantuml_model.sequences import sequence_lines
from hanrei.views.plantuml_model.spelling import phrase
from hanrei.views.plantuml_model.structure import structure_lines


def write_plantuml(model: uml.Model) -> str:
    names = Names(model)
    diagrams = [list(structure_lines(model, names))]
    for heading, behavior, owner in names.diagrams:  # grows as effects turn out to need diagrams
        labels = Labels(names, owner)
        if isinstance(behavior, uml.StateMachine):
            keywords, lines = [], list(machine_lines(behavior, labels))
        else:
            keywords, lines = ["activity"], list(activity_lines(behavior, labels))
        keywords += ["closed"] if behavior.isClosed else []
        applied = marks(behavior, names, *keywords, fault=next(iter(labels.faults), ""))
        diagrams.append([phrase("title", heading, applied), "hide empty description", *lines])
    diagrams += [list(sequence_lines(each, names)) for each in model.interactions]
    kept = [lines for lines in diagrams if lines or not diagrams[1:]]
    return "\n".join("\n".join(["@startuml", *lines, "@enduml\n"]) for lines in kept)
