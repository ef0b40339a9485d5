"""Makes a whole design, with its properties, from a seed."""

from contextlib import suppress

from generated.design import TALLY
from generated.generator.charts import Chart
from generated.generator.claims import Claims
from generated.generator.crowds import Crowd
from generated.generator.dice import Dice
from generated.generator.fairness import choose_fairness
from generated.generator.faults import plant
from generated.generator.flows import Flows
from generated.generator.piles import pile
from generated.oracle.space import Space
from generated.oracle.verdicts import verdicts
from generated.oracle.world import TooLarge

FAMILIES = (Crowd, Chart, Crowd, Chart, Flows)
FEWEST_STATES = 6


def generate(seed, is_pile=False):
    """The oracle's state space and verdicts, for the first of the seed's drafts that has a useful size."""
    family = FAMILIES[seed % len(FAMILIES)]
    most_states = 1500 if seed % 99 == 7 else 250 if family is Crowd else 120
    for draft in range(1000):
        dice = Dice(f"{seed}/{draft}")
        design = pile(dice) if is_pile or seed % 15 == 3 else family(dice).design()
        if dice.chance(0.12) and not design.features & {"join", "activity", "pile"}:
            design.features.add("wait")
            design.semantics["triggerless"] = "wait"
        with suppress(TooLarge):
            space = Space(design, most_states)
            if dice.chance(0.6) and not space.faults and plant(dice, design, space):
                space = Space(design, 2 * most_states)
            if dice.chance(0.25) and _add_tally(dice, design, space):
                space = Space(design, 2 * most_states)
            if len(space.worlds) >= FEWEST_STATES:
                choose_fairness(dice, design)
                Claims(dice, space).add()
                return space, verdicts(space)
    raise AssertionError(f"no draft of seed {seed} has a useful size")


def _add_tally(dice, design, space):
    """Folds the events of two signals into an observer variable. Returns whether there are any."""
    events = [event.split() for event in space.events if isinstance(event, str)]
    events = sorted(words for words in events if words[1:2] in (["sends"], ["receives"]))
    by_signal = {words[2]: " ".join(words) for words in dice.sample(events, len(events))}
    x = "hub.x" if "hub" in space.types else f"{design.objects[0].name}.x"
    values = (f"({TALLY} + 1) % 3", f"({TALLY} * 2 + 1) % 3", f"({TALLY} + {x} + 1) % 3")
    design.tally = {event: dice.choice(values) for event in dice.some(by_signal.values(), 1, 2)}
    return bool(design.tally)
