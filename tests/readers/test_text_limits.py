"""Past a limit of the text formats comes a refusal that needs little memory. Just below it, a verdict."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.text_models import read
from text_shapes import numbered

import hanrei
from hanrei.errors import InputError

CAPPED = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)
from hanrei.design import Design
from hanrei.errors import InputError
from hanrei.checks.properties import Properties
for folder in sys.argv[1:]:
    try:
        design = Design(pathlib.Path(folder, "m.puml"))
        design.require_systems()
        [make() for make in Properties(design).makers().values()]
        print("null")
    except InputError as error:
        print(json.dumps(vars(error.problems[0])))
"""
CLASS = "@startuml\nclass M {\nx : int = 0\nb : bool = false\na : int[2]\n}\n@enduml\n"  # seven lines


def diagram(text):
    return f"{CLASS}@startuml M\n{text}\n@enduml\n"


def effect(code):
    return diagram(f"[*] --> A\nA --> A : go / {code}\nA --> A : flip / b = !b; x = 1")


def structure(text):
    return f"@startuml\n{text}\n@enduml\n@startuml C0\n[*] --> A\nA --> A : go\n@enduml\n"


def states(depth):
    return diagram(numbered("[*] --> S#\nstate S# {", depth) + "\n}" * depth + "\nS0 --> S0 : go")


def blocks(depth):
    return diagram("start\n" + "if (!b) then\n" * depth + ":x = 1;\n" + "endif\n" * depth + "stop")


def copies(count, uses):
    row = "A --> A : go / D%\n" * uses + "A : " + "prose " * 200
    return numbered(f"@startuml D#\n[*] --> A\n{row}\n@enduml", count)


def switches(depth):
    return (
        f"switch (x) {{ {numbered('case #: x++;', 20, ' ')} default: {switches(depth - 1)} }}"
        if depth
        else ";"
    )


def formula(text):
    return f'[properties]\np = "{text}"'


def rule(text):
    return f"domain d version 1\nrule r: class «A» {{ {text} }}"


