"""NuSMV against the builtin checker and the brute-force oracle, on seeded random systems."""

import subprocess
from dataclasses import replace

import pytest
from support.arithmetic_systems import OUT_OF_RANGE, arithmetic_system, op
from support.nusmv import job, variants
from support.oracles import Oracle, TooBig
from support.random_systems import KINDS, random_queries, random_system
from support.tools import require

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Found
from hanrei.checkers.nusmv import NuSmv
from hanrei.checkers.nusmv.output import verdicts
from hanrei.checkers.nusmv.program import SmvProgram
from hanrei.checkers.nusmv.relation import TransitionRelation
from hanrei.checkers.nusmv.searches import SymbolicSearch
from hanrei.checkers.nusmv.session import Session, find_binary
from hanrei.reductions.ranges import narrow
from hanrei.steps import expressions as e
from hanrei.steps.confirmation import confirm
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End, Ltl, Occurs, Reach


def sample(seed):
    system = random_system(seed, fails=seed % 2 == 0)
    queries = random_queries(system, seed, KINDS if seed % 2 else KINDS[:-1])
    return system, [query for query in queries if not NuSmv().declines(system, query)]


def with_words(system):
    variables = tuple(replace(v, high=v.high + 64) if v.name.endswith(".x") else v for v in system.variables)
    queues = tuple(
        replace(q, fields=(q.fields[0], *((-40, 40) for _ in q.fields[1:]))) for q in system.queues
    )
    return replace(system, variables=variables, queues=queues)


def with_symbols(system):
    names = {-1: "same", 0: "A", 1: "same", 2: "待機"}
    variables = tuple(replace(variable, value_names=names) for variable in system.variables)
    return replace(
        system, variables=variables, queues=tuple(replace(q, kind_names=names) for q in system.queues)
    )


def as_it_is(system):
    return system


@pytest.mark.parametrize(
    ("change", "seed"),
    [(as_it_is, seed) for seed in [*range(25), 87, 163]]
    + [(with_words, seed) for seed in range(30, 42)]
    + [(with_symbols, seed) for seed in range(50, 65)]
    + [(narrow, seed) for seed in range(70, 80)],
)
def test_every_kind_of_query_agrees_with_builtin(change, seed, monkeypatch):
    monkeypatch.setattr("hanrei.checkers.nusmv.confinement.SAMPLED_STATES", 1)  # so that words stay words
    system, queries = sample(seed)
    assert variants(change(system), queries) == variants(system, queries, Builtin())


@pytest.mark.parametrize("first", range(0, 60, 20))
@pytest.mark.parametrize("sampled", [1, 1000])
def test_arithmetic_on_guessed_ranges_agrees_with_the_oracle(first, sampled, monkeypatch):
    monkeypatch.setattr("hanrei.checkers.nusmv.confinement.SAMPLED_STATES", sampled)
    for seed in range(first, first + 20):
        system = arithmetic_system(seed)
        try:
            oracle = Oracle(system, most_states=60)
        except TooBig:
            continue
        if any(abs(value) > 100 for state in oracle.states for value in state[:3]):
            continue
        queries = [End(e.TRUE), Occurs(frozenset([OUT_OF_RANGE]))]
        queries += [Reach(op("==", name, value)) for name in "abc" for value in (-2, -1, 0, 3, 4, 9)]
        assert variants(narrow(system), queries) == list(map(oracle.variants, queries)), seed


@pytest.mark.parametrize("seed", range(100, 116))
def test_the_printed_program_gives_the_same_verdicts_when_run_alone(seed, tmp_path):
    system, queries = sample(seed)
    expected = variants(system, queries, Builtin())
    (tmp_path / "model.smv").write_text(NuSmv().program(system, queries), encoding="utf-8")
    run = subprocess.run(
        [find_binary(), "model.smv"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    # NuSMV takes the specifications kind by kind.
    kinds = ["CTLSPEC", "LTLSPEC", "INVARSPEC"]
    asked = sorted(
        SmvProgram(TransitionRelation(system), queries).specifications, key=lambda s: kinds.index(s.keyword)
    )
    assert [not verdict.holds for verdict in verdicts(run.stdout.splitlines())] == [
        each.variant in expected[queries.index(each.query)] for each in asked
    ]


@pytest.mark.parametrize("kinds", [(Reach, End), (Ltl,)])
def test_the_bounded_search_finds_real_runs(kinds, monkeypatch):
    require("nusmv")
    monkeypatch.setattr("hanrei.checkers.nusmv.searches.BOUNDS", (6,))
    count = 0
    for seed in set(range(12)) - {8}:  # 2.5 has no bounded search where a JUSTICE multiplies words
        system = random_system(seed)
        queries = random_queries(system, seed, kinds)
        program = SmvProgram(TransitionRelation(system), queries)
        with Session("bounded", program.text, program.order, job()) as running:
            found = list(SymbolicSearch(program, running).bounded())
        for answer in found:
            confirm(Interpreter(system), answer.query, answer.trace)
        short = [
            a
            for a in Builtin().search(system, queries, job())
            if isinstance(a, Found) and len(a.trace.steps) < 6
        ]
        assert {answer.query for answer in found} >= {answer.query for answer in short}
        count += len(short)
    assert count
