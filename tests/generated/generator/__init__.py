"""Makes a whole design, with its properties, from a seed."""

from generated.generator.charts import Chart
from generated.generator.claims import Claims
from generated.generator.crowds import Crowd
from generated.generator.dice import Dice
from generated.generator.faults import plant
from generated.generator.flows import Flows
from generated.oracle.space import Space
from generated.oracle.world import TooLarge

FAMILIES = (Crowd, Chart, Crowd, Chart, Flows)
FEWEST_STATES = 6


def generate(seed):
    """The oracle's state space, whose `design` is the first of the seed's drafts that has a useful size."""
    most_states = 2000 if seed % 49 == 7 else 300 if FAMILIES[seed % len(FAMILIES)] is Crowd else 150
    for draft in range(1000):
        dice = Dice(f"{seed}/{draft}")
        design = FAMILIES[seed % len(FAMILIES)](dice).design()
        try:
            space = Space(design, most_states)
            if dice.chance(0.5) and not space.faults and plant(dice, design, space):
                space = Space(design, 2 * most_states)
        except TooLarge:
            continue
        if len(space.worlds) >= FEWEST_STATES:
            if design.outside and dice.chance(0.3):
                design.fairness["obliged"] = True
            elif dice.chance(0.15) and "time" not in design.features:
                design.fairness["weak"] = False
            design.properties = Claims(dice, space).properties()
            return space
    raise AssertionError(f"no draft of seed {seed} has a useful size")
