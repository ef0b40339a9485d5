"""The project's own models and texts, from which the targets take their seeds."""

import re
from functools import cache
from itertools import takewhile
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src" / "hanrei"


@cache
def models():
    """Each text model, by its file name, with the text of its project file."""
    found = {}
    for path in sorted(
        [*ROOT.glob("tests/semantics/*/*.puml"), *SOURCE.glob("mappings/domains/*/examples/*.puml")]
    ):
        lines = path.read_text(encoding="utf-8").splitlines()
        comments = list(takewhile(lambda line: line.startswith("'"), lines))
        settings = "\n".join(line[2:] for line in comments).partition("\n\n")[2].partition("[expect]")[0]
        if "examples" in path.parts:
            beside = path.with_suffix(".hanrei.toml")
            settings = beside.read_text(encoding="utf-8") if beside.exists() else ""
        found[f"{path.parent.name}/{path.name}"] = "\n".join(lines[len(comments) :]), settings
    return found


def in_docs(pattern):
    """What the pattern finds in the manual."""
    pages = (path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/*.md")))
    return [found for page in pages for found in re.findall(pattern, page, re.DOTALL)]


def literals_of(grammar):
    text = (SOURCE / "languages" / f"{grammar}.g4").read_text(encoding="utf-8")
    return sorted(set(re.findall(r"(?<=[ (=])'([^'\s\\]+)'", text)))


def with_model(name, text):
    """An input that makes sense only beside a model names it in its first line."""
    return f"{name}\n{text}".encode()


def model_and_text(data):
    name, _, text = data.decode("utf-8", "replace").partition("\n")
    return name if name in models() else next(iter(models())), text
