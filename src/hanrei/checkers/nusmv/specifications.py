"""Each query as specifications in SMV, which are false exactly if the query has a run."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from hanrei.checkers.nusmv.formulas import branching, formula_text
from hanrei.checkers.nusmv.goals import Goals
from hanrei.checkers.nusmv.terms import SmvTerm, Terms
from hanrei.checkers.printing import ATOM, Identifiers
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Occurs, Query, Reach, Trap
from hanrei.steps.temporal import without_quantifiers

# NuSMV applies a program's fairness to all its specifications, so each of these is a question of its own.
ANY_RUN, FAIR_RUNS, LIVELOCK = QUESTIONS = ("any_run", "fair_runs", "livelock")

LONGEST_ATOM = 80
_CLAIMS = {
    Reach: "The condition holds in no stable state",
    End: "No run ends in such a state",
    Trap: "Wherever steps go on, each goal can still come true",
    Livelock: "No stimulus starts a reaction without end",
    Ltl: "The formula holds on every fair run",
    Ctl: "The formula holds over the fair runs",
}


@dataclass(frozen=True, eq=False)
class QuerySpec:
    query: Query
    variant: int
    keyword: str
    name: str  # for an invariant, that of the states which it rules out
    text: str
    in_ctl: str = ""  # the same, if CTL can say it
    in_ltl: str = ""  # the same; for CTL, without its A and E

    @property
    def claim(self) -> str:
        if not isinstance(self.query, Occurs):
            return _CLAIMS[type(self.query)]
        names = sorted(" ".join(filter(None, (x.kind, x.owner, x.text))) for x in self.query.labels)
        value = f", with the value {self.variant}" if self.query.variants else ""
        return f"Never {' or '.join(names)}{value}"


def question_of(query: Query) -> str:
    return FAIR_RUNS if isinstance(query, Ltl | Ctl) else LIVELOCK if isinstance(query, Livelock) else ANY_RUN


def specifications(
    query: Query, goals: Goals, terms: Terms, names: Identifiers, names_question: bool
) -> Iterator[QuerySpec]:
    def atom(condition: Expr) -> str:
        text = terms.condition(condition).at(ATOM)
        return text if len(text) <= LONGEST_ATOM else terms.define(text, "atom", lambda: SmvTerm(text)).text

    stem = type(query).__name__.lower()
    if isinstance(query, Reach | End | Occurs):
        for variant, states in goals.of(query).items():
            name = terms.define((query, variant), stem, partial(terms.condition, states)).text
            yield QuerySpec(query, variant, "INVARSPEC", name, f"!{name}")
        return

    def formula(query: Ltl | Ctl) -> str:
        return formula_text(query, atom(goals.stable), lambda condition: atom(goals.read(condition)))

    if isinstance(query, Trap):
        ways = " & ".join(f"(EF {atom(goals.way_out(goal))})" for goal in query.goals)
        text = f"AG ({atom(goals.stable)} -> {ways or 'TRUE'})"
    else:
        text = "AG (stirred -> AF !stirred)" if isinstance(query, Livelock) else formula(query)
    in_ctl = text
    in_ltl = formula(Ltl(without_quantifiers(query.formula))) if isinstance(query, Ltl | Ctl) else ""
    if isinstance(query, Ltl):
        twin = branching(query.formula)
        in_ctl = "" if twin is None else formula(Ctl(twin))
    if names_question:
        text = f"question = {question_of(query)} -> ({text})"
    keyword = "LTLSPEC" if isinstance(query, Ltl) else "CTLSPEC"
    yield QuerySpec(query, 0, keyword, names.fresh(stem), text, in_ctl, in_ltl)
