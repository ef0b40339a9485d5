"""XMI 1.x, in small files of our own."""

import re

from support.xmi_files import by_id, by_name, code, every, guessed, labels, read_text

from hanrei.metamodels import uml


def read(folder, body, exporter="ArgoUML"):
    text = f"""<XMI xmi.version="1.2" xmlns="org.omg.xmi.namespace.UML"><XMI.header xmlns="">
        <XMI.documentation>
        <XMI.exporter>{exporter}</XMI.exporter></XMI.documentation></XMI.header><XMI.content xmlns="">
        <Model #m><Namespace.ownedElement>{body}</Namespace.ownedElement></Model></XMI.content></XMI>"""
    return read_text(
        folder, re.sub(r" @(\w+)", r' xmi.idref="\1"', re.sub(r" #(\w+)", r' xmi.id="\1"', text))
    )


def graph(kind, vertices, transitions, attributes=""):
    return f"""<{kind} #g {attributes}><StateMachine.top><CompositeState #top>
        <CompositeState.subvertex>{vertices}</CompositeState.subvertex></CompositeState></StateMachine.top>
        <StateMachine.transitions>{transitions}</StateMachine.transitions></{kind}>"""


def composite(id, inside, attributes=""):
    return f"""<CompositeState #{id} name="{id}" {attributes}>
        <CompositeState.subvertex>{inside}</CompositeState.subvertex></CompositeState>"""


def action(text):
    return f"""<CallAction name="anon"><Action.script><ActionExpression body="{text}"/></Action.script>
        </CallAction>"""


def tags(**values):
    inside = "".join(f'<TaggedValue tag="{tag}" value="{value}"/>' for tag, value in values.items())
    return f"<ModelElement.taggedValue>{inside}</ModelElement.taggedValue>"


REGIONS = composite("r1", '<SimpleState #x name="X"/>') + composite("r2", '<SimpleState #y name="Y"/>')


def test_a_state_machine(tmp_path):
    vertices = f"""<SimpleState #a name="A"><State.entry>{action("n = 0")}</State.entry>
        <State.deferrableEvent><SignalEvent @e/></State.deferrableEvent></SimpleState>
        <Pseudostate #c kind="branch"/>{composite("both", REGIONS, 'isConcurrent="true"')}"""
    transitions = f"""<Transition><Transition.trigger><SignalEvent @e/></Transition.trigger>
        <Transition.guard><Guard><Guard.expression><BooleanExpression body="n > 0"/></Guard.expression>
        </Guard>
        </Transition.guard><Transition.effect>{action("^peer.go")}</Transition.effect>
        <Transition.source><SimpleState @a/></Transition.source>
        <Transition.target><Pseudostate @c/></Transition.target></Transition>"""
    body = '<Class #C/><SignalEvent #e name="go"/>' + graph(
        "StateMachine", vertices, transitions, 'context="C"'
    )
    model = read(tmp_path, body)
    assert labels(model) == ["A -> choice: go [n > 0] / ^peer.go"]
    assert [each.name for each in every(model, uml.State)] == ["A", "both", "X", "Y"]
    assert [each.name for each in by_id(model, "both").regions] == ["r1", "r2"]
    assert (code(by_id(model, "a").entry), by_id(model, "a").deferred[0].name) == ("n = 0", "go")
    assert by_id(model, "g").eContainer().id == "C"


def test_a_fork_shows_that_a_state_is_concurrent(tmp_path):
    transitions = '<Transition source="f" target="x"/><Transition source="f" target="y"/>'
    model = read(
        tmp_path,
        graph("StateMachine", '<Pseudostate #f kind="fork"/>' + composite("s", REGIONS), transitions),
    )
    assert (len(by_id(model, "s").regions), guessed(model)) == (2, ["concurrent-state"])


