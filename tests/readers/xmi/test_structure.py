import pytest
from support.xmi_files import by_id, by_name, guessed, read_text, xmi

from hanrei.metamodels import uml

LIBRARY = "pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml"
CLASSES = '<packagedElement:Class #A name="Alpha"/><packagedElement:Class #B name="Beta"/>'
OBJECTS = """<packagedElement:InstanceSpecification #a name="a" classifier="A"/>
    <packagedElement:InstanceSpecification #b name="b" classifier="B"/>"""


def association(attributes=""):
    return f"""<packagedElement:Association #ab memberEnd="toA toB" {attributes}>
        <ownedEnd #toA type="A"/><ownedEnd #toB name="peer" type="B"/></packagedElement>"""


def slots(instance):
    return {
        slot.feature.name: [each.text or each.element.name for each in slot.values] for slot in instance.slots
    }


def attribute(folder, type, inside=""):
    body = f"""<packagedElement:Class><ownedAttribute #x name="x">
        <type:PrimitiveType href="{LIBRARY}#{type}"/>{inside}</ownedAttribute></packagedElement>"""
    return by_id(read_text(folder, xmi(body)), "x")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *(
            (name, "integer")
            for name in ("Integer", "long", "uint8_t", "unsigned int", "UnlimitedNatural", "EInt")
        ),
        *(("Boolean", "boolean"), ("bool", "boolean"), ("double", "real"), ("String", "string")),
        *(("Point", "other"), ("Interval", "other")),
    ],
)
def test_primitive_types_are_known_by_name(tmp_path, name, kind):
    assert attribute(tmp_path, name).type.kind == kind


@pytest.mark.parametrize(
    ("type", "value", "texts"),
    [
        ("Integer", "LiteralInteger", ["0"]),
        ("Boolean", "LiteralBoolean", ["false"]),
        ("Integer", "LiteralString", []),
        ("Integer", 'LiteralString value="5"', ["5"]),
        ("String", 'LiteralString value="5"', ['"5"']),
        ("String", "LiteralString value='say \"hi\"'", ['"say \\"hi\\""']),
        ("Integer", 'OpaqueExpression body="1 + 2"', ["1 + 2"]),
    ],
)
def test_default_values(tmp_path, type, value, texts):
    assert [each.text for each in attribute(tmp_path, type, f"<defaultValue:{value}/>").defaults] == texts


def test_multiplicities(tmp_path):
    many = attribute(
        tmp_path, "int", '<lowerValue:LiteralInteger/><upperValue:LiteralUnlimitedNatural value="*"/>'
    )
    assert (many.lower, many.upper) == (0, -1)
    assert "SIZE" in attribute(tmp_path, "int", '<upperValue:OpaqueExpression body="SIZE"/>').unsupported


def test_an_enumeration_literal_is_its_name(tmp_path):
    body = """<packagedElement:Enumeration #E><ownedLiteral #on name="on"/></packagedElement>
        <packagedElement:Class><ownedAttribute #x type="E"><defaultValue:InstanceValue instance="on"/>
        </ownedAttribute></packagedElement>"""
    x = by_id(read_text(tmp_path, xmi(body)), "x")
    assert (list(x.type.literals), x.defaults[0].text) == (["on"], "on")


@pytest.mark.parametrize(("marks", "of_beta"), [('navigableOwnedEnd="toB"', []), ("", ["alpha"])])
def test_navigable_ends_become_attributes(tmp_path, marks, of_beta):
    model = read_text(tmp_path, xmi(CLASSES + association(marks)))
    assert [each.name for each in by_id(model, "A").attributes] == ["peer"]
    assert [each.name for each in by_id(model, "B").attributes] == of_beta


@pytest.mark.parametrize(
    "link",
    [
        """classifier="ab"><slot definingFeature="toA"><value:InstanceValue instance="a"/></slot>
        <slot definingFeature="toB"><value:InstanceValue instance="b"/></slot>""",
        'classifier="ab"><eAnnotations source="InstanceEnd" references="b a"/>',
        '><eAnnotations source="InstanceEnd" references="a b"/>',
    ],
)
def test_a_link_becomes_slots_that_bear_its_stereotypes(tmp_path, link):
    body = (
        f"{CLASSES}{OBJECTS}<packagedElement:InstanceSpecification #l {link}</packagedElement>{association()}"
    )
    model = read_text(tmp_path, xmi(body, '<P:Lossy base_InstanceSpecification="l"/>'))
    assert [slots(each) for each in model.instances] == [{"peer": ["b"]}, {"alpha": ["a"]}]
    assert by_id(model, "a").slots[0].stereotypes[0].name == "Lossy"


