"""Matches each forward rule against the design, and carries out its commands on the generic model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from textwrap import shorten

from hanrei.errors import InputError, Problem
from hanrei.languages.actions import parse_expression
from hanrei.languages.rule_syntax import ForwardRule, Statement, Term
from hanrei.mappings import Expansion
from hanrei.mappings.domain import Domain, Rulebook
from hanrei.mappings.effort import COMMAND, limited
from hanrei.mappings.elements import contents, label, problem_at
from hanrei.mappings.evaluation import EvaluationError, Scope, commands, readable
from hanrei.mappings.forward import inclusion
from hanrei.mappings.forward.behaviors import BehaviorEditor
from hanrei.mappings.forward.design import Design
from hanrei.mappings.forward.generic import Generic
from hanrei.mappings.forward.scheduling import Scheduler
from hanrei.metamodels import uml
from hanrei.readers.project import Project
from hanrei.transforms.forward.structure.features import attributes_of

EXCLUSIVE = ("do", "trigger", "interpose")  # a second one would undo the first
LONGEST_VALUE = 60  # in the log
IN_THE_OBJECT = ("do", "before", "after", "guard", "schedule", "transition")  # where their code runs
JOINS = {"never": "||", "always": "&&"}


def expand_model(model: uml.Model, domains: Sequence[Domain], project: Project) -> Expansion:
    engine = _Engine(
        Design(model, Rulebook(domains), project), replace(project, objects={}, links={}, formal={})
    )
    for rule in engine.design.book.forward:
        with limited(rule.place, f"rule {rule.name}"):
            for element in engine.design.elements[rule.kind]:
                engine.try_rule(rule, element)
    return engine.finish()


class _Engine:
    def __init__(self, design: Design, project: Project) -> None:
        self.design, self.generic = design, Generic(design)
        self.editor = BehaviorEditor(self.generic)
        self.expansion = Expansion(self.generic.model, project, provenance=self.generic)
        self.problems: list[Problem] = []
        self.covered: set[tuple[uml.Element | None, str]] = set()
        self.misses: dict[tuple[uml.Element, str], list[str]] = {}
        self.writers: dict[tuple[uml.Element, str], str] = {}
        self.scheduler = Scheduler(self.editor)
        self.checks: dict[str, list[str]] = {}

    def try_rule(self, rule: ForwardRule, element: uml.Element) -> None:
        if rule.stereotype and rule.stereotype not in self.design.stereotypes(element):
            return
        tags = self.design.tags.get(element, {}).get(rule.stereotype, {})
        scope, place = Scope(self.design, element, tags), rule.place
        try:
            if reason := self._why_not(rule, scope):
                if rule.stereotype:
                    self.misses.setdefault((element, rule.stereotype), []).append(
                        f"rule {rule.name} {reason}"
                    )
                    self._log(element, f"rule {rule.name} does not match: it {reason}")
                return
            self.covered.add((element, rule.stereotype))
            self.expansion.rules.add(rule.name)
            self.generic.begin(element, rule.name)
            done = []
            for statement, inner in commands(rule.body, scope):
                place = statement.place
                self.design.effort.spend(COMMAND)
                done.append(f"{statement.verb} {self._run(rule, statement, inner)}".strip())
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
            return f"needs a «{rule.owner}» class around it" + (
                f", and {owner.name} is none" if owner else ""
            )
        if rule.condition and not scope.value(rule.condition):
            words = [each.word for each in rule.condition.walk() if each.kind == "word"]
            values = [
                f"{name} is {scope.spell(value)}" for name, value in scope.variables.items() if name in words
            ]
            return ", and ".join([f"needs {rule.condition.source}", *values])
        return ""

    def _run(self, rule: ForwardRule, statement: Statement, scope: Scope) -> str:
        """Carries out one command, and returns how it reads for this element."""
        element, verb, name, terms = scope.element, statement.verb, statement.name, statement.terms
        if verb in EXCLUSIVE:
            if other := self.writers.get((element, verb)):
                raise EvaluationError(f"rules {other} and {rule.name} overlap: both give it a '{verb}'")
            self.writers[element, verb] = rule.name
        if verb in IN_THE_OBJECT:
            scope = replace(scope, name_in_code=partial(self.generic.name_within, element))
        match verb:
            case "include" | "create" | "interpose":
                is_own = verb == "include" and isinstance(element, uml.Instance) and rule.stereotype
                if is_own and not self.design.has(self.design.member(element, "class"), rule.stereotype):
                    cause = f"all objects of its class must be «{rule.stereotype}», or none"
                    raise EvaluationError(cause, is_requirement=True)
                return self._use_common(statement, scope)
            case "set":
                for instance in self.generic.objects_of(element):
                    self.generic.set(instance, name, scope.value(terms[0]))
                return f"{name} = {scope.code(terms[0])}"
            case "declare":
                self.generic.declare(
                    self.generic.class_of(element), scope.text(terms[0]), scope.value(terms[1])
                )
                return scope.text(terms[0])
            case "do" | "before" | "after":
                self.editor.add_code(verb, element, readable(scope.code(terms[0])))
            case "guard" if isinstance(element, uml.Transition):
                self.editor.guard(element, _condition(scope, terms[0]))
            case "guard":
                assert isinstance(element, uml.Action)
                self.scheduler.gate(element, _condition(scope, terms[0]))
            case "trigger":
                self.editor.trigger(element, scope.text(terms[0]))
            case "schedule":
                self.scheduler.require(element, _condition(scope, terms[0]))
            case "name":
                self.expansion.names[f"{element.name}.{name}"] = _condition(scope, terms[0])
                return f"{element.name}.{name}"
            case "check":
                return self._check(scope.text(terms[0]), scope.code(terms[1]), scope.text(terms[2]))
            case _:
                assert isinstance(element, uml.State)
                self._edit_state(element, statement, scope)
        return f'"{scope.code(terms[0])}"' if terms else ""

    def _edit_state(self, state: uml.State, statement: Statement, scope: Scope) -> None:
        if statement.verb == "rest":
            self.generic.of(state).isRest = True
        elif statement.verb == "defer":
            self.editor.defer(state, scope.text(statement.terms[0]))
        else:
            given = dict(statement.bindings)
            guard = _condition(scope, given["guard"]) if "guard" in given else ""
            effect = scope.code(given["effect"]) if "effect" in given else ""
            target = scope.value(given["target"]) if "target" in given else None
            self.editor.transition(state, scope.text(statement.terms[0]), guard, effect, target)

    def _use_common(self, statement: Statement, scope: Scope) -> str:
        generic, element, name = self.generic, scope.element, statement.name
        attributes = attributes_of(generic.common_class(name))
        as_code = replace(scope, is_code=True)
        values = {
            key: (scope if key in attributes else as_code).value(term) for key, term in statement.bindings
        }
        bound = {key: value for key, value in values.items() if key not in attributes}
        if statement.verb == "include":
            inclusion.include(generic, generic.class_of(element), name, bound)
            objects = generic.objects_of(element)
        elif isinstance(element, uml.Slot) and statement.verb == "interpose":
            objects = [inclusion.interpose(generic, element, name, bound)]
        else:
            objects = [inclusion.create(generic, name, scope.text(statement.terms[0]), bound)]
        for instance in objects:
            for key in (key for key in values if key in attributes):
                generic.set(instance, key, values[key])
        spelt = {key: scope.spell(value) for key, value in values.items()}
        shown = [f"{key} = {shorten(text, LONGEST_VALUE)}" for key, text in spelt.items() if text]
        return f"{name} with {', '.join(shown)}" if shown else name

    def _check(self, name: str, text: str, sentence: str) -> str:
        """Checks of one name become one, which is possible for `never` and `always`."""
        texts = self.checks.setdefault(name, [])
        texts += [] if text in texts else [text.strip()]
        kinds, bodies = zip(*([*each.split(maxsplit=1), ""][:2] for each in texts), strict=True)
        if len(texts) > 1:
            if len(set(kinds)) > 1 or kinds[0] not in JOINS:
                raise EvaluationError(f"there are two checks named '{name}'; put ${{self}} in the name")
            text = f"{kinds[0]} " + f" {JOINS[kinds[0]]} ".join(f"({body})" for body in bodies)
        self.expansion.properties[name] = text
        self.expansion.sentences.setdefault(name, sentence)
        return name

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
                    cause = ": ".join(
                        [f"no rule covers «{stereotype}» here", *self.misses.get((element, stereotype), [])]
                    )
                    self.design.refuse(element, cause)
        if problems := self.problems or self.design.problems:
            raise InputError(*dict.fromkeys(problems))
        self.scheduler.write()
        if (project := self.expansion.project).events is not None:  # a list of the designer's own events
            project.events = [*project.events, *inclusion.outside_events(self.generic)]
        for applied in contents(self.generic.model, uml.Stereotype):
            if self.design.marks.is_ours(self.generic.drawn.get(applied, applied)):
                applied.eContainer().stereotypes.remove(applied)
        return self.expansion


def _condition(scope: Scope, term: Term) -> str:
    if parse_expression(code := scope.code(term)) is None:
        raise EvaluationError(f"'{' '.join(code.split())}' cannot be read as an expression")
    return code