def test_classes_objects_and_stereotypes_in_xmi_1_0(tmp_path):
    name = "<Foundation.Core.ModelElement.name>{}</Foundation.Core.ModelElement.name>".format
    model = read(
        tmp_path,
        f"""<Foundation.Core.Class #C>{name("Client")}{tags(size="2")}<Classifier.feature>
        <Attribute #n name="n">
        <Attribute.initialValue><Expression body="3"/></Attribute.initialValue></Attribute>
        </Classifier.feature>
        </Foundation.Core.Class><Class #S name="Server"/><Stereotype name="User" extendedElement="C"/>
        <Association><Association.connection><AssociationEnd type="C"/><AssociationEnd name="host" type="S">
        <AssociationEnd.isNavigable xmi.value="true"/></AssociationEnd></Association.connection></Association>
        <Object #c classifier="C"/><Object #s name="s" classifier="S"/>
        <Link><Link.connection><LinkEnd instance="c"/><LinkEnd instance="s"/></Link.connection></Link>""",
    )
    (slot,) = by_id(model, "c").slots
    assert (slot.feature.name, slot.values[0].element.name) == ("host", "s")
    assert not by_id(model, "s").slots
    assert by_id(model, "n").defaults[0].text == "3"
    (stereotype,) = by_name(model, "Client").stereotypes
    assert (stereotype.name, stereotype.tags[0].name, stereotype.tags[0].values[0].text) == (
        "User",
        "size",
        "2",
    )


def test_an_astah_activity(tmp_path):
    vertices = '<Pseudostate #j kind="junction"/><ActionState #a name="caf%C3%A9+noir"/><FinalState #f/>'
    transitions = '<Transition source="j" target="a"/><Transition source="j" target="f"/>'
    model = read(tmp_path, graph("ActivityGraph", vertices, transitions), "Jomt XMI writer")
    assert (model.tool, by_id(model, "a").name) == ("Astah", "café noir")
    assert (by_id(model, "j").kind, by_id(model, "f").kind) == ("decision", "activityFinal")


def test_enterprise_architect_says_in_tags_what_a_symbol_is(tmp_path):
    vertices = f"""<PseudoState #j kind="join">{tags(ea_stype="MergeNode")}</PseudoState>
        <ActionState #p>{tags(ea_stype="ActivityPartition")}</ActionState>
        <ActionState #a>{tags(ea_stype="Action", owner="p")}</ActionState>"""
    pin = f"<ClassifierRole #pin>{tags(ea_stype='ActionPin', owner='a')}</ClassifierRole>"
    body = graph("ActivityModel", vertices, '<Transition source="pin" target="j"/>') + pin
    model = read(tmp_path, body, "Enterprise Architect")
    assert (by_id(model, "j").kind, by_id(model, "a").pins[0].kind) == ("merge", "output")
    assert [each.id for each in by_id(model, "p").nodes] == ["a"]
    assert not by_id(model, "a").stereotypes


def test_umbrello_widgets(tmp_path):
    model = read(
        tmp_path,
        """<Model><XMI.extension><diagrams><diagram type="5" name="Door"><widgets>
        <statewidget #a statename="A" statetype="1" x="20" y="20" width="10" height="10"><Activities>
        <Activity name="entry / n = 0"/><Activity name="tick / n++"/></Activities></statewidget>
        <statewidget #c statename="C" statetype="9" x="10" y="10" width="90" height="90"/>
        <statewidget #i statename="State" statetype="0" x="0" y="0" width="5" height="5"/></widgets>
        <associations>
        <assocwidget widgetaid="i" widgetbid="c"/>
        <assocwidget widgetaid="a" widgetbid="c"><floatingtext role="703" text="go [n > 1]"/></assocwidget>
        </associations></diagram></diagrams></XMI.extension></Model>""",
        "umbrello uml modeller",
    )
    assert labels(model) == ["A -> A: tick / n++", "A -> C: go [n > 1]", "initial -> C"]
    assert by_id(model, "a").eContainer().eContainer().name == "C"
    assert code(by_id(model, "a").entry) == "n = 0"


def test_ea_pins_are_outputs_whichever_of_their_flows_comes_first(tmp_path):
    pin = f"<ClassifierRole #pin>{tags(ea_stype='ActionPin', owner='a')}</ClassifierRole>"
    flows = '<Transition source="b" target="pin"/><Transition source="pin" target="b"/>'
    body = graph("ActivityModel", "<ActionState #a/><ActionState #b/>", flows) + pin
    assert by_id(read(tmp_path, body, "Enterprise Architect"), "pin").kind == "output"
