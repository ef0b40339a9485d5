"""An observer's transitions as statements, which run inside the steps of the objects that it watches.

The states, and which of them a transition leaves, come from the Chart that every state machine has. The rest
is the observer's own: it cannot choose, wait or interleave, so it ranks what UML leaves open.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, permutations, takewhile

from hanrei.checks.scenarios.instrumenting import reads, writes
from hanrei.checks.scenarios.observers.evaluation import ObserverEvaluator
from hanrei.checks.scenarios.observers.machine import MAX_PATHS, ObserverMachine, path_to
from hanrei.metamodels.describe import refusal
from hanrei.steps import expressions as e
from hanrei.steps.expressions import ZERO, Const, Expr
from hanrei.steps.statements import Assign, Effect, cases, when
from hanrei.transforms.forward.code.guards import text_of
from hanrei.transforms.forward.machines.chart import Arc, Region, Vertex

Path = tuple[Vertex, ...]


def check_shape(observer: ObserverMachine) -> None:
    for vertex in observer.chart.vertices:
        element, cause = vertex.element, ""
        if not vertex.is_state and vertex.kind not in ("initial", "choice"):
            cause = "an observer's pseudostates are initial ones and choices"
        elif len(vertex.regions) > 1:
            cause = "an observer's orthogonal regions must be those of the machine itself"
        elif vertex.regions and vertex.regions[0].initial is None:
            cause = "a composite state of an observer needs an initial state"
        elif getattr(element, "doActivity", None) or getattr(element, "deferred", None):
            cause = "an observer can neither defer events nor run a do-activity"
        elif getattr(element, "invariant", None):
            cause = "an observer's state has no invariant; draw a transition to an error state"
        if cause:
            raise refusal(element, cause)
    for arc in observer.chart.arcs:
        if arc.source.top_region is not arc.target.top_region:
            raise refusal(arc.element, "a transition of an observer cannot leave its region")
        for trigger in arc.triggers:
            if trigger.unsupported or trigger.kind == "time" or trigger.ports:
                raise refusal(arc.element, trigger.unsupported or "an observer has neither timers nor ports")


class ObserverFiring:
    def __init__(self, observer: ObserverMachine, evaluator: ObserverEvaluator, is_stable: bool) -> None:
        self._observer, self._evaluator, self._is_stable, self._paths = observer, evaluator, is_stable, 0

    def start(self) -> Effect:
        regions = self._observer.chart.root.regions
        if any(region.initial is None for region in regions):
            raise refusal(self._observer.machine, "an observer needs an initial state")
        return tuple(x for region in regions if region.initial for x in self._arrive((), region.initial, ()))

    def react(self, triggered: Callable[[Vertex], list[Arc]]) -> Effect:
        """In each region, the innermost state that has an enabled transition takes it.

        As in any machine, the guards of all regions are read before any effect runs.
        """
        chosen = self._observer.chosen
        firings: dict[Region, list[tuple[Expr, Effect]]] = {region: [] for region in chosen}

        def select(region: Region, active: Path) -> Effect:
            def take(arc: Arc) -> Effect:
                if not chosen:
                    return self._fire(arc, active, ())
                variable, number = chosen[region], Const(len(firings[region]) + 1)
                firing = Assign(variable.name, ZERO), *self._fire(arc, active, ())
                firings[region].append((e.equal(variable, number), firing))
                return (Assign(variable.name, number),)

            return self._innermost(map(triggered, active), take)

        selections = self._by_leaf(select)
        return self._in_turn(selections) + self._in_turn([cases(bodies) for bodies in firings.values()])

    def settle(self) -> Effect:
        """The triggerless transitions, which wait for their guards."""
        return self._in_turn(self._by_leaf(lambda _, active: self._go_on(active, ())))

    def _by_leaf(self, effect_in: Callable[[Region, Path], Effect]) -> list[Effect]:
        """For each region, the effect for the states that are active in it."""
        branches: dict[Region, list[tuple[Expr, Effect]]] = {region: [] for region in self._observer.position}
        for leaf in self._observer.leaves:
            if body := effect_in(leaf.top_region, path_to(leaf)):
                branches[leaf.top_region].append((self._observer.is_in(leaf), body))
        return list(map(cases, branches.values()))

    def _in_turn(self, effects: list[Effect]) -> Effect:
        """The regions' effects, in the order written. An observer cannot search other orders."""
        observer = self._observer
        for one, other in permutations(effects, 2):
            if (writes(one) - {observer.error.name}) & (reads(other) | writes(other)):
                text = "its regions share an attribute, and run their effects in the order written"
                observer.world.assume("observer", observer.machine, text)
        return tuple(chain(*effects))

    def _innermost(self, levels: Iterable[list[Arc]], take: Callable[[Arc], Effect]) -> Effect:
        """`levels` holds the transitions of each active state, the outermost first."""
        effect = Effect()
        for arcs in levels:
            effect = self._first_of(arcs, take, effect)
        return effect

    def _guard(self, arc: Arc) -> str:
        text = text_of(self._observer.world, arc.element.guard)
        return "" if text.lower() in ("else", "otherwise") else text

    def _first_of(self, arcs: Sequence[Arc], take: Callable[[Arc], Effect], otherwise: Effect = ()) -> Effect:
        """An unguarded one beside guarded ones goes last. Otherwise errors go first, then the earlier."""
        guarded = sum(bool(self._guard(arc)) for arc in arcs)
        if guarded > 1 or len(arcs) - guarded > 1:
            text = "of transitions enabled at once, one to an error state is taken, or else the first"
            self._observer.world.assume("observer", arcs[0].source.element, text)
        errors = self._observer.errors
        ranked = sorted(arcs, key=lambda arc: (guarded and not self._guard(arc), arc.target not in errors))
        for arc in reversed(ranked):
            body = take(arc)
            if text := self._guard(arc):
                faults, test = self._evaluator.condition(arc.element.guard or arc.element, text)
                body = (*faults, *when(test, body, otherwise))
            otherwise = body
        return otherwise

    def _fire(self, arc: Arc, active: Path, seen: Path) -> Effect:
        self._paths += 1
        if self._paths > MAX_PATHS:
            raise refusal(self._observer.machine, f"one event leads through it in more than {MAX_PATHS} ways")
        effect, scope = self._evaluator.effect(arc.element.effect), arc.scope
        if scope is None:
            return effect
        target = scope.initial if arc.target is scope.owner and scope.initial else arc.target
        around = path_to(target)[:-1]
        exits = [x for state in reversed(active[scope.depth :]) for x in self._effect(state, "exit")]
        entries = [x for state in around[scope.depth :] for x in self._enter(state)]
        return *exits, *effect, *entries, *self._arrive(around, target, seen)

    def _effect(self, state: Vertex, role: str) -> Effect:
        return self._evaluator.effect(getattr(state.element, role))

    def _enter(self, state: Vertex) -> Effect:
        observer = self._observer
        is_first_error = e.equal(observer.error, ZERO) if state in observer.errors else e.FALSE
        noting = when(is_first_error, [Assign(observer.error.name, observer.numbers[state])])
        return *noting, *self._effect(state, "entry")

    def _arrive(self, around: Path, vertex: Vertex, seen: Path) -> Effect:
        if not vertex.is_state:
            if all(map(self._guard, vertex.outgoing)):
                raise refusal(vertex.element, "in an observer it needs a branch with [else]")
            if seen[-1:] and vertex in takewhile(lambda each: not each.is_state, reversed(seen)):
                raise refusal(vertex.element, "in an observer it cannot lead back to itself")
            return self._first_of(vertex.outgoing, lambda arc: self._fire(arc, around, (*seen, vertex)))
        active = (*around, vertex)
        if vertex.regions and (initial := vertex.regions[0].initial):
            return *self._enter(vertex), *self._arrive(active, initial, seen)
        arrival = Assign(self._observer.position[vertex.top_region].name, self._observer.numbers[vertex])
        return *self._enter(vertex), arrival, *self._go_on(active, seen)

    def _go_on(self, active: Path, seen: Path) -> Effect:
        """A state is left this way once at a time. A guard on the design waits for the step to end."""
        leaf = active[-1]
        levels = [self._triggerless(state, active) for state in active]
        if leaf in seen or not (self._is_stable or all(self._is_private(x) for arcs in levels for x in arcs)):
            return ()
        return self._innermost(levels, lambda arc: self._fire(arc, active, (*seen, leaf)))

    def _triggerless(self, state: Vertex, active: Path) -> list[Arc]:
        """A composite state waits for its final state; with none, only a guard can lead out of it."""
        arcs, leaf = [arc for arc in state.outgoing if not arc.triggers], active[-1]
        if state is leaf or (leaf.kind == "final" and state is active[-2]):
            return arcs
        can_finish = any(each.kind == "final" for each in state.regions[0].states)
        return arcs if not can_finish and any(map(self._guard, arcs)) else []

    def _is_private(self, arc: Arc) -> bool:
        if not (text := self._guard(arc)):
            return True
        _, test = self._evaluator.condition(arc.element.guard or arc.element, text)
        return e.names_read([test]) <= self._observer.variables.keys()
