"""What import-linter's contracts in pyproject.toml do not see."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_way_of_others():
    """The contracts compare siblings, so they pass a circle through a package's own `__init__`."""
    graph = grimp.build_graph("hanrei", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("hanrei.engine.kernel") < order.index("hanrei.api")
