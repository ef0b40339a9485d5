"""XMI files of any size, each stretched in one way, to see how the cost of reading grows."""

from collections.abc import Callable

NAMESPACES = (
    'xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmlns:uml="http://www.omg.org/spec/UML/20131001"'
)


def element(role: str, type: str = "", id: str = "", inside: str = "", /, **values: str) -> str:
    values = {"xmi:type": type and f"uml:{type}", "xmi:id": id, "name": id, **values}
    attributes = "".join(f' {key}="{value}"' for key, value in values.items() if value)
    return f"<{role}{attributes}>{inside}</{role}>\n"


def member(type: str, id: str = "", inside: str = "", /, **values: str) -> str:
    return element("packagedElement", type, id, inside, **values)


def times(count: int, make: Callable[[int], str]) -> str:
    return "".join(map(make, range(count)))


def xmi(body: str, after: str = "", exporter: str = "", profile: str = "profile") -> str:
    header = f'<xmi:XMI {NAMESPACES} xmlns:P="urn:{profile}"><xmi:Documentation exporter="{exporter}"/>'
    return f"{header}{element('uml:Model', '', 'model', body)}{after}</xmi:XMI>"


def region(inside: str) -> str:
    return element("region", "", "", inside)


def state(id: str, inside: str = "", /, **values: str) -> str:
    return element("subvertex", "State", id, inside, **values)


def transition(source: str, target: str, inside: str = "", /, **values: str) -> str:
    return element("transition", "", "", inside, source=source, target=target, **values)


def machine(inside: str, first: str = "s0") -> str:
    initial = element("subvertex", "Pseudostate", "initial") + transition("initial", first)
    return member("StateMachine", "Machine", region(initial + inside))


def ring(count: int, exporter: str = "", profile: str = "profile") -> str:
    """States in a ring, each transition with an event of its own."""

    def step(n: int) -> str:
        return state(f"s{n}") + transition(f"s{n}", f"s{(n + 1) % count}", element("trigger", event=f"e{n}"))

    events = times(count, lambda n: member("SignalEvent", f"e{n}"))
    return xmi(machine(times(count, step)) + events, "", exporter, profile)


def labels(count: int) -> str:
    def step(n: int) -> str:
        return state(f"s{n}") + transition(f"s{n}", "s0", name=f"go{n}")

    return xmi(machine(times(count, step)))


