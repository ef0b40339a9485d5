"""Files that no tool writes, each of which must give a model or a message."""

import pytest
from support.xmi_files import machine, read_text, xmi

from hanrei.errors import InputError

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
