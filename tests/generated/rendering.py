"""A variant of a design as the two files that hanrei reads."""

import re
from dataclasses import replace

from generated.design import ANY, Attribute, Class, Object, Region
from generated.notations import rewritten
from generated.printing import Printer, project_file


class Rendering:
    """A variant's two files, and the way back from their names and lines to the design's."""

    def __init__(self, dice, design, variant):
        design, transitions = rewritten(dice, design, variant.notations)
        self.design = design
        if variant.has_bystander:
            design = replace(design, objects=[*design.objects, _bystander(design)])

        def shuffled(items):
            items = list(items)
            return dice.sample(items, len(items))

        constraints = {name: design.properties.pop(name) for name in variant.constraints}
        for name in dice.some(design.properties, 1, 1) if constraints else ():  # the project file's counts
            constraints[name] = dice.choice(("always", "never")), ("&&",)
        printer = Printer(design, shuffled if variant.is_shuffled else list, constraints)
        tables = {
            "search": {"without": variant.without} if variant.without else {},
            "abstract": variant.abstract,
            "abstract.classes": variant.abstract_classes,
        }
        names = _names(design) if variant.is_renamed else []
        aliases = {name: f"{dice.choice('akzAKZ')}_{number}" for number, name in enumerate(shuffled(names))}
        self.model, self.project = (
            re.sub(r"\w+", lambda word: aliases.get(word[0], word[0]), text)
            for text in (printer.text, project_file(design, tables))
        )
        if variant.has_namesakes:
            self._share_a_name(dice, design.classes[0].states)
        self.transitions = {line: transitions.get(copy) for line, copy in printer.transitions.items()}
        self._originals = {alias: name for name, alias in aliases.items()}

    def _share_a_name(self, dice, states):
        leaves = [state for state in states if not state.regions and _qualifier(state)]
        above = {state: [outer.region for outer in state.lineage] for state in leaves}
        pairs = [
            (a, b) for a in leaves for b in leaves if a.region not in above[b] and b.region not in above[a]
        ]
        for one, other in dice.some(pairs, 1, 1):
            if not re.search(rf"(enters|{{|,) ?({one.name}|{other.name})\b", self.project):
                paths = {state.name: f"{_qualifier(state)}.{one.name}" for state in (one, other)}
                self.model, self.project = (
                    re.sub(
                        r"(?<=state [=!]= )\w+", lambda name, paths=paths: paths.get(name[0], name[0]), text
                    )
                    for text in (self.model, self.project)
                )
                self.model = re.sub(
                    rf"state {other.name}\b", f'state "{one.name}" as {other.name}', self.model
                )

    def original(self, name):
        return self._originals.get(name, name)


def _qualifier(state):
    """The name of its region if that has one in the text, or else of the state around it."""
    outer = state.region.state
    return outer and not outer.is_implied and (state.region if outer.regions[1:] else outer).name


def _names(design):
    names = [instance.name for instance in design.objects] + [*design.parameters, *design.outside]
    for cls in design.classes:
        names += [cls.name, *cls.attributes, *(vertex.name for vertex in cls.vertices)]
        names += [t.trigger for t in cls.transitions if t.trigger != ANY and (t.trigger or "").isalnum()]
    return list(dict.fromkeys(names))


def _bystander(design):
    """An object that nothing links to, and of which every check holds. It assigns its own namesakes."""
    names = list(dict.fromkeys(["steps", *(name for cls in design.classes for name in cls.attributes)]))
    region = Region("Aside")
    first = region.add("Passing")
    region.add("Arrival", "initial").to(first)
    first.to(region.add("Gone", "end"), guard=" && ".join(f"{name}++ < 3" for name in names))
    return Object("bystander", Class("Bystander", {name: Attribute() for name in names}, machine=region))
