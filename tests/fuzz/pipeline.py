"""All that `hanrei check` does before it searches."""

from importlib import import_module

from hanrei.checks.catalogue import chosen_analyses
from hanrei.checks.inspection import inspect_design
from hanrei.checks.request import Request
from hanrei.design import Design

# What hanrei imports late would otherwise go uninstrumented.
LATE = [
    "languages.informal",
    "mappings.authoring.lint",
    "mappings.forward.engine",
    "checks.properties.checks",
    "readers.plantuml.sequences",
    "checks.scenarios.checks",
]
for name in LATE:
    import_module(f"hanrei.{name}")


def written(folder, model, settings=""):
    (folder / "m.puml").write_text(model, encoding="utf-8")
    (folder / "m.hanrei.toml").write_text(settings, encoding="utf-8")
    return folder / "m.puml"


def bind(design, formulas=()):
    design.require_systems()
    chosen_analyses(design, Request("builtin", formulas, formulas, 1, print))


def prepare(path):
    design = Design(path)
    bind(design)
    inspect_design(design)
