"""Classes, signals, data types and enumerations."""

from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage
from hanrei.readers.primitives import kind_by_name
from hanrei.readers.xmi import behaviors, features
from hanrei.readers.xmi.reading import XmiReading, literal
from hanrei.readers.xmi.tree import Node
from hanrei.readers.xmi.types import classifier_of, referent_name
from hanrei.readers.xmi.values import read_constraint

CLASSES = {
    *("Class", "Component", "Interface", "Collaboration", "AssociationClass", "Actor", "UseCase"),
    *("Node", "Device", "ExecutionEnvironment", "Artifact", "InformationItem"),
}
TYPES = {*CLASSES, "Signal", "Enumeration", "PrimitiveType", "DataType"}


def read_classifier(reading: XmiReading, node: Node) -> None:
    classifier: uml.Classifier
    if node.type == "Signal":
        classifier = reading.make(uml.Signal, node)
    elif node.type == "Enumeration":
        literals = [literal.name for literal in node.owned("ownedLiteral")]
        classifier = reading.make(uml.Enumeration, node, literals=literals)
    elif node.type in CLASSES and not _is_primitive(node):
        is_abstract = node.flag("isAbstract") or node.type == "Interface"
        classifier = reading.make(uml.Class, node, isActive=node.flag("isActive"), isAbstract=is_abstract)
    else:
        kind = literal("".join(node.setting("kind")), uml.DATA_TYPE_KINDS) or _kind(reading, node)
        classifier = reading.make(uml.DataType, node, kind=kind)
    reading.model.classifiers.append(classifier)
    features.read_features(reading, node, classifier)
    reading.later(_read_generals, reading, node, classifier)
    if isinstance(classifier, uml.Class):
        _read_behaviors(reading, node, classifier)


def _is_primitive(node: Node) -> bool:
    """Typing `int` after an attribute makes some tools create an empty class of that name."""
    is_plain = node.type == "Class" and not node.children and not node.flag("isActive")
    return is_plain and node.name.islower() and kind_by_name(node.name) != "other"


def _kind(reading: XmiReading, node: Node) -> uml.DataTypeKind:
    """By its own name, or that of the nearest general type that has a known one."""
    for each in node.lineage(reading.resolve):
        kind = kind_by_name(referent_name(each) if each.is_reference else each.name)
        if kind != "other" and not each.owned("ownedAttribute"):
            return kind
    return "other"


def _read_generals(reading: XmiReading, node: Node, classifier: uml.Classifier) -> None:
    node.lineage(reading.resolve)  # Refuses one that is too long to be searched for each of its members.
    generals = [end for arrow in node.owned("generalization") for end in reading.targets(arrow, "general")]
    for realization in node.owned("interfaceRealization"):
        generals += [end for end in reading.targets(realization, "contract") if not end.is_reference]
    for target in generals:
        if target.is_reference and not isinstance(classifier, uml.DataType):
            if "idref" in target.attributes and not node.document.is_excerpt:
                reading.missing(classifier, target)
            else:
                text = f"it is taken to inherit nothing, since {reading.why_missing(target)}"
                reading.guess(classifier, "missing-file", text)
        elif general := classifier_of(reading, target):
            if classifier in lineage(general):
                reading.problem(classifier, "it inherits from itself")
            else:
                classifier.generals.append(general)


def _read_behaviors(reading: XmiReading, node: Node, owner: uml.Class) -> None:
    for child in node.owned("ownedBehavior", "nestedClassifier", "packagedElement", "classifierBehavior"):
        if child.type in behaviors.TYPES:
            behaviors.read_member_behavior(reading, child)
    main = reading.target(node, "classifierBehavior")
    if main is None or main.type != "Interaction":
        reading.link(owner, node, "classifierBehavior", uml.Behavior)
    for rule in node.owned("ownedRule"):
        if rule.setting("runsWhen"):
            owner.runsWhen = read_constraint(reading, rule)
    for reception in node.owned("ownedReception"):
        if reception.has("method"):
            reading.later(_read_reception, reading, reception, owner)


def _read_reception(reading: XmiReading, node: Node, owner: uml.Class) -> None:
    for method in filter(features.can_be_method, reading.targets(node, "method")):
        behavior = reading.element(method)
        if isinstance(behavior, uml.Behavior) and behavior is not owner.classifierBehavior:
            behavior.unsupported = f"it is the method of the reception '{node.name}'"
            text = f"the method of its reception '{node.name}' is not run; only triggers accept the signal"
            reading.guess(owner, "reception-method", text)
