"""A notation as a UML profile in Papyrus's form, and a team's profile as a notation."""

import re
from pathlib import Path

from hanrei.checkers.printing import templates
from hanrei.errors import InputError, Problem
from hanrei.mappings.domain import Domain, Rulebook
from hanrei.mappings.kinds import METACLASSES, kind_for_metaclass
from hanrei.metamodels import notation
from hanrei.readers.xmi.files import parse_file
from hanrei.readers.xmi.parsing import Xml, local, qualified
from hanrei.steps.graphs import reachable

TEMPLATES = Path(__file__).with_name("templates")
ANY_ELEMENT = ("Element", "NamedElement")
TAG_TYPES: dict[str, notation.TagType] = {
    "Integer": "Integer",
    "UnlimitedNatural": "Integer",
    "Boolean": "Boolean",
    "InstanceSpecification": "Object",
}


def write_profile(domain: Domain) -> str:
    """It holds the stereotypes of the domain's parents too, so that designers import one file."""
    stereotypes = list(Rulebook([domain]).stereotypes.values())
    template = templates(TEMPLATES).get_template("profile.uml.j2")
    return template.render(
        name=domain.notation.name,
        description=domain.description,
        version=domain.version,
        address=f"http:///schemas/{domain.notation.name}/{domain.version}",
        stereotypes=stereotypes,
        metaclasses=sorted({base for each in stereotypes for base in _bases(each)}),
        bases=_bases,
        ident=lambda name: "_" + re.sub(r"\W", "_", name),
    )


def _bases(stereotype: notation.SEDescriptionElement) -> list[str]:
    return list(dict.fromkeys(base for kind in stereotype.kinds for base in METACLASSES[kind]))


def read_profile(path: Path) -> notation.Notation:
    """A stereotype whose metaclass only another file tells has no kinds."""
    elements = list(parse_file(path).iter("{*}*"))
    by_id = {identifier: xml for xml in elements if (identifier := qualified(xml, "id"))}
    stereotypes = [xml for xml in elements if _metaclass(xml) == "Stereotype" and xml.get("name")]
    if not stereotypes:
        raise InputError(Problem("there is no stereotype in this file; is it a UML profile?", str(path)))
    profiles = [xml for xml in elements if "Profile" in (local(xml.tag), _metaclass(xml))]
    result = notation.Notation(name=profiles[0].get("name", "") if profiles else "")
    for stereotype in (xml for xml in stereotypes if xml.get("isAbstract") != "true"):
        owners = reachable([stereotype], lambda special: _generals(special, by_id))
        attributes = {xml.get("name", ""): xml for owner in owners for xml in owner.findall("ownedAttribute")}
        bases = [_reference(xml, "type") for name, xml in attributes.items() if name.startswith("base_")]
        kinds = [kind_for_metaclass(base) or "Other" for base in bases]
        kinds = list(METACLASSES) if set(bases) & set(ANY_ELEMENT) else kinds
        tags = [_tag(xml, by_id) for name, xml in attributes.items() if not name.startswith("base_")]
        element = notation.SEDescriptionElement(kinds=list(dict.fromkeys(kinds)), tags=tags)
        element.name, element.documentation = stereotype.get("name", ""), _comment(stereotype)
        result.descriptions.append(element)
    return result


def _metaclass(xml: Xml) -> str:
    return qualified(xml, "type").rpartition(":")[2]


def _comment(xml: Xml) -> str:
    outer = (note for owner in xml.iterancestors() for note in owner.findall("ownedComment"))
    attached = [note for note in outer if qualified(xml, "id") in note.get("annotatedElement", "").split()]
    return " ".join(note.findtext("body") or "" for note in (*xml.findall("ownedComment"), *attached))


def _reference(xml: Xml, role: str) -> str:
    child = xml.find(role)
    address = xml.get(role, "") if child is None else child.get("href") or qualified(child, "idref")
    return address.rpartition("#")[2].rpartition("/")[2]


def _generals(stereotype: Xml, by_id: dict[str, Xml]) -> list[Xml]:
    ids = (_reference(arrow, "general") for arrow in stereotype.findall("generalization"))
    return [by_id[id] for id in ids if id in by_id]


def _tag(attribute: Xml, by_id: dict[str, Xml]) -> notation.TagDefinition:
    tag = notation.TagDefinition(name=attribute.get("name", ""), isOptional=True)
    tag.documentation = _comment(attribute)
    type_name = _reference(attribute, "type")
    literals = by_id[type_name].findall("ownedLiteral") if type_name in by_id else []
    tag.literals.extend([each.get("name", "") for each in literals])
    tag.type = "Enumeration" if literals else TAG_TYPES.get(type_name, "String")
    if (default := attribute.find("defaultValue")) is not None and tag.type != "Object":
        literal = by_id.get(default.get("instance", ""))
        omitted = {"Integer": "0", "Boolean": "false"}.get(tag.type, "")  # XMI leaves out a value of zero
        tag.default = default.get("value", omitted) if literal is None else literal.get("name", "")
    return tag
