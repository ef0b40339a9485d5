"""Stereotypes typed into a name, for tools that cannot export them: `«get» printer {urgent = true}`."""

import re

from hanrei.metamodels import uml

MARK = re.compile(r"\s*(?:«([^«»]+)»|<<\s*(\w[\w ,-]*)>>)")
TAGS = re.compile(r"\{([^{}]*)\}")
TAG = re.compile(r"""\s*([\w-]+)\s*(?:=\s*("[^"]*"|(?:[^,;()]|\([^()]*\))*))?[,;]?""")


def read_typed(element: uml.Element) -> tuple[list[uml.Stereotype], str]:
    """The stereotypes in an element's name, and the rest of the name. Each has all the tags."""
    name = element.name
    names = [word.strip() for found in MARK.finditer(name) for word in (found[1] or found[2]).split(",")]
    if not names:
        return [], name
    stereotypes = [
        uml.Stereotype(name=word, tags=typed_tags(element), file=element.file, line=element.line)
        for word in names
    ]
    return stereotypes, TAGS.sub("", MARK.sub("", name)).strip()


def first_word(name: str) -> str:
    """Of a stereotype such as «get printer» or «get(printer)»."""
    return re.split(r"[^\w-]", name, maxsplit=1)[0]


def typed_tags(element: uml.Element) -> list[uml.Tag]:
    tags = []
    pairs = (pair.groups() for braces in TAGS.findall(element.name) for pair in TAG.finditer(braces))
    for tag, text in pairs:
        value = uml.Value(text="true" if text is None else text.strip().strip('"'))
        tags.append(uml.Tag(name=tag, values=[value], file=element.file, line=element.line))
    return tags
