from random import Random

import pytest
from support.oracles import closure
from support.random_systems import LTL, random_formula

from hanrei.checkers.automata import TooLarge, buchi
from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Formula
from hanrei.steps.system import System, Variable
from hanrei.steps.temporal import TruthValue, verdict

P, Q, R = ATOMS = [e.Var(name) for name in "pqr"]
LETTERS = Interpreter(System("letters", tuple(Variable(name, "", 0, 1) for name in "pqr"), (), ()))


def op(operator, *operands):
    return Formula(operator, operands)


def accepts(automaton, word, loop_start):
    def successors(node):
        place, state = node
        after = place + 1 if place + 1 < len(word) else loop_start
        choices = automaton.transitions[state]
        return [(after, t.target) for t in choices if LETTERS.evaluator(automaton.condition(t))(word[place])]

    reached = closure([(0, 0)], successors)
    return any(
        node[1] in automaton.accepting and node in closure(successors(node), successors) for node in reached
    )


def satisfies(formula, word, loop_start):
    return (
        verdict(formula, lambda atom: list(map(LETTERS.evaluator(atom), word)), loop_start) == TruthValue.TRUE
    )


@pytest.mark.parametrize("batch", range(10))
def test_an_automaton_accepts_the_words_that_satisfy_its_formula(batch):
    rng = Random(batch)
    for _ in range(30):
        formula = random_formula(rng, lambda: rng.choice([*ATOMS, *ATOMS, e.negate(P), e.TRUE]), LTL, depth=4)
        formula = rng.choice([formula, op("!", formula)])
        automaton = buchi(formula)
        for _ in range(12):
            word = [tuple(rng.randint(0, 1) for _ in ATOMS) for _ in range(rng.randint(1, 5))]
            loop_start = rng.randrange(len(word))
            assert accepts(automaton, word, loop_start) == satisfies(formula, word, loop_start), formula


@pytest.mark.parametrize(
    ("formula", "states"),
    [
        (op("F", P), 1),
        (op("G", P), 2),
        (op("G", op("F", P)), 2),
        (op("F", op("G", P)), 2),
        (op("G", op("->", P, op("F", Q))), 2),
        (op("W", op("!", Q), P), 2),
        (op("G", op("->", P, op("U", Q, R))), 3),
    ],
)
def test_the_usual_patterns_have_the_smallest_automata(formula, states):
    assert len(buchi(op("!", formula)).transitions) == states


def test_a_contradiction_has_no_transitions():
    assert buchi(op("&&", op("G", P), op("F", op("!", P)))).transitions == ((),)


def responses(count):
    return op("&&", *(op("G", op("->", e.Var(f"p{n}"), op("F", e.Var(f"q{n}")))) for n in range(count)))


def test_a_property_of_many_objects_grows_linearly():
    assert len(buchi(op("!", responses(40))).transitions) <= 2 * 40 + 1


def test_an_automaton_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match="split the property"):
        buchi(responses(20))


def test_a_small_automaton_that_takes_too_much_work_is_refused(monkeypatch):
    recurring = op("&&", *(op("G", op("F", e.Var(f"p{n}"))) for n in range(6)))
    assert len(buchi(recurring).transitions) <= 7
    monkeypatch.setattr("hanrei.checkers.automata.MOST_WORK", 10_000)
    with pytest.raises(TooLarge):
        buchi(recurring)
