"""From a file's bytes to XML. No entity is expanded, and no DTD or schema is opened."""

import io
import re
from pathlib import Path
from typing import Any

from lxml import etree

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.limits import MAX_ATTRIBUTES, MAX_DEPTH, Allowance, past_limit, too_deep

Xml = etree._Element

# These are emptied as they are parsed, which keeps a large file from filling the memory.
DRAWINGS = ("{*}DiagramElement", "{*}Diagram", "diagram", "mdElement", "children", "edges", "vpumlModel")
NEEDED_OF_DRAWINGS = {"Diagram.element", "DiagramElement", "widgets", "associations"}
DECLARATION = re.compile(rb"""<\?xml[^>]{0,100}encoding\s*=\s*["']([\w-]+)""")
# What Windows programs mean by these names. The standard Shift_JIS has no backslash, tilde or circled digits.
ENCODINGS = {
    **dict.fromkeys((b"shift_jis", b"shift-jis", b"sjis", b"x-sjis", b"windows-31j", b"ms932"), "cp932"),
    **dict.fromkeys((b"euc-kr", b"ks_c_5601-1987"), "cp949"),
    b"gb2312": "gbk",
    b"utf-16": "utf-8",  # In true UTF-16 the declaration would not have matched.
}
WRONG_ENCODING = "the file's encoding is unknown, or not the one that it declares; save it as UTF-8"
NO_ENTITIES = "is not expanded; save the file without entities"


def parse(data: bytes, path: Path, allowance: Allowance) -> Xml:
    if not data or data.isspace():
        raise InputError(Problem("the file is empty", str(path)))
    # Counted by their marks, so that no tree is built only to be refused.
    allowance.spend("XML tags", data.count(b"<"), path)
    allowance.spend("XML attributes", data.count(b"="), path)
    recoded = _recoded(data, path)
    # huge_tree admits the pictures that some tools embed; the limits are our own.
    drawings: Any = etree.iterparse(
        io.BytesIO(recoded or data),
        tag=DRAWINGS,
        encoding="UTF-8" if recoded else None,
        load_dtd=False,
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for _, drawing in drawings:
            for child in list(drawing):
                if local(child.tag) not in NEEDED_OF_DRAWINGS:
                    drawing.remove(child)
    except etree.XMLSyntaxError as error:
        _refuse_unknown_entities(drawings.error_log, path)
        raise _ill_formed(error, data, path) from None
    root: Xml = drawings.root
    _refuse_unknown_entities(drawings.error_log, path)
    _refuse_declared_entities(root, path)
    _check_shape(root, path)
    return root


def _recoded(data: bytes, path: Path) -> bytes:
    """The file in UTF-8, if libxml2 would misread the encoding that it declares."""
    declaration = DECLARATION.match(data)
    encoding = ENCODINGS.get(declaration[1].lower()) if declaration else None
    try:
        return data.decode(encoding).encode() if encoding else b""
    except UnicodeDecodeError as error:
        raise InputError(Problem(WRONG_ENCODING, str(path), data.count(b"\n", 0, error.start) + 1)) from None


def _ill_formed(error: Any, data: bytes, path: Path) -> InputError:
    line, message = error.lineno or 0, error.msg.partition(", line ")[0].strip()
    is_wide = b"\0" in data[:2] or data[2:4] == b"\0\0"  # UTF-16 with no byte-order mark, or UTF-32
    if "Excessive depth" in message:
        return too_deep(path, line)
    if "amplification" in message:
        cause = f"an entity {NO_ENTITIES}"
    elif "encoding" in message.lower() or (is_wide and line <= 1):
        cause = WRONG_ENCODING
    else:
        is_at_end = line > max(1, data.rstrip().count(b"\n"))
        cause = f"the file is not well-formed XML: {message}{'; it may have been cut short' * is_at_end}"
    return InputError(Problem(cause, str(path), line))


def _refuse_unknown_entities(log: Any, path: Path) -> None:
    """In a file that names a DTD they are mere warnings, and would be dropped from their text."""
    for entry in log:
        if entry.type_name.endswith("UNDECLARED_ENTITY"):
            name = "".join(re.findall("'.*' ", entry.message))
            raise InputError(Problem(f"the entity {name}{NO_ENTITIES}", str(path), entry.line))


def _refuse_declared_entities(root: Any, path: Path) -> None:
    declarations = root.getroottree().docinfo.internalDTD
    for entity in declarations.iterentities() if declarations else ():
        raise InputError(Problem(f"the entity '{entity.name}' {NO_ENTITIES}", str(path)))


def _check_shape(root: Any, path: Path) -> None:
    for xml in root.xpath("/*" * (MAX_DEPTH + 1)):
        raise too_deep(path, line_of(xml))
    for xml in root.xpath(f"descendant-or-self::*[@*[{MAX_ATTRIBUTES + 1}]]"):
        raise past_limit(f"an element has more than {MAX_ATTRIBUTES:,} attributes", path, line_of(xml))


def local(name: object) -> str:
    return str(name).rpartition("}")[2]


def line_of(xml: Xml) -> int:
    line: object = xml.sourceline
    return line if isinstance(line, int) else 0


def qualified(xml: Xml, name: str) -> str:
    """The attribute of that name in a namespace, such as xmi:id, whichever version of XMI that is."""
    return next((str(value) for key, value in xml.items() if str(key).endswith(f"}}{name}")), "")
