"""Compares a design's state space before and after the reductions, for whole families of queries at once.

A verdict tells only whether one condition is met. A reduction that is right for a condition keeps every
valuation of the variables that it reads, every last state and every label, so those are what is compared.
"""

from collections import defaultdict

from hanrei.checks.search import reducer_for
from hanrei.design import Design
from hanrei.steps import expressions as e
from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End, Occurs, Reach
from hanrei.steps.statements import BOUND

MOST_STATES = 4000


def differences(dice, model, counts):
    design = Design(model)
    assembly = design.assembly(max(design.systems, key=len))
    world, system = assembly.world, assembly.system
    kinds = {name: actor.object.class_name for name, actor in assembly.actors.items()}
    roles, firings = defaultdict(list), defaultdict(set)
    for variable in system.variables:
        if variable.owner and variable.name not in world.temporaries | world.references:
            roles[kinds.get(variable.owner), variable.name.removeprefix(variable.owner)].append(variable)
    for label in assembly.labels:
        if label.kind in ("fire", "action"):
            firings[label.element.element].add(label)
    occurrences = [Occurs(frozenset(labels)) for labels in firings.values()]
    whole = _Space(system, occurrences)
    for _ in range(3 if len(kinds) > 1 else 1):
        watched = [variable for role in dice.some(list(roles), 0, 2) for variable in roles[role]]
        watched = dice.some(watched, 1, 2) if watched and dice.chance(0.4) else watched
        # What only an End reads is searched without being visible, so steps that write it may be reordered.
        at_end = [variable for role in roles.values() if dice.chance(0.7) for variable in role]
        queries = [Reach(_reading(watched)), End(_reading(at_end)), *occurrences]
        reducer = reducer_for(assembly, queries)
        wanted = dice.choice((["partial-order"], ["partial-order", "symmetry"], ["symmetry"]))
        exact, further = reducer.exact, reducer.further(queries, wanted)
        sliced = _Space(exact.system, occurrences)
        pairs = [(exact, whole, sliced)] * (not exact.assumptions)
        pairs += [] if further is exact else [(further, sliced, _Space(further.system, occurrences))]
        searched = {variable.name for variable in exact.system.variables}
        kept = [variable for role in roles.values() for variable in role if variable.name in searched]
        for reduction, before, after in pairs:
            # Sorting takes steps of its own, so a reduced space may be the larger one.
            if before.is_complete and after.is_complete and BOUND not in before.faults:
                counts.update(f"spaces compared under {name}" for name in reduction.names[-1:])
                alike = kinds if "symmetry" in reduction.names else {}
                facts = [space.facts(watched, kept, alike) for space in (before, after)]
                for aspect in (aspect for aspect in facts[0] if facts[0][aspect] != facts[1].get(aspect)):
                    yield f"{reduction.names} changes the {aspect}, watching {[v.name for v in watched]}"


def _reading(variables):
    return e.any_of(*(e.equal(e.Var(variable.name), e.ONE) for variable in variables))


class _Space:
    def __init__(self, system, occurrences):
        self.interpreter = interpreter = Interpreter(system)
        search, self.ends, labels = Exploration(interpreter), [], set()
        search.watched = {interpreter.label_number(label) for q in occurrences for label in q.labels}
        search.watched |= set(map(interpreter.label_number, system.faults))
        while not search.is_complete and len(search.states) < MOST_STATES:
            steps, events = search.expand()
            labels.update(event.label for _, event in events)
            self.ends += [] if steps else [search.states[search.expanded - 1]]
        self.is_complete, self.stable = search.is_complete, list(filter(interpreter.is_stable, search.states))
        self.faults = {label.kind for label in labels.intersection(system.faults)}
        self.occurring = {query for query in occurrences if query.labels & labels}

    def facts(self, watched, kept, alike):
        """Past a fault nothing is searched, so then only its being reached is preserved."""
        if self.faults:
            return {"faults": True}
        return {
            "faults": False,
            "valuations": self._valuations(self.stable, watched, alike),
            "last states": self._valuations(self.ends, kept, alike),
            "labels": self.occurring,
        }

    def _valuations(self, states, variables, alike):
        """Objects that are `alike` go by their class, so that a valuation stands for its permutations."""
        places = defaultdict(list)
        for variable in variables:
            places[variable.owner].append(self.interpreter.position[variable.name])
        return {
            tuple(
                sorted((alike.get(owner, owner), *(state[p] for p in own)) for owner, own in places.items())
            )
            for state in states
        }
