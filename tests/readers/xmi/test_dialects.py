"""Each file here is our own, and shows the quirks of one tool."""

import pytest
from support.xmi_files import activity, by_id, by_name, code, every, guessed, labels, machine, read_text, xmi

from hanrei.metamodels import uml

TWO_STATES = '<subvertex:State #a name="A"/><subvertex:State #b name="B"/>'


def read(folder, exporter, body, after=""):
    header = f'<xmi:Documentation exporter="{exporter}"/>'
    return read_text(folder, xmi(body, after, header, "http://schema.omg.org/spec/UML/2.1"))


def read_ea(folder, body, extension=""):
    return read(folder, "Enterprise Architect", body, f"<xmi:Extension>{extension}</xmi:Extension>")


def with_namespace(text, name):
    return text.replace("urn:profile", f"http://www.eclipse.org/papyrus/{name}")


def marks(element):
    return {
        each.name: {tag.name: [value.text or value.element.name for value in tag.values] for tag in each.tags}
        for each in element.stereotypes
    }


def kinds(activity):
    return sorted(getattr(node, "kind", None) or node.eClass.name for node in activity.nodes)


@pytest.mark.parametrize(
    ("exporter", "tool"),
    [
        ("Altova UModel2020", "Altova UModel"),
        ("Bouml", "BOUML"),
        ("Some Editor", "Some Editor"),
        ("", "OMG XMI"),
    ],
)
def test_the_tool_is_told_by_content(tmp_path, exporter, tool):
    assert read(tmp_path, exporter, "").tool == tool


def test_canonical_xmi_has_children_for_attributes(tmp_path):
    body = """<subvertex:Pseudostate #i><kind>choice</kind></subvertex><subvertex:State #a><name>A</name>
        </subvertex>
        <transition><source xmi:idref="i"/><target xmi:idref="a"/></transition>"""
    assert labels(read(tmp_path, "", machine(body))) == ["choice -> A"]


def test_ea_events_are_named_by_their_triggers(tmp_path):
    triggers = "".join(
        f'<packagedElement:Trigger #{id} name="{name}"><event:SignalEvent><signal xmi:idref="s"/></event>'
        "</packagedElement>"
        for id, name in (("g1", "open"), ("g2", "shut"), ("g3", " "))
    )
    body = f"""{TWO_STATES}<subvertex:Pseudostate #i/>
        <transition source="i" target="a" kind="local"><trigger xmi:idref="g3"/></transition>
        <transition source="a" target="b" kind="local"><trigger xmi:idref="g1"/></transition>
        <transition source="b" target="a" kind="local"><trigger xmi:idref="g2"/></transition>
        <transition #t source="b" target="b" kind="local"><trigger xmi:idref="elsewhere"/></transition>"""
    model = read_ea(
        tmp_path,
        machine(body, f'{triggers}<packagedElement:Signal #s name="Shared"/>'),
        """<connectors><connector xmi:idref="t"><extendedProperties privatedata1="tick"/></connector>
        </connectors>""",
    )
    assert labels(model) == ["A -> B: open", "B -> A: shut", "B -> B: tick", "initial -> A"]
    assert {each.kind for each in every(model, uml.Transition)} == {"external"}
    assert [each.name for each in by_name(model, "open", uml.Signal).generals] == ["Shared"]


def test_ea_local_is_a_guess_only_where_it_would_matter(tmp_path):
    body = """<subvertex:State #a><region><subvertex:State #b/></region></subvertex>
        <transition source="a" target="b" kind="local"/><transition source="b" target="a" kind="local"/>"""
    assert guessed(read_ea(tmp_path, machine(body))) == ["transition-kind"]


def test_ea_state_behaviours_are_operations(tmp_path):
    body = """<subvertex:State #a><entry:Behavior><ownedOperation name="onEntry"><bodyCondition:Constraint>
        <specification:OpaqueExpression body="x = 1;"/></bodyCondition></ownedOperation></entry>
        <exit:Behavior><ownedOperation name="leave"/></exit></subvertex>"""
    state = by_id(read_ea(tmp_path, machine(body)), "a")
    assert (code(state.entry), code(state.exit)) == ("x = 1;", "leave")


def test_ea_uses_a_machine_as_a_state(tmp_path):
    beside = """<packagedElement:StateMachine #sub name="Sub"><region><subvertex:State/></region>
        </packagedElement>
        <transition source="sub" target="b"/>"""
    model = read_ea(tmp_path, machine(f'{TWO_STATES}<transition source="a" target="sub"/>', beside))
    assert labels(model) == ["A -> Sub", "Sub -> B"]
    assert by_name(model, "Sub", uml.State).submachine.id == "sub"


