"""Slow answers to every query, written from the definitions with sets and fixed points.

They share the interpreter with the checkers, and nothing else: no components and no Büchi automata.
"""

from itertools import combinations, product

from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Ctl, End, Formula, Livelock, Ltl, Occurs, Reach, Trap
from hanrei.steps.system import OWN_KINDS, Fairness


class TooBig(Exception):
    pass


def closure(starts, successors):
    seen = set(starts)
    pending = list(seen)
    while pending:
        for node in successors(pending.pop()):
            if node not in seen:
                seen.add(node)
                pending.append(node)
    return seen


class Oracle:
    def __init__(self, system, most_states=150):
        self.system, self.interpreter = system, Interpreter(system)
        self.states, self.moves = [self.interpreter.initial], []  # a state's (step, events, target or None)
        numbers = {self.interpreter.initial: 0}
        for state in self.states:
            self.moves.append([])
            for step in system.steps:
                if self.interpreter.is_enabled(state, step.id):
                    (move,) = self.interpreter.replay([step.id], state)
                    if move.state is not None and move.state not in numbers:
                        numbers[move.state] = len(self.states)
                        self.states.append(move.state)
                    self.moves[-1].append((step, move.events, numbers.get(move.state)))
            if len(self.states) > most_states:
                raise TooBig
        self.all = set(range(len(self.states)))
        self.stable = {n for n in self.all if self.interpreter.is_stable(self.states[n])}
        # Runs go on for ever: one that has ended repeats its last state, by the step None.
        self.edges = {(n, step.id, to) for n in self.all for step, _, to in self.moves[n] if to is not None}
        self.edges |= {(n, None, n) for n in self.all if not self.moves[n]}

    def variants(self, query):
        """The variants for which there is a run; {0} or nothing for most queries."""
        if isinstance(query, Occurs):
            events = [event for moves in self.moves for _, emitted, _ in moves for event in emitted]
            return {
                event.values[0] if query.variants else 0 for event in events if event.label in query.labels
            }
        decide = {
            Reach: lambda: self.truth(query.condition),
            End: lambda: any(not self.moves[n] for n in self.truth(query.condition)),
            Trap: lambda: any(self.lost(query, n) for n in self.stable),
            Livelock: self.has_livelock,
            Ltl: lambda: self.fails_ltl(query.formula),
            Ctl: lambda: self.next_stable({0}) - self.ctl(query.formula),
        }
        return {0} if decide[type(query)]() else set()

    def truth(self, condition):
        return {n for n in self.stable if self.interpreter.evaluator(condition)(self.states[n])}

    def targets(self, n):
        return [to for _, _, to in self.moves[n] if to is not None]

    def next_stable(self, starts):
        return closure(starts, lambda n: () if n in self.stable else self.targets(n)) & self.stable

    def lost(self, trap, n):
        future = closure({n}, self.targets)
        moves = [move for m in future for move in self.moves[m]]
        if any(not self.moves[m] for m in future) or any(to is None for _, _, to in moves):
            return []
        labels = {event.label for _, events, _ in moves for event in events}
        return [
            goal
            for goal in trap.goals
            if goal.label not in labels and not future & self.truth(goal.condition)
        ]

    def enabling(self, group):
        return {n for n in self.stable if any(step.id in group.steps for step, _, _ in self.moves[n])}

    def fair_starts(self, edges, fairness, goals=(), state=lambda node: node):
        """The nodes from which a fair run passes each goal, and a stable state, again and again.

        For each strong group, the run either takes it again and again or in the end avoids enabling it.
        """
        strong = [group for group in fairness if group.strong]
        found = set()
        for avoided in (some for size in range(len(strong) + 1) for some in combinations(strong, size)):
            banned = set().union(*map(self.enabling, avoided))
            allowed = {edge for edge in edges if state(edge[0]) not in banned}
            wanted = [{edge for edge in allowed if state(edge[0]) in self.stable}]
            wanted += [{edge for edge in allowed if edge[0] in goal} for goal in goals]
            for group in fairness:
                if group not in avoided:
                    relief = set() if group.strong else self.stable - self.enabling(group)
                    wanted.append(
                        {edge for edge in allowed if edge[1] in group.steps or state(edge[0]) in relief}
                    )
            nodes, before = {edge[0] for edge in allowed}, None
            while nodes != before:
                before = set(nodes)
                for some in wanted:
                    nodes &= _reaching(allowed, {source for source, _, target in some if target in nodes})
            found |= nodes
        return _reaching(edges, found)

    def has_livelock(self):
        steps = self.system.steps
        inner = {step.id for step in steps if step.kind in (*OWN_KINDS, "continuation")}
        fairness = [
            Fairness(owner, frozenset(s.id for s in steps if s.owner == owner and s.kind in OWN_KINDS))
            for owner in {step.owner for step in steps}
        ]
        starts = self.fair_starts({edge for edge in self.edges if edge[1] in inner}, fairness)
        quiet = [moves for moves in self.moves if all(step.kind not in OWN_KINDS for step, _, _ in moves)]
        return any(step.id not in inner and to in starts for moves in quiet for step, _, to in moves)

    def ctl(self, formula):
        if not isinstance(formula, Formula):
            return self.truth(formula)
        stable, (p, *others) = self.stable, map(self.ctl, formula.operands)
        q = others[0] if others else None
        following = {n: self.next_stable(self.targets(n) or [n]) for n in stable}

        def until(meanwhile, goal):
            while more := {n for n in meanwhile - goal if following[n] & goal}:
                goal = goal | more
            return goal

        def always(inside):
            edges = {edge for edge in self.edges if edge[0] in inside or edge[0] not in stable}
            return self.fair_starts(edges, self.system.fairness) & stable

        return {
            "!": lambda: stable - p,
            "&&": lambda: p & q,
            "||": lambda: p | q,
            "->": lambda: (stable - p) | q,
            "EX": lambda: {n for n in stable if following[n] & p},
            "AX": lambda: {n for n in stable if following[n] <= p},
            "EF": lambda: until(stable, p),
            "AF": lambda: stable - always(stable - p),
            "EG": lambda: always(p),
            "AG": lambda: {n for n in stable if closure({n}, following.get) <= p},
            "EU": lambda: until(p, q),
            "AU": lambda: stable - always(stable - q) - until(stable - q, stable - p - q),
        }[formula.operator]()

    def fails_ltl(self, formula):
        """A node is a state and a guess of which temporal subformulas hold from the next stable state on."""
        parts = list(dict.fromkeys(_temporal_parts(formula)))
        if len(self.states) << len(parts) > 1500:
            raise TooBig
        guesses = list(product([False, True], repeat=len(parts)))

        def holds(part, n, guess):
            if not isinstance(part, Formula):
                return bool(self.interpreter.evaluator(part)(self.states[n]))
            p, q = (holds(operand, n, guess) for operand in (part.operands[0], part.operands[-1]))
            later = part in parts and guess[parts.index(part)]
            meanings = {"!": not p, "&&": p and q, "||": p or q, "->": not p or q, "X": later}
            meanings |= {"F": p or later, "G": p and later, "U": q or (p and later), "W": q or (p and later)}
            return meanings[part.operator]

        explains = {}  # (state, the guess made before it) -> the guesses that bear it out
        for n, guess in product(self.all, guesses):
            now = tuple(holds(part.operands[0] if part.operator == "X" else part, n, guess) for part in parts)
            explains.setdefault((n, now if n in self.stable else guess), []).append(guess)
        edges = {
            ((n, guess), step, (to, next_guess))
            for (n, step, to), guess in product(self.edges, guesses)
            for next_guess in explains.get((to, guess), ())
        }
        nodes = list(product(self.stable, guesses))
        goals = []  # an F or U that is guessed to hold, or a G or W that is guessed not to, is borne out
        for part in parts:
            first, last = part.operands[0], part.operands[-1]
            if part.operator in "FU":
                goals.append({node for node in nodes if not holds(part, *node) or holds(last, *node)})
            elif part.operator in "GW":
                goals.append({node for node in nodes if holds(part, *node) or not holds(first, *node)})
        starts = self.fair_starts(edges, self.system.fairness, goals, lambda node: node[0])
        first_states = self.next_stable({0})
        return any(node[0] in first_states and not holds(formula, *node) for node in starts)


def _temporal_parts(formula):
    if isinstance(formula, Formula):
        if formula.operator.isalpha():
            yield formula
        for operand in formula.operands:
            yield from _temporal_parts(operand)


def _reaching(edges, goal):
    sources = {}
    for source, _, target in edges:
        sources.setdefault(target, []).append(source)
    return closure(goal, lambda node: sources.get(node, ()))
