"""The stages of docs/architecture.md do not reach into one another."""

import ast
from pathlib import Path

import pytest

import hanrei

SOURCE = Path(hanrei.__file__).parent
MAY_IMPORT = {
    "metamodels": {"errors"},
    "languages": {"errors", "metamodels"},
    "readers": {"errors", "metamodels", "steps.expressions"},  # for the range of integers
    "steps": {"errors"},
    "tables": {"steps"},
    "checkers": {"errors", "steps", "tables"},
}


def imported(folder):
    """Each module or name of hanrei that the folder imports, without `hanrei.`, and where."""
    for path in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for name in (prefix + alias.name for alias in node.names):
                    if name.startswith("hanrei."):
                        yield name.removeprefix("hanrei."), f"{path.relative_to(SOURCE)}:{node.lineno}"


def is_within(name, modules):
    return any(f"{name}.".startswith(f"{module}.") for module in modules)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_lower_layer_imports_only_what_lies_below_it(layer):
    found = list(imported(SOURCE / layer))
    assert found
    assert [each for each in found if not is_within(each[0], {layer, *MAY_IMPORT[layer]})] == []


def test_the_lowering_knows_no_checker_domain_or_view():
    above = {"checkers", "mappings", "views", "verification", "cli"}
    assert [each for each in imported(SOURCE / "transforms/forward") if is_within(each[0], above)] == []
