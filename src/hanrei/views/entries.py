"""All that a model's result has to report, as one list."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hanrei.checks.accepting import belongs_to
from hanrei.views.json_output import Json

Sort = Literal["error", "violation", "unknown", "finding", "assumption", "stale", "accepted"]


@dataclass(frozen=True)
class Entry:
    sort: Sort
    rule: str  # the check, or the kind of finding or assumption
    key: str
    text: str
    file: str
    line: int

    def is_ruled_out_by(self, result: Json) -> bool:
        """Given that the result does not have this entry."""
        if "error" in result:
            return False
        if self.sort == "unknown":
            return any(each["name"] == self.rule for each in result["properties"])
        is_searched = any(belongs_to(self.key, name) for name in result["complete"])
        return (
            is_searched
            or self.sort in ("error", "assumption")
            or (self.sort == "stale" and not result["stale"])
        )


def entries_of(result: Json) -> Iterator[Entry]:
    model = result.get("model", "")
    if "error" in result:
        yield Entry("error", "not-checked", "not checked", result["error"], model, result.get("line", 0))
    for verdict in result.get("properties", ()):
        yield from _of_verdict(verdict, model)
    for each in result.get("findings", ()):
        yield Entry("finding", each["kind"], each["key"], each["text"], each["file"] or model, each["line"])
    for each in result.get("stale", ()):
        text = f"The [accept] entry '{each['key']}' matches nothing."
        yield Entry("stale", "stale", f"stale: {each['key']}", text, each["file"], each["line"])
    for each in result.get("accepted", ()):
        yield Entry("accepted", each["key"].partition(": ")[0], each["key"], each["reason"], model, 0)
    for each in result.get("assumptions", ()):
        text = f"{each['element']}: {each['text']}"
        key = f"assumed {each['kind']}: {text}"
        yield Entry("assumption", each["kind"], key, text, each["file"] or model, each["line"])


def _of_verdict(verdict: Json, model: str) -> Iterator[Entry]:
    name, examples = verdict["name"], {each["key"]: each for each in verdict["counterexamples"]}
    if verdict["verdict"] == "unknown":
        yield Entry("unknown", name, f"{name} is unknown", verdict["reason"] or "", model, 0)
    for key in verdict["keys"]:
        example = examples.get(key, {})
        cause = example.get("cause") or {}
        why = cause.get("sentences") or example.get("explanation") or [verdict["reason"] or ""]
        place: Json = next(iter(cause.get("elements", ())), {"file": model, "line": 0})
        text = " ".join([f"Required: {verdict['sentence']}", *why]).strip()
        yield Entry("violation", name, key, text, place["file"] or model, place["line"])
