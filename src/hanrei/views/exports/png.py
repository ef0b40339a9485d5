"""A sequence diagram as PNG. PlantUML crops at a limit, so the limit is set from the picture's size."""

import math

from lxml import etree

from hanrei.views import plantuml_runner

MOST_PIXELS = 60_000_000  # Java holds four bytes for each


def png_of(source: str, svg: str) -> bytes:
    """Raises DrawingError. A huge picture is scaled down to MOST_PIXELS."""
    box = etree.fromstring(svg.encode(), etree.XMLParser(huge_tree=True)).get("viewBox", "")
    width, height = map(float, box.split()[2:])
    scale = min(1.0, math.sqrt(MOST_PIXELS / (width * height)))
    scaled = source.replace("\n", f"\nscale {scale:.4f}\n", 1)
    return plantuml_runner.draw_png(scaled, limit=2 * math.ceil(max(width, height)))
