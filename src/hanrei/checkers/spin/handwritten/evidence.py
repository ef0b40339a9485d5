"""Says what a replay shows."""

from collections.abc import Mapping

from hanrei.checkers.formulas.syntax import Unreadable
from hanrei.checkers.formulas.terms import value_of
from hanrei.checkers.handwritten import Evidence, Outcome
from hanrei.checkers.spin.handwritten.formulas import formula_term
from hanrei.checkers.spin.handwritten.outline import Outline
from hanrei.checkers.spin.handwritten.replays import TrailReplay, bare, proctype_of
from hanrei.steps.temporal import TruthValue
from hanrei.tables.table import Column

DEADLOCK, ASSERTIONS, ACCEPTANCE, PROGRESS = "deadlock", "assertions", "acceptance", "progress"
CYCLE = "cycle"  # of either kind, where a replay does not show which
STATEMENTS = {
    CYCLE: "",
    ASSERTIONS: "No assertion fails, and no statement is in error.",
    DEADLOCK: "Wherever nothing can happen any more, every process is at its end or at an end label.",
    ACCEPTANCE: "No run passes an accept label again and again.",
    PROGRESS: "Every endless run passes a progress label again and again.",
}
_KINDS = {
    "invalid end state": DEADLOCK,
    "acceptance cycle": ACCEPTANCE,
    "accept stutter": ACCEPTANCE,
    "non-progress cycle": PROGRESS,
    **dict.fromkeys(("VECTORSZ", "too many", "not supported", "reduction invalid"), ""),
}
_OFFERS_SHOWN = 3


def kind_of(error: str) -> str:
    """The check that an error of pan belongs to, where there is no claim; "" if the fault is the search's."""
    return next((kind for words, kind in _KINDS.items() if words in error), ASSERTIONS)


def add_fault(evidence: Evidence, name: str, error: str, replay: TrailReplay, outline: Outline) -> None:
    if name in outline.formulas:
        return
    evidence.sentences.append(_sentence(name, error, replay))
    if name == DEADLOCK:
        for actor, position in reversed(replay.positions.items()):
            offers = list(dict.fromkeys(outline.offers.get((proctype_of(actor), position.state), ())))
            offers[_OFFERS_SHOWN:] = ["..."] if offers[_OFFERS_SHOWN:] else []
            if not position.is_valid_end:
                wanted = f" on {' or '.join(map(bare, offers))}" if offers else ""
                evidence.waits[actor] = f"is blocked at {position.place}{wanted}"


def _sentence(name: str, error: str, replay: TrailReplay) -> str:
    if name == ASSERTIONS and replay.failed_assertion and "array index" not in error:
        return "In {}, {} fails at {}.".format(*replay.failed_assertion)
    if name == ACCEPTANCE and replay.loop_start in (None, len(replay.rows) - 1):
        return "Nothing can happen any more, so the run stays at an accept label for ever."
    return {
        DEADLOCK: "Nothing can happen any more, and this is not a valid end state.",
        ASSERTIONS: f"SPIN reports: {error or replay.error}.",
        ACCEPTANCE: "The loop can repeat for ever, and passes an accept label.",
        PROGRESS: "The loop can repeat for ever, and passes no progress label.",
        CYCLE: "The loop can repeat for ever.",
    }.get(name, f"The never claim {name} matches this run.")


def add_formula(
    evidence: Evidence, name: str, outline: Outline, states: Mapping[str, Column], notes: list[str]
) -> None:
    """Gives the evidence the named formula, for a timeline. If that cannot be done, a note says why."""
    try:
        term = formula_term(outline.formulas[name], evidence.table, outline, states)
        if value_of(term, evidence.table.loop_start) == TruthValue.TRUE:
            raise Unreadable("as hanrei reads it, the run satisfies it")
        evidence.formula = term
    except Unreadable as why:
        notes.append(f"There is no timeline of {name}: {why}.")


def refutes(outcome: Outcome) -> bool:
    run = outcome.evidence
    return bool(run and run.formula and value_of(run.formula, run.table.loop_start) == TruthValue.FALSE)


def process_states(
    trail: str, replay: TrailReplay, first: TrailReplay, outline: Outline
) -> dict[str, Column]:
    """Where each process is in each row. The replay says only which statement it has left."""
    entries = (line.split(":") for line in trail.split())
    transitions = {int(depth): int(transition) for depth, _, transition in entries}
    states = {actor: Column(actor) for actor in (*replay.positions, *(move[2] for move in replay.moves))}
    for actor in first.positions.keys() & states.keys():
        states[actor].put(0, str(outline.starts.get(proctype_of(actor), "")))
    births = [(row, -1, name) for row, name in replay.births if name in states]
    moves = [(row, depth, actor) for depth, row, actor in replay.moves]
    for row, depth, actor in sorted([*moves, *births]):
        proctype = proctype_of(actor)
        state = outline.starts.get(proctype) if depth < 0 else outline.targets.get(transitions.get(depth, -1))
        states[actor].put(row, str(state))
    return states if outline.targets else {}
