"""Random orthogonal machines take the same steps as with every order searched, or their regions reversed."""

import os
import random

import pytest

from hanrei.checks.scenarios.observers.monitor import ObserverMonitor
from hanrei.design import Design
from hanrei.steps.interpreter import Interpreter
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.order import Footprint

SEEDS = range(400 if os.environ.get("HANREI_THOROUGH") else 15)
CLASSES = """
class M {
  x : Integer = 0
  y : Integer = 0
  p : Peer
}
class Peer {
  ask()
}
object "m : M" as m
object "p : Peer" as p
m --> p
"""
EFFECTS = ["x = 1", "y = 1", "x = y", "y = 1 - y", "send out to env", "send out to env", "p.ask()"]
EFFECTS += ["assert(x == 0)", "y = 1 / (1 - x)", "if (state == B0) y = 1;", "if (state == A1) x = 1;"]
CONDITIONS = ["x == 1", "y == 0", "state == B0", "state == A1"]
FAULTS = (Kind.ASSERTION, Kind.RANGE)


def region(chance, number):
    def effect(lead):
        return f"{lead} / {chance.choice(EFFECTS)}" if chance.random() < 0.3 else lead

    a, b, c, via = (f"{letter}{number}" for letter in "ABCv")
    lines = [f"state {b}", effect(f"[*] --> {a} :").removesuffix(" :")]
    lines += [line for lead in (f"{a} : exit", f"{b} : entry") if (line := effect(lead)) != lead]
    kind = chance.choice(["", "", "", "choice", "junction", "history", "terminate"])
    lines += [f"state {via} <<{kind}>>"] if kind else []
    lines.append(effect(f"{a} --> {via if kind else b} : go"))
    if kind in ("choice", "junction"):
        lines.append(effect(f"{via} --> {b} : [{chance.choice(CONDITIONS)}]"))
        lines += [f"{via} --> {chance.choice([c, 'Out'])} : [else]"] * (chance.random() < 0.8)
    return "\n".join(lines)


def design(seed, is_reversed):
    chance = random.Random(seed)
    regions = [region(chance, number) for number in range(chance.choice([2, 2, 3]))]
    inside = "\n--\n".join(reversed(regions) if is_reversed else regions)
    join = chance.choice(["", "", "state j <<join>>\nA0 --> j : go\nB1 --> j\nj --> Out"])
    machine = f"M\nstate Out\n[*] --> P\nstate P {{\n{inside}\n}}\nP --> P : again\n{join}"
    guard = chance.choice(CONDITIONS)
    observer = f"Obs <<observer>>\n[*] --> W\nW --> Error : out [m.{guard}]"
    diagrams = CLASSES, machine, "Peer\n[*] --> I\nI --> I : ask", observer
    return "\n".join(f"@startuml {diagram}\n@enduml" for diagram in diagrams)


def told(labels):
    return frozenset((x.kind, x.text) for x in labels if x.kind in (Kind.ENTER, Kind.SEND, Kind.CALL))


def behaviour(path, text):
    """Each step between stable states as a property sees it, and the faults that can occur."""
    path.write_text(text)
    assembly = Design(path).assembly(("m", "p"), monitor=ObserverMonitor("Obs"))
    interpreter, locations = Interpreter(assembly.system), assembly.actors["m"].behavior.locations
    shown = [name for name in interpreter.position if name in ("m.x", "m.y", "observer Obs: first error")]

    def seen(state):
        values = {name: state[place] for name, place in interpreter.position.items()}
        active = (places.get(values[variable.name]) for variable, places in locations.items())
        return frozenset([*(place.name for place in active if place), *((n, values[n]) for n in shown)])

    found, first = set(), (None, told(assembly.opening.emitted), interpreter.initial)
    pending, known = [first], {first}
    for before, events, state in pending:
        if interpreter.is_stable(state):
            found.add((before, events, seen(state)))
            before, events = seen(state), frozenset()
        for step in interpreter.enabled(state):
            [move] = interpreter.replay([step], state)
            labels = [event.label for event in move.events]
            found.update(label.kind for label in labels if label.kind in FAULTS)
            if move.state and (node := (before, events | told(labels), move.state)) not in known:
                known.add(node)
                pending.append(node)
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_no_order_is_missed(seed, tmp_path, monkeypatch):
    path = tmp_path / "m.puml"
    reduced = behaviour(path, design(seed, False))
    assert behaviour(path, design(seed, True)) == reduced
    monkeypatch.setattr(Footprint, "conflicts", lambda *_: True)
    assert behaviour(path, design(seed, False)) == reduced
