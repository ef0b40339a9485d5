"""Random structured activities, and what they can do by rules that are written apart from the lowering.

An activity is a tuple of terms: a digit, which an action appends to `log`; STOP, an activity final;
("if", one, other); ("fork", one, other), with a join; and ("call", activity).
"""

import random
from itertools import count

STOP = "stop"
MAX_ACTIONS = 6


def random_activity(seed):
    pick, digits = random.Random(seed).choice, count(1)

    def sequence(depth, may_stop):
        terms = [term(depth) for _ in range(pick([1, 1, 2]))]
        return (*terms, STOP) if may_stop and pick([True, False]) else tuple(terms)

    def term(depth):
        kind = pick(["action", "if", "fork", "call"]) if depth else "action"
        if kind == "action":
            return next(digits)
        if kind == "call":
            return kind, sequence(depth - 1, False)
        return kind, sequence(depth - 1, kind == "if"), sequence(depth - 1, False)

    while True:
        digits = count(1)
        activity = (*sequence(3, False), next(digits))
        if 3 < next(digits) <= MAX_ACTIONS + 1:
            return activity


def diagrams(activity, title):
    """PlantUML text for the activity, and for each that it calls."""
    called, questions = [], count()

    def lines(terms):
        for term in terms:
            match term:
                case ("if", one, other):
                    question = f"if (is it case {next(questions)}?) then (yes)"
                    yield from [question, *lines(one), "else (no)", *lines(other), "endif"]
                case ("fork", one, other):
                    yield from ["fork", *lines(one), "fork again", *lines(other), "end fork"]
                case ("call", inner):
                    called.append((f"M.H{len(called)}", inner))
                    yield f":H{len(called) - 1}|"
                case _:
                    yield term if term == STOP else f":log = 10 * log + {term};"

    def text(name, terms):
        return "\n".join([f"@startuml {name}", "start", *lines(terms), "stop", "@enduml\n"])

    texts = [text(title, activity)]
    for name, inner in called:  # it grows
        texts.append(text(name, inner))
    return "".join(texts)


def _arrived(terms):
    """A token passes a fork at once; one that comes to an activity final leaves nothing else."""
    match terms:
        case (("fork", *branches), *rest):
            running = tuple(map(_arrived, branches))
            return (STOP,) if (STOP,) in running else (("running", running), *rest)
    return (STOP,) if terms[:1] == (STOP,) else terms


def _moves(terms):
    """Each step from here: the digit that it logs, if any, and what is left."""
    first, rest = (terms[0], terms[1:]) if terms else (STOP, ())
    match first:
        case int():
            yield first, _arrived(rest)
        case ("if", *branches):
            yield from ((None, _arrived((*branch, *rest))) for branch in branches)
        case ("call", inner):
            yield None, (("called", _arrived(inner)), *rest)
        case ("called", () | ("stop",)):
            yield None, _arrived(rest)
        case ("called", inner):
            yield from ((digit, (("called", after), *rest)) for digit, after in _moves(inner))
        case ("running", ((), ())):
            yield None, _arrived(rest)
        case ("running", (one, other)):
            ways = [(digit, (after, other)) for digit, after in _moves(one)]
            ways += [(digit, (one, after)) for digit, after in _moves(other)]
            for digit, branches in ways:
                yield digit, (STOP,) if (STOP,) in branches else (("running", branches), *rest)


def logs(activity):
    """Every value that `log` has on the way, and those that it has at the end."""
    states = [(0, _arrived(activity))]
    seen = set(states)
    for log, terms in states:
        new = {(10 * log + digit if digit else log, after) for digit, after in _moves(terms)} - seen
        seen |= new
        states += new
    return {log for log, _ in seen}, {log for log, terms in seen if terms in ((), (STOP,))}
