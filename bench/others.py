"""Times what run.py does not: plain checks, planted faults, other shapes of design, and translation."""

import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import families
import text_growth
import xmi_growth
from run import DEPTHS, HANREI, HERE, baseline, measure

ROW = "{:<44}{:<24}{:>8}{:>8}{:>8}"
# One edit of each design that makes it deadlock.
FAULTS = {
    "clients-16": (r"server\.release\(\);", "server.acquire(); server.release();"),
    "election-24": ("id == rank", "id == rank + 100"),
    "philosophers-16": (r'(LiteralBoolean"[^>]*) value="true"', r"\1"),
    "pipeline-24": (r"\(expected \+ 1\) % 4", "(expected + 1) % 3"),
}
SHAPES = {
    "regions-8": families.regions(8),
    "nested-20": families.nested(20),
    "subscribers-16": families.subscribers(16),
    "relay-4": families.relay(4),
    "workers-12": families.workers(12),
}
Row = tuple[str, str, float, float, float | None]


def check(name: str, model: Path, *options: str, against: float | None = None) -> Row:
    output, seconds, megabytes = measure([str(HANREI), "check", str(model), "--json", *options])
    verdicts = (
        sorted({each["verdict"] for each in json.loads(output)["properties"]}) if output else ["failed"]
    )
    return name, " ".join(verdicts), seconds, megabytes, against and seconds / against


def written(folder: Path, name: str, text: str) -> Path:
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def rows(folder: Path) -> Iterator[Row]:
    yield "--help", "", *measure([str(HANREI), "--help"])[1:], None
    for states in (500, 5000):
        model = written(folder, "chain.puml", families.chain(states))
        figures = measure([str(HANREI), "translate", str(model), "--to", "promela"])[1:]
        yield f"translate {2 * states:,} states and transitions", "", *figures, None
    yield from xmi_growth.rows(folder)
    yield from text_growth.rows(folder)
    for design in sorted((HERE / "large").glob("*.uml")):
        theirs = baseline(design, DEPTHS["large"]).seconds
        yield check(f"all checks and report, {design.stem}", design, against=theirs)
    for name, (old, new) in FAULTS.items():
        text = re.sub(old, new, (HERE / "beyond" / f"{name}.uml").read_text(encoding="utf-8"))
        yield check(
            f"planted deadlock, drawn, {name}", written(folder, f"{name}.uml", text), "--property=deadlock"
        )
    for name, text in SHAPES.items():
        yield check(
            f"deadlock, {name}", written(folder, f"{name}.puml", text), "--property=deadlock", "--no-report"
        )
    model, states = HERE / "small/philosophers-4.uml", ("Thinking", "WantsFirst", "WantsSecond", "Eating")
    formulas = [
        f"p{n}.state = {a} leads to p{n}.state = {b}"
        for n in range(4)
        for a in states
        for b in states
        if a != b
    ]
    properties = "".join(f'f{n} = "{formula}"\n' for n, formula in enumerate(formulas[:20]))
    options = (
        "--no-report",
        f"--config={written(folder, 'twenty.toml', '[properties]' + chr(10) + properties)}",
    )
    yield (one := check("1 liveness property, philosophers-4", model, *options, "--property=f0"))
    yield check("20 of them", model, *options, *(f"--property=f{n}" for n in range(20)), against=one[2])


if __name__ == "__main__":
    print(ROW.format("work", "verdicts", "s", "MB", "ratio"))
    with tempfile.TemporaryDirectory() as scratch:
        for work, verdicts, seconds, megabytes, ratio in rows(Path(scratch)):
            cells = f"{seconds:.2f}", f"{megabytes:.0f}", f"{ratio:.2f}" if ratio else ""
            print(ROW.format(work, verdicts, *cells), flush=True)
