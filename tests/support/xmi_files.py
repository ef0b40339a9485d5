"""Small XMI files for the reader's tests, and ways to look at what was read."""

import io
import re
import zipfile
from pathlib import Path

from hanrei.metamodels import uml
from hanrei.metamodels.validate import validate
from hanrei.readers.xmi import read_xmi

SHARED = Path(__file__).parents[2].parent / "shared"
ECLIPSE = "http://www.eclipse.org/uml2/5.0.0/UML"


def expand(text):
    """`<role:Type #id ...>` stands for `<role xmi:type="uml:Type" xmi:id="id" ...>`."""
    text = re.sub(r"<(?!xmi:|uml:)([a-z]\w*):([A-Z]\w*)", r'<\1 xmi:type="uml:\2"', text)
    return re.sub(r" #(\w+)", r' xmi:id="\1"', text)


def xmi(body, after="", before="", uml_namespace=ECLIPSE):
    return expand(
        f'<xmi:XMI xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmlns:uml="{uml_namespace}"'
        f' xmlns:P="urn:profile">{before}<uml:Model #model name="M">\n{body}\n</uml:Model>{after}</xmi:XMI>'
    )


def machine(body, beside=""):
    return f'<packagedElement:StateMachine #sm name="SM"><region #r>{body}</region></packagedElement>{beside}'


def activity(body, beside=""):
    return f'<packagedElement:Activity #act name="Act">{body}</packagedElement>{beside}'


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, compression)
    return data.getvalue()


def read_text(folder, text, name="model.uml", search_path=()):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    model = read_xmi(path, search_path)
    validate(model)
    return model


def every(model, kind):
    return sorted(
        (each for each in model.eAllContents() if isinstance(each, kind)), key=lambda each: each.line
    )


def by_id(model, id):
    (found,) = (each for each in model.eAllContents() if each.id == id)
    return found


def by_name(model, name, kind=uml.Element):
    (found,) = (each for each in every(model, kind) if each.name == name)
    return found


def code(behavior):
    return behavior and (behavior.body or behavior.name)


def labels(model):
    """Each transition as 'source -> target: triggers [guard] / effect'."""

    def name(vertex):
        return vertex.kind if isinstance(vertex, uml.Pseudostate) else vertex.name

    def event(trigger):
        word = {"time": "after", "change": "when"}.get(trigger.kind)
        return f"{word}({trigger.expression})" if word else trigger.name

    return sorted(
        f"{name(each.source)} -> {name(each.target)}"
        + (": " + ", ".join(map(event, each.triggers)) if each.triggers else "")
        + (f" [{each.guard.body}]" if each.guard else "")
        + (f" / {code(each.effect)}" if each.effect else "")
        for each in every(model, uml.Transition)
    )


def guessed(model):
    return sorted(guess.kind for guess in model.guesses)


def outline(model):
    """All that a model says, without ids and places, in a form that can be compared."""
    paths = {model: ""}
    elements = [model]
    for element in elements:
        for feature in element.eClass.eAllReferences():
            if feature.containment and feature.name != "guesses":
                for index, child in enumerate(_values(element, feature)):
                    paths[child] = f"{paths[element]}/{feature.name}.{index}"
                    elements.append(child)
    facts = {
        (paths[guess.subject or model], "guess", guess.kind, guess.text)
        for guess in model.guesses
        if guess.subject in paths
    }
    for element in elements:
        for feature in element.eClass.eAllStructuralFeatures():
            if feature.name not in ("id", "file", "line", "tool", "origin", "guesses"):
                values = tuple(paths.get(value, value) for value in _values(element, feature))
                facts.add((paths[element], element.eClass.name, feature.name, values))
    return facts


def _values(element, feature):
    value = getattr(element, feature.name)
    return list(value) if feature.many else [] if value is None else [value]
