"""What each forward command means, judged by the verdicts of small designs."""

import pytest
from support.domains import expansion_of, refusal_of, verdict_of, write_design, write_domain

COUNTER = 'class A {\nx : Integer = 0\ny : Integer = 0\n}\nobject "a : A" as a\n'


def rule(kind, body):
    return f"stereotype s on {kind} {{ n: Integer = 5 }}\nrule r: {kind} «s» {{\n{body}\n}}\n"


@pytest.mark.parametrize(
    ("kind", "body", "behavior", "end"),
    [
        ("Action", 'do "x = ${n * 2};"', "start\n:<<s>> x = 1;\nstop", "a.x == 10"),
        (
            "Action",
            'before "x = 2;"; after "x *= 3;"; after "x++;"',
            "start\n:<<s>> x += 5;\nstop",
            "a.x == 22",
        ),
        (
            "Transition",
            'before "x = 2;"; after "x *= 3;"',
            "[*] --> S\nS --> [*] : <<s>> / x += 5",
            "a.x == 21",
        ),
        ("Transition", 'after "x = 3;"', "[*] --> S\nS --> [*] : <<s>> / wait for the user", "a.x == 3"),
        ("Transition", 'trigger "after(1)"; do "y = 1;"', "[*] --> S\nS --> [*] : <<s>> e", "a.y == 1"),
        (
            "State",
            'before "x = 2;"; after "x++;"',
            "state S <<s>>\n[*] --> S\nS : entry / x *= 4\nS --> [*]",
            "a.x == 9",
        ),
        (
            "State",
            'declare "z" = n\nfor t in outgoing {\ntransition "" with target=t.target, effect="x=z;"\n}',
            "state S <<s>>\n[*] --> S\nS --> [*] : [false]",
            "a.x == 5",
        ),
    ],
)
def test_code_lands_in_the_right_order(tmp_path, kind, body, behavior, end):
    write_domain(tmp_path, rule(kind, body))
    design = f"{COUNTER}\n== A\n{behavior}"
    assert verdict_of(tmp_path, design, "reachable a.finished") == "holds"
    assert verdict_of(tmp_path, design, f"never a.finished && !({end})") == "holds"


def test_a_guard_is_kept_beside_an_informal_one(tmp_path):
    write_domain(tmp_path, rule("Transition", 'guard "x == ${n}"'))
    design = (
        COUNTER
        + "\n== A\n[*] --> S\nS --> T : <<s n=1>> e [the door is open]\nS --> U : <<s n=0>> e [it rains]"
    )
    assert verdict_of(tmp_path, design, "never a.state = T") == "holds"
    assert verdict_of(tmp_path, design, "reachable a.state = U") == "holds"


def test_a_guard_that_ends_in_an_index_is_kept(tmp_path):
    write_domain(tmp_path, rule("Transition", 'guard "true"'))
    design = "class A {\nready : Boolean[2] = false\n}\n== A\n[*] --> S\nS --> T : <<s>> e [ready[0]]"
    assert verdict_of(tmp_path, design, "never A.state = T") == "holds"


def test_a_guarded_action_tests_and_runs_in_one_step(tmp_path):
    write_domain(tmp_path, rule("Action", 'guard "box.n == 0"\ndo "box.n++;"'))
    objects = 'class Box {\nn : Integer = 0\n}\nobject "box : Box" as box\nobject "b : A" as b\n'
    design = f"{COUNTER}{objects}\n== A\nstart\n:<<s>> enter;\n:box.n--;\nstop"
    assert verdict_of(tmp_path, design, "never box.n > 1") == "holds"
    assert verdict_of(tmp_path, design, "reachable a.finished && b.finished") == "holds"


def test_each_object_has_its_own_schedule(tmp_path):
    write_domain(tmp_path, rule("Object", 'schedule "${n > 1}"'))
    design = 'object "a : A" as a <<s n=1>>\nobject "b : A" as b <<s n=2>>\n== A\n[*] --> S\nS --> T'
    assert verdict_of(tmp_path, design, "never a.state = T") == "holds"
    assert verdict_of(tmp_path, design, "reachable b.state = T") == "holds"