def test_ea_flows_lie_anywhere_and_bars_are_all_forks(tmp_path):
    body = """<node:InitialNode #i/><node:Action #x><effect:OpaqueBehavior body="f();"/></node>
        <node:ForkNode #bar/>
        <edge:ControlFlow source="i" target="step"/><edge:ControlFlow source="x" target="bar"/>"""
    beside = '<packagedElement:Activity #step name="Step"/><edge:ControlFlow source="step" target="bar"/>'
    model = read_ea(tmp_path, activity(body, beside))
    assert kinds(by_id(model, "act")) == ["CallBehaviorAction", "OpaqueAction", "initial", "join"]
    assert (len(by_id(model, "act").edges), by_id(model, "x").body) == (3, "f();")


def test_ea_objects_links_and_tags_come_from_the_extension(tmp_path):
    body = """<packagedElement:Class #C name="C"><ownedAttribute name="n"><type xmi:idref="EAC_uint8_t"/>
        </ownedAttribute><ownedAttribute name="next" type="C"/></packagedElement>
        <packagedElement:InstanceSpecification #system classifier="system">
        <ownedAttribute #p name="p" type="C"/><ownedAttribute #q name="q" type="C"/>
        <ownedConnector><end role="p"/><end role="q"/></ownedConnector></packagedElement>"""
    extension = """<elements><element xmi:idref="C"><properties stereotype="Resource"/>
        <tags><tag name="size" value="2"/></tags></element><element xmi:idref="p">
        <extendedProperties runstate="@VAR;Variable=n;Value=4;Op==;@ENDVAR;"/></element></elements>"""
    model = read_ea(tmp_path, body, extension)
    values = {slot.feature.name: slot.values[0] for slot in by_id(model, "p").slots}
    assert (values["n"].text, values["next"].element.name) == ("4", "q")
    assert by_name(model, "n").type.kind == "integer"
    assert marks(by_id(model, "C")) == {"Resource": {"size": ["2"]}}


def test_ea_run_states_that_only_compare_set_nothing(tmp_path):
    body = """<packagedElement:Class #C><ownedAttribute name="m"/><ownedAttribute name="n"/></packagedElement>
        <packagedElement:InstanceSpecification #c classifier="C"/>"""
    state = "@VAR;Variable=m;Value=1;Op=>;@ENDVAR;@VAR;Variable=n;Value=2;Note=a; b;Op==;@ENDVAR;"
    extension = (
        f'<elements><element xmi:idref="c"><extendedProperties runstate="{state}"/></element></elements>'
    )
    model = read_ea(tmp_path, body, extension)
    assert [(slot.feature.name, slot.values[0].text) for slot in by_id(model, "c").slots] == [("n", "2")]
    assert guessed(model) == ["slot"]


def test_magicdraw_names_library_types_in_an_extension(tmp_path):
    body = """<packagedElement:Package href="Profile.mdzip#p"/><ownedMember:Class #C><ownedAttribute #x>
        <type href="Profile.mdzip#eee_1"><xmi:Extension><referenceExtension referentPath="Types::boolean"/>
        </xmi:Extension></type></ownedAttribute><xmi:Extension><ownedMember:Class #C/></xmi:Extension>
        </ownedMember>"""
    model = read(tmp_path, "MagicDraw UML", body)
    assert (by_id(model, "x").type.kind, len(every(model, uml.Class)), guessed(model)) == ("boolean", 1, [])


def pseudostate(id, kind, mark):
    return (
        f'<ownedMember:Pseudostate #{id} kind="{kind}"><xmi:Extension><{mark}/></xmi:Extension></ownedMember>'
    )


def test_visual_paradigm_machines_are_rebuilt(tmp_path):
    body = f"""<ownedMember:Class name="Door"><ownedMember:State #a name="ferm\\u00e9"/>
        {pseudostate("f", "final", "finalState2")}</ownedMember>
        <ownedMember:Class name="Lamp"><ownedMember:State #b name="B"/></ownedMember>
        <ownedMember:SignalEvent #e name="push"/><ownedMember:StateMachine #stateMachine_id><region>
        <transition source="a" target="f" kind="External" guard="g"><trigger xmi:idref="e"/>
        <guard:Constraint #g><specification:OpaqueExpression body=""/></guard><effect:Activity body="f();"/>
        </transition><transition source="b" target="b"/></region></ownedMember>"""
    model = read(tmp_path, "Visual Paradigm", body)
    assert [each.eContainer().name for each in every(model, uml.StateMachine)] == ["Door", "Lamp"]
    assert labels(model) == ["B -> B", "fermé -> : push / f();"]
    assert isinstance(by_id(model, "f"), uml.FinalState)


