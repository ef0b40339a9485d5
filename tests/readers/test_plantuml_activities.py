"""Activity diagrams."""

import pytest
from support.text_models import arrows, machine, read, refusal

from hanrei.metamodels import uml


def flows(text):
    return set(arrows(machine(text.replace("~", "\n"))))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":a;~#pink:b~c;", "initial > a, a > b c, b c > flowFinal"),
        (
            "start~if (f(x) > 0?) then (yes)~:a;~endif~:b;~stop",
            "initial > decision, decision > a : [f(x) > 0], decision > merge : [else], a > merge, merge > b, "
            "b > activityFinal",
        ),
        (
            "start~while (x) is (yes)~:a;~backward :b;~endwhile (no)~stop",
            "initial > merge, merge > decision, decision > a : [x], a > b, b > merge, "
            "decision > activityFinal : [else]",
        ),
        (
            "start~repeat :a;~if (y) then~break~endif~repeat while (x) is (no)~stop",
            "initial > merge, merge > a, a > decision, decision > activityFinal : [y], "
            "decision > decision : [else], decision > merge : [else], decision > activityFinal : [x]",
        ),
        (
            "start~fork~:a;~fork again~:b;~fork again~:c;~kill~end fork~stop",
            "initial > fork, fork > a, fork > b, fork > c, c > flowFinal, "
            "a > join, b > join, join > activityFinal",
        ),
        (
            "start~fork~:a;~fork again~:b;~end merge~:c;~end",
            "initial > fork, fork > a, fork > b, a > merge, b > merge, merge > c, c > flowFinal",
        ),
        (
            "split~-[hidden]->~:a<~split again~-[hidden]->~:b<~end split~stop",
            "initial > fork, fork > flowFinal, a > join, b > join, join > activityFinal",
        ),
        ("start~label l~:a;~-> [x];~goto l", "initial > merge, merge > a, a > merge : [x]"),
        ("start~:a;~(A)~detach~(A)~:b;~stop", "initial > a, a > merge, merge > b, b > activityFinal"),
    ],
)
def test_flows(text, expected):
    assert flows(text) == set(expected.split(", "))


@pytest.mark.parametrize(
    ("test", "other", "guards"),
    [
        ("if (x) then", "else", ["x", "else"]),
        ("if (x) then (no)", "else (yes)", ["else", "x"]),
        ("if (x > 0) then (positive)", "else (not so)", ["x > 0", "else"]),
        ("if (colour?) then (red)", "else (blue)", ["colour? red", "colour? blue"]),
        ("if (x) then ([x > 0])", "else ([x < 0])", ["x > 0", "x < 0"]),
        ("if (a &&\nb) then", "else", ["a &&\nb", "else"]),
        ("if () then", "else", [None, None]),
        ("if (x) then (yes)", "(no) elseif (y) then (yes)", ["x", "y"]),
    ],
)
def test_the_guards_of_an_if(test, other, guards):
    activity = machine(f"start\n{test}\n:a;\n{other}\n:b;\nendif")
    into = {edge.target.name: edge.guard and edge.guard.body for edge in activity.edges}
    assert [into["a"], into["b"]] == guards


def test_a_switch():
    found = flows("start~switch (m?)~case (On)~:a;~case (> 2)~:b;~case (else)~:c;~endswitch")
    assert {"decision > a : [m == On]", "decision > b : [m > 2]", "decision > c : [else]"} <= found


@pytest.mark.parametrize(
    "actions",
    [
        ":done(1, f(2)) to peer>\n:go<\n:after(5)<\n:Help|\n:peer.op(3)|\n:order]",
        ":done(1, f(2)) to peer; <<output>>\n:go; <<input>>\n:5; <<timeEvent>>\n:Help; <<procedure>>\n"
        ":peer.op(3); <<procedure>>\n:order; <<object>>",
    ],
)
def test_kinds_of_action(actions):
    model = read(
        "class C {\npeer : C\nop(n : int)\n}", f"title C\n|peer|\nstart\n{actions}", "title Help\n:h;"
    )
    activity = model.classifiers[0].classifierBehavior
    _, send, accept, wait, call, operation, order = activity.nodes
    assert (send.signal.name, list(send.arguments), send.target) == ("done", ["1", "f(2)"], "peer")
    assert (accept.triggers[0].name, wait.triggers[0].kind, wait.triggers[0].expression) == (
        "go",
        "time",
        "5",
    )
    assert call.behavior is model.behaviors[0]
    assert (operation.operation.name, operation.target, list(operation.arguments)) == ("op", "peer", ["3"])
    assert isinstance(order, uml.ObjectNode)
    assert activity.partitions[0].represents is model.classifiers[0].attributes[0]
    assert list(activity.partitions[0].nodes) == list(activity.nodes)


def test_an_arrow_to_an_object():
    model = read("class U\nobject printer", "title U\n:<<get>> take ..> printer;")
    (arrow,) = model.dependencies
    assert (arrow.client.name, arrow.client.stereotypes[0].name, arrow.supplier.name) == (
        "take",
        "get",
        "printer",
    )


def test_an_interruptible_region():
    activity = machine(
        'start\npartition "<<interruptible>> r" {\nsplit\n:work;\nsplit again\n-[hidden]->\n:cancel<\n'
        "-> <<interrupt>>;\n:undo;\nend split\n}\nstop"
    )
    (region,) = activity.interruptibleRegions
    assert [node.name for node in region.nodes if node.name] == ["work", "cancel"]
    assert [(edge.source.name, edge.target.name) for edge in region.interruptingEdges] == [("cancel", "undo")]
    assert not [edge for edge in activity.edges if edge.target.name == "cancel"]
    assert {"work > activityFinal", "undo > activityFinal"} <= set(arrows(activity))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("start\nif (x) then\n:a;", 3, "never ended"),
        ("start\nwhile (x)\nendif", 4, "no if"),
        ("start\nbreak", 3, "not inside"),
        ("start\n:a", 3, "no closing"),
        ("start\ngoto x", 3, "nothing goes on"),
        ("start\n:a;\n-> <<interrupt>>;", 4, "must lie in"),
        ("start\ndo it", 3, "cannot read"),
        ("start\n:a ..> nobody;", 3, "no object"),
    ],
)
def test_refusals(text, line, cause):
    problem = refusal(text)
    assert problem.line == line and cause in problem.cause
