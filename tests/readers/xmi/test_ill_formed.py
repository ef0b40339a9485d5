"""Files that no tool writes, each of which must give a model or a message."""

import pytest
from support.xmi_files import every, machine, read_text, xmi

from hanrei.errors import InputError
from hanrei.metamodels import uml

EA = '<xmi:Documentation exporter="Enterprise Architect"/>'


def test_a_package_that_names_itself_as_a_part_is_read_once(tmp_path):
    body = f'<packagedElement:Package #p>{machine("")}<packagedElement href="#p"/></packagedElement>'
    assert len(read_text(tmp_path, xmi(body)).behaviors) == 1


@pytest.mark.parametrize(
    "text",
    [
        xmi('<transition:Transition source="a"><region><subvertex:State #a/></region></transition>'),
        xmi(
            '<edge:ControlFlow source="x"><a:Activity><node:Action #x/></a></edge>',
            before=EA,
        ),
    ],
    ids=["transition", "flow"],
)
def test_an_arrow_that_contains_its_own_end(tmp_path, text):
    with pytest.raises(InputError, match="model.uml:2: an element belongs inside one that it contains"):
        read_text(tmp_path, text)


@pytest.mark.parametrize(
    ("body", "kind", "cause"),
    [
        (
            'effect="x"/><a:Package #x><node/></a>',
            uml.CallBehaviorAction,
            "package at line 2, which is no behavior",
        ),
        ('trigger="x"/><subvertex:Signal #x/>', uml.Trigger, "which is no signal"),
    ],
)
def test_a_reference_to_an_element_of_another_kind(tmp_path, body, kind, cause):
    model = read_text(
        tmp_path, xmi(machine(f'<subvertex:State #a/><transition source="a" target="a" {body}'))
    )
    assert cause in every(model, kind)[0].unsupported


@pytest.mark.parametrize(("second", "guesses"), [("A", 0), ("B", 1)])
def test_two_different_elements_with_one_id_are_listed(tmp_path, second, guesses):
    states = f'<subvertex:State #a name="A"/>\n<subvertex:State #a name="{second}"/>'
    model = read_text(tmp_path, xmi(machine(states)))
    assert sum("uses its id too" in each.text for each in model.guesses) == guesses
