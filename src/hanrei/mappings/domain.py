"""A domain, as read from its folder."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.languages.rule_syntax import BackwardRule, ForwardRule, Reference, RulePlace
from hanrei.languages.rules import read_rules
from hanrei.mappings.elements import contents, name_behaviors
from hanrei.metamodels import notation, uml
from hanrei.metamodels.traversal import all_contents
from hanrei.readers import read_model

MAX_PARTS = 1000
Declared = notation.NotationElement | uml.Element


@dataclass(eq=False)
class Domain:
    name: str
    version: str
    description: str
    folder: Path
    notation: notation.Notation
    common: uml.Model
    forward: list[ForwardRule]
    backward: list[BackwardRule]
    parents: list[Domain] = field(default_factory=list)

    @cached_property
    def lineage(self) -> list[Domain]:
        """All that it extends, and last itself."""
        return [*_parents_first(self.parents), self]


def read_domain(rules: list[Path], drawn: list[Path], find_parent: Callable[[Reference], Domain]) -> Domain:
    """From its .rules files, the main one first, and its .ecore files. Nothing is imported or run."""
    folder, files = rules[0].parent, [read_rules(path) for path in dict.fromkeys(rules)]
    headers = [header for file in files for header in file.headers]
    if len(headers) != 1:
        place = headers[1].place if headers else RulePlace(str(rules[0]), 1)
        raise place.error("a domain has one line such as: domain my-domain version 1.0")
    header, notations = headers[0], [file.notation for file in files]
    if drawn:
        from hanrei.mappings.ecore import read_ecore

        notations += map(read_ecore, drawn)
    name = next((part.name for part in notations if part.name), header.name.title().replace("-", ""))
    merged = notation.Notation(name=name, documentation=header.description)
    for part in notations:
        merged.descriptions.extend(list(part.descriptions))
        merged.commons.extend(list(part.commons))
        merged.results.extend(list(part.results))
    domain = Domain(
        header.name,
        header.version,
        header.description,
        folder,
        merged,
        _read_common(folder),
        [rule for file in files for rule in file.forward],
        [rule for file in files for rule in file.backward],
        [find_parent(parent) for file in files for parent in file.extends],
    )
    parts = ([*owner.forward, *owner.backward, *all_contents(owner.notation)] for owner in domain.lineage)
    if sum(map(len, parts)) > MAX_PARTS:
        cause = f"with what it extends, it has more than {MAX_PARTS} rules, stereotypes and tags"
        raise header.place.error(cause)
    return domain


def _read_common(folder: Path) -> uml.Model:
    paths = [folder / name for name in ("common.puml", "common.uml") if (folder / name).is_file()]
    model = read_model(paths[0]) if paths else uml.Model()
    name_behaviors(model)
    return model


class Rulebook:
    """Several domains and their parents, as one vocabulary and one list of rules in each direction."""

    def __init__(self, domains: Iterable[Domain]) -> None:
        self.domains = _parents_first(domains)
        self.stereotypes: dict[str, notation.SEDescriptionElement] = {}
        self.commons: dict[str, uml.Classifier] = {}
        self.results = {each.name for domain in self.domains for each in domain.notation.results}
        self.profiles = {domain.notation.name for domain in self.domains}
        self.forward: list[ForwardRule] = []
        for domain in self.domains:
            self._add_stereotypes(domain)
            self._add_commons(domain)
            inherited = [rule for parent in _parents_first(domain.parents) for rule in parent.forward]
            names = {rule.name for rule in domain.forward}
            kept = [rule for rule in self.forward if rule.name not in names or rule not in inherited]
            self.forward = kept + domain.forward
        # The first display rule that matches wins, so a domain's own go before those that it inherits.
        self.backward = [rule for domain in reversed(self.domains) for rule in domain.backward]

    def _add_stereotypes(self, domain: Domain) -> None:
        for each in domain.notation.descriptions:
            if (other := self.stereotypes.setdefault(each.name, each)) is not each:
                raise _declared_twice(f"«{each.name}»", each, other)

    def _add_commons(self, domain: Domain) -> None:
        for each in domain.common.classifiers:
            if isinstance(each, uml.DataType) or (each.name in self.commons and is_only_named(each)):
                continue
            if (other := self.commons.setdefault(each.name, each)) is not each:
                raise _declared_twice(f"the common element '{each.name}'", each, other)


def is_only_named(classifier: uml.Classifier) -> bool:
    """Whether a common model has a classifier only to refer to the one of that name in a parent domain."""
    return not classifier.generals and all(
        isinstance(each, uml.Stereotype) for each in all_contents(classifier)
    )


def members(common: uml.Classifier) -> dict[str, list[str]]:
    """What a run can show of a common class or signal, by the kind of display rule."""
    if not isinstance(common, uml.Class):
        return {"message": [""] if isinstance(common, uml.Signal) else []}
    behavior = common.classifierBehavior
    events = [event.name for event in contents(behavior, uml.Trigger) if event.kind in ("signal", "call")]
    messages = list(dict.fromkeys([*(operation.name for operation in common.operations), *events]))
    states = [state.name for state in contents(behavior, uml.State) if state.name]
    values = [attribute.name for attribute in common.attributes]
    return {"message": messages, "wait": messages, "state": states, "value": values}


def _parents_first(domains: Iterable[Domain]) -> list[Domain]:
    return list(dict.fromkeys(each for domain in domains for each in domain.lineage))


def _declared_twice(what: str, element: Declared, other: Declared) -> InputError:
    cause = f"{what} is already declared at {other.file}:{other.line}; rename one of them"
    return InputError(Problem(cause, element.file, element.line))
