"""How the CPU time and the memory of reading XMI grow with a model of ten times the size."""

import sys
from collections.abc import Iterator
from pathlib import Path

from run import measure
from xmi_shapes import SHAPES

USUAL = 1000
USUAL_NESTED = 120  # ten times this is as deep as a file may be
# What starting and importing take is left out, by reading a small file of the same shape first.
READ = """
import pathlib, psutil, sys, time
from hanrei.runtime.garbage import rare_collections
from hanrei.readers.xmi import read_xmi
read_xmi(pathlib.Path(sys.argv[1]))
start, held = time.process_time(), psutil.Process().memory_info().rss
with rare_collections():
    read_xmi(pathlib.Path(sys.argv[2]))
print(time.process_time() - start, held / 2**20)
"""


def cost(folder: Path, shape: str, count: int) -> tuple[float, float]:
    paths = [folder / "small.uml", folder / "large.uml"]
    for path, size in zip(paths, (10, count), strict=True):
        path.write_text(SHAPES[shape](size), encoding="utf-8")
    output, _, peak = measure([sys.executable, "-c", READ, *map(str, paths)])
    seconds, held = map(float, output.split())
    return seconds, max(peak - held, 0.1)


def rows(folder: Path) -> Iterator[tuple[str, str, float, float, float]]:
    for shape in SHAPES:
        usual = USUAL_NESTED if shape == "nested states" else USUAL
        (seconds, megabytes), large = cost(folder, shape, usual), cost(folder, shape, 10 * usual)
        yield f"XMI x10, {shape}", f"memory x{large[1] / megabytes:.1f}", *large, large[0] / seconds
