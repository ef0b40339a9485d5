import pytest
from support.xmi_files import SHARED, outline, read_text

from hanrei.metamodels import uml
from hanrei.readers.xmi import read_xmi
from hanrei.views.xmi import write_xmi


def rich_model():
    """It uses every feature, and ids that are empty or repeated."""
    number = uml.DataType(id="same", name="Count", kind="integer")
    colour = uml.Enumeration(id="same", name="Colour", literals=["red", "dark green"])
    general = uml.Signal(name="any")
    signal = uml.Signal(name="go", generals=[general], attributes=[uml.Property(name="n", type=number)])
    port = uml.Port(name="out", isBehavior=True, direction="out")
    array = uml.Property(name="a", type=number, lower=2, upper=2, defaults=[uml.Value(text=t) for t in "12"])
    part = uml.Property(name="part", isComposite=True, lower=0, upper=-1)
    method = uml.OpaqueBehavior(body="return 1;\r\n", language="C")
    operation = uml.Operation(name="run", method=method, parameters=[uml.Parameter(direction="return")])

    point = uml.Pseudostate(kind="exitPoint")
    sub = uml.StateMachine(name="Sub", connectionPoints=[point], regions=[uml.Region()])
    state = uml.State(
        name="<待機>",
        isRest=True,
        submachine=sub,
        connections=[uml.ConnectionPointReference(point=point)],
        entry=uml.OpaqueBehavior(name="enter"),
        doActivity=uml.Activity(),
        deferred=[uml.Trigger(name="bare")],
        invariant=uml.Constraint(body="n > 0"),
    )
    triggers = [
        uml.Trigger(name="go", signal=signal, ports=[port]),
        uml.Trigger(name="run", kind="call", operation=operation),
        uml.Trigger(kind="time", expression="2s"),
        uml.Trigger(kind="change", expression="n < 1"),
        uml.Trigger(kind="any"),
    ]
    transitions = [
        uml.Transition(
            source=state, target=state, kind="local", triggers=triggers, guard=uml.Constraint(body="x")
        ),
        uml.Transition(name="a / b", source=state, target=state, rule="made", unsupported="why not"),
    ]
    region = uml.Region(vertices=[state, uml.FinalState()], transitions=transitions)
    machine = uml.StateMachine(isClosed=True, regions=[region])

    pins = [
        uml.ObjectNode(kind="input", isOptional=True),
        uml.ObjectNode(kind="input"),
        uml.ObjectNode(kind="output"),
    ]
    nodes = [
        uml.ControlNode(kind="decision"),
        uml.SendSignalAction(signal=signal, target="out", arguments=["1", "1"], pins=pins),
        uml.CallOperationAction(operation=operation),
        uml.CallBehaviorAction(behavior=method),
        uml.AcceptEventAction(triggers=[uml.Trigger(name="go", signal=signal)]),
        *(uml.ObjectNode(kind=kind) for kind in ("buffer", "dataStore", "input", "output")),
    ]
    edges = [
        uml.ActivityEdge(source=nodes[0], target=nodes[1], guard=uml.Constraint(body=text))
        for text in ("true", "false")
    ]
    activity = uml.Activity(
        nodes=nodes,
        edges=edges,
        partitions=[uml.Partition(represents=part, nodes=nodes[:2])],
        interruptibleRegions=[uml.InterruptibleRegion(nodes=nodes[:1], interruptingEdges=edges[:1])],
    )
    ends = [uml.ConnectorEnd(role=port, partWithPort=part), uml.ConnectorEnd(role=part, definingEnd=part)]
    owner = uml.Class(
        name="C",
        isActive=True,
        attributes=[port, array, part],
        operations=[operation],
        behaviors=[machine, method],
        classifierBehavior=machine,
        connectors=[uml.Connector(ends=ends)],
        runsWhen=uml.Constraint(body="turn == 1"),
    )
    instance = uml.Instance(name="c", classifier=owner)
    instance.slots.append(uml.Slot(feature=part, values=[uml.Value(element=instance)]))
    tags = [
        uml.Tag(name="mixed", values=[uml.Value(text="same"), uml.Value(element=instance)]),
        uml.Tag(name="two words", values=[uml.Value(element=owner)]),
    ]
    owner.stereotypes.extend(
        [uml.Stereotype(name="資源", tags=tags), uml.Stereotype(name="User", profile="P")]
    )
    return uml.Model(
        name="M",
        classifiers=[number, colour, general, signal, owner],
        behaviors=[sub, activity],
        instances=[instance],
        dependencies=[uml.Dependency(client=nodes[1], supplier=instance)],
        constraints=[uml.Constraint(name="safe", body="G p", language="LTL")],
        guesses=[uml.Guess(subject=state, kind="some", text="a: b")],
    )


def test_every_feature_is_read_back(tmp_path):
    model = rich_model()
    assert outline(read_text(tmp_path, write_xmi(model))) == outline(model)


def test_equal_models_give_equal_text():
    assert write_xmi(rich_model()) == write_xmi(rich_model())


def test_a_character_that_xml_cannot_hold_is_replaced(tmp_path):
    assert read_text(tmp_path, write_xmi(uml.Model(name="a\x01b"))).name == "a\ufffdb"


@pytest.mark.parametrize("name", ["cases/office.uml", "corpus/papyrus-rt/rover.uml", "corpus/miwg/tc12b.xmi"])
def test_real_models_are_read_back(tmp_path, name):
    if not (SHARED / name).exists():
        pytest.skip("the corpus is absent")
    model = read_xmi(SHARED / name)
    assert outline(read_text(tmp_path, write_xmi(model))) == outline(model)
