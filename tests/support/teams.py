"""A team's moves at the command line."""

import re
from pathlib import Path

from support.command import hanrei


def check(*arguments):
    return hanrei("check", *arguments, "--no-report")


def offers(outcome):
    """The lines that the output offers for [accept], as they are printed."""
    return [line for line in outcome.out.splitlines() if re.match(r'\s*".*" = "TODO', line)]


def accept(model, *lines, before=""):
    text = "\n".join([before, "[accept]", *lines, ""])
    Path(model).with_suffix(".hanrei.toml").write_text(text, encoding="utf-8")


def write(name, *diagrams):
    Path(name).write_text("".join(f"@startuml {each}\n@enduml\n" for each in diagrams), encoding="utf-8")
    return name


def verdicts(outcome):
    return {each["name"]: each["verdict"] for each in outcome.json["properties"]}


def keys(entries):
    return [each["key"] for each in entries]
