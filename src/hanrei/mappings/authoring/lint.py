"""Finds the mistakes in a domain that can be seen without a model."""

from itertools import combinations

from hanrei.errors import Problem
from hanrei.languages.actions import parse_expression, parse_statements
from hanrei.languages.rule_syntax import BackwardRule, ForwardRule, RulePlace, every_statement
from hanrei.mappings.authoring.bodies import BodyLint
from hanrei.mappings.authoring.overlap import common_case
from hanrei.mappings.domain import Domain, Rulebook, members
from hanrei.mappings.effort import RuleEffort, limited
from hanrei.mappings.elements import behavior_of, code_of, contents
from hanrei.mappings.forward.commands import EXCLUSIVE
from hanrei.mappings.forward.tags import plain_value
from hanrei.mappings.kinds import DISPLAY_KINDS, RULE_KINDS
from hanrei.metamodels import notation, uml
from hanrei.metamodels.traversal import lineage


def lint(domain: Domain) -> list[Problem]:
    linter = _Lint(domain)
    linter.notation()
    linter.common_code()
    for rule in domain.forward:
        linter.forward(rule)
    for display in domain.backward:
        linter.backward(display)
    if not linter.problems:  # after a misspelling, these would only repeat it
        linter.coverage()
        linter.overlaps()
        linter.ways_back()
    return sorted(set(linter.problems), key=lambda each: (each.file, each.line, each.cause))


def _place(element: notation.NotationElement | uml.Element) -> RulePlace:
    return RulePlace(element.file, element.line)


