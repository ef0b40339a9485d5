"""Class and object diagrams."""

import pytest
from support.text_models import read, refusal

from hanrei.metamodels import uml


def features(classifier):
    return [
        (each.name, each.type and each.type.name, each.lower, each.upper) for each in classifier.attributes
    ]


def slots(model):
    return {
        f"{instance.name}.{slot.feature.name}": [v.element.name if v.element else v.text for v in slot.values]
        for instance in model.instances
        for slot in instance.slots
    }


@pytest.mark.parametrize(
    ("member", "expected", "defaults"),
    [
        ("- x : Integer = 3", ("x", "Integer", 1, 1), ["3"]),
        ("+int x = -1;", ("x", "int", 1, 1), ["-1"]),
        ('title : String = "a, b"', ("title", "String", 1, 1), ['"a, b"']),
        ("a : Integer[2] = {1, 2}", ("a", "Integer", 2, 2), ["1", "2"]),
        ("int a[2]", ("a", "int", 2, 2), []),
        ("next : C [0..1]", ("next", "C", 0, 1), []),
        ("all : List<C>", ("all", "C", 0, -1), []),
        ("回数", ("回数", None, 1, 1), []),
    ],
)
def test_attributes(member, expected, defaults):
    owner = read(
        f"package p {{\nclass C << (C,#FF7700) >> #red {{\n.. data ..\n{member}\n--\n}}\n}}"
    ).classifiers[0]
    assert features(owner) == [expected]
    assert [value.text for value in owner.attributes[0].defaults] == defaults


def test_operations():
    owner = read(
        "class C {\n+ f(a : int, out b : bool) : int { if (a) { b = 1; }\nreturn a; }\nvoid g(int n)\n}"
    ).classifiers[0]
    f, g = owner.operations
    assert [(p.name, p.direction, p.type.kind) for p in f.parameters] == [
        ("a", "in", "integer"),
        ("b", "out", "boolean"),
        ("result", "return", "integer"),
    ]
    assert f.method.body == "if (a) { b = 1; }\nreturn a;"
    assert [p.name for p in g.parameters] == ["n"] and g.method is None


def test_kinds_of_classifier():
    model = read("enum E {\nA, B\nC\n}\ninterface I\nclass S <<signal>>\nS <|-- T\nclass K implements I")
    e, i, s, k, t = model.classifiers
    assert list(e.literals) == ["A", "B", "C"] and i.isAbstract
    assert isinstance(t, uml.Signal) and list(t.generals) == [s] and list(k.generals) == [i]


@pytest.mark.parametrize(
    ("line", "of_a", "of_b"),
    [
        ("A --> B", [("b", "B", 1, 1)], []),
        ("B <-left- A : peer", [("peer", "B", 1, 1)], []),
        ('A "1" -- "0..*" B : knows >', [("b", "B", 0, -1)], [("a", "A", 1, 1)]),
        ('A *-- "parts [3]" B', [("parts", "B", 3, 3)], []),
        ('B "-items 2" --o "owner" A', [("items", "B", 2, 2)], [("owner", "A", 1, 1)]),
        ("A : other : B\nA --> B : uses", [("other", "B", 1, 1)], []),
        ("A -[hidden]- B", [], []),
        ("A::peer --> B", [("peer", "B", 1, 1)], []),
        ("A --> A : has\nA --> B : has", [("has", "A", 1, 1), ("b", "B", 1, 1)], []),
        ("Class A\n{\nn : int [[https://example.com]]\n}", [("n", "int", 1, 1)], []),
    ],
)
def test_associations(line, of_a, of_b):
    a, b = read(f"class A\nclass B\n{line}").classifiers[:2]
    assert (features(a), features(b)) == (of_a, of_b)
    assert any(each.isComposite for each in a.attributes) == ("*--" in line)


def test_ports_and_connectors():
    part, whole = read(
        "class P {\nportin i\nport o\nnext : P\n}\n"
        "class W {\nport p\n<<part>> a : P\n<<part>> b : P\np -- a.i\na.next -- b\n}"
    ).classifiers
    delegation, assembly = whole.connectors
    assert [(end.partWithPort and end.partWithPort.name, end.role.name) for end in delegation.ends] == [
        (None, "p"),
        ("a", "i"),
    ]
    assert [end.definingEnd for end in assembly.ends] == [None, part.attributes[2]]
    assert (whole.attributes[0].isBehavior, part.attributes[0].isBehavior) == (False, True)
    assert part.attributes[0].direction == "in"


def test_slots_and_links():
    model = read(
        'object "a : A" as a {\nn = 2\n}\nobject "b : B" as b\nobject "c : B" as c\n'
        'a --> b : left\na --> "right" c\nb -- a\nc : peers = b, c\na ..> c : <<use>>',
        "class A {\nn : int\nleft : B\nright : B\n}\nclass B {\nowner : A\npeers : B[2]\n}",
    )
    assert slots(model) == {
        "a.n": ["2"],
        "a.left": ["b"],
        "a.right": ["c"],
        "b.owner": ["a"],
        "c.peers": ["b", "c"],
    }
    assert (model.dependencies[0].client.name, model.dependencies[0].supplier.name) == ("a", "c")


def test_objects_with_no_class_diagram():
    model = read("object a\nobject b\na : n = 1\na -- b : <<lossy>>")
    assert slots(model) == {"a.n": ["1"], "a.b": ["b"], "b.a": ["a"]}
    assert model.instances[1].slots[0].stereotypes[0].name == "lossy"


def test_constraints_and_schedulers():
    model = read('class C {\n<<runsWhen>> on\n}\nnote "<<constraint>>\\nis-safe : never C.on" as N\nN .. C')
    assert [(each.name, each.body) for each in model.constraints] == [("is-safe", "never C.on")]
    assert model.classifiers[0].runsWhen.body == "on"


TWO = 'class A {\nl : B\nr : B\n}\nclass B\nobject "a : A" as a\nobject "b : B" as b\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('class Worker\nobject "w : Wroker" as w', "did you mean 'Worker'"),
        (TWO + "a --> b", "as l or r"),
        (TWO + 'a --> "m" b', "no attribute 'm'"),
        (TWO + "a : m = 1", "no attribute 'm'"),
        (TWO + 'object "c : B" as c\na --> b : l\na --> c : l', "at most 1"),
        ("class A {\nx : int\nx : bool\n}", "already has"),
        ("class A {\nx -- y\n}", "no attribute 'x'"),
        ("class A {\nx : 0..3\n}", "cannot read"),
        ("class A\nA <|-- B\nB <|-- A", "inherit from itself"),
        ("class A {\nx : int", "never closed"),
        ("class A\nA ()- B", "cannot read"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text).cause
