"""Rules speak of objects and links. Parts, connectors and the project file's tables are turned into them."""

from hanrei.mappings.elements import name_behaviors
from hanrei.mappings.forward.links import LinkMaker, link
from hanrei.mappings.forward.marks import Marks
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import all_contents, copy
from hanrei.readers.project import Project
from hanrei.transforms.forward.data.texts import Texts, written
from hanrei.transforms.forward.structure.objects import Object, Population
from hanrei.transforms.forward.structure.wiring import Wiring
from hanrei.transforms.forward.structure.writes import Writes


def make_objects(model: uml.Model, project: Project, marks: Marks) -> Writes:
    """Puts the project's objects, links and formal texts into the model, and returns what code may assign."""
    population = Population(model, project)
    classes = population.behaviors.classes
    for owner in classes:
        is_marked = any(map(marks.is_ours, owner.stereotypes))
        lacks_objects = is_marked and not owner.isAbstract and not population.instances_of(owner)
        if lacks_objects and not any(owner in other.generals for other in classes):
            population.add(owner.name, owner, owner)
    texts = Texts(model, population.behaviors, project)
    wiring = Wiring(population)
    wiring.guess_links(texts.assigned)
    if project.formal:
        _write_formal_texts(model, texts)
    name_behaviors(model)
    instances = {
        each: _instance(model, each, marks)
        for each in population.objects
        if each.classifier and not isinstance(each.element, uml.Behavior)
    }
    for holder, instance in instances.items():
        for role, others in (holder.parts | holder.links).items():
            if linked := [instances[other] for other in others if other in instances]:
                link(instance, role, linked)
    LinkMaker(model, wiring, instances, marks.is_for_links).make()
    model.guesses.extend(
        uml.Guess(kind=guess.kind, name=guess.element, text=guess.text, file=guess.file, line=guess.line)
        for guess in population.assumptions
    )
    return texts.assigned


def _write_formal_texts(model: uml.Model, texts: Texts) -> None:
    for each in all_contents(model):
        if isinstance(each, uml.OpaqueBehavior | uml.OpaqueAction | uml.Constraint):
            each.body = each.body if (code := texts.code(written(each))) == written(each) else code
        elif isinstance(each, uml.Trigger) and each.kind == "change":
            each.expression = texts.code(written(each))


def _instance(model: uml.Model, each: Object, marks: Marks) -> uml.Instance:
    drawn = each.element
    if isinstance(drawn, uml.Instance):
        drawn.name = each.name
        return drawn
    assert each.classifier is not None
    made = uml.Instance(
        name=each.name, classifier=each.classifier, origin=drawn, file=drawn.file, line=drawn.line
    )
    if isinstance(drawn, uml.Property):
        made.stereotypes.extend([copy(mark) for mark in drawn.stereotypes if marks.is_ours(mark)])
    model.instances.append(made)
    return made
