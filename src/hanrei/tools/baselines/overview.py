"""Results and their changes in brief, for the terminal and for Markdown alike."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from hanrei.tools.baselines import GROUPS, left_open
from hanrei.views.json_output import Json
from hanrei.views.words import counted

if TYPE_CHECKING:
    from hanrei.views.terminal import Terminal

_OUTCOMES = ("everything holds", "violated", "bad input", "unknown", "internal error")


def outcome(result: Json) -> str:
    """Such as 'violated (deadlock, served); 2 findings'."""
    text: str = _OUTCOMES[result["status"]]
    verdicts = result.get("properties", ())
    if names := dict.fromkeys(each["name"] for each in verdicts if each["verdict"] == text):
        text += f" ({', '.join(names)})"
    elif failed := result.get("failed_on"):
        text = f"fails on {', '.join(failed)}"
    elif not result["status"] and any(each["verdict"] == "accepted" for each in verdicts):
        text = "nothing new is violated"
    counts = {name: len(result.get(key, ())) for key, name in _COUNTED.items()}
    return "; ".join(filter(None, (text, counted(counts))))


_COUNTED = {"findings": "findings", "accepted": "accepted entries", "stale": "stale entries"}


def totals(results: list[Json]) -> str:
    statuses = Counter(each["status"] for each in results)
    words = ("passed", "failed", "with bad input", "unknown", "with an internal error")
    parts = ", ".join(f"{statuses[status]} {words[status]}" for status in sorted(statuses))
    return f"{counted({'models': len(results)})}: {parts}"


def tally(results: list[Json]) -> str:
    """Of the changes, such as '1 new, 0 fixed, 2 unchanged'."""
    counts = {name: sum(len(each["changes"][name]) for each in results) for name in GROUPS}
    shown = (name for name in GROUPS if counts[name] or name != "not_rechecked")
    return ", ".join(f"{counts[name]} {GROUPS[name].lower()}" for name in shown)


def caveats(result: Json) -> list[str]:
    return [f"{name} may have further violations, new ones among them." for name in left_open(result)]


def print_changes(terminal: Terminal, results: list[Json], since: str) -> None:
    terminal.heading(f"Since {since}: {tally(results)}")
    for result in results:
        model = f"{result['model']}: " if len(results) > 1 else ""
        for name, word in GROUPS.items():
            for entry in result["changes"][name] if name != "unchanged" else ():
                mark = " (accepted)" if entry["sort"] == "accepted" else ""
                terminal.say(f"{word.lower()}: {model}{entry['key']}{mark}", 2)
        for caveat in caveats(result):
            terminal.say(model + caveat, 2)
