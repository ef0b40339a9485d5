"""Finds domains: by folder, by name, or by the stereotypes that a model uses."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from hanrei.errors import InputError, Problem, suggestion
from hanrei.mappings.kinds import kinds_drawn_as
from hanrei.mappings.typed import read_typed
from hanrei.metamodels import uml

if TYPE_CHECKING:
    from hanrei.languages.rule_syntax import Reference
    from hanrei.mappings.domain import Domain

MAIN_FILE = "domain.rules"
SHIPPED = Path(__file__).with_name("domains")
ENTRY_POINTS = "hanrei.domains"
PINNED = re.compile(r"(.*?)(?:\s*(?:@|==)\s*|\s+(?:version\s+)?)(\d+(?:\.\d+)*)")
DECLARED = re.compile(r'(?:stereotype|profile)\s+(?:([\w-]+)|[«<"]+([^»>"]+))|name="([^"]+)"')
HEADER = re.compile(r"^\W*domain\s+(\S+)", re.MULTILINE)


class Catalog:
    """The domains that can be seen from one folder."""

    def __init__(self, base: Path) -> None:
        self.base = base
        self._loaded: dict[Path, Domain | None] = {}

    @cached_property
    def enclosing(self) -> list[Path]:
        """The domain whose folder, or whose examples' folder, this is."""
        base = self.base.resolve()
        return [each for each in (base, base.parent) if (each / MAIN_FILE).is_file()][:1]

    def folders(self) -> Iterator[tuple[Path, str]]:
        """Each domain's folder and where it comes from. Of two with one name, the first counts."""
        nearby = [self.base, self.base / "domains", *(each.parent for each in self.enclosing)]
        yield from ((each, "folder") for each in self.enclosing if each.parent != SHIPPED)
        for parent, source in (
            *((each, "folder") for each in nearby if each != SHIPPED),
            (SHIPPED, "shipped"),
        ):
            yield from ((each.parent, source) for each in sorted(parent.glob(f"*/{MAIN_FILE}")))
        yield from _installed()

    def by_name(self) -> dict[str, tuple[Path, str]]:
        found: dict[str, tuple[Path, str]] = {}
        for folder, source in self.folders():
            found.setdefault(_name_in(folder), (folder, source))
        return found

    def find(self, entry: str, place: Problem | None = None) -> Domain:
        place = place or Problem("")
        pinned = PINNED.fullmatch(entry.strip())
        if pinned and not (self.base / entry).is_dir():
            return self._find(pinned[1], pinned[2], self.base, place)
        return self._find(entry, "", self.base, place)

    def _find(self, name: str, version: str, base: Path, place: Problem) -> Domain:
        def refuse(cause: str) -> InputError:
            return InputError(Problem(cause, place.file, place.line))

        folder: Path | None = base / name
        if not (base / name / MAIN_FILE).is_file():
            folder = next((each for each, _ in self.folders() if _name_in(each) == name), None)
        if folder is None:
            if (base / name).is_dir():
                raise refuse(f"the folder {base / name} is not a domain: it has no {MAIN_FILE}")
            raise refuse(f"there is no domain or folder '{name}'{suggestion(name, self.by_name())}")
        if folder.resolve() in self._loaded and self._loaded[folder.resolve()] is None:
            raise refuse(f"the domain '{name}' extends itself")
        domain = self.load(folder)
        wanted = version.split(".") if version else []
        if [*domain.version.split("."), "0", "0"][: len(wanted)] != wanted:
            raise refuse(
                f"version {version} of '{domain.name}' is asked for, but {folder} is {domain.version}"
            )
        return domain

    def load(self, folder: Path) -> Domain:
        from hanrei.mappings.authoring.lint import lint
        from hanrei.mappings.domain import read_domain

        def find_parent(parent: Reference) -> Domain:
            return self._find(parent.name, parent.version, folder, parent.place.problem(""))

        key = folder.resolve()
        if (domain := self._loaded.get(key)) is None:
            self._loaded[key] = None
            try:
                domain = read_domain(folder / MAIN_FILE, find_parent)
                if problems := lint(domain):
                    raise InputError(*problems)
            finally:
                del self._loaded[key]
            self._loaded[key] = domain
        return domain

    def detect(self, model: uml.Model) -> list[Domain]:
        applied = [
            (each.eContainer(), each) for each in model.eAllContents() if isinstance(each, uml.Stereotype)
        ]
        applied += [(each, found) for each in model.eAllContents() for found in read_typed(each)[0]]
        chosen = [self.load(each) for each in self.enclosing]
        known = self.by_name().values() if applied else ()
        for is_local in (True, False):
            # A nearer domain may use the same words as one that is further away.
            taken = _stereotypes_of(chosen)
            applied = [(owner, each) for owner, each in applied if each.name not in taken]
            for folder in (folder for folder, source in known if (source == "folder") == is_local):
                if not _may_be_used(folder, [stereotype for _, stereotype in applied]):
                    continue
                if _is_used(domain := self.load(folder), applied, is_local):
                    chosen.append(domain)
        return list(dict.fromkeys(chosen))


def _stereotypes_of(domains: list[Domain]) -> set[str]:
    own = {each.name for domain in domains for each in domain.notation.descriptions}
    return own.union(*(_stereotypes_of(domain.parents) for domain in domains))


def _is_used(domain: Domain, applied: list[tuple[uml.Element, uml.Stereotype]], is_local: bool) -> bool:
    if any(stereotype.profile == domain.notation.name for _, stereotype in applied):
        return True
    kinds = {each.name: set(each.kinds) for each in domain.notation.descriptions}
    fitting = [
        (owner, each) for owner, each in applied if kinds.get(each.name, set()) & kinds_drawn_as(owner)
    ]
    foreign = {each.profile for _, each in applied if each.name not in kinds} - {""}
    fitting = [(owner, each) for owner, each in fitting if each.profile not in foreign]
    if len({each.name for _, each in fitting}) > 1:
        return True
    # A lone «Task» or «Device» on a class is usually decoration.
    return any(
        not each.profile and (is_local or each.tags or not isinstance(owner, uml.Class | uml.Instance))
        for owner, each in fitting
    )


def _may_be_used(folder: Path, applied: list[uml.Stereotype]) -> bool:
    """Most stereotypes are foreign, and a look at the text saves parsing the domain."""
    text = "\n".join(map(_text, [*folder.glob("*.rules"), *folder.glob("*.ecore")]))
    declared = {each.strip() for found in DECLARED.findall(text) for each in found if each}
    declared.add(_name_in(folder).title().replace("-", ""))
    return any(each.name in declared or each.profile in declared for each in applied)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _name_in(folder: Path) -> str:
    header = HEADER.search(_text(folder / MAIN_FILE))
    return header[1] if header else folder.name


def _installed() -> Iterator[tuple[Path, str]]:
    """An entry point's value is taken as a path below site-packages, so that nothing is imported."""
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        folders = (Path(root, *re.split(r"[.:]", entry.value)) for root in sys.path)
        if folder := next((each for each in folders if (each / MAIN_FILE).is_file()), None):
            yield folder, f"package {entry.dist.name}" if entry.dist else "package"
