"""Reads the earlier result that `--since` names."""

from __future__ import annotations

import json
from pathlib import Path

from hanrei.comparing.entries import entries_of
from hanrei.errors import InputError, Problem, unreadable
from hanrei.views.json_output import Json, by_model


def read_earlier(path: Path) -> list[Json]:
    """Each model's result, from what `--json` printed, a result.json, or the folder that holds one."""
    files = [path]
    if path.is_dir():
        whole = path / "result.json"
        files = [whole] if whole.exists() else sorted(path.glob("*/result.json")) or [whole]
    return [result for file in files for result in _read(file)]


def _read(file: Path) -> list[Json]:
    try:
        results = by_model(json.loads(file.read_bytes()))
        for result in results:
            Path(result["model"]), result["status"], {each.key for each in entries_of(result)}
    except OSError as error:
        raise unreadable(file, error) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = "is not a result of `hanrei check`; --since takes a result.json, or what --json printed"
        raise InputError(Problem(cause, str(file))) from None
    return results