VAST = None  # a sparse file of a gigabyte
MODEL, PROJECT, RULES = "m.puml", "m.hanrei.toml", "d/domain.rules"
PAST = {
    "model size": (MODEL, VAST, 0, "larger than 4 MB"),
    "line": (MODEL, diagram("A --> A : " + "e" * 500_000), 9, "longer than 500,000"),
    "continued line": (
        MODEL,
        diagram(f":{'e' * 99}\n" + f"{'e' * 99}\n" * 6000 + ";"),
        9,
        "longer than 500,000",
    ),
    "states": (MODEL, states(5000), 410, "nested more than 200"),
    "blocks": (MODEL, blocks(5000), 210, "nested more than 200"),
    "ancestors": (MODEL, structure(numbered("class C% extends C#", 1000)), 202, "more than 200 ancestors"),
    "effects in effects": (MODEL, copies(1000, 1), 103, "more than 20 deep"),
    "copies": (MODEL, copies(19, 2), None, "exceed 500,000"),
    "digits": (MODEL, structure(f"class C0 {{\na : int[{'9' * 5000}]\n}}"), 3, "nine digits"),
    "array": (MODEL, effect("a[0] = 1").replace("[2]", "[1000000]"), 5, "at most 1000"),
    "parts": (MODEL, structure('class C0\nWhole *-- "1000000" C0'), 3, "more than 5000 objects"),
    "code": (MODEL, effect("x = 1;" * 20_000), 10, "longer than 100,000"),
    "parentheses": (MODEL, effect("x = " + "(" * 20_000 + "1" + ")" * 20_000), 10, "nested more than 50"),
    "braces": (MODEL, effect("if (b) {" * 5000 + "}" * 5000), 10, "nested more than 50"),
    "sum": (MODEL, effect("x = " + "1+" * 600 + "1"), 10, "nested more than 500"),
    "negations": (MODEL, diagram(f"[*] --> A\nA --> A : [{'! ' * 30_000}b]"), 10, "nested more than 500"),
    "else if": (MODEL, effect("if (b) ; else " * 600 + ";"), 10, "nested more than 500"),
    "cases": (MODEL, effect(f"switch (x) {{ {numbered('case #:', 501, ' ')} }}"), 10, "more than 500 cases"),
    "falling cases": (MODEL, effect(switches(10)), 10, "more than 100,000 parts"),
    "path": (MODEL, effect("x = " + "a." * 1000 + "x"), 10, "more than 50 members"),
    "number": (MODEL, effect("x = " + "9" * 5000), 10, "more than 100 digits"),
    "project size": (PROJECT, VAST, 0, "larger than 1 MB"),
    "lists": (PROJECT, "\nx = " + "[" * 100_000, 2, "nested more than 20"),
    "tables": (PROJECT, "\nx = " + "{a = " * 100_000, 2, "nested more than 20"),
    "keys": (PROJECT, "[values]\n" + "'a'.1." * 100_000 + "a = 1", 2, "nested more than 20"),
    "project number": (PROJECT, "[values]\nx = 0x" + "f" * 100_000, 2, "more than 100 digits"),
    "property": (PROJECT, formula("M.b && " * 3000 + "M.b"), 2, "longer than 20,000"),
    "property brackets": (PROJECT, formula("(" * 9000 + "M.b" + ")" * 9000), 2, "nested more than 50"),
    "property chain": (PROJECT, formula("b -> " * 3000 + "b"), 2, "more than 100 levels"),
    "property events": (PROJECT, formula("M.b then " * 1500 + "M.b precedes M.b"), 2, "more than 100 levels"),
    "property path": (PROJECT, formula("a." * 9000 + "a is sent"), 2, "more than 50 members"),
    "rules size": (RULES, VAST, 0, "larger than 1 MB"),
    "rules brackets": (RULES, rule("if " + "(" * 100_000), 2, "nested more than 50"),
    "rules chain": (RULES, rule("if " + "not " * 100_000 + "a {}"), 2, "nested more than 500"),
    "rules number": (RULES, rule(f"if {'9' * 19} > 0 {{}}"), 2, "more than 18 digits"),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("past") for _ in PAST]
    for folder, (name, content, *_) in zip(folders, PAST.values(), strict=True):
        (folder / "d").mkdir()
        (folder / MODEL).write_text(effect("x = 0"))
        (folder / PROJECT).write_text('domain = "d"' if name == RULES else "")
        with (folder / name).open("w", encoding="utf-8") as file:
            file.truncate(1 << 30) if content is VAST else file.write(content)
    child = subprocess.run([sys.executable, "-c", CAPPED, *folders], capture_output=True, text=True)
    assert child.returncode == 0, child.stderr
    return dict(zip(PAST, map(json.loads, child.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("case", PAST)
def test_past_a_limit(refusals, case):
    (name, _, line, cause), problem = PAST[case], refusals[case]
    assert cause in problem["cause"] and Path(problem["file"]).name == Path(name).name
    assert problem["line"] == line if line is not None else problem["line"] > 0


BELOW = {
    "states": states(200),
    "blocks": blocks(200),
    "ancestors": structure(numbered("class C% extends C#", 200) + '\nobject "o : C200" as o'),
    "parentheses": effect("x = " + "(1 - " * 50 + "x" + ")" * 50),
    "loops": effect("while (b) {" * 49 + "b = false;" + "}" * 49),
    "difference": effect("x = (" + "x - " * 490 + "x) % 2"),
    "negations": effect("b = " + "! " * 490 + "b"),
    "else if": effect("if (b) x = 1; else " * 490 + "x = 0;"),
}


@pytest.mark.parametrize("case", BELOW)
def test_just_below_a_limit(tmp_path, case):
    (tmp_path / MODEL).write_text(BELOW[case])
    result = hanrei.check(tmp_path / MODEL, checker="builtin", properties=["deadlock"])
    assert [each.verdict for each in result.properties] == ["holds"]
    assert not any("informal" in each.kind for each in result.inspection.assumptions)


JUNK = [
    *(f"A {run} ~" for run in ("-" * 10**5, " " * 10**5, "a." * 10**5, "<<a>>" * 10**4)),
    *(f"A --> A : {run} [" for run in ("a" + " " * 10**5, "a <<a>>" * 10**4, f"<<{'a' * 10**5}>>")),
    *(f"start\nif {run} ~" for run in ("(a)" * 10**5, "(a) is " * 10**4)),
    *(f"class C {{\n{run}~\n}}" for run in ("-" * 10**5, " [[" * 10**5, "[" + " " * 10**5)),
    "start\n:" + ";<<" * 10**5 + "a",
]


@pytest.mark.parametrize("text", JUNK, ids=range(len(JUNK)))
def test_a_long_line_that_fails_at_its_end(text):
    """A pattern that backtracks takes minutes over these."""
    with pytest.raises(InputError):
        read(f"state A\n{text}" if text.startswith("A") else text)