@pytest.mark.parametrize("second", [1, 2])
def test_an_object_of_a_subclass_has_its_own_schedule(tmp_path, second):
    write_domain(tmp_path, rule("Object", 'schedule "${n > 1}"'))
    objects = f'object "a : A" as a <<s n=1>>\nobject "b : A" as b <<s n={second}>>'
    design = f'class A\nclass C extends A\n{objects}\nobject "c : C" as c <<s n=2>>\n== A\n[*] --> S\nS --> T'
    assert verdict_of(tmp_path, design, "never a.state = T") == "holds"
    assert verdict_of(tmp_path, design, "never c.state = T") == "violated"


def test_a_domain_replaces_and_adds_to_the_rules_that_it_inherits(tmp_path):
    write_domain(tmp_path, rule("Action", 'do "x = 1;"'), name="base")
    rules = 'extends base version 1\nrule r: Action «s» { do "x = 2;" }'
    write_domain(tmp_path, rules)
    write_domain(tmp_path, 'extends toy\nrule last: Action «s» { after "y = x;" }', name="top")
    design = f"{COUNTER}\n== A\nstart\n:<<s>> go;\nstop"
    assert verdict_of(tmp_path, design, "reachable a.y == 2", 'domain = "top"') == "holds"


def test_a_common_class_extends_that_of_a_parent(tmp_path):
    rules = """extends shared-resources
rule resource: Object «Resource» { include Counted with holders = repeat(null, 1) }
rule count: Action «get» { after "${resource}.note();" }
hide Counted"""
    write_domain(
        tmp_path,
        rules,
        "class Lendable\nclass Counted extends Lendable {\nuses : Integer = 0\nnote() { uses++; }\n}",
    )
    design = "class U <<UserType>>\nclass R <<Resource>>\n== U\nstart\n:<<get>> R;\n:<<release>> R;\nstop"
    assert verdict_of(tmp_path, design, "reachable U.finished && R.uses == 1", 'domain = "toy"') == "holds"


def test_a_rule_for_an_object_gives_the_operation_to_that_object(tmp_path):
    rules = rule("Object", 'include Valued with value = "return ${n};"') + "hide Valued"
    write_domain(tmp_path, rules, "abstract class Valued {\nvalue() : Integer\n}")
    objects = 'class B\nobject "b : B" as b <<s n=1>>\nobject "c : B" as c <<s n=2>>'
    design = f"{COUNTER}{objects}\n== A\nstart\n:x = b.value();\n:y = c.value();\nstop"
    assert verdict_of(tmp_path, design, "reachable a.x == 1 && a.y == 2", 'domain = "toy"') == "holds"


@pytest.mark.parametrize("order", [1, -1])
def test_a_subclass_has_its_own_values_wherever_it_is_declared(tmp_path, order):
    rules = rule("Class", 'include Valued with first = n, value = "return ${n};"') + "hide Valued"
    write_domain(tmp_path, rules, "abstract class Valued {\nfirst : Integer\nvalue() : Integer\n}")
    classes = "\n".join(["class B <<s n=1>>", "class C <<s n=2>>"][::order])
    objects = 'B <|-- C\nobject "b : B" as b\nobject "c : C" as c'
    design = f"{COUNTER}{classes}\n{objects}\n== A\nstart\n:x = b.value();\n:y = c.value();\nstop"
    formula = "reachable a.x == 1 && a.y == 2 && b.first == 1 && c.first == 2"
    assert verdict_of(tmp_path, design, formula, 'domain = "toy"') == "holds"


def test_two_stereotypes_cannot_both_replace_an_action(tmp_path):
    write_domain(
        tmp_path, rule("Action", 'do "x = 1;"') + 'stereotype t on Action\nrule q: Action «t» { do "x = 2;" }'
    )
    path = write_design(tmp_path, f"{COUNTER}\n== A\nstart\n:<<s, t>> go;\nstop")
    assert "rules r and q overlap" in refusal_of(expansion_of, path)


def test_code_that_a_tag_makes_unreadable_is_refused(tmp_path):
    write_domain(tmp_path, 'stereotype s on Action { v: String }\nrule r: Action «s» { do "x = ${v};" }')
    path = write_design(tmp_path, f'{COUNTER}\n== A\nstart\n:<<s v="a lot">> go;\nstop')
    assert "'x = a lot;' cannot be read as code (rule r, " in refusal_of(expansion_of, path)
