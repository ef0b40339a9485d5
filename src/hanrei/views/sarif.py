"""Results as SARIF 2.1.0, which code hosts and editors show at the lines of the model."""

from __future__ import annotations

import hashlib
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from hanrei.comparing.entries import Entry, entries_of
from hanrei.views.json_output import Json

_LEVELS = {"error": "error", "violation": "error", "accepted": "note", "assumption": "note"}


def log(results: list[Json]) -> Json:
    found = [_result(entry, result) for result in results for entry in entries_of(result)]
    rules = [
        {"id": name, "shortDescription": {"text": name}} for name in dict.fromkeys(e["ruleId"] for e in found)
    ]
    run = {
        "tool": {"driver": {"name": "hanrei", "version": version("hanrei"), "rules": rules}},
        "invocations": [{"executionSuccessful": not any("error" in each for each in results)}],
        "results": found,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(entry: Entry, result: Json) -> Json:
    chosen = {"assumption": "assumptions", "finding": entry.rule, "stale": "stale"}.get(entry.sort)
    text = f"{entry.key}\n{entry.text}" if entry.sort in ("violation", "accepted", "unknown") else entry.text
    place = {"artifactLocation": {"uri": _uri(entry.file)}, "region": {"startLine": entry.line or 1}}
    fingerprint = hashlib.sha256(f"{_uri(result['model'])}\n{entry.key}".encode(errors="replace"))
    found = {
        "ruleId": f"assumption/{entry.rule}" if entry.sort == "assumption" else entry.rule,
        "level": "error" if chosen in result.get("failed_on", ()) else _LEVELS.get(entry.sort, "warning"),
        "message": {"text": text.replace("[", "\\[").replace("]", "\\]")},  # brackets would make links
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"key/v1": fingerprint.hexdigest()},
        "suppressions": [{"kind": "external", "justification": entry.text}] * (entry.sort == "accepted"),
    }
    if "changes" in result:
        is_new = any(each["key"] == entry.key for each in result["changes"]["new"])
        found["baselineState"] = "new" if is_new else "unchanged"
    return found


def _uri(file: str) -> str:
    """Relative to the working folder, which in CI is the repository's root."""
    path, here = Path(file).resolve(), Path.cwd().resolve()
    return quote(bytes(path.relative_to(here))) if path.is_relative_to(here) else path.as_uri()
