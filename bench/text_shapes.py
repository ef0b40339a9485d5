"""Text models, project files and rules of any size, each stretched in one way."""

from collections.abc import Callable

Shape = Callable[[int], str]


def numbered(pattern: str, count: int, separator: str = "\n") -> str:
    """Copies of the pattern, with # for the copy's number and % for the next."""
    return separator.join(pattern.replace("#", str(n)).replace("%", str(n + 1)) for n in range(count))


def diagram(start: str, pattern: str, separator: str = "\n", end: str = "") -> Shape:
    return lambda count: f"@startuml M\n{start}{numbered(pattern, count, separator)}{end}\n@enduml\n"


def effect(pattern: str, separator: str = "\\n", start: str = "", end: str = "") -> Shape:
    return diagram(f"[*] --> A\nA --> A : go / {start}", pattern, separator, end)


def fifth(shape: Shape) -> Shape:
    """For what has a limit below the larger size."""
    return lambda count: shape(count // 5)


def with_diagrams(shape: Shape, name: str) -> Shape:
    return lambda count: shape(count) + numbered(f"@startuml {name}\n[*] --> A\n@enduml", count)


HUB = 'class H\nclass C\nobject "h : H" as h\n'
MODELS = {
    "transitions": diagram("[*] --> S0\n", "S# --> S% : e# [x > #] / x = #"),
    "regions": diagram("state A {\n", "[*] --> A#\n--", end="\n}"),
    "triggers": diagram("[*] --> A\nA --> A : ", "e#", ", "),
    "notes": diagram("[*] --> A\n", 'note "x" as N#\nN# .. A'),
    "classes": diagram("", "class C# {\nx : int = #\n}"),
    "undeclared classes": diagram("", "class Alpha#\nAlpha# --> Omega#"),
    "associations": diagram("class H\n", "class C#\nH --> C#"),
    "links": diagram(HUB, 'object "c# : C" as c#\nh --> c#'),
    "roles": diagram(HUB, 'object "c# : C" as c#\nh --> c# : r#'),
    "slots": diagram("object h\n", "h : x# = 1"),
    "titled diagrams": with_diagrams(diagram("", "class C#"), "States of C#"),
    "submachines": with_diagrams(diagram("", 'state "s# : Sub#" as s#'), "Sub#"),
    "calls of nothing": with_diagrams(diagram("start\n", ":work#|"), "Other#"),
    "branches": diagram("start\n", "if (x > #) then\n:a#;\nendif"),
    "messages": diagram("participant a\n", "a -> b# : m#"),
    "statements": effect("x = x + #;"),
    "prose": effect("ring the bell #"),
    "unended prose": effect("if a#"),
    "arguments": effect("a#", ", ", "f(", ")"),
    "sum": fifth(effect("a#", " + ", "x = ")),
    "else if": fifth(effect("if (x == #) y = #;", " else ")),
    "cases": fifth(effect("case #: y = #; break;", " ", "switch (x) {", "}")),
}
PROJECTS: dict[str, Shape] = {
    "values": lambda count: "[values]\n" + numbered('"a.x#" = #', count),
    "properties": lambda count: "[properties]\n" + numbered('p# = "a.x = # leads to a.y"', count),
    "long property": lambda count: f'[properties]\np = "never {numbered("a.x = #", count // 2, " && ")}"',
}
RULES: dict[str, Shape] = {
    "rules": lambda count: numbered('rule r#: class «A» { require x > # else "a ${x}" }', count),
    "long rule": lambda count: "rule r: class «A» {" + numbered('require x > # else "a"', count) + "}",
}
