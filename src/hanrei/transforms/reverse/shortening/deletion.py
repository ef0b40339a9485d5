"""Leaves steps out of a run, together with the later ones that they enabled."""

from collections.abc import Callable, Container, Iterator

from hanrei.steps.interpreter import Interpreter
from hanrei.steps.runs import Execution
from hanrei.transforms.reverse.shortening.views import Views

EFFORT = 150_000  # steps replayed

Test = Callable[[Execution], bool]
Plan = list[int | None]  # steps to follow some first part of the run; None marks the start of the loop


def without_needless_steps(interpreter: Interpreter, run: Execution, is_good: Test) -> Execution:
    """`is_good` is asked only about runs that are shorter, and whose loop closes."""
    if len(cut := _without_detours(run)) < len(run.steps):
        shorter = Execution([run.steps[n] for n in cut], [*(run.states[n] for n in cut), run.states[-1]])
        if run.loop_start is not None:
            shorter = shorter._replace(loop_start=run.loop_start - len(run.steps) + len(cut))
        run = shorter if is_good(shorter) else run
    deletion = _Deletion(interpreter, run, is_good)
    deletion.drop_bystanders()
    return deletion.finish()


def _without_detours(run: Execution) -> list[int]:
    """The places of the steps that remain if no state is passed twice before the loop."""
    end = len(run.steps) if run.loop_start is None else run.loop_start
    last_visit = {state: place for place, state in enumerate(run.states[: end + 1])}
    places, place = [], 0
    while (place := last_visit[run.states[place]]) < end:
        places.append(place)
        place += 1
    return [*places, *range(end, len(run.steps))]


class _Deletion:
    def __init__(self, interpreter: Interpreter, run: Execution, is_good: Test) -> None:
        self._interpreter, self._run, self._is_good = interpreter, run, is_good
        self._views = Views(interpreter)
        self._effort = 0

    def drop_bystanders(self) -> None:
        """Tries each owner's whole part, since in a long run `finish` may never get back to the start."""
        steps, self._effort = self._interpreter.steps, 3 * EFFORT
        for owner in dict.fromkeys(steps[step].owner for step in self._run.steps):
            own = {n for n, step in enumerate(self._run.steps) if steps[step].owner == owner}
            if own and self._effort > 0:
                self._try(min(own), self._plan_without(min(own), own))

    def finish(self) -> Execution:
        """Works from the end, where a replay is cheap and makes the next ones cheaper."""
        length, self._effort = None, EFFORT
        while length != len(self._run.steps):
            length = len(self._run.steps)
            for place in reversed(range(length)):
                if self._effort <= 0:
                    return self._run
                if place < len(self._run.steps):
                    any(self._try(place, plan) for plan in self._plans(place))
        return self._run

    def _plans(self, place: int) -> Iterator[Plan]:
        yield from (self._plan_without(place, dropped) for dropped in self._parts(place))
        steps, start = self._run.steps, self._run.loop_start
        if start is not None and place < start and steps[place] in (loop := steps[start:]):
            # The loop starts with this step, instead of ending with it.
            del loop[-1 - loop[::-1].index(steps[place])]
            yield [*steps[place + 1 : start], None, steps[place], *loop]

    def _plan_without(self, place: int, dropped: Container[int]) -> Plan:
        steps, start = self._run.steps, self._run.loop_start
        plan: Plan = [steps[n] for n in range(place, len(steps)) if n not in dropped]
        if start is not None and start >= place:
            plan.insert(sum(n not in dropped for n in range(place, start)), None)
        return plan

    def _parts(self, place: int) -> Iterator[Container[int]]:
        """The rest of the run; the rest of the owner's part in it; a round of the owner's; the step alone."""
        run, steps = self._run, self._interpreter.steps
        owner, rest = steps[run.steps[place]].owner, range(place, len(run.steps))
        if run.loop_start is None:
            yield rest
        own = [later for later in rest if steps[run.steps[later]].owner == owner]
        counts = {len(own), 1}
        if view := self._views.of_owner.get(owner):
            here = view(run.states[place])
            rounds = [count for count, later in enumerate(own, 1) if view(run.states[later + 1]) == here]
            counts.update(rounds[:1], rounds[-1:])
        yield from (set(own[:count]) for count in sorted(counts, reverse=True))

    def _try(self, start: int, plan: Plan) -> bool:
        """Takes those steps of the plan that can be taken."""
        old, interpreter = self._run, self._interpreter
        steps, states, loop_start = old.steps[:start], old.states[: start + 1], old.loop_start
        for step in plan:
            if step is None:
                loop_start = len(steps)
            elif interpreter.is_enabled(states[-1], step):
                successor = interpreter.successor(states[-1], step)
                if successor is not None:
                    steps.append(step)
                    states.append(successor)
        self._effort -= len(old.steps) - start + start // 100
        if loop_start is not None:
            if states[loop_start] != states[-1]:
                return False
            self._effort -= len(steps)
        if not self._is_good(run := Execution(steps, states, loop_start)):
            return False
        self._run = run
        return True