class _Lint:
    def __init__(self, domain: Domain) -> None:
        self.domain, self.book = domain, Rulebook([domain])
        self.problems: list[Problem] = []
        self.effort = RuleEffort()
        self.bodies = BodyLint(self.book, self.problems)
        self.known = self.bodies.known

    def report(self, place: RulePlace, cause: str) -> None:
        self.problems.append(place.problem(cause))

    def notation(self) -> None:
        for stereotype in self.domain.notation.descriptions:
            for number, tag in enumerate(stereotype.tags):
                if any(other.name == tag.name for other in list(stereotype.tags)[:number]):
                    self.report(_place(tag), f"«{stereotype.name}» has two tags named '{tag.name}'")
                if tag.stereotype:
                    self.known(_place(tag), "stereotype", tag.stereotype, self.book.stereotypes)
                try:
                    plain_value(tag, tag.default) if tag.default else None
                except ValueError as expected:
                    self.report(_place(tag), f"the default of '{tag.name}' must be {expected}")
        for common in self.domain.notation.commons:
            self.known(_place(common), "common element", common.name, self.book.commons)

    def common_code(self) -> None:
        for guard in contents(self.domain.common, uml.Constraint):
            if code_of(guard).strip() != "else" and parse_expression(code_of(guard)) is None:
                self.report(_place(guard), f"'{code_of(guard)}' cannot be read as an expression")
        for effect in contents(self.domain.common, uml.OpaqueBehavior):
            if parse_statements(effect.body) is None:
                self.report(_place(effect), f"'{' '.join(effect.body.split())}' cannot be read as code")
            else:
                self.bodies.misspellings(_place(effect), effect.body)

    def forward(self, rule: ForwardRule) -> None:
        stereotypes = self.book.stereotypes
        is_kind = self.known(rule.place, "kind of element", rule.kind, RULE_KINDS)
        names = [name for name in (rule.stereotype, rule.owner) if name]
        unknown = [name for name in names if not self.known(rule.place, "stereotype", name, stereotypes)]
        if unknown or not is_kind:
            return
        if rule.stereotype:
            kinds = list(stereotypes[rule.stereotype].kinds)
            if rule.kind not in kinds and not (rule.kind == "Object" and "Class" in kinds):
                cause = f"«{rule.stereotype}» is declared on {', '.join(kinds)}, not {rule.kind}"
                self.report(rule.place, cause)
        self.bodies.forward(rule)

    def backward(self, rule: BackwardRule) -> None:
        place = rule.place
        if not rule.kind and (rule.shows or rule.stereotype):
            return self.report(place, f"say what is meant: {', '.join(DISPLAY_KINDS)}")
        if rule.kind and not self.known(place, "kind of display rule", rule.kind, DISPLAY_KINDS):
            return None
        if rule.stereotype:
            self.known(place, "stereotype", rule.stereotype, self.book.stereotypes)
        elif self.known(place, "common element", rule.common, self.book.commons) and rule.member:
            by_kind = members(self.book.commons[rule.common])
            names = [name for kind in by_kind if rule.kind in (kind, "") for name in by_kind[kind]]
            self.known(place, f"{rule.kind or 'member'} of {rule.common}", rule.member, names)
        if rule.body and not rule.shows:
            self.report(place, "a 'hide' has no commands; use 'show'")
        return self.bodies.backward(rule)

    def coverage(self) -> None:
        covered = {rule.stereotype for rule in self.book.forward}
        for each in self.domain.notation.descriptions:
            if each.name not in covered:
                example = f"rule {each.name.lower()}: {each.kinds[0]} «{each.name}» {{ ... }}"
                self.report(_place(each), f"no rule covers «{each.name}»; add one: {example}")

    def overlaps(self) -> None:
        for first, second in combinations(self.book.forward, 2):
            if second not in self.domain.forward:
                continue
            where = f"'{first.name}' ({first.place.file}:{first.place.line})"
            if first.name == second.name:
                self.report(second.place, f"there is already a rule {where}; rename one")
            elif (case := self._overlap(first, second)) is not None:
                when = f" when {case}" if case else ""
                remedy = "give them conditions that exclude each other, or make them one rule"
                if first not in self.domain.forward:
                    remedy = f"name it '{first.name}' to replace that rule"
                self.report(second.place, f"rule '{second.name}' overlaps rule {where}{when}; {remedy}")
        for earlier, later in combinations(self.domain.backward, 2):
            is_kind = earlier.kind == later.kind or (not earlier.kind and later.kind != "end")
            is_wider = is_kind and earlier.member in (later.member, "")
            is_same = (earlier.stereotype, earlier.common) == (later.stereotype, later.common)
            if is_same and is_wider and earlier.condition in (None, later.condition):
                cause = f"'{earlier.name}' on line {earlier.place.line} overlaps this rule and always wins"
                self.report(later.place, f"{cause}; put the more particular rule first")

    def _overlap(self, first: ForwardRule, second: ForwardRule) -> str | None:
        if (first.kind, first.stereotype) != (second.kind, second.stereotype):
            return None
        if first.owner and second.owner and first.owner != second.owner:
            return None
        verbs = [{each.verb for each in every_statement(rule.body)} for rule in (first, second)]
        is_addition = first not in self.domain.forward or not first.stereotype
        if is_addition and not verbs[0] & verbs[1] & set(EXCLUSIVE):
            return None
        tags = self.book.stereotypes[first.stereotype].tags if first.stereotype else []
        conditions = [rule.condition for rule in (first, second) if rule.condition]
        with limited(second.place, f"rule {second.name}"):
            return common_case(conditions, {tag.name: tag for tag in tags}, self.effort)

    def ways_back(self) -> None:
        """Every common message, state and lifeline must be shown or hidden on purpose."""
        statements = [command for rule in self.book.forward for command in every_statement(rule.body)]
        bound = {(command.name, name) for command in statements for name, _ in command.bindings}
        created = {command.name for command in statements if command.verb in ("create", "interpose")}
        classes = self.bodies.classes.values()
        events = {trigger.name for owner in classes for trigger in contents(behavior_of(owner), uml.Trigger)}
        for name, common in self.book.commons.items():
            if isinstance(common, uml.Signal) and name in events:
                continue
            by_kind = members(common)
            parts = [(kind, member) for kind in ("message", "state") for member in by_kind.get(kind, ())]
            if name in created:
                parts.append(("lifeline", ""))
            for kind, member in parts:
                owners = [owner.name for owner in lineage(common)] if kind == "lifeline" else [name]
                is_told = (name, member) in bound or any(
                    (rule.common in owners and rule.member in (member, ""))
                    or (member and rule.common == member)
                    for rule in self.book.backward
                    if rule.kind in (kind, "")
                )
                if not is_told:
                    subject = f"{name}.{member}".rstrip(".")
                    remedy = f"add 'show {kind} {subject}' or 'hide {subject}'"
                    self.report(_place(common), f"the common {kind} {subject} has no way back; {remedy}")
