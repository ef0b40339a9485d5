"""Interactions as a modelling tool saves them."""

import re

import pytest
from support.tools import EXAMPLES, shared

import hanrei


def end(id, lifeline):
    return f'<fragment xmi:type="uml:MessageOccurrenceSpecification" xmi:id="{id}" covered="{lifeline}"/>'


def arrow(id, sender="B", receiver="T"):
    return end(f"{id}s", sender) + end(f"{id}r", receiver)


def message(id, attributes, inside=""):
    return f'<message xmi:id="{id}" sendEvent="{id}s" receiveEvent="{id}r" {attributes}>{inside}</message>'


def frame(operator, inside, guard=""):
    head = f'xmi:type="uml:CombinedFragment" interactionOperator="{operator}"'
    return f"<fragment {head}><operand><guard>{guard}</guard>{inside}</operand></fragment>"


def rounds(number):
    return "".join(
        f'<{role} xmi:type="uml:LiteralInteger" value="{number}"/>' for role in ("minint", "maxint")
    )


def invariant(text):
    rule = f'<invariant><specification xmi:type="uml:OpaqueExpression" body="{text}"/></invariant>'
    return f'<fragment xmi:type="uml:StateInvariant" covered="B">{rule}</fragment>'


REFUSED = message("m", 'name="2: refused()" messageSort="asynchSignal"')
CHECK = message("c", 'name="Message1" signature="{check}"', '<argument xmi:type="uml:LiteralBoolean"/>')
CASES = {
    "a signature and a default value": (arrow("c", "T", "B") + arrow("m") + CHECK + REFUSED, "possible"),
    "a receipt listed first": (end("mr", "T") + end("ms", "B") + REFUSED, "possible"),
    "messages that cross": (
        end("cs", "T") + end("ms", "B") + end("cr", "B") + end("mr", "T") + CHECK + REFUSED,
        "impossible",
    ),
    "two rounds": (frame("loop", arrow("m"), rounds(2)) + invariant("failures == 2") + REFUSED, "possible"),
    "an invariant": (arrow("m") + invariant("failures == 3") + REFUSED, "impossible"),
    "a guard": (
        frame("opt", arrow("m"), '<specification xmi:type="uml:LiteralString" value="failures > 2"/>')
        + REFUSED,
        "impossible",
    ),
    "a neg": (frame("neg", arrow("m")) + REFUSED, "violated"),
    "an empty frame": (frame("opt", "") + arrow("m") + REFUSED, "skipped"),
    "a message with no place": (arrow("m") + REFUSED + CHECK, "skipped"),
    "a message across a border": (end("ms", "B") + frame("opt", end("mr", "T")) + REFUSED, "skipped"),
    "a reference": ('<fragment xmi:type="uml:InteractionUse"/>' + arrow("m") + REFUSED, "skipped"),
}


@pytest.mark.parametrize("case", CASES)
def test_an_interaction(tmp_path, case):
    design, (inside, expected) = hanrei.translate(EXAMPLES / "cash-machine.puml", "generic"), CASES[case]
    ids = {name: id for id, name in re.findall(r'(?:Class|Operation)" xmi:id="(\w+)" name="(\w+)"', design)}
    diagram = f"""<packagedElement xmi:type="uml:Interaction" xmi:id="I" name="d">
        <ownedAttribute xmi:id="role" name="property1" type="{ids["Bank"]}"/>
        <lifeline xmi:id="B" name="Lifeline1" represents="role"/><lifeline xmi:id="T" name="atm : Terminal"/>
        {inside.format(**ids)}</packagedElement></uml:Model>"""
    model = tmp_path / "model.uml"
    model.write_text(design.replace('key="literal"', 'key=""').replace("</uml:Model>", diagram))
    result = hanrei.check(model, checker="builtin")
    assert [each.verdict for each in (*result.properties, *result.scenarios) if each.name == "d"] == [
        expected
    ]


@pytest.mark.parametrize("name", ["sysml-transmission", "umldesigner-travelagency"])
def test_an_illustration_is_skipped(name):
    result = hanrei.check(shared(f"corpus/papyrus/{name}.uml"), checker="builtin")
    assert [each.verdict for each in result.scenarios] == ["skipped"]
