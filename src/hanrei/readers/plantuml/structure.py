"""Class and object diagrams. All those of a file describe one model, in any order."""

import re
from collections.abc import Iterator
from itertools import takewhile

from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.metamodels.traversal import lineage
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.catalog import PRIMITIVES, Catalog
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import STEREOTYPES, Mark
from hanrei.readers.plantuml.members import read_member
from hanrei.readers.plantuml.objects import declare_object, read_link, read_slot
from hanrei.readers.plantuml.relations import NAME, Relation, parse_relation, read_association
from hanrei.readers.plantuml.source import Diagram

MAX_ANCESTORS = 200
_DECLARATION = re.compile(
    r"(?P<keyword>(?i:abstract\s+class|abstract|class|interface|enum|entity|struct|exception|object))\s+"
    rf"(?P<first>{NAME})(?:\s+as\s+(?P<second>{NAME}))?(?:\s*<[^<>]+>)?(?P<marks>{STEREOTYPES}){text.COLOURS}"
    r"(?P<generals>(?:\s+(?:extends|implements)\s+[\w.]+(?:\s*,\s*[\w.]+)*)*)\s*(?P<body>\{.*)?",
    re.DOTALL,
)
_GROUP = re.compile(r"(?:package|namespace|together|rectangle|frame|folder|node)\b.*\{(\s*\})?", re.DOTALL)
_MEMBER = re.compile(rf"({NAME})\s*:(?!:)(.*)", re.DOTALL)


def read_structure(diagrams: list[Diagram], catalog: Catalog) -> None:
    declarations: list[tuple[re.Match[str], TextLine]] = []
    members: list[tuple[str, TextLine]] = []
    relations: list[Relation] = []
    for diagram in diagrams:
        lines = iter(diagram.lines)
        groups: list[TextLine] = []
        for line in lines:
            if found := _DECLARATION.fullmatch(line.text):
                declarations.append((found, line))
                alias, _ = text.alias_and_shown(found)
                members += [(alias, member) for member in _body(found["body"], line, lines)]
            elif relation := parse_relation(line):
                relations.append(relation)
            elif found := _GROUP.fullmatch(line.text):
                groups += [] if found[1] else [line]
            elif line.text == "}" and groups:
                groups.pop()
            elif found := _MEMBER.fullmatch(line.text):
                members.append((found[1], line.saying(found[2])))
            else:
                raise line.not_understood("in a class or object diagram")
        if groups:
            raise groups[-1].error("this { is never closed")
    _declare_all(declarations, catalog)
    _relate(members, relations, catalog)


def _declare_all(declarations: list[tuple[re.Match[str], TextLine]], catalog: Catalog) -> None:
    for found, line in sorted(declarations, key=lambda each: each[0]["keyword"].lower() == "object"):
        alias, shown = text.alias_and_shown(found)
        inner, shown = marks.around(shown.strip('"'), line)
        applied = marks.leading(found["marks"], line)[0] + inner
        if found["keyword"].lower() == "object":
            declare_object(alias, shown, applied, line, catalog)
        else:
            _declare(found["keyword"].lower(), alias, shown, applied, line, catalog)
    for found, line in declarations:
        for general in re.findall(r"[\w.]+", re.sub(r"\b(?:extends|implements)\b", "", found["generals"])):
            _generalise(text.alias_and_shown(found)[0], general, line, catalog)


def _relate(members: list[tuple[str, TextLine]], relations: list[Relation], catalog: Catalog) -> None:
    def is_object(raw: str) -> bool:
        return text.key(raw) in catalog.instances

    links, associations = [], []
    for relation in relations:
        source, target = relation.source.name, relation.target.name
        if relation.kind == "generalisation":
            _generalise(source, target, relation.line, catalog)
        elif relation.kind == "association" and is_object(source) and is_object(target):
            links.append(relation)
        elif relation.kind == "association":
            if is_object(source) or is_object(target):
                raise relation.line.error("a link joins two declared objects, and an association two classes")
            associations.append(relation)
            catalog.classifier(source, relation.line)
            catalog.classifier(target, relation.line)
    for classifier in catalog.model.classifiers:  # its ancestors may have gained ancestors since
        _limited_lineage(classifier)
    for owner, line in members:
        if not is_object(owner):
            read_member(catalog.classifier(owner, line), line, catalog)
    for relation in associations:
        read_association(relation, catalog)
    for owner, line in members:
        if is_object(owner):
            read_slot(catalog.instances[text.key(owner)], line, catalog)
    for relation in links:
        read_link(relation, catalog)
    for relation in relations:
        if relation.kind == "dependency":
            _depend(relation, catalog)


