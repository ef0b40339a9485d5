"""Reads a notation that was drawn in an Ecore editor. A class's supertypes say what it is.

pyecore's loader would fetch the addresses in the file, so it is read as plain XML.
"""

from pathlib import Path
from typing import TypeVar

from hanrei.errors import InputError, Problem, suggestion
from hanrei.mappings.kinds import METACLASSES, kind_for_metaclass
from hanrei.metamodels import notation
from hanrei.readers.xmi.files import parse_file
from hanrei.readers.xmi.parsing import Xml, line_of, qualified
from hanrei.steps.graphs import reachable

PLAIN_TYPES: dict[notation.TagType, tuple[str, ...]] = {
    "Integer": ("EInt", "EIntegerObject", "ELong", "EShort", "EBigInteger", "Integer"),
    "Boolean": ("EBoolean", "EBooleanObject", "Boolean"),
    "String": ("EString", "String"),
}
MAX_ELEMENTS = 500
E = TypeVar("E", bound=notation.NotationElement)
ROLES = ("SEDescriptionElement", "DomainCommonElement", "ResultElement")


def read_ecore(path: Path) -> notation.Notation:
    package = _package(path)
    classifiers = {each.get("name", ""): each for each in package.iter("eClassifiers")}
    supertypes = {name: _targets(eclass, "eSuperTypes") for name, eclass in classifiers.items()}
    result = notation.Notation(name=package.get("name", ""))
    for name, eclass in classifiers.items():
        is_marker = name in ROLES or (name in METACLASSES and not len(eclass.findall("eStructuralFeatures")))
        if not qualified(eclass, "type").endswith("EClass") or eclass.get("abstract") == "true":
            continue
        ancestry = reachable([name], lambda special: supertypes.get(special, ()))
        owners = [classifiers[owner] for owner in ancestry if owner in classifiers]
        features = [xml for owner in owners for xml in owner.findall("eStructuralFeatures")]
        extensions = [xml for xml in features if xml.get("name", "").startswith("base_")]
        bases = [*ancestry[1:], *(xml.get("name", "").removeprefix("base_") for xml in extensions)]
        bases += [name] if name in supertypes[name] else []  # UML's own class of that name
        kinds = list(dict.fromkeys(filter(None, map(kind_for_metaclass, bases))))
        if "DomainCommonElement" in bases:
            result.commons.append(_describe(notation.DomainCommonElement(), eclass, path))
        elif "ResultElement" in bases:
            result.results.append(_describe(notation.ResultElement(), eclass, path))
        elif kinds:
            tags = [_tag(feature, classifiers, path) for feature in features if feature not in extensions]
            stereotype = notation.SEDescriptionElement(kinds=kinds, tags=tags)
            result.descriptions.append(_describe(stereotype, eclass, path))
        elif not is_marker:
            hint = suggestion(bases[0] if bases else "", [*METACLASSES, *ROLES[1:]])
            cause = f"needs a supertype that says what it is{hint}"
            raise InputError(Problem(cause, str(path), line_of(eclass), f"class '{name}'"))
    return result


def _package(path: Path) -> Xml:
    package = parse_file(path)
    if not str(package.tag).endswith("EPackage"):
        raise InputError(Problem("this is not an Ecore package", str(path), line_of(package)))
    # Each class takes all that it inherits, so this is refused before the domain's own limit is met.
    if sum(1 for _ in package.iter("eClassifiers", "eStructuralFeatures")) > MAX_ELEMENTS:
        raise InputError(Problem(f"has more than {MAX_ELEMENTS} classes and features", str(path)))
    return package


def _targets(xml: Xml, role: str) -> list[str]:
    addresses = [*xml.get(role, "").split(), *(child.get("href", "") for child in xml.findall(role))]
    return [each.rpartition("/")[2] for each in addresses if "#" in each]


def _describe(element: E, xml: Xml, path: Path) -> E:
    notes = [note.get("value", "") for note in xml.findall("eAnnotations/details[@key='documentation']")]
    element.name, element.documentation = xml.get("name", ""), " ".join(notes)
    element.file, element.line = str(path), line_of(xml)
    return element


def _tag(feature: Xml, classifiers: dict[str, Xml], path: Path) -> notation.TagDefinition:
    tag = _describe(notation.TagDefinition(default=feature.get("defaultValueLiteral", "")), feature, path)
    tag.isOptional = bool(tag.default) or feature.get("lowerBound", "0") == "0"
    type_name = "".join(_targets(feature, "eType")[:1])
    cause = "a tag holds one EInt, EBoolean, EString, enumeration literal or reference"
    refusal = InputError(Problem(cause, tag.file, tag.line, f"feature '{tag.name}'"))
    if feature.get("upperBound", "1") != "1":
        raise refusal
    if qualified(feature, "type").endswith("EReference"):
        is_any = type_name == "EObject" or (kind_for_metaclass(type_name) == "Object")
        tag.type, tag.stereotype = "Object", "" if is_any else type_name
    elif type_name in classifiers and qualified(classifiers[type_name], "type").endswith("EEnum"):
        tag.type = "Enumeration"
        tag.literals.extend([each.get("name", "") for each in classifiers[type_name].findall("eLiterals")])
    elif plain := [name for name, spellings in PLAIN_TYPES.items() if type_name in spellings]:
        tag.type = plain[0]
    else:
        raise refusal
    return tag
