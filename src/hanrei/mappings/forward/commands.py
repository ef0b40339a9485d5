"""Carries out the commands of forward rules on the generic model."""

from dataclasses import replace
from functools import cache, partial
from textwrap import shorten

from hanrei.languages.actions import parse_expression
from hanrei.languages.rule_syntax import ForwardRule, RuleStatement, RuleTerm
from hanrei.mappings.evaluation import EvaluationError, Scope, readable
from hanrei.mappings.forward import inclusion
from hanrei.mappings.forward.behaviors import BehaviorEditor
from hanrei.mappings.forward.expansion import Expansion
from hanrei.mappings.forward.generic import Generic
from hanrei.mappings.forward.methods import Override
from hanrei.mappings.forward.scheduling import Scheduler
from hanrei.metamodels import uml
from hanrei.transforms.forward.structure.features import attributes_of

EXCLUSIVE = ("do", "trigger", "interpose")  # a second one would undo the first
LONGEST_VALUE = 60  # in the log
IN_THE_OBJECT = ("do", "before", "after", "guard", "schedule", "transition")  # where their code runs
JOINS = {"never": "||", "always": "&&"}


class Commands:
    def __init__(self, generic: Generic, expansion: Expansion) -> None:
        self.generic, self.design, self.expansion = generic, generic.design, expansion
        self.editor = BehaviorEditor(generic)
        self.scheduler = Scheduler(self.editor)
        self.writers: dict[tuple[uml.Element, str], str] = {}
        self.checks: dict[str, list[str]] = {}
        self._override = cache(partial(Override, generic))  # one for each class and operation

    def run(self, rule: ForwardRule, statement: RuleStatement, scope: Scope) -> str:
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
                owner, attribute = self.generic.class_of(element), scope.text(terms[0])
                self.generic.declare(owner, attribute, scope.value(terms[1]))
                return attribute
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

    def _edit_state(self, state: uml.State, statement: RuleStatement, scope: Scope) -> None:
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

    def _use_common(self, statement: RuleStatement, scope: Scope) -> str:
        generic, element, name = self.generic, scope.element, statement.name
        common, terms = generic.common_class(name), dict(statement.bindings)
        attributes, as_code = attributes_of(common), replace(scope, is_code=True)
        values = {key: scope.value(term) for key, term in terms.items() if key in attributes}
        bodies = {each: terms[each.name] for each in common.operations if each.name in terms}
        members = {*attributes, *(operation.name for operation in bodies)}
        bound = {key: as_code.value(term) for key, term in terms.items() if key not in members}
        if statement.verb == "include":
            inclusion.include(generic, generic.class_of(element), name, bound)
            objects = generic.objects_of(element)
        elif isinstance(element, uml.Slot) and statement.verb == "interpose":
            objects = [inclusion.interpose(generic, element, name, bound)]
        else:
            objects = [inclusion.create(generic, name, scope.text(statement.terms[0]), bound)]
        for instance in objects:
            for key, value in values.items():
                generic.set(instance, key, value)
            for operation, term in bodies.items():
                override = self._override(instance.classifier, operation)
                bound[operation.name] = override.give(instance, scope, term)
        given = values | bound
        spelt = {key: scope.spell(given[key]) for key in terms if key in given}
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


def _condition(scope: Scope, term: RuleTerm) -> str:
    if parse_expression(code := scope.code(term)) is None:
        raise EvaluationError(f"'{' '.join(code.split())}' cannot be read as an expression")
    return code
