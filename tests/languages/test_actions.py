"""Each spelling must mean the same as its plain form, whose tree is given by hand where it is the first."""

import pytest

from hanrei.languages import syntax as s
from hanrei.languages.actions import parse_expression, parse_statements
from hanrei.languages.functions import returned, side_effects
from hanrei.languages.informal import parse_effect
from hanrei.languages.properties import parse_property

A, B, X = s.Name("a"), s.Name("b"), s.Name("x")


def test_plain_forms():
    assert parse_statements("send go(1) to a; x = a + b * 2") == (
        s.Send("go", (s.Literal(1),), A),
        s.Assignment(X, s.Operation("+", (A, s.Operation("*", (B, s.Literal(2)))))),
    )


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("not a and b or x", "((!a) && b) || x"),
        ("a = 1", "a == 1"),
        ("a <> b", "a != b"),
        ("a === b", "a == b"),
        ("return this->x;", "this.x"),
        ("a = #left", "a == left"),
        ("(int)a + (char *)b", "a + b"),
        ("static_cast<int>(a) > 0x10", "a > 16"),
        ("(a) - b", "a - b"),
        ("(a) * (b)", "a * b"),
        ("TRUE", "true"),
        ("a | b & x", "a | (b & x)"),
        ("007 + 0800", "7 + 800"),
        (r"'it\'s'", '"it\'s"'),
        (r'"a\tb\"c"', "'a\tb\"c'"),
        (r'"C:\dir"', r'"C:\\dir"'),
        ('event.signal.parameterValues.get("p") > 1', "event.p > 1"),
        ("default + new", "`default` + `new`"),
        ("温度 > 3 /* hot */", "`温度` > 3"),
    ],
)
def test_guard_spellings(typed, plain):
    assert parse_expression(typed) == parse_expression(plain) is not None


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("x := 1", "x = 1"),
        ("x++; --x; x *= 2", "x = x + 1; x = x - 1; x = x * 2"),
        ("x = 1, a.f()", "x = 1; a.f()"),
        ("x = 1\r\na = 2", "x = 1; a = 2"),
        ("beep\nx = 1", "beep; x = 1"),
        ("^a.go(1)", "send go(1) to a"),
        ("!!go", "send go"),
        ("send new P::Q::go() to a;", "send go to a"),
        ("a.go(1).send();", "send go(1) to a"),
        ("a.go().send(4);", "send go to a"),
        ("a.go().sendAt(x, 4);", "send go to a[x]"),
        ("a.go().reply();", "send go to a[msg->sapIndex0()]"),
        ("a->GEN(go(1));", "send go(1) to a"),
        ('%SEND_EVENT("go",CONTEXT_REF(a))%;', "send go to a"),
        (
            '%SEND_EVENT("go.sig(b,"+signal.parameterValues.get("p")+")",CONTEXT_REF(a))%',
            "send go(b, event.p) to a",
        ),
        ("const unsigned int x = 1;", "int x = 1"),
        ("for (x = 0; x < 2; x++) f();", "x = 0; while (x < 2) { f(); x++ }"),
        ("do { f(); } while (a);", "while (true) { f(); if (a) {} else break; }"),
        (
            "switch (x) { case 1: f(); case 2: g(); break; default: h(); }",
            "if (x == 1) { f(); g() } else if (x == 2) g(); else h();",
        ),
        (
            "switch (x) { case 1: if (a) break; f(); }",
            "while (true) { if (x == 1) { if (a) break; f() } break; }",
        ),
    ],
)
def test_effect_spellings(typed, plain):
    assert parse_effect(typed) == parse_statements(plain) is not None


@pytest.mark.parametrize("text", ["delay is over", "a +", "a == 010", "(" * 500 + "a" + ")" * 500, ""])
def test_prose_is_no_expression(text):
    assert parse_expression(text) is None


def test_a_cast_that_may_change_the_value_is_kept():
    assert parse_expression("(uint8_t)x") == s.Operation("(uint8_t)", (X,))


def test_readable_lines_are_kept_beside_prose():
    first, send = parse_effect("turn the lamp on\nsend go to a")
    assert (first, send) == (s.Informal("turn the lamp on"), s.Send("go", (), A))


def test_a_branch_keeps_its_shape_around_unreadable_code():
    [branch] = parse_effect("if (a) { std::vector<int> v; b.go().send(); } else { x = @; }")
    assert branch.condition == A
    assert branch.then[1:] == (s.Send("go", (), B),)
    assert branch.otherwise == (s.Informal("x = @", (X,)),)


def test_an_unreadable_loop_header_may_turn_any_number_of_times():
    [loop] = parse_effect("for (auto each : all) { send go to a; }")
    assert loop == s.Loop(s.Name("auto each : all"), (s.Send("go", (), A),))


@pytest.mark.parametrize(
    "text", ["if it rains then\nsend go to a", "while (b) { if (x) continue; send go to a; }"]
)
def test_a_send_under_unreadable_control_is_only_possible(text):
    [informal] = parse_effect(text)
    assert s.Send("go", (), A) in informal.sends


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("bool free = a > 0; return !free;", "!(a > 0)"),
        ("if (a) return true; else return false;", "a ? true : false"),
        ('cout << "hi"; int n = 1; if (a) n = 2; return n == b;', "a ? 2 == b : 1 == b"),
        ("double half = a; return half / 2 > 1;", None),
        ("send go; return true;", None),
    ],
)
def test_the_result_of_a_guard_written_as_code(body, result):
    assert returned(parse_effect(body)) == (result and parse_expression(result))


def test_side_effects_leave_out_local_variables():
    targets = side_effects(parse_effect("int n = 1; n++; this->x = n; return true;"))
    assert targets == {s.Member(s.Name("this"), "x")}


def test_a_name_in_backquotes_is_never_a_constant():
    assert parse_expression("`TRUE`") == s.Name("TRUE")


@pytest.mark.parametrize("string", ['a"b', "it's", "C:\\new", "a\nb", "\\"])
def test_a_string_is_spelt_so_that_both_languages_read_it_back(string):
    text = s.spell(s.Literal(string))
    assert parse_expression(text) == parse_property(text) == s.Literal(string)


def test_a_guard_whose_result_is_vast_when_written_out_is_not_read():
    assert returned(parse_effect("int n = x;" + "n = n + n + n + n + n;" * 11 + "return n > 0;")) is None


def test_an_unclosed_comment_hides_nothing():
    assert parse_effect("a /* b\nsend go to a")[-1] == s.Send("go", (), A)


@pytest.mark.parametrize("text", ["x = a = 0", "x += a = b + 1", "x = a = b ? 1 : 2", "int x = a = 0"])
def test_a_chain_of_assignments_is_not_taken_for_a_comparison(text):
    [informal] = parse_effect(text)
    assert informal.assigned == (X, A)


@pytest.mark.parametrize("text", ["x := a = b", "x = (a = b)"])
def test_a_comparison_that_is_assigned(text):
    assert parse_effect(text) == parse_statements("x = a == b")


def test_spelling_every_link_of_a_chain_visits_each_once(monkeypatch):
    visits = []
    monkeypatch.setattr(s, "quoted", lambda text: visits.append(text) or text)
    links = [
        node for node in s.nodes(parse_expression("x" + ' / "6"' * 400)) if isinstance(node, s.Operation)
    ]
    assert [s.spell(link) for link in reversed(links)][1] == "(x / 6) / 6"
    assert len(visits) == 400