def _body(opening: str | None, start: TextLine, lines: Iterator[TextLine]) -> list[TextLine]:
    if opening is None:
        return []
    if (inside := text.enclosed(opening, "{")) is not None:
        return [start.saying(member) for member in text.split(inside, ";")]
    if opening != "{":
        raise start.error("put each member on a line of its own, after the {")
    return list(takewhile(lambda line: line.text != "}", lines))


def _declare(
    keyword: str, alias: str, shown: str, applied: list[Mark], line: TextLine, catalog: Catalog
) -> None:
    classifier: uml.Classifier
    if marks.take(applied, "signal"):
        classifier = uml.Signal()
    elif marks.take(applied, "enum", "enumeration") or keyword == "enum":
        classifier = uml.Enumeration()
    elif mark := marks.take(applied, "datatype", "primitive"):
        kind = mark.tag("kind") or PRIMITIVES.get(text.key(shown).lower(), "other")
        if kind not in uml.DATA_TYPE_KINDS:
            raise line.error("a data type's kind is integer, boolean, string, real or other")
        classifier = uml.DataType(kind=kind)
    else:
        is_abstract = bool(marks.take(applied, "abstract", "interface")) or keyword.startswith(("abs", "int"))
        classifier = uml.Class(isAbstract=is_abstract, isActive=bool(marks.take(applied, "active")))
    earlier = catalog.classifiers.get(text.key(alias))
    if earlier is None or earlier.name != text.name(shown) and alias != shown:
        classifier.name, classifier.file, classifier.line = text.name(shown), line.file, line.number
        catalog.classifiers.pop(text.key(alias), None)  # an alias goes before another's name
        catalog.add(catalog.decorate(classifier, applied), text.key(shown), text.key(alias))
    elif isinstance(classifier, type(earlier) | uml.Class):
        catalog.decorate(earlier, applied)
    else:
        raise line.error(f"'{earlier.name}' is declared as something else on line {earlier.line}")


def _generalise(special: str, general: str, line: TextLine, catalog: Catalog) -> None:
    for known, new in ((special, general), (general, special)):
        if catalog.has_signal(known) and text.key(new) not in catalog.classifiers:
            catalog.add(uml.Signal(name=text.name(new), **line.place), text.key(new))
    child, parent = catalog.classifier(special, line), catalog.classifier(general, line)
    if child in _limited_lineage(parent):
        raise line.error(f"'{child.name}' would inherit from itself")
    child.generals.append(parent)


def _limited_lineage(classifier: uml.Classifier) -> list[uml.Classifier]:
    if len(found := lineage(classifier)) > MAX_ANCESTORS + 1:
        raise refusal(classifier, f"it has more than {MAX_ANCESTORS} ancestors")
    return found


def _depend(relation: Relation, catalog: Catalog) -> None:
    line = relation.line
    client, supplier = (
        catalog.element(end.name, line)
        if text.key(end.name) in catalog.instances or "::" in end.name
        else catalog.classifier(end.name, line)
        for end in (relation.source, relation.target)
    )
    name = text.name(relation.label)
    dependency = uml.Dependency(name=name, client=client, supplier=supplier, **line.place)
    catalog.model.dependencies.append(catalog.decorate(dependency, relation.marks))


def read_constraints(diagrams: list[Diagram], catalog: Catalog) -> None:
    """A note that starts with <<constraint>> holds one `name : formula` a line."""
    for note in (note for diagram in diagrams for note in diagram.notes.values()):
        if not note or not re.match(r"(?:<<|«)\s*constraint\b", note[0].text, re.IGNORECASE):
            continue
        for line in note:
            applied, raw = marks.leading(line.text, line)
            marks.take(applied, "constraint")
            if raw:
                named = re.fullmatch(rf"((?:{text.LETTER}|-)+)\s*:(?!:)(.*)", raw, re.DOTALL)
                name, body = (named[1], named[2].strip()) if named else ("", raw)
                body = text.enclosed(body, "{") or body
                constraint = uml.Constraint(name=text.name(name), body=text.code(body), **line.place)
                catalog.model.constraints.append(catalog.decorate(constraint, applied))
