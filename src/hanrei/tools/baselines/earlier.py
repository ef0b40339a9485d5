"""Reads the earlier result that `--since` names."""

from __future__ import annotations

import json
from pathlib import Path

from hanrei.errors import InputError, Problem, unreadable
from hanrei.views.entries import entries_of
from hanrei.views.json_output import Json, by_model

MAX_MEGABYTES = 256


def read_earlier(path: Path) -> list[Json]:
    """Each model's result, from what `--json` printed, a result.json, or the folder that holds one."""
    files = [path]
    if path.is_dir():
        whole = path / "result.json"
        files = [whole] if whole.exists() else sorted(path.glob("*/result.json")) or [whole]
    return [result for file in files for result in _read(file)]


def _read(file: Path) -> list[Json]:
    try:
        with file.open("rb") as opened:
            content = opened.read((MAX_MEGABYTES << 20) + 1)
        if len(content) > MAX_MEGABYTES << 20:
            raise InputError(Problem(f"is larger than {MAX_MEGABYTES} MB", str(file)))
        results = by_model(json.loads(content))  # from bytes, it takes UTF-16 and byte-order marks too
        for result in results:
            _check_types(result)
    except OSError as error:
        raise unreadable(file, error) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        flaw = f" ({error})" if isinstance(error, json.JSONDecodeError | UnicodeError) else ""
        cause = (
            f"is not a result of `hanrei check`{flaw}; --since takes a result.json, or what --json printed"
        )
        raise InputError(Problem(cause, str(file))) from None
    return results


def _check_types(result: Json) -> None:
    texts, numbers = [result["model"]], [result["status"]]
    for each in entries_of(result):
        texts += each.rule, each.key, each.text, each.file
        numbers.append(each.line)
    if not (all(isinstance(each, str) for each in texts) and all(isinstance(each, int) for each in numbers)):
        raise TypeError
