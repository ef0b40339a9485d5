"""What UML calls the classes and features of our metamodel."""

from hanrei.metamodels import uml

# Any other feature is written by a method of the writer, or not at all.
CHILDREN = {
    **dict.fromkeys(("classifiers", "instances", "dependencies", "interactions"), "packagedElement"),
    **dict.fromkeys(("constraints", "runsWhen"), "ownedRule"),
    **dict.fromkeys(("partitions", "interruptibleRegions"), "group"),
    **{name: name for name in ("entry", "exit", "doActivity", "effect")},
    **{"attributes": "ownedAttribute", "operations": "ownedOperation", "parameters": "ownedParameter"},
    **{"behaviors": "ownedBehavior", "connectors": "ownedConnector", "ends": "end", "slots": "slot"},
    **{"regions": "region", "vertices": "subvertex", "transitions": "transition", "edges": "edge"},
    **{"connectionPoints": "connectionPoint", "connections": "connection", "invariant": "stateInvariant"},
    **{"lifelines": "lifeline", "messages": "message", "fragments": "fragment", "operands": "operand"},
    **{"triggers": "trigger", "deferred": "deferrableTrigger", "values": "value", "nodes": "node"},
}
REFERENCES = {
    **{name: name for name in ("type", "classifier", "classifierBehavior", "method", "submachine")},
    **{name: name for name in ("role", "partWithPort", "definingEnd", "client", "supplier", "represents")},
    **{name: name for name in ("behavior", "source", "target", "signal", "operation")},
    "feature": "definingFeature",
    "ports": "port",
    "nodes": "node",
    "interruptingEdges": "interruptingEdge",
}
TYPES = {
    **{"Instance": "InstanceSpecification", "Partition": "ActivityPartition"},
    "InterruptibleRegion": "InterruptibleActivityRegion",
    **{"Occurrence": "MessageOccurrenceSpecification", "Operand": "InteractionOperand"},
}
OBJECT_TYPES = {"buffer": "CentralBufferNode", "dataStore": "DataStoreNode"}


def type_of(element: uml.Element) -> str:
    name: str = element.eClass.name
    if isinstance(element, uml.DataType) and not element.attributes:
        return "PrimitiveType"
    if isinstance(element, uml.ControlNode):
        return f"{element.kind[0].upper()}{element.kind[1:]}Node"
    if isinstance(element, uml.ObjectNode) and isinstance(element.eContainer(), uml.Action):
        return "OutputPin" if element.kind == "output" else "InputPin"
    if isinstance(element, uml.ObjectNode):
        return OBJECT_TYPES.get(element.kind, "ActivityParameterNode")
    if isinstance(element, uml.ActivityEdge):
        ends = (type(element.source), type(element.target))
        return "ObjectFlow" if uml.ObjectNode in ends else "ControlFlow"
    if isinstance(element, uml.CombinedFragment) and element.operator in ("consider", "ignore"):
        return "ConsiderIgnoreFragment"
    if isinstance(element, uml.Constraint) and isinstance(element.eContainer(), uml.Interaction):
        return "DurationConstraint"
    if isinstance(element, uml.Value):
        return "InstanceValue" if element.element else "OpaqueExpression"
    return TYPES.get(name, name)
