"""Changes an XML file in ways that keep it well-formed, since few changes of bytes get past the parser."""

from copy import deepcopy

from lxml import etree

TYPES = """
Model Package Profile Class Interface Component Collaboration Actor Artifact Signal Enumeration DataType
PrimitiveType Association AssociationClass Property Port Operation Connector InstanceSpecification
Dependency StateMachine ProtocolStateMachine Region State FinalState Pseudostate ConnectionPointReference
Transition Trigger SignalEvent CallEvent TimeEvent ChangeEvent AnyReceiveEvent Constraint OpaqueBehavior
OpaqueExpression Expression LiteralInteger LiteralString LiteralBoolean InstanceValue Activity
ActivityPartition InterruptibleActivityRegion ControlFlow ObjectFlow InitialNode ActivityFinalNode
FlowFinalNode DecisionNode MergeNode ForkNode JoinNode CentralBufferNode ActivityParameterNode InputPin
OutputPin ValuePin OpaqueAction SendSignalAction AcceptEventAction CallBehaviorAction CallOperationAction
ValueSpecificationAction ReadStructuralFeatureAction CreateObjectAction AddStructuralFeatureValueAction
StructuredActivityNode LoopNode ConditionalNode SequenceNode InformationFlow Interaction Lifeline Message
CombinedFragment StateInvariant
""".split()  # noqa: SIM905
ROLES = """
packagedElement nestedClassifier ownedBehavior classifierBehavior ownedAttribute ownedOperation ownedRule
ownedParameter ownedConnector ownedEnd memberEnd end role partWithPort type classifier general
generalization slot definingFeature value instance defaultValue lowerValue upperValue region subvertex
transition connectionPoint connection submachine entry exit doActivity effect guard specification trigger
deferrableTrigger event signal operation port source target node edge group behavior method argument result
object test body bodyPart clause operand fragment message covered represents client supplier name kind
direction aggregation
""".split()  # noqa: SIM905
VALUES = [
    *("", " ", "0", "1", "-1", "*", "2", "999999999", "9" * 5000, "1e999", "nan", "²", "٣", "true", "false"),
    *("initial", "choice", "junction", "fork", "join", "entryPoint", "exitPoint", "deepHistory", "terminate"),
    *("local", "internal", "composite", "in", "out", "return", "loop", "alt", "else", "defer", "this"),
    *(
        "e [x > 0] / x = 1;",
        "after(1)",
        "when(x)",
        "[",
        "(" * 300,
        "a" * 3000,
        "待機",
        "`",
        "'\"",
        "\\ud800",
        "%00",
    ),
    *("#", "model.uml#model", "gone.uml#x", ".#x", "pathmap://LIB/x.uml#Integer"),
]
TOOLS = (
    "Enterprise Architect",
    "MagicDraw",
    "Visual Paradigm",
    "StarUML",
    "umbrello",
    "Jomt",
    "Objing",
    "umlrt",
)
SETTINGS = (
    "literal",
    "unsupported",
    "rule",
    "guess",
    "kind",
    "direction",
    "target",
    "end",
    "name",
    "runsWhen",
)


def mutate(data, random):
    """None where the data is no XML."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        return None
    for _ in range(random.choice((1, 1, 2, 3, 6))):
        mutator = _Mutator(root, random)
        random.choice(CHANGES)(mutator, random.choice(mutator.elements))
    return etree.tostring(root, encoding="UTF-8")


def _key(element, name):
    """The element's spelling of xmi:id or xmi:type, if it has one."""
    return next((key for key in element.attrib if key.endswith((f"}}{name}", f"xmi.{name}"))), None)


def _id(element):
    return element.get(_key(element, "id") or "id", "gone")


class _Mutator:
    def __init__(self, root, random):
        self.root, self.random, self.choice = root, random, random.choice
        self.elements = list(root.iter("{*}*"))

    def _other(self, element):
        """Any element, or one that is near or alike, which is likelier to be taken for the real thing."""
        alike = [each for each in self.elements if each.tag == element.tag]
        return self.choice(self.choice((self.elements, alike, [element, *element.iterancestors()])))

    def _attribute(self, element):
        return self.choice([*element.attrib, self.choice(ROLES)])

    def drop(self, element):
        if element is not self.root:
            element.getparent().remove(element)

    def duplicate(self, element):
        if element is not self.root:
            twin = deepcopy(element)
            for each in twin.iter("{*}*") if self.choice((True, False)) else ():
                if key := _key(each, "id"):
                    each.set(key, f"{each.get(key)}2")
            self.choice((element.getparent(), self._other(element))).append(twin)

    def move(self, element):
        other = self._other(element)
        parent = self.choice((other, other.getparent()))
        if parent is not None and element not in (parent, *parent.iterancestors()):
            parent.append(element)

    def retype(self, element):
        if key := _key(element, "type"):
            element.set(key, f"uml:{self.choice(TYPES)}")
        else:
            self.rename(element)

    def rename(self, element):
        tag = self.choice((self.choice(self.elements).tag, self.choice(ROLES)))
        if element is not self.root and ":" not in tag.rpartition("}")[2]:
            element.tag = tag

    def redirect(self, element):
        by_id = {_id(each): each for each in self.elements}
        references = [key for key, value in element.items() if value in by_id]
        key = self.choice(references) if references else self.choice(ROLES)
        near = self.choice((element, by_id.get(element.get(key), element)))
        element.set(key, " ".join(_id(self._other(near)) for _ in range(self.choice((1, 1, 1, 2)))))

    def refer(self, element):
        target = _id(self._other(element))
        key, value = self.choice((("href", f"#{target}"), ("idref", target), ("href", self.choice(VALUES))))
        self.choice((element, etree.SubElement(element, self.choice(ROLES)))).set(key, value)

    def invent(self, element):
        added = etree.SubElement(element, self.choice(ROLES))
        for name, value in (("type", f"uml:{self.choice(TYPES)}"), ("id", f"n{len(self.elements)}")):
            added.set(next(filter(None, (_key(each, name) for each in self.elements)), name), value)
        added.set(self.choice(ROLES), _id(self._other(element)))
        other = self._other(element)
        other.set(self._attribute(other), _id(added))

    def forget(self, element):
        element.attrib.pop(self._attribute(element), None)

    def set_value(self, element):
        value = self.choice((self.choice(VALUES), self.choice(["", *self._other(element).attrib.values()])))
        if element.text and element.text.strip():
            element.text = value
        else:
            element.set(self._attribute(element), value)

    def annotate(self, element):
        annotation = etree.SubElement(element, "eAnnotations", source="hanrei")
        etree.SubElement(annotation, "details", key=self.choice(SETTINGS), value=self.choice(VALUES))

    def change_tool(self, element):
        self.root.insert(0, etree.Element("Documentation", exporter=self.choice(TOOLS)))


CHANGES = [
    *[_Mutator.drop, _Mutator.duplicate, _Mutator.move, _Mutator.retype, _Mutator.set_value] * 3,
    *[_Mutator.redirect] * 5,
    *[_Mutator.invent] * 2,
    *(_Mutator.rename, _Mutator.refer, _Mutator.forget, _Mutator.annotate, _Mutator.change_tool),
]
