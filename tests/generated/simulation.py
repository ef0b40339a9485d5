"""Checks step by step that a reduced system does what the original does. A part of its states is enough."""

from itertools import pairwise
from typing import NamedTuple

from generated.oracle.steps import MOST_ORDERS
from generated.oracle.world import TooLarge

from hanrei.reductions.abstraction.concretisation import abstracted
from hanrei.reductions.abstraction.system import Abstraction, TooManyOutcomes
from hanrei.reductions.symmetry.merging import Merged
from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End, Occurs, Reach, conditions, labels
from hanrei.steps.statements import WIDTH

MOST_COMPARED, MOST_MERGED = 300, 60  # states


class Edge(NamedTuple):
    step: int
    target: int | None  # None if the step fails
    labels: list


class Graph:
    """The states nearest to the first, with the steps that the system's ample sets leave."""

    def __init__(self, system, most_states):
        self.system, self.interpreter = system, Interpreter(system)
        self.states, self.edges, self._arrivals = [self.interpreter.initial], [], [None]
        self.stable, self.ends, self.faults = [], [], set()
        numbers = {self.states[0]: 0}
        for node, state in enumerate(self.states):
            if node == most_states:
                break
            steps = self.interpreter.enabled(state)
            if self.interpreter.is_stable(state):
                self.stable.append(node)
                self.ends += [node] * (not steps)
                applying = (ample.steps for ample in system.priorities if self.holds(ample.condition, state))
                steps = sorted(set(steps).intersection(next(applying, steps)))
            self.edges.append([])
            for step in steps:
                successor, emitted = self.take(state, step)
                if successor is None:
                    self.faults.add(emitted[-1].kind)
                elif numbers.setdefault(successor, len(numbers)) == len(self.states):
                    self.states.append(successor)
                    self._arrivals.append((node, step))
                self.edges[-1].append(Edge(step, numbers.get(successor), emitted))
        self.is_complete = len(self.edges) == len(self.states)

    def take(self, state, step):
        return self.interpreter.successor(state, step, events := []), [event.label for event in events]

    def whole_steps(self, state):
        """Each way to the next stable state or to a fault: its first step, its labels, and where it ends.
        From None, the ways from the first state."""
        interpreter = self.interpreter
        pending = [(None, (), self.states[0])] if state is None else []
        for step in () if state is None else interpreter.enabled(state):
            successor, emitted = self.take(state, step)
            pending.append((interpreter.steps[step], tuple(emitted), successor))
        seen = set()
        for first, shown, reached in pending:
            if reached is None or interpreter.is_stable(reached):
                yield first, shown, reached
            elif (key := (first and first.id, frozenset(shown), reached)) not in seen:
                seen.add(key)
                if len(seen) > MOST_ORDERS:
                    raise TooLarge
                for successor, emitted in (self.take(reached, step) for step in interpreter.enabled(reached)):
                    pending.append((first, (*shown, *emitted), successor))

    def holds(self, condition, state):
        return bool(self.interpreter.evaluator(condition)(state))

    def path(self, node):
        steps = []
        while node:
            node, step = self._arrivals[node]
            steps.append(step)
        return tuple(reversed(steps))

    def has_run(self, query):
        if isinstance(query, Occurs):
            return any(query.labels.intersection(edge.labels) for edges in self.edges for edge in edges)
        nodes = self.ends if isinstance(query, End) else self.stable
        return any(self.holds(query.condition, self.states[node]) for node in nodes)

    def sample(self):
        """Some states from every depth, each with its edges."""
        stride = len(self.edges) // MOST_COMPARED + 1
        return zip(self.states[::stride], self.edges[::stride], strict=False)


def of_exact(whole, reduction, queries):
    """Slicing, ranges and capping give a bisimulation: the same steps, which do the same to what is kept."""
    system, position = reduction.system, whole.interpreter.position
    reduced, caps = Graph(system, 0), {assumed.variable: assumed.cap for assumed in reduction.assumptions}
    wanted = {label for query in queries for label in labels(query)}.union(system.faults)

    def image(state):
        values = (min(state[position[v.name]], caps.get(v.name, e.INT_MAX)) for v in system.variables)
        queues = (
            tuple(
                tuple(x * (ends != (0, 0)) for x, ends in zip(event, q.fields, strict=False))
                for event in state[position[q.name]]
            )
            for q in system.queues
        )
        return *values, *queues

    for state, edges in whole.sample():
        own = image(state)
        ranges = [(value, (v.low, v.high)) for value, v in zip(own, system.variables, strict=False)]
        for queue in system.queues:
            events = own[reduced.interpreter.position[queue.name]]
            ranges += [pair for event in events for pair in zip(event, queue.fields, strict=True)]
        if not all(low <= value <= high for value, (low, high) in ranges):
            yield f"{reduction.names}: the state {state} lies outside the ranges"
        tests = [
            (whole.system.stable, system.stable),
            *((c, c) for query in queries for c in conditions(query)),
        ]
        if any(whole.holds(before, state) != reduced.holds(after, own) for before, after in tests):
            yield f"{reduction.names}: a condition has another value in {state}"
        if sorted(reduced.interpreter.enabled(own)) != sorted(edge.step for edge in edges):
            yield f"{reduction.names}: other steps are enabled in {state}"
            return
        for edge in (
            edge
            for edge in edges
            if edge.target is not None or edge.labels[-1].kind != WIDTH or edge.labels[-1] in wanted
        ):
            successor, emitted = reduced.take(own, edge.step)
            if successor != (None if edge.target is None else image(whole.states[edge.target])):
                yield f"{reduction.names}: step {edge.step} has another effect in {state}"
            if wanted.intersection(emitted) != wanted.intersection(edge.labels):
                yield f"{reduction.names}: step {edge.step} has other labels in {state}"
    taken = {edge.step for edges in whole.edges for edge in edges}
    if _fairness(whole.system, taken) != _fairness(system, taken):
        yield f"{reduction.names}: the fairness differs"


