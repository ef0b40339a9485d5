"""Makes the folder of a new domain."""

import re
from pathlib import Path
from typing import Any

from hanrei.checkers.printing import templates
from hanrei.errors import InputError, Problem, unwritable
from hanrei.mappings.authoring.profiles import TEMPLATES, read_profile
from hanrei.mappings.forward.tags import plain_value
from hanrei.mappings.kinds import METACLASSES
from hanrei.metamodels import notation

NAME = re.compile(r"(?!(?:if|else|for|in|is|not|and|or|all|with|means|require)$)[^\W\d]\w*(?:-[^\W\d]\w*)*")


def new_domain(folder: Path, profile: Path | None = None, is_drawn: bool = False) -> list[Path]:
    """Writes a working domain, named after its folder, and returns its files."""
    name = folder.resolve().name
    if not NAME.fullmatch(name):
        cause = f"'{name}' cannot name a domain; use words joined by hyphens, as in rail-yard"
        raise InputError(Problem(cause))
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(Problem("already exists; a new domain needs a new or empty folder", str(folder)))
    profile_name = name.title().replace("-", "")
    context = {"name": name, "profile": profile_name, "is_drawn": is_drawn, "kinds": METACLASSES}
    context |= _from_profile(profile) if profile else {}
    start = TEMPLATES / ("from-profile" if profile else "starter")
    sources = {path.relative_to(start): path for path in sorted(start.rglob("*.*"))}
    sources |= {Path("notation.ecore"): TEMPLATES / "notation.ecore"} if is_drawn else {}
    try:
        (folder / "examples").mkdir(parents=True)
        for target, source in sources.items():
            template = templates(TEMPLATES).get_template(source.relative_to(TEMPLATES).as_posix())
            (folder / target).write_text(template.render(context), encoding="utf-8")
    except OSError as error:
        raise unwritable(folder, error) from error
    return [folder / target for target in sources]


def _from_profile(path: Path) -> dict[str, Any]:
    read = read_profile(path)
    named = {_one_line(each.name): each for each in read.descriptions}
    usable = [each for name, each in named.items() if each.kinds and name == each.name]

    def rule_name(stereotype: notation.SEDescriptionElement, kind: str) -> str:
        word = stereotype.name if NAME.fullmatch(stereotype.name) else f"stereotype{usable.index(stereotype)}"
        return word if len(stereotype.kinds) == 1 else f"{word}-{kind.lower()}"

    plain = [each for each in usable if NAME.fullmatch(each.name)]
    return {
        "profile": _one_line(read.name or path.name.partition(".")[0]),
        "stereotypes": usable,
        "left_out": [name for name, each in named.items() if each not in usable],
        "on": {kind: f" <<{each.name}>>" for each in reversed(plain) for kind in each.kinds},
        "describe": _describe,
        "declare": _declare,
        "rule_name": rule_name,
    }


def _one_line(text: str) -> str:
    return " ".join(re.sub("[«»]", "", text).replace('"', "'").split())


def _describe(element: notation.NotationElement) -> str:
    return f' "{_one_line(element.documentation)}"' if element.documentation.strip() else ""


def _declare(tag: notation.TagDefinition) -> str:
    if not NAME.fullmatch(tag.name):
        return f"# The tag '{_one_line(tag.name)}' is left out: rules cannot spell its name."
    type_name: str = tag.type
    if tag.type == "Enumeration":
        can_be_listed = len(tag.literals) > 1 and all(map(NAME.fullmatch, tag.literals))
        type_name = " | ".join(tag.literals) if can_be_listed else "String"
    try:
        plain_value(tag, tag.default)
    except ValueError:
        tag.default = ""
    default = f'"{_one_line(tag.default)}"' if type_name == "String" else tag.default
    return f"{tag.name}: {type_name}{f' = {default}' if tag.default else '?'}{_describe(tag)}"
