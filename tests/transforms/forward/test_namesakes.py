import pytest
from support.xmi_files import machine, xmi

import hanrei
from hanrei.errors import InputError

REGION = """
<subvertex:Pseudostate #i/><subvertex:State #a name="A"/>
<transition:Transition #t0 source="i" target="a"/>
<transition:Transition #t1 source="a" target="a"><trigger:Trigger #g1 event="e1"/></transition>
<transition:Transition #t2 source="a" target="a"><trigger:Trigger #g2 event="e2"/></transition>
"""
SIGNALS = """
<packagedElement:Signal #s1 name="put"/>
<packagedElement:Signal #s2 name="put"><ownedAttribute:Property #v name="v"/></packagedElement>
<packagedElement:SignalEvent #e1 signal="s1"/><packagedElement:SignalEvent #e2 signal="s2"/>
"""


def test_events_of_one_name_with_different_parameters_are_refused(tmp_path):
    path = tmp_path / "model.uml"
    path.write_text(xmi(machine(REGION, SIGNALS)))
    with pytest.raises(InputError, match="two events named put have different parameters"):
        hanrei.check(path, checker="builtin")
