"""Small designs in which some run meets a situation that chance alone seldom brings about.

The seeds take the situations in turn. The oracle says which draft meets its own.
"""

from contextlib import suppress

from generated.generator.charts import Chart
from generated.generator.claims import Claims
from generated.generator.dice import Dice
from generated.generator.flows import Flows
from generated.oracle.space import Space
from generated.oracle.verdicts import verdicts
from generated.oracle.world import Situation, TooLarge

FEWEST_STATES, MOST_STATES = 5, 60
# Each drill has a family, the features that can bring its situation about, and perhaps a name for that.
# Without a name, the situation is that all the design's rare transitions and nodes have their turn.
DRILLS = (
    (Flows, ("starters", "procedure"), "a token waits at a running call"),
    (Chart, ("script", "do"), "a do-activity is cut short"),
    (Chart, ("script", "forking point")),
    (Flows, ("interrupt", "procedure"), "an interrupt removes a call"),
    (Chart, ("script", "deep", "history*"), "a history restores three levels"),
    (Flows, ("buffer",)),
    (Chart, ("prose", "orthogonal")),
    (Flows, ("interrupt", "implicit fork"), "an interrupt removes a token"),
    (Chart, ("script", "join", "triggered join"), "a join is left half-way"),
    (Chart, ("do-activity", "defer")),
    (Flows, ("loop", "flow chart", "decision")),
    (Chart, ("script", "initial junction", "orthogonal")),
    (Flows, ("sieve",), "a guard drops the last token"),
    (Chart, ("script", "join", "final", "do"), "a join waits for a completion"),
    (Chart, ("any", "script")),
    (Flows, ("datastore",)),
    (Chart, ("served", "script")),
    (Flows, ("starters",), "tokens share a flow"),
    (Chart, ("script", "completion", "guards"), "a completion is discarded"),
    (Chart, ("inner activity",)),
    (Flows, ("listener", "accept", "time")),
    (Chart, ("top regions", "final")),
    (Flows, ("operation", "accept"), "an event comes during a call"),
    (Chart, ("deep", "orthogonal", "completion"), "a completion holds up a nested state"),
    (Chart, ("calls", "invariant")),
    (Flows, ("optional",)),
    (Chart, ("joining point", "mixed join")),
    (Flows, ("final", "procedure"), "an activity final removes a call"),
    (Chart, ("time", "guards"), "a time event is discarded"),
    (Chart, ("left out", "final")),
    (Flows, ("prose", "sieve", "decision")),
    (Chart, ("script", "loops", "operations"), "a loop runs"),
    (Chart, ("loose fork",)),
    (Flows, ("server", "mate", "accept")),
    (Chart, ("script", "general", "defer", "second trigger")),
    (Chart, ("failing guard", "orthogonal")),
    (Flows, ("lanes", "waiting")),
    (Chart, ("script", "history", "history*", "final")),
    (Chart, ("halt", "cycle")),
    (Flows, ("loop", "free loop", "flow chart")),
    (Chart, ("script", "burst", "change", "internal")),
    (Chart, ("script", "arguments", "junction")),
    (Flows, ("fork", "guarded", "implicit")),
    (Chart, ("script", "do-activity"), "a do-activity is cut short"),
    (Chart, ("script", "points", "submachines")),
    (Chart, ("script", "local", "deep")),
    (Flows, ("decision", "objects", "accept")),
    (Chart, ("script", "escape", "state tests")),
    (Chart, ("script", "join", "mixed join")),
    (Chart, ("script", "terminate", "orthogonal", "loose")),
    (Chart, ("script", "fork", "loose")),
    (Flows, ("surplus",)),
    (Chart, ("boot", "loose")),
    (Flows, ("joined loop", "flow chart")),
    (Chart, ("else", "time", "orthogonal")),
    (Chart, ("failing guard", "initial junction", "orthogonal")),
)


def drill(number):
    """The oracle's state space and verdicts."""
    family, features, *situation = DRILLS[number % len(DRILLS)]
    for draft in range(5000):
        dice = Dice(f"drill {number}/{draft}")
        with suppress(TooLarge):
            space = Space(family(dice, features).design(), MOST_STATES)
            if _meets(space, *situation) if situation else _is_thorough(space, draft):
                if len(space.design.outside) > 1 and dice.chance(0.7):
                    space.design.fairness["obliged"] = list(space.design.outside)
                Claims(dice, space).add_census()
                return space, verdicts(space)
    raise AssertionError(f"no draft of drill {number} meets its situation")


def _is_thorough(space, draft):
    """The later the draft, the more of what is rare may be left out."""
    design = space.design
    rare = design.rare or [node for a in design.classes[0].activities for node in a.nodes if node.effect]
    missed = sum(part not in space.events for part in rare)
    if "failing guard" in design.features and draft < 20:
        return bool(space.faults) and bool(space.worlds)
    return len(space.worlds) >= FEWEST_STATES and missed <= draft // 8


def _meets(space, name):
    """Some step meets the situation, and a later one its sequel."""
    for edge in (edge for edges in (space.starts, *space.edges) for edge in edges):
        for event in edge.events:
            if isinstance(event, Situation) and event.name == name:
                later = [edge.target]
                for state in later:
                    later += {step.target for step in space.edges[state]}.difference(later)
                steps = [step for state in later for step in space.edges[state]]
                if not event.sequel or any(event.sequel in step.events for step in steps):
                    return True
    return False