def test_the_stereotype_of_an_association_goes_to_its_ends(tmp_path):
    model = read_text(tmp_path, xmi(CLASSES + association(), '<P:Lossy base_Association="ab"/>'))
    assert [each.name for end in ("toA", "toB") for each in by_id(model, end).stereotypes] == ["Lossy"] * 2


def test_defining_ends_follow_the_types_not_the_order(tmp_path):
    body = f"""{CLASSES}{association()}<packagedElement:Collaboration>
        <ownedAttribute #pa type="A"/><ownedAttribute #pb type="B"/>
        <ownedConnector #c type="ab"><end role="pb"/><end role="pa"/></ownedConnector></packagedElement>"""
    ends = by_id(read_text(tmp_path, xmi(body)), "c").ends
    assert [(end.role.name, end.definingEnd.name) for end in ends] == [("beta", "peer"), ("alpha", "alpha")]


def test_operations_methods_and_generals(tmp_path):
    body = """<packagedElement:Interface #I/><packagedElement:Class #A/>
        <packagedElement:Class #C><generalization general="A"/><interfaceRealization contract="I"/>
        <ownedOperation #op><ownedParameter name="n"/><ownedParameter direction="return"/></ownedOperation>
        <ownedBehavior:OpaqueBehavior specification="op"><body>return n;</body></ownedBehavior>
        </packagedElement>"""
    model = read_text(tmp_path, xmi(body))
    assert [each.id for each in by_id(model, "C").generals] == ["A", "I"]
    assert by_id(model, "I").isAbstract
    assert by_id(model, "C").classifierBehavior is None
    assert by_id(model, "op").method.body == "return n;"
    assert [each.direction for each in by_id(model, "op").parameters] == ["in", "return"]


def test_a_machine_with_attributes_is_its_own_class(tmp_path):
    body = '<packagedElement:StateMachine #sm name="Lamp"><ownedAttribute name="on"/></packagedElement>'
    model = read_text(tmp_path, xmi(body))
    lamp = by_name(model, "Lamp", uml.Class)
    assert (lamp.classifierBehavior.id, lamp.attributes[0].name) == ("sm", "on")


def test_tagged_values_are_text_or_elements(tmp_path):
    applied = '<P:Uses base_Class="A" note="a lot" what="a b"><line>1</line><line>2</line></P:Uses>'
    (stereotype,) = by_id(read_text(tmp_path, xmi(CLASSES + OBJECTS, applied)), "A").stereotypes
    tags = {tag.name: [each.text or each.element.id for each in tag.values] for tag in stereotype.tags}
    assert (stereotype.profile, stereotype.name) == ("P", "Uses")
    assert tags == {"note": ["a lot"], "what": ["a", "b"], "line": ["1", "2"]}


def test_dependencies_and_constraints(tmp_path):
    body = f"""{CLASSES}<packagedElement:Usage client="A" supplier="B"/><ownedRule name="safe">
        <specification:OpaqueExpression><language>LTL</language><body>G p</body></specification>
        </ownedRule>"""
    model = read_text(tmp_path, xmi(body))
    assert [(each.client.id, each.supplier.id) for each in model.dependencies] == [("A", "B")]
    assert [(each.name, each.language, each.body) for each in model.constraints] == [("safe", "LTL", "G p")]


def test_a_general_in_an_absent_library_is_a_guess(tmp_path):
    body = """<packagedElement:Class><generalization><general href="lib.uml#x"/></generalization>
        </packagedElement>"""
    assert guessed(read_text(tmp_path, xmi(body))) == ["missing-file"]


def test_an_effect_is_no_method(tmp_path):
    body = """<packagedElement:Class><ownedOperation #op method="e"/><ownedBehavior:StateMachine><region>
        <subvertex:State #a/><transition source="a" target="a"><effect:OpaqueBehavior #e specification="op"/>
        </transition></region></ownedBehavior></packagedElement>"""
    assert by_id(read_text(tmp_path, xmi(body)), "op").method is None
