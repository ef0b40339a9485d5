"""Reads the earlier result that `--since` names."""

import json
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.runtime.text_files import read_bytes
from hanrei.tools.baselines.entries import entries_of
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
    content = read_bytes(file, MAX_MEGABYTES)
    try:
        results = by_model(json.loads(content))  # from bytes, it takes UTF-16 and byte-order marks too
        for result in results:
            _check_types(result)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        flaw = f" ({error})" if isinstance(error, json.JSONDecodeError | UnicodeError) else ""
        advice = "--since takes a result.json, or what --json printed"
        raise InputError(Problem(f"is not a result of `hanrei check`{flaw}; {advice}", str(file))) from None
    return results


def _check_types(result: Json) -> None:
    texts, numbers = [result["model"]], [result["status"]]
    for entry in entries_of(result):
        texts += entry.rule, entry.key, entry.text, entry.file
        numbers.append(entry.line)
    if not (all(isinstance(text, str) for text in texts) and all(isinstance(n, int) for n in numbers)):
        raise TypeError
