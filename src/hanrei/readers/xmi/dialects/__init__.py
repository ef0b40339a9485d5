"""Recognises the tool that wrote a file. Each module here rewrites one tool's quirks into plain UML 2."""

from importlib import import_module
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.dialects import labels, tidying
from hanrei.readers.xmi.limits import Allowance
from hanrei.readers.xmi.parsing import Xml, line_of, local
from hanrei.readers.xmi.tree import Document
from hanrei.readers.xmi.xmi2 import fill

# A mark in the exporter's name or in a namespace: the tool, and its module if it needs one.
TOOLS = {
    "enterprise architect": ("Enterprise Architect", "enterprise_architect"),
    "magicdraw": ("MagicDraw / Cameo", "magicdraw"),
    "cameo": ("MagicDraw / Cameo", "magicdraw"),
    "visual paradigm": ("Visual Paradigm", "visual_paradigm"),
    "staruml": ("StarUML", "staruml"),
    "umbrello": ("Umbrello", "umbrello"),
    "jomt": ("Astah", "astah"),
    "objing": ("Modelio", "modelio"),
    "umlrt": ("Papyrus-RT", "papyrus_rt"),
    "www.ibm.com": ("IBM RSA", "rsa"),
    "umodel": ("Altova UModel", ""),
    "bouml": ("BOUML", ""),
    "argouml": ("ArgoUML", ""),
    "novosoft": ("ArgoUML", ""),
}
STRUCTURED = {"StructuredActivityNode", "SequenceNode", "LoopNode", "ConditionalNode"}


def read_document(root: Xml, path: Path, allowance: Allowance) -> Document:
    is_uml1 = root.get("xmi.version") is not None
    namespaces = " ".join(map(str, root.nsmap.values())).lower()
    exporter = _exporter(root)
    plain = "UML 1" if is_uml1 else "OMG XMI"
    if "eclipse.org/uml2" in namespaces:
        plain = "Papyrus / Eclipse UML2"
    found = (TOOLS[mark] for text in (exporter.lower(), namespaces) for mark in TOOLS if mark in text)
    tool, module = next(found, (exporter or plain, ""))
    document = Document(path, tool, root, allowance)
    if is_uml1:
        import_module(f"{__name__}.uml1").fill(document)
    else:
        fill(document)
    if not document.packages:
        cause = f"this XML holds no UML model (its root is <{local(root.tag)}>); export the model as XMI"
        raise InputError(Problem(cause, str(path), line_of(root)))
    for each in filter(None, (module, "sysml" if "sysml" in namespaces else "")):
        import_module(f"{__name__}.{each}").normalise(document)
    document.check_depth()
    nodes = document.nodes()
    tidying.respell(nodes)
    if not document.is_literal:
        tidying.normalise(nodes)
        labels.normalise(nodes)
        if structured := [node for node in nodes if node.type in STRUCTURED]:
            import_module(f"{__name__}.structured").normalise(structured)
        document.check_depth()
    return document


def _exporter(root: Xml) -> str:
    for header in root.iterchildren("{*}Documentation", "XMI.header"):
        texts = (xml.text or "" for xml in header.iter("{*}exporter", "XMI.exporter"))
        name = header.get("exporter") or "".join(texts)
        if name.strip():
            return name.strip()
    for extension in root.iterchildren("{*}Extension"):
        return extension.get("extender", "")
    holders = (root, *root.iterchildren("{*}Model"))
    sources = (note.get("source") for holder in holders for note in holder.iterchildren("eAnnotations"))
    return "Objing" if "Objing" in sources else ""
