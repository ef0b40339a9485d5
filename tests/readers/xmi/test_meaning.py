"""What XMI can say and the model cannot: each is given its meaning, assumed or refused."""

import pytest
from support.xmi_files import by_id, guessed, read_text, xmi

from hanrei import check
from hanrei.errors import InputError

INT = '<packagedElement:PrimitiveType #int name="int"/>'
X = '<ownedAttribute #x name="x" type="int"><defaultValue:LiteralInteger/></ownedAttribute>'


def code(id, body, attributes=""):
    return f"<ownedBehavior:OpaqueBehavior #{id} {attributes}><body>{body}</body></ownedBehavior>"


def user(body):
    """An object that runs the code once, with a part of the class Base and one of Sub."""
    return f"""{INT}<packagedElement:Class #U name="U" classifierBehavior="act">
        <ownedAttribute name="r" type="int"><defaultValue:LiteralInteger/></ownedAttribute>
        <ownedAttribute name="base" type="Base" aggregation="composite"/>
        <ownedAttribute name="sub" type="Sub" aggregation="composite"/>
        <ownedBehavior:Activity #act><node:OpaqueAction><body>{body}</body></node></ownedBehavior>
        </packagedElement><packagedElement:InstanceSpecification name="u" classifier="U"/>"""


def classes(base, sub):
    return f"""<packagedElement:Class #Sub name="Sub"><generalization general="Base"/>{sub}</packagedElement>
        <packagedElement:Class #Base name="Base">{X}{base}</packagedElement>"""


def verdict(folder, body, formula):
    read_text(folder, xmi(body))
    (folder / "model.hanrei.toml").write_text(f'[properties]\np = "{formula}"')
    (result,) = check(folder / "model.uml", checker="builtin", properties=["p"]).properties
    return result.verdict


@pytest.mark.parametrize(
    ("methods", "specification"),
    [("b s", ""), ("s b", ""), ("", 'specification="f"'), ("s", 'specification="f"')],
)
def test_each_class_runs_its_own_method_of_an_operation(tmp_path, methods, specification):
    base = f"""<ownedOperation #f name="f" method="{methods}"><ownedParameter name="n" type="int"/>
        </ownedOperation>{code("b", "x = n;", specification)}"""
    body = user("base.f(1); sub.f(1); r = 10 * base.x + sub.x;")
    body += classes(base, code("s", "x = n + 1;", specification))
    assert verdict(tmp_path, body, "reachable u.r == 12") == "holds"


RENAMING = classes(
    f'<ownedOperation #f name="f" method="b"/>{code("b", "x = 1;")}',
    f"""<ownedOperation name="g" method="s" redefinedOperation="f"/>{code("s", "y = 2;")}
    <ownedAttribute name="y" type="int" redefinedProperty="x"/>""",
)


@pytest.mark.parametrize(("body", "cause"), [("sub.f();", "'f' as 'g'"), ("r = sub.x;", "'x' as 'y'")])
def test_the_old_name_of_a_renamed_feature_is_refused(tmp_path, body, cause):
    with pytest.raises(InputError, match=cause):
        verdict(tmp_path, user(body) + RENAMING, "never u.r == 1")


def test_the_old_name_is_refused_if_only_the_methods_name_their_operations(tmp_path):
    base = '<ownedOperation #f name="f"/>' + code("b", "x = 1;", 'specification="f"')
    sub = '<ownedOperation #g name="g" redefinedOperation="f"/>' + code("s", "x = 2;", 'specification="g"')
    with pytest.raises(InputError, match="'f' as 'g'"):
        verdict(tmp_path, user("sub.f(); r = sub.x;") + classes(base, sub), "never u.r == 2")


def test_a_renamed_feature_is_only_assumed_where_its_old_name_is_not_used(tmp_path):
    body = user("base.f(); sub.g(); r = 10 * base.x + sub.y;") + RENAMING
    assert verdict(tmp_path, body, "reachable u.r == 12") == "holds"
    assert guessed(read_text(tmp_path, xmi(body))) == ["redefinition", "redefinition"]


@pytest.mark.parametrize("both", ["U Base", "Base U"])
def test_an_active_instance_of_two_classes_is_refused(tmp_path, both):
    body = user("r = 1;").replace('classifier="U"', f'classifier="{both}"') + classes("", "")
    with pytest.raises(InputError, match="several classes"):
        verdict(tmp_path, body, "never u.r == 1")


@pytest.mark.parametrize("both", ["Tag Base", "Base Tag"])
def test_a_passive_instance_of_two_classes_has_the_features_of_both(tmp_path, both):
    body = f"""{user("o.x = 1; r = o.x + o.t;")}{classes("", "")}<packagedElement:Class #Tag name="Tag">
        <ownedAttribute name="t" type="int"><defaultValue:LiteralInteger value="2"/></ownedAttribute>
        </packagedElement><packagedElement:InstanceSpecification name="o" classifier="{both}"/>"""
    assert verdict(tmp_path, body, "always u.r == 0 || u.r == 3") == "holds"
    assert guessed(read_text(tmp_path, xmi(body))) == ["several-classes"]


def owned(folder, nodes, beside=""):
    body = f"""{INT}<packagedElement:Signal #sig name="go"/><packagedElement:Class name="A">{X}
        <ownedAttribute #y name="y" type="int"/>{beside}
        <ownedBehavior:Activity #act>{nodes}</ownedBehavior></packagedElement>"""
    return read_text(folder, xmi(body))


@pytest.mark.parametrize(
    "use",
    [
        '<node:AddStructuralFeatureValueAction structuralFeature="y"><value #in/></node>',
        '<node:AddStructuralFeatureValueAction structuralFeature="y"><object #in/></node>',
        '<node:SendSignalAction signal="sig"><argument #in/></node>',
    ],
)
@pytest.mark.parametrize(
    ("inside", "beside", "guesses"),
    [
        ("<node:OpaqueAction><body>x = 1;</body></node>", "", ["late-read"]),
        ('<node:OpaqueAction name="x++"/>', "", ["late-read"]),
        ("", code("other", "x = 1;"), ["late-read"]),
        ("<node:OpaqueAction><body>max = 1;</body></node>", "", []),
    ],
)
def test_a_value_that_code_may_change_on_its_way_is_a_guess(tmp_path, use, inside, beside, guesses):
    read = '<node:ReadStructuralFeatureAction structuralFeature="x"><result #out/></node>'
    model = owned(tmp_path, f'{read}{use}<edge:ObjectFlow source="out" target="in"/>{inside}', beside)
    assert guessed(model) == guesses


@pytest.mark.parametrize(
    ("type", "rest", "is_refused"),
    [
        ("CallBehaviorAction", 'behavior="act">', True),
        ("AcceptEventAction", ">", True),
        ("OpaqueAction", "><body>peer.f();</body>", True),
        ("OpaqueAction", "><body>x = 1;</body>", False),
        ("SendSignalAction", 'signal="sig">', False),
    ],
)
def test_a_reentrant_action_is_refused_if_it_may_last(tmp_path, type, rest, is_refused):
    model = owned(tmp_path, f'<node:{type} #a isLocallyReentrant="true" {rest}</node>')
    assert ("reentrant" in by_id(model, "a").unsupported) == is_refused