def nested(count: int) -> str:
    """Ten states on each level."""
    inside = ""
    for level in reversed(range(count // 10)):
        others = "".join(state(f"s{level}_{n}") for n in range(9))
        inside = state(f"s{level}", inside and region(inside)) + others
        if level:
            inside += element("subvertex", "Pseudostate", f"i{level}") + transition(f"i{level}", f"s{level}")
    return xmi(machine(inside))


def empty_regions(count: int) -> str:
    return xmi(machine(state("s0", region("") * count + region(state("inner")))))


def entry_points(count: int) -> str:
    points = times(count, lambda n: element("connectionPoint", "", f"p{n}", kind="entryPoint"))
    arrows = times(count, lambda n: transition("s0", f"p{n}"))
    return xmi(machine(state("s0", submachine="Sub") + arrows) + member("StateMachine", "Sub", points))


def stereotypes(count: int) -> str:
    classes = times(count, lambda n: member("Class", f"C{n}"))
    return xmi(classes, times(count, lambda n: f'<P:Mark base_Class="C{n}" size="2" peer="C0"/>'))


def tags(count: int) -> str:
    values = times(count, lambda n: f"<tag{n}>1</tag{n}>")
    return xmi(member("Class", "C"), f'<P:Mark base_Class="C">{values}</P:Mark>')


def split_packages(count: int) -> str:
    """Each package names the next by an href."""
    return xmi(times(count, lambda n: member("Package", f"p{n}", member("Package", href=f"#p{n + 1}"))))


def associations(count: int) -> str:
    ends = element("ownedEnd", type="Hub") + element("ownedEnd", type="Spoke")
    return xmi(member("Class", "Hub") + member("Class", "Spoke") + member("Association", "", ends) * count)


def links(count: int) -> str:
    """One object is linked to all the others."""

    def spoke(n: int) -> str:
        ends = element("eAnnotations", source="InstanceEnd", references=f"hub o{n}")
        return member("InstanceSpecification", f"o{n}", classifier="Spoke") + member(
            "InstanceSpecification", "", ends
        )

    hub = member("Class", "Hub", element("ownedAttribute", "", "spokes", type="Spoke", upper="*"))
    instance = member("InstanceSpecification", "hub", classifier="Hub")
    return xmi(hub + member("Class", "Spoke") + instance + times(count, spoke))


def slots(count: int) -> str:
    value = element("value", "LiteralInteger", value="1")
    filled = times(count, lambda n: element("slot", "", "", value, definingFeature=f"a{n}"))
    attributes = times(count, lambda n: element("ownedAttribute", "", f"a{n}"))
    return xmi(
        member("Class", "C", attributes) + member("InstanceSpecification", "c", filled, classifier="C")
    )


def constructors(count: int) -> str:
    create = element("node", "CreateObjectAction")
    return xmi(member("Class", "C", element("ownedBehavior", "Activity", "", create) * count))


def flows(count: int, exporter: str = "") -> str:
    def step(n: int) -> str:
        edge = element("edge", "ControlFlow", source=f"a{n}", target=f"a{(n + 1) % count}")
        return element("ownedMember" if exporter else "node", "OpaqueAction", f"a{n}") + edge

    steps = times(count, step)
    return xmi(steps if exporter else member("Activity", "Work", steps), "", exporter)


def shared_effect(count: int) -> str:
    work = member("Activity", "Work", element("node", "OpaqueAction") * count)
    return xmi(machine(state("s0") + transition("s0", "s0", effect="Work") * count) + work)


def messages(count: int) -> str:
    """Only the lifelines say which ends lie on them."""

    def message(n: int) -> str:
        ends = "".join(element("fragment", "MessageOccurrenceSpecification", f"{end}{n}") for end in "sr")
        return ends + element("message", "", f"m{n}", sendEvent=f"s{n}", receiveEvent=f"r{n}")

    lifelines = (element("lifeline", "", end, coveredBy=times(count, f"{end}{{}} ".format)) for end in "sr")
    return xmi(member("Interaction", "Talk", "".join(lifelines) + times(count, message)))


def run_states(count: int) -> str:
    values = times(count, lambda n: f"@VAR;Variable=a{n};Value=1;Op==;@ENDVAR;")
    extension = (
        f'<elements><element xmi:idref="c"><extendedProperties runstate="{values}"/></element></elements>'
    )
    body = member("Class", "C", times(count, lambda n: element("ownedAttribute", "", f"a{n}")))
    body += member("InstanceSpecification", "c", classifier="C")
    return xmi(body, f"<xmi:Extension>{extension}</xmi:Extension>", "Enterprise Architect")


def histories(count: int) -> str:
    inside = region(times(count, lambda n: state(f"t{n}")))
    return xmi(machine(state("s0", inside) + transition("s0", "s0") * count), profile="umlrt")


def item_flows(count: int) -> str:
    def block(n: int) -> str:
        inside = element("ownedAttribute", "Port", f"p{n}") + element("ownedBehavior", "StateMachine")
        flow = member("InformationFlow", informationSource=f"p{n}", informationTarget=f"p{(n + 1) % count}")
        return member("Class", f"B{n}", inside) + flow

    return xmi(times(count, block), profile="sysml")


def nested_ends(count: int) -> str:
    def connector(n: int) -> str:
        return element("ownedConnector", "", "", element("end", "", f"e{n}", role=f"p{n}"))

    body = member("Class", "Inner", times(count, lambda n: element("ownedAttribute", "Port", f"p{n}")))
    body += member("Class", "Middle", element("ownedAttribute", "", "i", type="Inner"))
    body += member(
        "Class", "Top", element("ownedAttribute", "", "m", type="Middle") + times(count, connector)
    )
    ends = times(count, lambda n: f'<P:NestedConnectorEnd base_ConnectorEnd="e{n}" propertyPath="m i"/>')
    return xmi(body, ends, profile="sysml")


def xmi1(body: str, exporter: str, after: str = "") -> str:
    header = f"<XMI.header><XMI.exporter>{exporter}</XMI.exporter></XMI.header>"
    model = f'<Model xmi.id="m"><ownedElement>{body}</ownedElement></Model>'
    return f'<XMI xmi.version="1.2">{header}<XMI.content>{model}</XMI.content>{after}</XMI>'


def graph1(kind: str, vertices: str, count: int) -> str:
    arrows = times(count, lambda n: f'<Transition source="s{n}" target="s{(n + 1) % count}"/>')
    top = f'<top><CompositeState xmi.id="top"><subvertex>{vertices}</subvertex></CompositeState></top>'
    return f"<{kind}>{top}<transitions>{arrows}</transitions></{kind}>"


def ring1(count: int, kind: str, vertex: str, exporter: str) -> str:
    return xmi1(graph1(kind, times(count, lambda n: f'<{vertex} xmi.id="s{n}"/>'), count), exporter)


def pins1(count: int) -> str:
    marks = '<TaggedValue tag="ea_stype" value="ActionPin"/><TaggedValue tag="owner" value="act"/>'
    pins = times(
        count, lambda n: f'<ClassifierRole xmi.id="s{n}"><taggedValue>{marks}</taggedValue></ClassifierRole>'
    )
    return xmi1(graph1("ActivityModel", '<ActionState xmi.id="act"/>', count) + pins, "Enterprise Architect")


def widgets(count: int, diagram: int, widget: str) -> str:
    symbols = times(count, lambda n: f'<{widget} xmi.id="s{n}" x="0" y="{n * 20}" width="9" height="9"/>')
    arrows = times(count, lambda n: f'<assocwidget widgetaid="s{n}" widgetbid="s{(n + 1) % count}"/>')
    drawing = f"<widgets>{symbols}</widgets><associations>{arrows}</associations>"
    return xmi1("", "umbrello", f'<diagram type="{diagram}">{drawing}</diagram>')


SHAPES: dict[str, Callable[[int], str]] = {
    "ring of states": ring,
    "labels in names": labels,
    "nested states": nested,
    "empty regions": empty_regions,
    "entry points": entry_points,
    "stereotypes": stereotypes,
    "tags": tags,
    "split packages": split_packages,
    "associations": associations,
    "links": links,
    "slots": slots,
    "constructors": constructors,
    "flows": flows,
    "shared effect": shared_effect,
    "messages": messages,
    "Enterprise Architect, states": lambda count: ring(count, "Enterprise Architect"),
    "Enterprise Architect, flows": lambda count: flows(count, "Enterprise Architect"),
    "Enterprise Architect, run states": run_states,
    "Enterprise Architect, XMI 1 pins": pins1,
    "Visual Paradigm, states": lambda count: ring(count, "Visual Paradigm"),
    "Visual Paradigm, flows": lambda count: flows(count, "Visual Paradigm"),
    "MagicDraw": lambda count: ring(count, "MagicDraw"),
    "StarUML": lambda count: ring(count, "StarUML"),
    "Modelio": lambda count: ring(count, "Objing"),
    "RSA": lambda count: ring(count, profile="www.ibm.com"),
    "Papyrus-RT": histories,
    "SysML, item flows": item_flows,
    "SysML, nested ends": nested_ends,
    "ArgoUML": lambda count: ring1(count, "StateMachine", "SimpleState", "ArgoUML"),
    "Astah": lambda count: ring1(count, "ActivityGraph", "ActionState", "Jomt"),
    "Umbrello, states": lambda count: widgets(count, 5, 'statewidget statetype="1"'),
    "Umbrello, activity": lambda count: widgets(count, 6, 'activitywidget activitytype="1"'),
}
