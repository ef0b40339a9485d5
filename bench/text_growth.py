"""How the cost of reading text grows from a usual size to ten times it. Linear growth gives about 10."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import text_shapes

from hanrei.languages import actions, informal
from hanrei.languages.properties import parse_property
from hanrei.languages.rules import read_rules
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import all_contents
from hanrei.readers import read_model
from hanrei.readers.project import read_project
from hanrei.runtime.garbage import rare_collections

USUAL = 200
Reader = Callable[[Path], object]


def read_with_effects(path: Path) -> object:
    behaviors = (each for each in all_contents(read_model(path)) if isinstance(each, uml.OpaqueBehavior))
    return [informal.parse_effect(each.body) for each in behaviors]


def read_with_properties(path: Path) -> object:
    return [parse_property(each) for each in read_project(path, path).properties.values()]


FORMATS: dict[str, tuple[Reader, dict[str, text_shapes.Shape]]] = {
    "puml": (read_with_effects, text_shapes.MODELS),
    "toml": (read_with_properties, text_shapes.PROJECTS),
    "rules": (read_rules, text_shapes.RULES),
}


def afresh(read: Reader, path: Path) -> None:
    for cached in (actions._read, informal.parse_effect, parse_property):
        cached.cache_clear()
    read(path)


@rare_collections()
def cost(read: Reader, path: Path) -> tuple[float, float]:
    """CPU seconds, and the peak of Python's own memory in megabytes."""
    start = time.process_time()
    afresh(read, path)
    seconds = time.process_time() - start
    tracemalloc.start()
    afresh(read, path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 2**20


def rows(folder: Path) -> Iterator[tuple[str, str, float, float, float]]:
    for suffix, (read, shapes) in FORMATS.items():
        for name, shape in shapes.items():
            path, costs = folder / f"m.{suffix}", []
            for count in (10, USUAL, 10 * USUAL):  # the first pays for imports
                path.write_text(shape(count), encoding="utf-8")
                costs.append(cost(read, path))
            _, (seconds, megabytes), large = costs
            yield f"{suffix} x10, {name}", f"memory x{large[1] / megabytes:.1f}", *large, large[0] / seconds
