"""The names that languages and tools give to the primitive types."""

import re

from hanrei.metamodels import uml

KINDS: dict[uml.DataTypeKind, str] = {
    "integer": r"(un)?signed|((un)?signed )?(e|u|s)?(int(eger)?|short|long|byte)( long| int)*"
    r"(\d+(_t)?|object)?|(un)?signed char|[ui](8|16|32|64)|(unlimited ?)?natural|size_t|e?biginteger",
    "boolean": r"e?bool(ean)?(object)?",
    "string": r"e?string|str|char ?\*",
    "real": r"real|e?(float|double)(\d+|object)?|long double|e?(big)?decimal|number",
}


def kind_by_name(name: str) -> uml.DataTypeKind:
    plain = re.split(r"::|\.", name)[-1].strip().lower().removeprefix("const ")
    return next((kind for kind, pattern in KINDS.items() if re.fullmatch(pattern, plain)), "other")
