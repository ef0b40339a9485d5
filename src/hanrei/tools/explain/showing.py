"""A checker's evidence as an exhibit: a timeline, its causes in words, and a sequence diagram."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from hanrei.checkers.handwritten import Evidence, Outcome
from hanrei.steps.temporal import TruthValue
from hanrei.tables.table import Table
from hanrei.tables.timeline import Strand, timeline
from hanrei.views.report.model import Exhibit

if TYPE_CHECKING:
    from hanrei.metamodels.interaction import Interaction

LONGEST_DRAWN = 20_000  # steps
_SPANS_NAMED, _CAUSES_NAMED = 4, 6
_WORDS = {TruthValue.TRUE: "true", TruthValue.FALSE: "false"}


def exhibit_of(outcome: Outcome, notes: list[str]) -> Exhibit | None:
    if not (evidence := outcome.evidence):
        return None
    table, is_fault = evidence.table, outcome.verdict == "violated"
    actors = evidence.actors or [""] * len(table)
    labelled = zip(actors, table.labels, strict=True)
    shown = replace(table, labels=[f"{actor}: {label}" if actor else label for actor, label in labelled])
    exhibit = Exhibit("Counterexample" if is_fault else "Run", shown, is_fault=is_fault)
    exhibit.timeline = timeline(evidence.formula, table.loop_start) if evidence.formula else []
    sentences = [*evidence.sentences, *_causes(exhibit.timeline, table)]
    exhibit.sentences = [*sentences, *(f"{actor} {text}." for actor, text in evidence.waits.items())]
    if evidence.exchanges and len(table) > LONGEST_DRAWN:
        notes.append(f"The run of {outcome.name} has over {LONGEST_DRAWN:,} steps, and is not drawn.")
    elif evidence.exchanges:
        reads = exhibit.timeline[0].reads if exhibit.timeline else ()
        exhibit.interaction = _interaction(evidence, actors, reads)
        exhibit.interaction.title = outcome.name
        exhibit.interaction.explanation.extend(sentences)
    return exhibit


def _causes(strands: Sequence[Strand], table: Table) -> Iterator[str]:
    if not strands:
        return
    depths = [*(strand.depth for strand in strands[1:]), 0]
    atoms = [strand for strand, following in zip(strands, depths, strict=True) if following <= strand.depth]
    if strands[0].values[0] == TruthValue.OPEN:
        if unknown := [atom.text for atom in atoms if TruthValue.OPEN in atom.values]:
            yield f"The trace does not give every value of {', '.join(dict.fromkeys(unknown))}."
        else:
            yield "One run cannot show the whole failure; the rest is the checker's word."
    rows: dict[tuple[str, int], set[int]] = defaultdict(set)
    for atom in atoms:
        for row in atom.causes:
            rows[atom.text, atom.values[row]].add(row)
    named = sorted(rows, key=lambda key: min(rows[key]))[:_CAUSES_NAMED]
    if named:
        facts = (
            f"{text} is {_WORDS[TruthValue(value)]} {_when(rows[text, value], table)}"
            for text, value in named
        )
        yield f"It fails because {', and '.join(facts)}."
    if table.loop_start is not None and table.loop_start < len(table) - 1:
        constant = {atom.text: set(atom.values[table.loop_start :]) for atom in atoms}
        lasting = [
            f"{text} is {_WORDS[TruthValue(min(values))]}"
            for text, values in constant.items()
            if values in ({TruthValue.TRUE}, {TruthValue.FALSE})
        ]
        yield from [f"All round the loop, {' and '.join(lasting[:_CAUSES_NAMED])}."] if lasting else ()


def _when(rows: set[int], table: Table) -> str:
    first, last = min(rows), len(table) - 1
    if table.loop_start is not None and first <= table.loop_start and len(rows) == last - first + 1:
        return f"from step {first} on, for ever" if first else "from the start, for ever"
    rows = rows - {last} if table.loop_start in rows - {last} else rows  # which only repeats it
    starts, ends = (sorted(row for row in rows if row + side not in rows) for side in (-1, 1))
    bounds = zip(starts, ends, strict=True)
    spans = [f"{start} to {end}" if end > start else str(start) for start, end in bounds]
    spans[_SPANS_NAMED:] = ["later ones"] if spans[_SPANS_NAMED:] else []
    return "at the start" if rows == {0} else f"at step{'s' * (len(rows) > 1)} {', '.join(spans)}"


def _interaction(evidence: Evidence, actors: Sequence[str], reads: Sequence[str]) -> Interaction:
    from hanrei.metamodels import interaction as i

    table, exchanges = evidence.table, evidence.exchanges
    parties = (name for exchange in exchanges for name in (exchange.sender, exchange.receiver))
    names = dict.fromkeys([*filter(None, actors), *parties, *evidence.waits])
    lines = {name: i.Lifeline(name=name) for name in names}
    anyone = next(iter(lines.values()))
    steps = [i.Step(lifeline=lines.get(actor, anyone), reached=row) for row, actor in enumerate(actors)]
    run = i.Interaction(lifelines=list(lines.values()), steps=steps[1:])
    for exchange in exchanges:
        sender, receiver = lines[exchange.sender], lines[exchange.receiver]
        message = i.Message(name=exchange.text, sort="signal", sender=sender, receiver=receiver)
        run.messages.append(message)
        steps[exchange.sent].occurrences.append(i.Send(lifeline=sender, message=message))
        if exchange.received is not None:
            steps[exchange.received].occurrences.append(i.Receive(lifeline=receiver, message=message))
    # What the formula reads is drawn where it changes.
    for name in reads:
        for row, value in zip(table.columns[name].rows, table.columns[name].values, strict=True):
            note = i.Note(lifeline=steps[row].lifeline, kind="value", text=f"{name} = {value or 'empty'}")
            steps[row].occurrences.append(note)
    run.loopStart = -1 if table.loop_start is None else table.loop_start
    run.waits.extend([i.Wait(lifeline=lines[name], text=text) for name, text in evidence.waits.items()])
    return run
