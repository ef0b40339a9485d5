"""Reads the project file, `<model stem>.hanrei.toml`."""

from __future__ import annotations

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from hanrei.errors import InputError, Problem, suggestion
from hanrei.readers.toml import parse_toml
from hanrei.steps.expressions import INT_MAX, INT_MIN
from hanrei.typed_text import read_text

MAX_MEGABYTES, MAX_PROBLEMS = 1, 20
MAX_QUEUE = 250
REDUCTIONS = ("slicing", "ranges", "partial-order", "symmetry")


@dataclass
class Project:
    path: Path | None = None
    text: str = ""
    domain: list[str] = field(default_factory=list)
    search_path: list[str] = field(default_factory=list)
    queue: int | None = None
    overflow: str = "report"
    triggerless: str = "completion"
    rest: list[str] = field(default_factory=list)
    queues: str = "per-object"
    atomic: str = "step"
    timeouts: str = "any-time"
    events: list[str] | None = None
    once: list[str] = field(default_factory=list)
    backlog: int = 2
    ranges: dict[str, list[int]] = field(default_factory=dict)
    objects: dict[str, str] = field(default_factory=dict)
    links: dict[str, list[str]] = field(default_factory=dict)
    values: dict[str, bool | int | str] = field(default_factory=dict)
    formal: dict[str, str] = field(default_factory=dict)
    parts: dict[str, int] = field(default_factory=dict)
    initial: dict[str, bool] = field(default_factory=dict)
    confirmed: dict[str, bool] = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)
    requirements: dict[str, dict[str, str]] = field(default_factory=dict)  # by the name of a check
    accept: dict[str, str] = field(default_factory=dict)
    without: list[str] = field(default_factory=list)
    abstract: dict[str, Any] = field(default_factory=dict)
    weak: bool = True
    strong: list[str] = field(default_factory=list)
    obliged: list[str] | bool = False
    assume: list[str] = field(default_factory=list)
    variables: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path()

    def has_table(self, table: str) -> bool:
        return table in tomllib.loads(self.text)

    def problem(self, table: str, word: str, cause: str) -> Problem:
        """A problem at the table's line that has the word as its key, or else at the first that holds it."""
        lines = [line if not line.lstrip().startswith("#") else "" for line in self.text.split("\n")]
        header = re.compile(rf"\s*\[\s*{re.escape(table)}\b")
        start = next((number for number, line in enumerate(lines) if header.match(line)), 0)
        whole_word = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
        key = re.compile(rf"^\s*([\"']?){re.escape(word)}\1\s*=")
        numbers = range(start, len(lines))
        found = (n + 1 for form in (key, whole_word) for n in numbers if form.search(lines[n]))
        return Problem(cause, str(self.path or ""), next(found, start + 1), f"[{table}]" if table else "")

    def unknown_name(self, table: str, what: str, name: str, known: Iterable[str]) -> InputError:
        return InputError(self.problem(table, name, f"there is no {what} '{name}'{suggestion(name, known)}"))


# What a value must be: in words, and as a test.
Shape = tuple[str, Callable[[Any], bool]]


def _one_of(*words: str) -> Shape:
    return " or ".join(f'"{word}"' for word in words), lambda value: value in words


def _is_range(value: Any) -> bool:
    is_pair = isinstance(value, list) and [type(end) for end in value] == [int, int]
    return is_pair and INT_MIN <= value[0] <= value[1] <= INT_MAX


def _is_local_path(text: str) -> bool:
    """Windows would ask a server about `//server/share`, and no system takes a very long name."""
    path = Path(text)
    is_short = len(text.encode()) <= 1000 and all(len(each.encode()) <= 255 for each in path.parts)
    return is_short and not re.search(r"[\x00-\x1f]", text) and not path.drive.startswith("\\\\")


def _are_cuts(value: Any) -> bool:
    lists = dict(_flatten(value)).values() if isinstance(value, dict) else [None]
    return all(isinstance(cuts, list) and all(type(cut) is int for cut in cuts) for cuts in lists)


def _is_variable(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and isinstance(value.get("start", 0), int)
        and _is_range(value.get("range", [0, 0]))
        and all(isinstance(each, int | str) for key, each in value.items() if key != "range")
    )


def _is_property(value: Any) -> bool:
    fields = value if isinstance(value, dict) else {"formula": value}
    is_known = bool(fields) and fields.keys() <= {"formula", "requirement", "description"}
    return is_known and all(isinstance(text, str) for text in fields.values())


TEXT: Shape = "text in quotes", lambda value: isinstance(value, str)
SWITCH: Shape = "true or false", lambda value: isinstance(value, bool)
NAMES: Shape = (
    "a name in quotes, or a list of them",
    lambda value: isinstance(value, str | list) and all(isinstance(name, str) for name in value),
)
COUNT: Shape = (
    f"a whole number from 1 to {MAX_QUEUE}",
    lambda value: type(value) is int and 0 < value <= MAX_QUEUE,
)

