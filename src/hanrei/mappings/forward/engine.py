"""Matches each forward rule against the design, and sees that no stereotype is left without one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hanrei.errors import InputError, Problem
from hanrei.languages.rule_syntax import ForwardRule
from hanrei.mappings.domain import Domain, Rulebook
from hanrei.mappings.effort import COMMAND, limited
from hanrei.mappings.elements import code_of, contents, label, problem_at
from hanrei.mappings.evaluation import EvaluationError, Scope, commands, name_needed
from hanrei.mappings.forward import inclusion
from hanrei.mappings.forward.code import code_holders
from hanrei.mappings.forward.commands import Commands
from hanrei.mappings.forward.expansion import Expansion
from hanrei.mappings.forward.generic import Generic
from hanrei.mappings.forward.navigation import RuleDesign
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage
from hanrei.metamodels.validate import Flaw, flaws_of, invalid
from hanrei.readers.project import Project


def expand_model(model: uml.Model, domains: Sequence[Domain], project: Project) -> Expansion:
    design = RuleDesign(model, Rulebook(domains), project)
    engine = _Engine(design, replace(project, objects={}, links={}, formal={}))
    for rule in engine.design.book.forward:
        with limited(rule.place, f"rule {rule.name}"):
            for element in sorted(design.elements[rule.kind], key=_depth):
                engine.try_rule(rule, element)
    return engine.finish()


def _depth(element: uml.Element) -> int:
    """A class goes before its subclasses, so that what a rule gives to their objects stands."""
    return len(lineage(element)) if isinstance(element, uml.Class) else 0


class _Engine:
    def __init__(self, design: RuleDesign, project: Project) -> None:
        self.design, self.generic = design, Generic(design)
        self.expansion = Expansion(self.generic.model, project, provenance=self.generic)
        self.problems: list[Problem] = []
        self.covered: set[tuple[uml.Element | None, str]] = set()
        self.misses: dict[tuple[uml.Element, str], list[str]] = {}
        self.commands = Commands(self.generic, self.expansion)

    def try_rule(self, rule: ForwardRule, element: uml.Element) -> None:
        if rule.stereotype and rule.stereotype not in self.design.stereotypes(element):
            return
        tags = self.design.tags.get(element, {}).get(rule.stereotype, {})
        scope, place = Scope(self.design, element, tags), rule.place
        try:
            if reason := self._why_not(rule, scope):
                if rule.stereotype:
                    misses = self.misses.setdefault((element, rule.stereotype), [])
                    misses.append(f"rule {rule.name} {reason}")
                    self._log(element, f"rule {rule.name} does not match: it {reason}")
                return
            self.covered.add((element, rule.stereotype))
            self.expansion.rules.add(rule.name)
            self.generic.begin(element, rule.name)
            done = []
            for statement, inner in commands(rule.body, scope):
                place = statement.place
                self.design.effort.spend(COMMAND)
                done.append(f"{statement.verb} {self.commands.run(rule, statement, inner)}".strip())
            self._log(element, f"rule {rule.name}: {'; '.join(done) or 'accepted'}")
        except EvaluationError as error:
            source = "" if error.is_requirement else f" (rule {rule.name}, {place.file}:{place.line})"
            self.problems.append(problem_at(element, f"{error}{source}"))

    def _log(self, element: uml.Element, text: str) -> None:
        line = f", line {element.line}" if element.line else ""
        self.expansion.log.append(f"{label(element)}{line}: {' '.join(text.split())}")

    def _why_not(self, rule: ForwardRule, scope: Scope) -> str:
        owner = self.design.class_of(scope.element)
        if rule.owner and not (owner and self.design.has(owner, rule.owner)):
            actual = f", and {owner.name} is none" if owner else ""
            return f"needs a «{rule.owner}» class around it{actual}"
        if rule.condition and not scope.value(rule.condition):
            words = [each.word for each in rule.condition.walk() if each.kind == "word"]
            values = [
                f"{name} is {scope.spell(value)}" for name, value in scope.variables.items() if name in words
            ]
            return ", and ".join([f"needs {rule.condition.source}", *values])
        return ""

    def _is_covered(self, element: uml.Element, stereotype: str) -> bool:
        """A rule for a class covers its objects; a class with no rule leaves it to its objects."""
        owner = element.classifier if isinstance(element, uml.Instance) else None
        if isinstance(element, uml.Class) and (element, stereotype) not in self.misses:
            return True
        return bool({(element, stereotype), (owner, stereotype)} & self.covered)

    def finish(self) -> Expansion:
        for element in self.design.tags:
            for stereotype in self.design.stereotypes(element):
                if not self.problems and not self._is_covered(element, stereotype):
                    misses = self.misses.get((element, stereotype), [])
                    self.design.refuse(element, ": ".join([f"no rule covers «{stereotype}» here", *misses]))
        self._rename_common_states()
        if problems := self.problems or self.design.problems:
            raise InputError(*dict.fromkeys(problems))
        self.commands.scheduler.write()
        if (project := self.expansion.project).events is not None:  # a list of the designer's own events
            project.events = [*project.events, *inclusion.outside_events(self.generic)]
        for applied in contents(self.generic.model, uml.Stereotype):
            if self.design.marks.is_ours(self.generic.drawn.get(applied, applied)):
                applied.eContainer().stereotypes.remove(applied)
        self._validate()
        return self.expansion

    def _rename_common_states(self) -> None:
        """A common state leaves its name to a drawn one in its machine, unless the domain tests that name."""
        texts = [code_of(part) for part in contents(self.generic.model, uml.Element) if part.rule]
        texts += [*self.expansion.properties.values(), *self.expansion.names.values()]
        tests = re.findall(r"\bstate\s*(?:[=!]=?\s*\w+|in\s*{[^}]*)", " ".join(texts))
        tested = re.findall(r"\w+", " ".join(tests))
        for owner in contents(self.generic.model, uml.Class):
            states = [part for part in code_holders(owner) if isinstance(part, uml.State)]
            drawn = {state.name: state for state in states if not state.rule and state.name}
            for state in (state for state in states if state in self.generic.common):
                if state.name in drawn and state.name in tested:
                    self.design.refuse(drawn[state.name], str(name_needed(state.name, "state")))
                while state.name in drawn:
                    state.name += "_"

    def _validate(self) -> None:
        """A flaw in an element that a rule made is the domain's error; any other is hanrei's."""
        flaws = [flaw for flaw in flaws_of(self.generic.model) if not self._is_harmless(flaw)]
        rules = {rule.name: rule for rule in self.design.book.forward}
        for flaw in flaws:
            if rule := rules.get(flaw.element.rule):
                raise rule.place.error(f"rule {rule.name} makes an invalid model: {flaw}")
        if flaws:
            raise invalid(flaws)

    def _is_harmless(self, flaw: Flaw) -> bool:
        """An element may still refer to one that was taken away, or to a part of a domain's common model."""
        root = flaw.outsider and flaw.outsider.eRoot()
        if root is None or isinstance(root, uml.Model):
            return root in self.generic.common_copies.values()
        return bool(root in self.generic.drawn or root.rule or not flaw.element.rule)
