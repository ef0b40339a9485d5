"""What pan prints of a search of a hand-written model: its first error, and whether it was complete."""

import re
from collections.abc import Iterator, Sequence

from hanrei.checkers.handwritten import Outcome, Task
from hanrei.checkers.interface import Job
from hanrei.checkers.spin.handwritten.evidence import kind_of
from hanrei.checkers.spin.output import Output

_ERROR = re.compile(r"pan:\d+: (.*?)\s*(?:\(at depth (\d+)\))?$")
_CLAIM = re.compile(r"\tnever claim\s+\+ \((\w+)\)")
_SOUGHT = re.compile(r"\t(\w.*?)\s+\+")
_NOT_PANS = re.compile(r"(found|cycle|dropped|edges)\b|pan: ltl formula|\tnever claim|\t\S+:\d+, state \d")
_UNDER_WAY = re.compile(r"\(Spin Version |Depth=|pan:\d+: |error: ")
# An `ltl` formula fails by an assertion of this form, at the claim's end, or by a cycle.
_OF_CLAIM = ("assertion violated  !(", "end state in claim", "acceptance cycle", "accept stutter")
_ENDING_RUNS = "pan's weak fairness can miss a run that ends; `hanrei explain --fair` on the model does not"
TOO_DEEP = "depth too small"
# pan prints "Full statespace search" and "errors: 0" with each of these (`wrapup` and `main` in pan.c).
_GAPS = {
    TOO_DEEP: "the search was cut off at its depth limit; allow more memory, or check less",
    "+ Scheduling Restriction": "the search allowed only a few switches between processes (-DBCS)",
    "Search incomplete": "the search lost states for lack of memory",
    "no guarantee that all liveness": "a search for cycles on several cores may miss some",
    "does not preserve all invalid endstates": "breadth-first search may miss a deadlock at a rendezvous",
    "could make p.o. reduction": "partial order reduction is not sound with `unless` and rendezvous",
}


def first_error(lines: Sequence[str]) -> tuple[str, int]:
    found = next(filter(None, map(_ERROR.match, lines)), None)
    return (found[1], int(found[2] or 0)) if found else ("", 0)


def doubt_about(lines: Sequence[str], job: Job, failure: str | None, needs_cycles: bool) -> str:
    output = Output()
    needs_cycles &= not any("no accept labels are defined" in line for line in lines)
    for line in lines:
        if not _NOT_PANS.match(line):
            output.read(line)
    gap = next((doubt for words, doubt in _GAPS.items() if any(words in line for line in lines)), None)
    return gap or output.shortfall(job, failure, needs_cycles) or ""


def searches_in(lines: Sequence[str]) -> Iterator[Sequence[str]]:
    """Saved output may hold several searches, and what one reports says nothing of the next."""
    start = 0
    for end, line in enumerate(lines, 1):
        if line.startswith("State-vector "):
            yield lines[start:end]
            start = end
    if any(map(_UNDER_WAY.match, lines[start:])):
        yield lines[start:]


def outcome_of_search(lines: Sequence[str], task: Task) -> Outcome:
    error, _ = first_error(lines)
    claim = next(filter(None, map(_CLAIM.match, lines)), None)
    name = claim[1] if claim else "safety"
    if error and kind_of(error):
        name = name if claim and error.startswith(_OF_CLAIM) else kind_of(error)
        return Outcome(name, "violated", reason=f"{error}; to see the run, give the trail with --trace")
    if doubt := error or doubt_about(lines, task.job, None, needs_cycles=bool(claim)):
        return Outcome(name, "unknown", reason=doubt)
    if claim and any("(fairness enabled)" in line for line in lines):
        return Outcome(name, "unknown", reason=_ENDING_RUNS)
    if not (sought := [" ".join(found[1].split()) for found in map(_SOUGHT.match, lines) if found]):
        return Outcome(name, "unknown", reason="every check was switched off in this search")
    if any("must be stutter-invariant" in line for line in lines):
        task.notes.append(
            "pan used partial order reduction, which is sound only if the claim counts no steps."
        )
    return Outcome(name, "holds", f"This search was for: {', '.join(sought)}.")