def of_merging(plain, hints):
    """Statement merging changes no whole step."""
    merged = Graph(Merged(plain.system, hints).system, 0)
    for state in [
        None,
        *(plain.states[node] for node in plain.stable[:: len(plain.stable) // MOST_MERGED + 1]),
    ]:
        before, after = (
            {(step and step.id, end) for step, _, end in g.whole_steps(state)} for g in (plain, merged)
        )
        if before != after:
            yield f"merging changes the steps from {state}"


def _fairness(system, taken):
    return {(group.steps & taken, group.strong) for group in system.fairness if group.steps & taken}


def of_abstraction(dice, exact, concrete, temporaries, counts):
    """Some abstraction simulates the system: each step has a version that does the same to the image."""
    system, position = concrete.system, concrete.interpreter.position
    variables = [v for v in system.variables if v.name not in temporaries and v.owner and v.low < v.high]
    chosen = dice.some(variables, 0, 2) + dice.some([v for v in variables if v.high == e.INT_MAX], 0, 1)
    classes = {variable.name: _classes(dice, variable) for variable in chosen}
    queues = [queue for queue in system.queues if queue.kind_names]
    loose = {
        queue.name: dice.some(queue.kind_names, 1, 1) for queue in dice.some(queues, 1 - bool(classes), 1)
    }
    try:
        abstraction = Abstraction(system, classes, loose)
    except TooManyOutcomes:
        return
    if len(abstraction.system.steps) > 10 * MOST_COMPARED:
        return
    abstract, classes = Graph(abstraction.system, 0), abstraction._classes
    subjects = [*(e.Var(v.name) for v in variables), *(e.Length(queue.name) for queue in queues)]
    queries = [End(e.TRUE)] + [
        Reach(
            dice.choice((e.negate, lambda test: test))(
                e.binary(dice.choice(("==", "<", ">=")), subject, e.Const(dice.randrange(4)))
            )
        )
        for subject in dice.some(subjects, 6, 6)
    ]
    images = {query: abstraction.image(query).condition for query in queries}

    def image(state):
        values = (_class_of(state[position[v.name]], classes.get(v.name)) for v in system.variables)
        events = ((state[position[q.name]], abstraction.loose.get(q.name, ())) for q in system.queues)
        return *values, *(tuple(event for event in queue if event[0] not in kinds) for queue, kinds in events)

    counts["abstractions compared"] += 1
    told = f"the abstraction of {classes} and {loose}"
    if image(concrete.states[0]) != abstract.states[0]:
        yield f"{told} starts elsewhere"
    assumed = {
        each.variable for each in abstracted(exact, abstraction, lambda: 0.0).assumptions if not each.cap
    }
    states = [state for state, _ in concrete.sample()]
    # The abstraction does not know which states are reached, so it must also fit a value at its range's end.
    for variable in (variable for variable in variables if variable.name in classes):
        place, end = position[variable.name], dice.choice((variable.low, variable.high, variable.high))
        states += [
            (*state[:place], end, *state[place + 1 :])
            for state in dice.some(states, 5, 5)
            if end in (e.INT_MIN, e.INT_MAX)
        ]
    for state in states:
        own, steps = image(state), concrete.interpreter.enabled(state)
        for query in queries if concrete.holds(system.stable, state) else ():
            is_met = concrete.holds(query.condition, state) and not (steps and isinstance(query, End))
            if is_met and not abstract.holds(images[query], own):
                yield f"{told} misses {query} in {state}"
        versions = abstract.interpreter.enabled(own)
        for step in steps:
            successor, emitted = concrete.take(state, step)
            is_excused = successor is None and (
                (emitted[-1].kind == WIDTH and assumed)
                or not abstraction.keeps(Occurs(frozenset(emitted[-1:])))
            )
            outcomes = (
                abstract.take(own, version) for version in versions if abstraction.origin[version] == step
            )
            if not is_excused and (successor and image(successor), emitted) not in outcomes:
                yield f"{told} has no version of step {step} for {state}"


def _classes(dice, variable):
    """One class for all, or a few; the first and the last may be joined."""
    cuts = [cut for cut in dice.some(range(-1, 6), 0, 3) if variable.low < cut <= variable.high]
    found = [[(low, high - 1)] for low, high in pairwise([variable.low, *sorted(cuts), variable.high + 1])]
    return [found[0] + found[-1], *found[1:-1]] if len(found) > 2 and dice.chance(0.3) else found


def _class_of(value, classes):
    numbers = (
        n for n, intervals in enumerate(classes or ()) if any(low <= value <= high for low, high in intervals)
    )
    return next(numbers, value)