# The tables whose keys are fixed; the one without a name is the top of the file.
SETTINGS: dict[str, dict[str, Shape]] = {
    "": {"domain": NAMES, "search_path": NAMES},
    "semantics": {
        "queue": COUNT,
        "overflow": _one_of("report", "drop", "block"),
        "triggerless": _one_of("completion", "wait"),
        "rest": NAMES,
        "queues": _one_of("per-object", "per-sender"),
        "atomic": _one_of("step", "statement"),
        "timeouts": _one_of("any-time", "last"),
    },
    "environment": {"events": NAMES, "once": NAMES, "backlog": COUNT},
    "abstract": {
        "objects": NAMES,
        "events": NAMES,
        "states": NAMES,
        "classes": ("a table that gives attributes the values at which their classes start", _are_cuts),
    },
    "search": {
        "without": (
            f"a list of these: {', '.join(REDUCTIONS)}",
            lambda value: isinstance(value, list) and all(name in REDUCTIONS for name in value),
        ),
    },
    "fairness": {
        "weak": SWITCH,
        "strong": NAMES,
        "obliged": (
            "true, false or a list of names in quotes",
            lambda value: isinstance(value, bool) or (isinstance(value, list) and NAMES[1](value)),
        ),
        "assume": NAMES,
    },
}
# The tables whose keys are the user's.
MAPS: dict[str, Shape] = {
    "ranges": ("[lowest, highest], within 32 bits", _is_range),
    "objects": TEXT,
    "links": NAMES,
    "values": ("a whole number, true, false or text", lambda value: isinstance(value, int | str)),
    "formal": TEXT,
    "parts": ("a whole number, 0 or more", lambda value: type(value) is int and value >= 0),
    "initial": SWITCH,
    "confirmed": SWITCH,
    "properties": ("text in quotes, or a table of formula, requirement and description", _is_property),
    "accept": ("a reason in quotes", lambda value: isinstance(value, str) and bool(value.strip())),
    "variables": (
        "a table of start, range = [lowest, highest], and a new value for each event",
        _is_variable,
    ),
}


_OF_TABLES = {"variables", "properties"}  # their values may be tables
# What many models can share: the settings that name nothing in a model.
SHARED = (
    "domain",
    "search_path",
    "queue",
    "overflow",
    "triggerless",
    "queues",
    "atomic",
    "timeouts",
    "backlog",
    "without",
    "weak",
    "confirmed",
)


def entry(table: str, key: str, value: object) -> str:
    """A line of a project file after its table's header, as assumptions suggest it."""
    quoted, text = (json.dumps(each, ensure_ascii=False) for each in (key, value))
    return f"[{table}] {quoted if table in MAPS else key} = {text}"


def project_path(model: Path) -> Path:
    return model.with_name(f"{model.stem}.hanrei.toml")


def read_project(model: Path, config: Path | None = None, settings: Path | None = None) -> Project:
    """`settings` is a file of defaults, which the project file overrides key by key."""
    path, defaults = config or project_path(model), _shared(settings) if settings else Project()
    if config or os.path.lexists(path):
        return _read(path, defaults)
    if os.path.lexists(f"{path}.txt"):  # as Notepad names it
        raise InputError(Problem(f"would not be read; rename it to {path.name}", f"{path}.txt"))
    return defaults


def _shared(path: Path) -> Project:
    shared, plain = _read(path, Project()), Project()
    for name, value in vars(shared).items():
        if name not in ("path", "text", *SHARED) and value != getattr(plain, name):
            name = "properties" if name == "requirements" else name
            cause = f"'{name}' speaks of one model, so it belongs in that model's project file"
            raise InputError(shared.problem("", name, cause))
    folder = shared.folder.resolve()
    shared.search_path = [str(folder / each) for each in shared.search_path]
    shared.domain = [str(folder / each) if (folder / each).is_dir() else each for each in shared.domain]
    return replace(shared, path=None, text="")


def _read(path: Path, defaults: Project) -> Project:
    project = replace(defaults, path=path, text=read_text(path, MAX_MEGABYTES))
    document = parse_toml(project.text, str(path))
    tables = {name: document.pop(name) for name in [*SETTINGS, *MAPS] if isinstance(document.get(name), dict)}
    problems = (
        problem
        for table, entries in {"": document, **tables}.items()
        for key, value in (_flatten(entries) if table in MAPS.keys() - _OF_TABLES else entries.items())
        if (problem := _store(project, table, key, value))
    )
    if first := list(islice(problems, MAX_PROBLEMS)):
        raise InputError(*first)
    return project


def _flatten(entries: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Lets `Collector.changes = ...` go without quotes."""
    for key, value in entries.items():
        yield from _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def _store(project: Project, table: str, key: str, value: Any) -> Problem | None:
    shape = MAPS.get(table) or SETTINGS[table].get(key)
    if shape is None:
        home = next((name for name, keys in SETTINGS.items() if key in keys), None)
        if home is not None:
            return project.problem(
                table, key, f"'{key}' belongs {f'under [{home}]' if home else 'at the top'}"
            )
        known = [*SETTINGS[table], *([] if table else filter(None, [*SETTINGS, *MAPS]))]
        cause = f"'{key}' must be a table" if key in known else f"unknown key '{key}'{suggestion(key, known)}"
        return project.problem(table, key, cause)
    if not shape[1](value):
        return project.problem(table, key, f"'{key}' must be {shape[0]}, not {value!r}")
    if shape is NAMES and isinstance(value, str):
        value = [value]
    if not table and (wrong := next((each for each in value if not _is_local_path(each)), None)):
        cause = f"{wrong!r} is no folder of this machine; in double quotes, write / or \\\\ for a backslash"
        return project.problem(table, key, cause)
    if table in MAPS and key in getattr(project, table) and table not in SHARED:
        return project.problem(table, key, f"'{key}' is given twice, with quotes and without")
    if table == "properties" and isinstance(value, dict):
        project.requirements[key] = value
        project.properties |= {key: value["formula"]} if "formula" in value else {}
    elif table in MAPS:
        getattr(project, table)[key] = value
    elif table == "abstract":
        project.abstract[key] = dict(_flatten(value)) if isinstance(value, dict) else value
    else:
        setattr(project, key, value)
    return None
