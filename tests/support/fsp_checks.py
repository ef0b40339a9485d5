"""Stands in for LTSA, which no package carries: it decides the checks from the printed text."""

from functools import cache

from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from support.fsp import Text

from hanrei.checkers.automata import buchi
from hanrei.checkers.ltsa import search, tools
from hanrei.checkers.ltsa.output import CheckResult
from hanrei.steps import expressions as e
from hanrei.steps.queries import Formula


def stand_in_for_ltsa(monkeypatch):
    monkeypatch.setattr(search, "LtsaRun", _Run)
    monkeypatch.setattr(tools, "missing", lambda: None)
    monkeypatch.setattr(tools, "has_ltl", lambda: True)


class _Run:
    failure = None

    def __init__(self, checks, settings, folder, job):
        self._checks, self._folder = checks, folder

    def reports(self):
        for start in self._checks:
            text = Text((self._folder / start.file).read_text(encoding="utf-8"))
            process = text.processes[start.target]
            if start.check == "properties":
                reports = [*_violated_properties(process), CheckResult("clean")]
            elif start.check == "progress":
                reports = [_progress(text, process)]
            else:
                reports = [_assertion(text, process, text.assertions[start.check])]
            yield from ((start, report) for report in reports)


class _Graph:
    """All that follows a state, breadth first."""

    def __init__(self, start, moves):
        self.states, self.paths, self.edges = [start], [[]], []
        numbers = {start: 0}
        for source, state in enumerate(self.states):
            for action, targets in moves(state).items():
                for target in targets:
                    if numbers.setdefault(target, len(numbers)) == len(self.states):
                        self.states.append(target)
                        self.paths.append([*self.paths[source], action])
                    self.edges.append((source, action, numbers[target]))

    def components(self):
        ends = [source for source, _, _ in self.edges], [target for _, _, target in self.edges]
        matrix = coo_array(([1] * len(self.edges), ends), shape=(len(self.states),) * 2)
        return connected_components(matrix, connection="strong")[1]


def _violated_properties(process):
    graph, left = _Graph(process.start, process.moves), dict(process.forbidden)
    for source, action, _ in graph.edges:
        for name in [name for name in left if action in left[name]]:
            del left[name]
            yield CheckResult("safety", name, [*graph.paths[source], action])


def _progress(text, process):
    """It is violated in a terminal set of states."""
    graph = _Graph(process.start, process.moves)
    component, inside = graph.components(), {}
    left = {component[source] for source, _, target in graph.edges if component[source] != component[target]}
    for source, action, _ in graph.edges:
        if component[source] not in left:
            inside.setdefault(component[source], (graph.paths[source], set()))[1].add(action)
    for path, actions in inside.values():
        for name, (premise, goal) in text.progress.items():
            if not actions.isdisjoint(premise) and actions.isdisjoint(goal):
                return CheckResult("progress", name, path)
    return CheckResult("clean")


def _assertion(text, process, formula):
    """A formula is read after each action. Fluents are false at first."""
    automaton = buchi(Formula("!", (formula,)))

    @cache
    def after(fluents, action):
        now = frozenset(
            name
            for name, (rising, falling) in text.fluents.items()
            if action in rising or (name in fluents and action not in falling)
        )
        return now, now | {name for name, actions in text.sets.items() if action in actions}

    @cache
    def following(place, true):
        value = e.rewriter(lambda part: e.Const(part.name in true) if isinstance(part, e.Var) else part)
        return [
            each.target for each in automaton.transitions[place] if value(automaton.condition(each)).value
        ]

    @cache
    def moves(node):
        state, fluents, place = node
        return {
            action: [(target, now, onward) for target in targets for onward in following(place, true)]
            for action, targets in process.moves(state).items()
            for now, true in [after(fluents, action)]
        }

    graph = _Graph((process.start, frozenset(), 0), moves)
    component = graph.components()
    for source, action, target in graph.edges:
        if graph.states[source][2] in automaton.accepting and component[source] == component[target]:
            back = _Graph(graph.states[target], moves)
            cycle = [action, *back.paths[back.states.index(graph.states[source])]]
            return CheckResult("ltl", "", graph.paths[source], cycle)
    return CheckResult("clean")
