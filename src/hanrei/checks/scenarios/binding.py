"""Which object each lifeline stands for."""

from itertools import islice

from hanrei.checks.scenarios.traffic import ENVIRONMENT
from hanrei.errors import suggestion
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.metamodels.traversal import all_contents
from hanrei.transforms.forward.structure.objects import Population

MAX_BINDINGS = 24
OUTSIDE_NAMES = ("environment", "env")

Binding = tuple[tuple[uml.Lifeline, str], ...]  # to an object's name, or to ENVIRONMENT


def bindings(diagram: uml.Interaction, population: Population) -> list[Binding]:
    """A lifeline that names only a class may be any of its objects, but no two lifelines are the same one."""
    used = {end for message in diagram.messages for end in (message.sender, message.receiver)}
    used |= {part.lifeline for part in all_contents(diagram) if isinstance(part, uml.StateInvariant)}
    options = {each: _candidates(each, population) for each in diagram.lifelines if each in used}
    found: list[Binding] = [()]
    for lifeline in sorted(options, key=lambda each: len(options[each])):
        longer = (
            (*known, (lifeline, name))
            for known in found
            for name in options[lifeline]
            if name == ENVIRONMENT or all(name != taken for _, taken in known)
        )
        found = list(islice(longer, MAX_BINDINGS + 1))
        if not found:
            raise refusal(lifeline, f"other lifelines already stand for {', '.join(options[lifeline])}")
        if len(found) > MAX_BINDINGS:
            cause = f"its lifelines can be given objects in more than {MAX_BINDINGS} ways; name the objects"
            raise refusal(diagram, cause)
    return found


def _candidates(lifeline: uml.Lifeline, population: Population) -> list[str]:
    name, class_name = lifeline.name, lifeline.className.strip()
    classes = {each: [title.strip() for title in each.titles[1:]] for each in population.objects}
    fitting = [each for each in classes if class_name in ("", each.name, *classes[each])]
    for found in (
        [each for each in fitting if each.name == name],
        [each for each in fitting if each.name.endswith(f".{name}") or each.name.startswith(f"{name}[")],
        fitting if class_name else [each for each in fitting if name in classes[each]],
    ):
        if found:
            return [each.name for each in found]
    if lifeline.isActor or name.lower() in OUTSIDE_NAMES:
        return [ENVIRONMENT]
    if class_name:
        known = {kind for kinds in classes.values() for kind in kinds}
        cause = f"the design has no object of class '{class_name}'{suggestion(class_name, known)}"
    else:
        cause = f"it is no actor, and the design has no such object{suggestion(name, population.named)}"
    raise refusal(lifeline, cause)
