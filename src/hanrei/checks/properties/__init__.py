"""The user's properties and the domains' checks; docs/properties.md describes them.

A property is read only if it is to be checked, and nothing else here is imported until then.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from hanrei.checks.analyses import Analysis, Check
from hanrei.checks.properties.sources import TEMPORAL_WORDS, PropertySource, sources
from hanrei.design import Design
from hanrei.errors import InputError

if TYPE_CHECKING:
    from hanrei.checks.properties.checks import PropertyCheck
    from hanrei.checks.properties.lowering import PropertyContext


class Properties:
    def __init__(self, design: Design, formulas: Sequence[str] = (), reserved: Container[str] = ()) -> None:
        self.design, self._sources = design, sources(design, formulas, reserved)
        self._checks: dict[str, PropertyCheck] = {}

    def leave_out(self, names: Container[str]) -> None:
        """Those that speak of a sequence diagram are not formulas."""
        self._sources = {name: each for name, each in self._sources.items() if name not in names}

    def makers(self, names: Sequence[str] = ()) -> dict[str, Callable[[], Check]]:
        """By name. With `names`, constraints other than those are not looked into."""
        return {
            name: partial(self._check, source)
            for name, source in self._sources.items()
            if source.is_declared or ((not names or name in names) and self._is_property(source))
        }

    def vacuity(self, of_all: bool) -> list[Analysis]:
        """The detector of the checks that have been made, or else of all the user's."""
        for make in self.makers().values() if of_all else ():
            make()
        if not (checks := [each for each in self._checks.values() if not each.source.sentence]):
            return []
        from hanrei.checks.properties.vacuity import VacuousProperties

        return [VacuousProperties(self.design, checks)]

    @cached_property
    def _context(self) -> PropertyContext:
        from hanrei.checks.properties.lowering import PropertyContext

        return PropertyContext(self.design)

    def _read(self, source: PropertySource) -> Check | str:
        """Or else what is wrong with it."""
        from hanrei.checks.properties.atoms import LeftOut
        from hanrei.checks.properties.checks import PropertyCheck
        from hanrei.languages.properties import Malformed

        try:
            if source.name not in self._checks:
                self._checks[source.name] = PropertyCheck(self._context, source)
        except LeftOut as cause:
            return _Unreadable(self.design, source, str(cause))
        except Malformed as cause:
            return str(cause)
        return self._checks[source.name]

    def _check(self, source: PropertySource) -> Check:
        if not isinstance(check := self._read(source), str):
            return check
        problem = source.problem(self.design.project, check)
        if source.element is None:
            raise InputError(problem)
        return _Unreadable(self.design, source, str(problem))

    def _is_property(self, source: PropertySource) -> bool:
        """A model's other constraints, in OCL or in prose, are listed as not checked."""
        cause = self._read(source) if TEMPORAL_WORDS.search(source.text) else "it has no temporal operator"
        if isinstance(cause, str) and not _is_formula(source.text):
            text = f"it is not checked, since it cannot be read as a property: {cause}"
            self.design.lowered.world.assume("unchecked constraint", source.element, text)
            return False
        return True


def _is_formula(text: str) -> bool:
    """It is one, though its names may be wrong. Prose such as "never mind" names no attribute or event."""
    from hanrei.checks.properties.operators import EVENTS, is_condition, operator_of
    from hanrei.languages import syntax
    from hanrei.languages.properties import Malformed, parse_property

    try:
        tree = parse_property(text) if TEMPORAL_WORDS.search(text) else None
    except Malformed:
        return False
    return (
        tree is not None
        and not is_condition(tree)
        and any(
            isinstance(node, syntax.Member)
            or (isinstance(node, syntax.Operation) and operator_of(node) in EVENTS)
            for node in syntax.nodes(tree)
        )
    )


class _Unreadable(Check):
    """A property in a model must not keep the rest of the model from being checked."""

    def __init__(self, design: Design, source: PropertySource, reason: str) -> None:
        super().__init__(design, source.name, source.text, [])
        self.doubt = reason
