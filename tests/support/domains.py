"""Small domains and designs, written into a test's folder."""

import pytest

import hanrei
from hanrei.errors import InputError
from hanrei.mappings import expand, find_domains
from hanrei.mappings.authoring.diagram_text import diagram_lines
from hanrei.mappings.catalog import DomainCatalog
from hanrei.readers import read_model

HEADER = "domain toy version 1.2.3\n"


def write_domain(folder, rules, common="", name="toy"):
    (folder / name).mkdir(parents=True)
    header = "" if rules.startswith("domain") else HEADER.replace("toy", name)
    (folder / name / "domain.rules").write_text(header + rules, encoding="utf-8")
    if common:
        (folder / name / "common.puml").write_text(diagrams(common), encoding="utf-8")
    return folder / name


def diagrams(text):
    """A line `== Name` starts the diagram of that name."""
    first, *rest = text.split("\n== ")
    return "".join(f"@startuml {each}\n@enduml\n" for each in (f"\n{first}", *rest))


def write_design(folder, text, project=""):
    (folder / "design.puml").write_text(diagrams(text), encoding="utf-8")
    (folder / "design.hanrei.toml").write_text(project, encoding="utf-8")
    return folder / "design.puml"


def expansion_of(path, *requested):
    model = read_model(path)
    return expand(model, find_domains(model, requested, path.parent))


def refusal_of(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    return str(caught.value)


def mistakes_in(folder, rules, common=""):
    return refusal_of(DomainCatalog(folder).load, write_domain(folder, rules, common))


def result_of(path, name):
    (result,) = hanrei.check(path, checker="builtin", properties=[name]).properties
    return result


def verdict_of(folder, design, formula, project=""):
    path = write_design(folder, design, f"{project}\n[properties]\np = '{formula}'\n")
    return result_of(path, "p").verdict


def told(path, name):
    return diagram_lines(result_of(path, name).counterexamples[0].interaction)
