"""Which of a design's stereotypes are the domains', and which only look as if they were meant to be."""

import re
from difflib import get_close_matches

from hanrei.errors import Problem, suggestion
from hanrei.mappings.domain import Rulebook
from hanrei.mappings.elements import contents, problem_at
from hanrei.mappings.kinds import kind_of, kinds_drawn_as
from hanrei.mappings.typed import TAGS, first_word, read_typed, typed_tags
from hanrei.metamodels import uml


class Marks:
    """Changes the model: a domain's stereotype that is typed into a name becomes an applied one."""

    def __init__(self, model: uml.Model, book: Rulebook) -> None:
        self._known, self._profiles = book.stereotypes, book.profiles
        self.problems: list[Problem] = []
        for element in contents(model, uml.Element):
            self._read_name(element)
        applied = contents(model, uml.Stereotype)
        # Another profile may use one of our names.
        others = {each.profile for each in applied if each.name not in self._known} - self._profiles - {""}
        is_in_profile = any(each.profile in self._profiles for each in applied)
        self._foreign = {each for each in applied if each.profile in others and is_in_profile}
        for each in applied:
            if cause := self._misplaced(each) if each.name in self._known else self._slip(each):
                self.problems.append(problem_at(each.eContainer(), cause))

    def is_ours(self, stereotype: uml.Element) -> bool:
        return stereotype.name in self._known and stereotype not in self._foreign

    def is_for_links(self, stereotype: uml.Stereotype) -> bool:
        kinds = self._known[stereotype.name].kinds if self.is_ours(stereotype) else []
        return "Link" in kinds and kind_of(stereotype.eContainer()) not in set(kinds) - {"Link"}

    def _read_name(self, element: uml.Element) -> None:
        stereotypes, rest = read_typed(element)
        if any(self._resembles(typed.name) or self._head(typed.name) for typed in stereotypes):
            element.stereotypes.extend(stereotypes)
            element.name = rest
            return
        for each in element.stereotypes if "{" in element.name else ():
            if self._tags(each.name) & {tag.name for tag in typed_tags(element)}:
                each.tags.extend(typed_tags(element))
                element.name = TAGS.sub("", element.name).strip()

    def _tags(self, name: str) -> set[str]:
        return {tag.name for tag in self._known[name].tags} if name in self._known else set()

    def _resembles(self, name: str) -> bool:
        return bool(get_close_matches(name.lower(), map(str.lower, self._known), cutoff=0.85))

    def _head(self, name: str) -> str:
        return word if (word := first_word(name)) in self._known else ""

    def _misplaced(self, stereotype: uml.Stereotype) -> str:
        element, kinds = stereotype.eContainer(), self._known[stereotype.name].kinds
        if not self.is_ours(stereotype) or kinds_drawn_as(element) & set(kinds):
            return ""
        self._foreign.add(stereotype)
        if isinstance(element, uml.Operation) and stereotype.profile not in self._profiles:
            return ""  # such as «get» on an accessor
        return f"«{stereotype.name}» goes on: {', '.join(kinds)}"

    def _slip(self, stereotype: uml.Stereotype) -> str:
        """To take one of these for decoration would leave out what the designer has asked for."""
        name, element = stereotype.name, stereotype.eContainer()
        if stereotype.profile and stereotype.profile not in self._profiles:
            return ""
        for other in (mark.name for mark in element.stereotypes if name in self._tags(mark.name)):
            return f"'{name}' is a tag of «{other}»; write «{other} {name}=VALUE»"
        if (head := self._head(name)) and kinds_drawn_as(element) & set(self._known[head].kinds):
            is_title = isinstance(element, uml.Class | uml.Instance)  # such as «Device Driver»
            if not is_title or self._tags(head) & set(re.findall(r"[\w-]+", name)):
                return f"the domain has no «{name}»; write «{head}», with any tag as in «{head} TAG=VALUE»"
        if stereotype.profile or self._resembles(name):
            spellings = {known.lower(): known for known in self._known}
            hint = suggestion(spellings.get(name.lower(), name), self._known)
            return f"the domain has no «{name}»{hint}"
        return ""
