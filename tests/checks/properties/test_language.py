"""How properties are parsed and read back."""

import pytest

from hanrei.checks.properties.english import sentence
from hanrei.languages import syntax as s
from hanrei.languages.properties import Malformed, op, parse_property


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("F a.x = 1", "F (a.x == 1)"),
        ("[] <> a.x <> 1", "G (F (a.x != 1))"),
        ("G a.p -> F a.q", "(G a.p) -> (F a.q)"),
        ("!a.x > 0 U a.q && a.r", "((!(a.x > 0)) U a.q) && a.r"),
        ("a.p -> a.q -> a.r", "a.p -> (a.q -> a.r)"),
        ("a.p or a.q and not a.r <-> a.s", "(a.p || (a.q && !a.r)) <-> a.s"),
        ("never a.p && a.q", "never (a.p && a.q)"),
        ("always a.p -> eventually a.q", "always (a.p -> (eventually a.q))"),
        ("a.p leads to a.q || deadlock", "a.p leads to (a.q || deadlock)"),
        ("A[a.p && a.q U a.r || a.s]", "A((a.p && a.q) U (a.r || a.s))"),
        ("never a.p between a.q || a.r and a.s", "between (a.q || a.r) and a.s, never a.p"),
        ("a.p again and again", "again and again a.p"),
        ("G a.state in {On, Off}", "G (a.state = On || a.state = Off)"),
        ("all x, y in C: never x.p && y.p", "all x in C: all y in C: never (x.p && y.p)"),
        ('F "my lamp"."is on"', "F `my lamp`.`is on`"),
        ("G a.x + 2 * 3 < 7", "G (a.x + (2 * 3)) < 7"),
    ],
)
def test_grouping(text, same):
    assert parse_property(text) == parse_property(same)


WORDS = "A E F G R U W X AG EF never always again after until all some in not and or to is lost 信号"


@pytest.mark.parametrize("word", WORDS.split())
def test_no_word_is_reserved(word):
    is_in = op("==", s.Member(s.Name(word), "state"), s.Name(word))
    text = f"{word}.state = {word}"
    assert parse_property(f"G {text}") == op("G", is_in)
    assert parse_property(f"{text} U {text}") == op("U", is_in, is_in)
    assert parse_property(f"A[{text} U {text}]") == op("AU", is_in, is_in)
    assert parse_property(f"never {text} after {text}") == op("after", op("never", is_in), is_in)
    assert parse_property(f"{text} leads to {text}") == op("leads to", op("then", is_in), op("then", is_in))
    assert parse_property(f"F {word}[0].{word}") == op(
        "F", s.Member(s.Index(s.Name(word), s.Literal(0)), word)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("G (a.p", "ends too soon"),
        ("nevr a.p", "did you mean 'never'"),
        ("0 < a.x < 3", "'<' is not expected"),
        ("never a.p and never a.q", "add parentheses"),
        ("always a.p leads to a.q", "add parentheses"),
        ("never a.p between a.q", "takes one 'and'"),
        ("A[a.p]", "takes one 'U'"),
        ("a.p then a.q", "'then' belongs"),
        pytest.param("G " * 150 + "a.p", "too deeply", id="deep"),
        pytest.param("a.p && " * 5000 + "a.p", "longer than", id="long"),
    ],
)
def test_malformed(text, cause):
    with pytest.raises(Malformed, match=cause):
        parse_property(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("never a.state = On", "a is never in On."),
        ("G !(a.state = On && b.n >= 3)", "It never happens that a is in On and b.n is at least 3."),
        ("a.state = On leads to b.finished", "Whenever a is in On, sooner or later b is finished."),
        ("[] (a.state = On -> <> b.finished)", "Whenever a is in On, sooner or later b is finished."),
        (
            "reachable a.p && (a.q || !a.r)",
            "A state can be reached in which a.p is true and (a.q is true or a.r is not true).",
        ),
        ("AG not deadlock", "The system is never deadlocked."),
        ("never ack is lost after a sends go", "From the first moment when a sends go, ack is never lost."),
        ("all x in Pump: G F x.state != Dry", "For every Pump x, again and again x is not in Dry."),
        ("E[a.p U a.q]", "On some run, sooner or later a.q is true, and until then a.p is true."),
        ("a.n = 0", "At the start a.n is 0."),
    ],
)
def test_sentence(text, words):
    assert sentence(parse_property(text)) == words
