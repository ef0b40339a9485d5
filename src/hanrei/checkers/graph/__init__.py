"""Answers the queries that need a system's whole state graph, whichever search has drawn it."""

from hanrei.checkers.automata import TooLarge
from hanrei.checkers.graph.ctl import find_ctl_failure
from hanrei.checkers.graph.lassos import find_livelock, find_ltl_failure
from hanrei.checkers.graph.space import CannotDecide, Space
from hanrei.checkers.graph.state_graph import StateGraph
from hanrei.checkers.graph.traps import find_trap
from hanrei.checkers.interface import NO_MEMORY, Answer, Exhausted, Found, Job, Undecided
from hanrei.steps.queries import Ctl, Livelock, Ltl, Query, Trap
from hanrei.steps.system import System

__all__ = ["StateGraph", "answer"]


def answer(graph: StateGraph, system: System, query: Query, job: Job) -> Answer:
    """Decides a Trap, Livelock, Ltl or Ctl query."""
    try:
        space = Space(graph, system, job)
        match query:
            case Trap():
                trace = find_trap(space, query.goals)
            case Livelock():
                trace = find_livelock(space)
            case Ltl():
                trace = find_ltl_failure(space, query.formula)
            case Ctl():
                trace = find_ctl_failure(space, query.formula)
            case _:
                raise TypeError(f"{type(query).__name__} is answered during the search")
    except (CannotDecide, TooLarge) as reason:
        return Undecided(query, str(reason))
    except MemoryError:
        return Undecided(query, NO_MEMORY)
    return Exhausted(query) if trace is None else Found(query, trace)