def test_visual_paradigm_activity_nodes_are_pseudostates(tmp_path):
    body = f"""{pseudostate("i", "initial", "initialNode")}{pseudostate("f", "final", "flowFinalNode")}
        <ownedMember:Stereotype #st name="get"/><ownedMember:CallBehaviorAction #x name="work">
        <xmi:Extension><appliedStereotype xmi:value="st"/></xmi:Extension>
        <ownedMember:TaggedValue tag="resource" value="printer"/></ownedMember>
        <ownedMember:Activity><edge:ControlFlow source="i" target="x"/>
        <edge:ControlFlow source="x" target="f"/>
        </ownedMember>"""
    model = read(tmp_path, "Visual Paradigm", body)
    assert [kinds(each) for each in every(model, uml.Activity)] == [["OpaqueAction", "flowFinal", "initial"]]
    assert marks(by_id(model, "x")) == {"get": {"resource": ["printer"]}}


def test_staruml(tmp_path):
    body = """<subvertex:State #a name="A"><entry:OpaqueBehavior name="one"/>
        <entry:OpaqueBehavior name="two()"/>
        <xmi:Extension><stereotype value="idle"/><tag cost="3"/></xmi:Extension>
        <region><transition source="a" target="a" kind="internal"><ownedMember:AnyReceiveEvent #e name="go"/>
        <guard:Constraint specification="x"/><trigger:Trigger name="go" event="e"/>
        <trigger:AnyReceiveEvent #e name="go"/></transition></region></subvertex>
        <subvertex:Pseudostate #p kind="exitPoint"/>"""
    model = read(tmp_path, "StarUML", machine(body))
    state = by_id(model, "a")
    assert labels(model) == ["A -> A: go [x]"]
    assert every(model, uml.Trigger)[0].kind == "signal"
    assert (state.entry.body, len(state.regions), marks(state)) == (
        "one;\ntwo();",
        0,
        {"idle": {"cost": ["3"]}},
    )
    assert by_id(model, "p").eContainer().id == "sm"


def test_modelio_scaffolding_makes_no_objects(tmp_path):
    body = """<eAnnotations source="Objing"/><packagedElement:Class #C><ownedBehavior:Activity #act>
        <nestedClassifier:Collaboration name="locals"><ownedAttribute name="this" type="C"/>
        </nestedClassifier>
        <node:CentralBufferNode name="this"/><node:OpaqueAction/></ownedBehavior></packagedElement>"""
    model = read_text(tmp_path, xmi(body))
    assert (model.tool, len(model.classifiers), kinds(by_id(model, "act"))) == (
        "Modelio",
        1,
        ["OpaqueAction"],
    )


def test_rsa_keywords_are_stereotypes(tmp_path):
    body = """<packagedElement:Class #C><eAnnotations source="keywords"><details key="Resource"/>
        </eAnnotations></packagedElement>"""
    model = read_text(
        tmp_path, xmi(body).replace("urn:profile", "http://www.ibm.com/xtools/1.5.3/Umlnotation")
    )
    assert (model.tool, marks(by_id(model, "C"))) == ("IBM RSA", {"Resource": {}})


def test_papyrus_rt_messages_timers_and_history(tmp_path):
    library = "pathmap://UMLRTRTSLIB/UMLRT-RTS.uml"
    body = f"""<packagedElement:Interface #I><ownedOperation #op name="ping"><ownedParameter name="n"/>
        </ownedOperation></packagedElement><packagedElement:CallEvent #e operation="op"/>
        <packagedElement:Class #C><ownedAttribute:Port #p name="p"/>
        <ownedAttribute:Port #t name="timer"><type href="{library}#timing"/></ownedAttribute>
        <ownedBehavior:StateMachine><region><subvertex:State #a name="A"/>
        <subvertex:State #b name="B"><region><subvertex:State/></region></subvertex>
        <transition source="a" target="b"><trigger #g event="e" port="p"/></transition>
        <transition source="b" target="a"><trigger port="t"><event href="{library}#timeout"/></trigger>
        </transition>
        <transition source="a" target="a" kind="internal"><trigger port="t"/></transition>
        </region></ownedBehavior></packagedElement>"""
    model = read_text(tmp_path, with_namespace(xmi(body, '<P:RTMessageSet base_Interface="I"/>'), "umlrt"))
    trigger = by_id(model, "g")
    assert (trigger.kind, trigger.signal.attributes[0].name, trigger.ports[0].name) == ("signal", "n", "p")
    assert labels(model) == ["A -> A: timer_timeout", "A -> deepHistory: ping", "B -> A: after(timer)"]
    assert guessed(model) == ["implicit-history", "timer", "timer"]


