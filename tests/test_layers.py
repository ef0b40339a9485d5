"""The layers of docs/architecture.md do not reach upwards, nor its stages into one another."""

import ast
from pathlib import Path

import pytest

import hanrei

SOURCE = Path(hanrei.__file__).parent
BASE = {"errors", "inputs", "typed_text", "capacity", "collecting", "workers"}
# Parts of lower folders that serve a command, and use what lies above their folder.
TOOLS = {"mappings.authoring.examples", "properties.starter"}
LAYERS = [
    {*BASE, "metamodels"},
    {"steps", "tables", "results"},
    {"languages", "readers", "checkers", "shortening", "cluster"},
    {"transforms"},
    {"mappings"},
    {"design", "inspection"},
    {"verification", "properties", "scenarios", "accepting", "causes"},
    {"views", "comparing", "simulation", "explaining", "mutating", "provenance", *TOOLS},
    {"api", "cli", "__init__", "__main__"},
]
# UML's meaning is written once, so the side of the checkers and that of the models never meet.
MAY_IMPORT = {
    "metamodels": set(),
    "languages": {"metamodels"},
    "readers": {"metamodels", "languages.strings", "steps.expressions"},  # quoting; the range of integers
    "steps": set(),
    "tables": {"steps"},
    "checkers": {"steps", "tables"},
    "shortening": {"steps", "checkers"},
    "cluster": {"steps", "checkers"},
    "transforms.forward": {"metamodels", "languages", "readers.project", "steps", "results"},
}


def executed(node):
    """The node and those in it, without what only the type checker reads."""
    yield node
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from executed(child)


@pytest.fixture(scope="module")
def imports():
    """Each module, with each name that it imports from hanrei; both without `hanrei.`."""
    found = {}
    for path in sorted(SOURCE.rglob("*.py")):
        names = found[".".join(path.relative_to(SOURCE).with_suffix("").parts)] = []
        for node in executed(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                whole = (prefix + alias.name for alias in node.names)
                names += [name.removeprefix("hanrei.") for name in whole if name.startswith("hanrei.")]
    return found


def is_within(name, modules):
    return any(f"{name}.".startswith(f"{module}.") for module in modules)


def layer_of(name):
    """The highest that holds it, as a folder may have one part further up."""
    return max((number for number, layer in enumerate(LAYERS) if is_within(name, layer)), default=None)


def test_each_module_has_a_layer(imports):
    assert [module for module in imports if layer_of(module) is None] == []


def test_no_module_imports_from_a_higher_layer(imports):
    pairs = [(module, name) for module, names in imports.items() for name in names]
    assert len(pairs) > len(imports)
    assert [(module, name) for module, name in pairs if (layer_of(name) or 0) > layer_of(module)] == []


@pytest.mark.parametrize("stage", MAY_IMPORT)
def test_a_stage_imports_only_what_it_is_meant_to_know(stage, imports):
    pairs = [
        (module, name) for module, names in imports.items() if is_within(module, [stage]) for name in names
    ]
    assert pairs
    assert [pair for pair in pairs if not is_within(pair[1], {stage, *BASE, *MAY_IMPORT[stage]})] == []
