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

MOST_STATES = 60
# Each situation, with the family and the features that can bring it about.
DRILLS = (
    ("a token waits at a running call", Flows, ("starters", "procedure")),
    ("a do-activity is cut short", Chart, ("script", "do")),
    ("an interrupt removes a call", Flows, ("interrupt", "procedure")),
    ("a history restores three levels", Chart, ("script", "deep", "history*")),
    ("an interrupt removes a token", Flows, ("interrupt", "implicit fork")),
    ("a join is left half-way", Chart, ("script", "join", "triggered join")),
    ("a guard drops the last token", Flows, ("sieve",)),
    ("a join waits for a completion", Chart, ("script", "join", "slow join", "final", "do")),
    ("tokens share a flow", Flows, ("starters",)),
    ("a completion is discarded", Chart, ("script", "completion", "guards")),
    ("an event comes during a call", Flows, ("operation", "accept")),
    ("a completion holds up a nested state", Chart, ("deep", "orthogonal", "completion")),
    ("an activity final removes a call", Flows, ("final", "procedure")),
    ("a time event is discarded", Chart, ("time", "guards")),
    ("a loop runs", Chart, ("script", "loops")),
)


def drill(number):
    """The oracle's state space and verdicts."""
    situation, family, features = DRILLS[number % len(DRILLS)]
    for draft in range(5000):
        dice = Dice(f"drill {number}/{draft}")
        with suppress(TooLarge):
            space = Space(family(dice, features).design(), MOST_STATES)
            if _meets(space, situation):
                if len(space.design.outside) > 1 and dice.chance(0.7):
                    space.design.fairness["obliged"] = list(space.design.outside)
                Claims(dice, space).add_census()
                return space, verdicts(space)
    raise AssertionError(f"in no draft of drill {number} {situation}")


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