def test_papyrus_rt_unwired_ports_are_joined_by_name(tmp_path):
    body = """<packagedElement:Class #S><ownedAttribute:Port #spp name="log"/></packagedElement>
        <packagedElement:Class #U><ownedAttribute:Port #sap name="log"/></packagedElement>
        <packagedElement:Class #Top><ownedAttribute #s type="S"/><ownedAttribute #u type="U"/>
        </packagedElement>"""
    applied = """<P:CapsulePart base_Property="s"/><P:CapsulePart base_Property="u"/>
        <P:RTPort base_Port="spp" isWired="false" isPublish="true"/>
        <P:RTPort base_Port="sap" isWired="false"/>"""
    (connector,) = by_id(read_text(tmp_path, with_namespace(xmi(body, applied), "umlrt")), "Top").connectors
    assert [(end.partWithPort.id, end.role.id) for end in connector.ends] == [("s", "spp"), ("u", "sap")]


def test_sysml_item_flows_join_nested_blocks(tmp_path):
    body = """<packagedElement:Class #Whole><ownedAttribute:Port #outer/><ownedAttribute:Port #fed/>
        <ownedBehavior:StateMachine/>
        <nestedClassifier:Class name="Heater"><ownedAttribute:Port #inner/><ownedBehavior:StateMachine/>
        </nestedClassifier><nestedClassifier:Class><ownedAttribute:Port #equation/></nestedClassifier>
        </packagedElement>
        <packagedElement:InformationFlow informationSource="outer" informationTarget="inner"/>
        <packagedElement:InformationFlow informationSource="equation" informationTarget="fed"/>"""
    applied = '<P:FlowPort base_Port="inner" direction="in"/>'
    model = read_text(tmp_path, with_namespace(xmi(body, applied), "sysml"))
    (connector,) = by_id(model, "Whole").connectors
    assert [end.role.id for end in connector.ends] == ["outer", "inner"]
    assert (connector.ends[1].partWithPort.name, by_id(model, "inner").direction) == ("heater", "in")
    assert guessed(model) == ["item-flow", "item-flow"]


def test_sysml_connectors_reach_nested_parts_through_relay_ports(tmp_path):
    body = """<packagedElement:Class #Inner><ownedAttribute:Port #p name="p"/></packagedElement>
        <packagedElement:Class #Middle><ownedAttribute #i name="i" type="Inner"/></packagedElement>
        <packagedElement:Class #Top><ownedAttribute #m name="m" type="Middle"/>
        <ownedAttribute:Port #q name="q"/><ownedConnector>
        <end role="q"/><end #e role="p" partWithPort="i"/></ownedConnector></packagedElement>"""
    applied = '<P:NestedConnectorEnd base_ConnectorEnd="e" propertyPath="m i"/>'
    model = read_text(tmp_path, with_namespace(xmi(body, applied), "sysml"))
    ends = [
        [
            (end.partWithPort and end.partWithPort.name, end.role.name)
            for end in by_id(model, id).connectors[0].ends
        ]
        for id in ("Top", "Middle")
    ]
    assert ends == [[(None, "q"), ("m", "i_p")], [(None, "i_p"), ("i", "p")]]


def test_papyrus_rt_passive_classes_are_values(tmp_path):
    body = """<packagedElement:Class #Parcel name="Parcel"><ownedAttribute name="number"/></packagedElement>
        <packagedElement:Class #Chute><ownedAttribute #held type="Parcel"/></packagedElement>"""
    model = read_text(tmp_path, with_namespace(xmi(body, '<P:Capsule base_Class="Chute"/>'), "umlrt"))
    assert isinstance(by_id(model, "held").type, uml.DataType)
    assert isinstance(by_id(model, "Chute"), uml.Class)


def test_sysml_item_flows_use_the_part_that_a_composition_gives(tmp_path):
    body = """<packagedElement:Class #Car name="Car"><ownedAttribute:Port #pedal name="pedal"/>
          <nestedClassifier:Class #Engine name="Engine"><ownedAttribute:Port #gas name="gas"/>
            <ownedBehavior:StateMachine/></nestedClassifier><ownedBehavior:StateMachine/></packagedElement>
        <packagedElement:Association memberEnd="inner outer">
          <ownedEnd:Property #inner type="Engine" aggregation="composite"/>
          <ownedEnd:Property #outer type="Car"/>
        </packagedElement>
        <packagedElement:InformationFlow informationSource="pedal" informationTarget="gas"/>"""
    model = read_text(tmp_path, with_namespace(xmi(body, '<P:Block base_Class="Car"/>'), "SysML"))
    [connector] = by_id(model, "Car").connectors
    assert [each for each in by_id(model, "Car").attributes if each.isComposite] == [
        connector.ends[1].partWithPort
    ]
