"""Applied stereotypes and their tagged values, which need no profile to be read."""

from hanrei.metamodels import uml
from hanrei.readers.xmi.reading import XmiReading
from hanrei.readers.xmi.tree import Node
from hanrei.runtime.text_files import as_seen


def read_stereotypes(reading: XmiReading, node: Node, element: uml.Element) -> None:
    for application in node.document.applied.get(node, ()):
        name = next(iter(application.setting("name")), application.role)
        profile = next(iter(application.setting("profile")), application.type)
        stereotype = reading.new(uml.Stereotype, application, name=as_seen(name), profile=profile)
        element.stereotypes.append(stereotype)
        reading.later(_read_tags, reading, application, stereotype)


def _read_tags(reading: XmiReading, application: Node, stereotype: uml.Stereotype) -> None:
    for role in sorted({*application.attributes, *(child.role for child in application.children)}):
        if role.startswith(("base_", "xmi:")) or role == "eAnnotations":
            continue
        name = "".join(application.setting(f"tag {role}")) or role
        tag = reading.new(uml.Tag, application, name=as_seen(name), id="")
        stereotype.tags.append(tag)
        text = application.attributes.get(role)
        targets = reading.targets(application, role)
        # Without the profile, only the value tells a list of ids from text.
        if text and (not targets or text.isdigit() or any(each.is_reference for each in targets)):
            tag.values.append(reading.new(uml.Value, application, name="", id="", text=as_seen(text)))
        else:
            tag.values.extend([_value(reading, application, target) for target in targets])


def _value(reading: XmiReading, application: Node, target: Node) -> uml.Value:
    value = reading.new(uml.Value, application, name="", id="")
    if target.is_reference:
        value.unsupported = reading.why_missing(target)
    elif target.parent is application:
        value.text = as_seen(target.content)
    else:
        # A tag may point at another application, which then stands for the element it is applied to.
        roles = (role for role in target.attributes if role.startswith("base_"))
        target = next((base for role in roles for base in target.targets(role)), target)
        if (element := reading.element(target)) is not None:
            value.element = element
        else:
            value.text = target.name
    return value
