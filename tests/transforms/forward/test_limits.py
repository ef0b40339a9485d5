"""A small file that would be huge once written out is refused before it is."""

import pytest

import hanrei
from hanrei.errors import InputError

CLASS = "@startuml\nclass M {{\nx : Integer = 0\na : Integer [50] = 0\n{}\n}}\n@enduml\n"


def diagram(title, *lines):
    return "\n".join([f"@startuml {title}", *lines, "@enduml\n"])


def effect(text):
    return CLASS.format("") + diagram("M", "[*] --> A", f"A --> A : e / a[0] = 1; x = {text}")


def activities(depth):
    calling = (diagram(f"M.H{n}" if n else "M", "start", *[f":H{n + 1}|"] * 2, "stop") for n in range(depth))
    return CLASS.format("") + "".join(calling) + diagram(f"M.H{depth}", "start", ":x = 1;", "stop")


def submachines(depth):
    def user(n):
        states = (f'state "{name} : H{n + 1}" as {name}' for name in "AB")
        return diagram(f"M.H{n}" if n else "M", *states, "[*] --> A", "A --> B : e")

    return CLASS.format("") + "".join(map(user, range(depth))) + diagram(f"M.H{depth}", "[*] --> A")


def methods(depth):
    bodies = "".join(diagram(f"M.f{n}", "start", f":f{n + 1}();", "stop") for n in range(depth))
    operations = "\n".join(f"f{n}()" for n in range(depth + 1))
    return CLASS.format(operations) + diagram("M", "[*] --> A : / f0()") + bodies


def junctions(length):
    arrows = (f"state j{n + 1} <<junction>>\nj{n} --> j{n + 1} : [x < {n + 9}]" for n in range(1, length))
    start = ["state j1 <<junction>>", "[*] --> A", "A --> j1 : e"]
    return CLASS.format("") + diagram("M", *start, *arrows, f"j{length} --> A : / x = 1")


def parts(depth):
    compositions = (f'class C{n}\nC{n} *-- "p" C{n + 1}' for n in range(depth))
    return diagram("", *compositions) + diagram("M", "[*] --> A")


@pytest.mark.parametrize(
    ("shape", "small", "large", "cause"),
    [
        (activities, 3, 40, "more than 1,000,000 elements"),
        (submachines, 3, 40, "more than 1,000,000 elements"),
        (submachines, 1, 201, "nest more than 200 levels"),
        (junctions, 200, 201, "more than 200 pseudostates"),
        (parts, 199, 200, "parts nest more than 200 levels"),
        (methods, 3, 60, "calls nest more than 100 levels"),
        (lambda n: effect("a[" * n + "x" + "]" * n), 2, 12, "more than 200,000 parts"),
        (lambda n: effect("abs(" * n + "x" + ")" * n), 2, 18, "more than 200,000 parts"),
    ],
    ids=["activities", "submachines", "depth", "junctions", "parts", "methods", "indices", "functions"],
)
def test_past_a_limit_it_is_refused_with_its_place(shape, small, large, cause, tmp_path):
    model = tmp_path / "model.puml"
    model.write_text(shape(small))
    assert [list(each) for each in hanrei.inspect(model).systems] == [["M"]]

    model.write_text(shape(large))
    with pytest.raises(InputError, match=rf"model.puml:\d+: .*{cause}"):
        hanrei.translate(model, "promela")
