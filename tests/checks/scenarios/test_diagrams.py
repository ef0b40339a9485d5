"""Sequence diagrams against a small lock, whose runs can be told by hand."""

import json

import pytest
from support.tools import EXAMPLES, require, shared

import hanrei
from hanrei.errors import InputError
from hanrei.views import json_output

LOCK = (
    """
    class Panel
    class Lock {
      tries : Integer = 0
      attempt(code : Boolean) : Boolean
    }
    object "panel : Panel" as panel
    object "lock : Lock" as lock
    panel -- lock""",
    """Panel
    [*] --> Ready
    Ready --> Waiting : press(good : Boolean) / lock.attempt(good)
    Waiting --> Ready : opened
    Waiting --> Ready : refused
    Ready --> Ready : leave / send close() to lock""",
    """Lock
    [*] --> Shut
    Shut --> Open : attempt [code] / tries = 0; send opened() to panel; return true
    Shut --> Shut : attempt [!code] / if (tries < 2) tries++; send refused() to panel; return false
    Open --> Open : attempt / send refused() to panel; return false
    Open --> Shut : close""",
)
OPENED, REFUSED, CLOSE = "lock -> panel : opened", "lock -> panel : refused", "panel -> lock : close"


def lines(*rows):
    return "\n".join(rows)


POSSIBLE = {
    "undrawn messages come in between": lines(OPENED, OPENED),
    "a match starts anywhere": lines(CLOSE, REFUSED, OPENED),
    "an actor is the environment": "actor user\nuser -> panel : press(true)\n" + OPENED,
    "a found message": "[-> lock : attempt(false)\n[-> lock : close",
    "a message that leaves the diagram": "participant lock\nlock ->] : opened",
    "a reply before its signal": lines("panel -> lock : attempt", "lock --> panel : true", OPENED),
    "a reply after its signal": lines("panel -> lock : attempt", OPENED, "return attempt() : true"),
    "a dashed signal": "panel -> lock : 1: attempt(true)\npanel <-- lock : opened",
    "a lifeline by class": 'participant ":Lock" as l\nparticipant Panel\nl -> Panel : opened',
    "a state before a receipt": lines("hnote over lock : Open", CLOSE),
    "a condition at the end": lines(REFUSED, "note over lock : {tries == 2}"),
    "a guard": lines("alt tries == 2", REFUSED, "else tries > 2", OPENED, "end"),
    "an informal guard": lines("opt the weather is fine", OPENED, "end"),
    "a counted loop": lines("loop 3 times", REFUSED, "end", "hnote over lock : tries == 2"),
    "ignore": lines("group ignore [refused]", REFUSED, "hnote over lock : tries == 0", CLOSE, "end"),
}
IMPOSSIBLE = {
    "consider": lines("group consider [close]", OPENED, OPENED, "end"),
    "consider everything": lines("group consider [*]", REFUSED, REFUSED, "end"),
    "a drawn message may not come in between": lines(CLOSE, OPENED, OPENED),
    "a wrong argument": lines("panel -> lock : attempt(false)", OPENED),
    "a wrong result": lines("panel -> lock : attempt(false)", "lock --> panel : true"),
    "a discarded message is not received": lines(
        CLOSE, CLOSE, "opt", OPENED, "hnote over lock : tries > 5", CLOSE, "end"
    ),
    "a state that has been left": lines(CLOSE, OPENED, "hnote over lock : Shut", CLOSE),
    "a wrong state": lines("hnote over lock : Shut", CLOSE),
    "a wrong condition at the end": lines(REFUSED, "hnote over lock : tries == 3"),
    "a false guard": lines("opt tries > 2", REFUSED, "end"),
    "a false else": lines("alt tries >= 0", "panel -> lock : opened", "else", REFUSED, "end"),
    "a message that nothing sends": "panel -> lock : opened",
}


@pytest.mark.parametrize("case", [*POSSIBLE, *IMPOSSIBLE])
def test_matching(check, case):
    result = check(
        *LOCK,
        f"d\n{(POSSIBLE | IMPOSSIBLE)[case]}",
        properties=["d"],
        project='[semantics]\nqueue = 2\noverflow = "block"',
    )
    assert result.named["d"].verdict == ("possible" if case in POSSIBLE else "impossible")
    assert (result.named["d"].witness is not None) == (case in POSSIBLE)
    assert result.exit_status == 0


NEVER, SOMETIMES = lines(CLOSE, OPENED, OPENED), lines(OPENED, CLOSE)


@pytest.mark.parametrize(
    ("diagram", "claim", "expected"),
    [
        (f"d <<usecase>>\n{SOMETIMES}", None, "holds"),
        (f"d <<use case>>\n{NEVER}", None, "violated"),
        (f"\ntitle «misuse» d\n{SOMETIMES}", None, "violated"),
        (f"d <<MisuseCase>>\n{NEVER}", None, "holds"),
        (f"d\ngroup neg\n{SOMETIMES}\nend", None, "violated"),
        (f"d\n{CLOSE}\n{OPENED}\ngroup neg\n{OPENED}\nend\n{CLOSE}", None, "holds"),
        (f"d\n{OPENED}\ngroup neg\n{REFUSED}\nend\n{CLOSE}", None, "violated"),
        (f"d\nloop\n{CLOSE}\n{OPENED}\ngroup neg\n{REFUSED}\nend\nend", None, "violated"),
        (f"d\n{SOMETIMES}", "possible", "holds"),
        (f"d\n{SOMETIMES}", "impossible d", "violated"),
        (f"d\n{NEVER}", "d is possible", "violated"),
        (f"d\n{NEVER}", "never d", "holds"),
        (f"d <<misuse>>\n{SOMETIMES}", "use case `d`", "holds"),
    ],
)
def test_marks(check, diagram, claim, expected):
    result = check(*LOCK, diagram, properties=["d"], project=f'[properties]\nd = "{claim}"' if claim else "")
    assert [each.verdict for each in result.properties] == [expected]
    assert result.scenarios == [] and result.exit_status == (expected == "violated")


def test_a_use_case_with_a_neg_is_two_checks(check):
    result = check(*LOCK, f"d <<usecase>>\n{OPENED}\ngroup neg\n{REFUSED}\nend\n{CLOSE}")
    assert (result.named["d"].verdict, result.named["d-neg"].verdict) == ("holds", "violated")
    assert result.named["d-neg"].counterexamples


UNFIT = {
    "lock -> pannel : opened": "did you mean 'panel'",
    "lock -> panel : tell the user": "no signal or operation 'tell the user'",
    lines(OPENED, "hnote over lock : Opne"): "did you mean 'Open'",
    lines("break", OPENED, "end"): "`break` cannot be checked",
    lines(OPENED, "ref over lock : other"): "cannot read",
    lines("alt", OPENED): "has no `end`",
    lines("loop 999999", OPENED, "end"): "more than 200 messages",
    lines(OPENED, "group consider [close]", OPENED, "end"): "around the whole diagram",
    "lock ->x panel : opened": "never arrives",
}


@pytest.mark.parametrize(("text", "cause"), UNFIT.items())
def test_a_diagram_that_does_not_fit_is_skipped_unless_it_is_marked(check, text, cause):
    result = check(*LOCK, f"d\n{text}", properties=())
    assert result.named["d"].verdict == "skipped" and cause in result.named["d"].reason
    assert json.loads(json_output.text(json_output.of_result(result)))["scenarios"][0]["verdict"] == "skipped"
    with pytest.raises(InputError, match=r"model\.puml:\d+") as error:
        check(*LOCK, f"d <<misuse>>\n{text}")
    assert cause in str(error.value)


def test_a_property_must_name_a_diagram(check):
    with pytest.raises(InputError, match=r"toml:2.*did you mean 'opening'"):
        check(*LOCK, f"opening\n{OPENED}", project='[properties]\np = "possible openin"')


def test_what_cannot_be_read_is_an_assumption(check):
    result = check(*LOCK, "d\nopt it rains\npanel -> lock : attempt(secret)\nend")
    assert {"informal guard", "argument"} <= {each.kind for each in result.inspection.assumptions}


BURST = (
    '\nclass P\nclass C\nobject "p : P" as p\nobject "c : C" as c\np -- c',
    "P\n[*] --> A\nA --> [*] : / " + " ".join(f"send m({n}) to c;" for n in range(5)),
    "C\n[*] --> S\nS --> S : m(n : Integer) / if (n == 3) send third() to log",
)


@pytest.mark.parametrize(("number", "expected"), [(3, "possible"), (2, "impossible"), (4, "impossible")])
def test_a_receipt_belongs_to_its_own_sending(check, number, expected):
    result = check(*BURST, f"d\np -> c : m({number})\nc ->] : third", properties=["d"])
    assert result.named["d"].verdict == expected


def test_a_search_past_the_limit_is_unknown(check, monkeypatch):
    monkeypatch.setattr("hanrei.checks.scenarios.checks.SLACKS", (0, 1))
    result = check(*BURST, "d <<misuse>>\np -> c : m(3)\nc ->] : third", properties=["d"])
    assert result.named["d"].verdict == "unknown"


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_regions_send_in_either_order(check, order):
    design = (
        '\nclass M\nclass R\nobject "m : M" as m\nobject "a : R" as a\nobject "b : R" as b',
        "M\n[*] --> S\nstate S {\n[*] --> A\nA --> A2 : go / send x() to a\n"
        "--\n[*] --> B\nB --> B2 : go / send x() to b\n}",
        "R\n[*] --> W\nW --> W : x",
    )
    result = check(*design, "d\n" + lines(*(f"m -> {name} : x" for name in order)), properties=["d"])
    assert result.named["d"].verdict == "possible"


@pytest.mark.parametrize(("to", "suffix"), [("generic", ".uml"), ("plantuml", ".puml")])
def test_a_translation_keeps_the_meaning(tmp_path, to, suffix):
    cases, model = POSSIBLE | IMPOSSIBLE, tmp_path / "model.puml"
    diagrams = [*LOCK, *(f"{name}\n{text}" for name, text in cases.items())]
    model.write_text("\n".join(f"@startuml {each}\n@enduml" for each in diagrams))
    copy = tmp_path / f"copy{suffix}"
    copy.write_text(hanrei.translate(model, to))
    copy.with_suffix(".hanrei.toml").write_text('[semantics]\nqueue = 2\noverflow = "block"')
    verdicts = {each.name: each.verdict for each in hanrei.check(copy, checker="builtin").scenarios}
    assert verdicts == {name: "possible" if name in POSSIBLE else "impossible" for name in cases}


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv"])
def test_the_cash_machine(checker):
    require(checker)
    names = ["withdrawal", "theft", "Audit", "lockout"]
    result = hanrei.check(EXAMPLES / "cash-machine.puml", checker=checker, properties=names)
    assert [each.verdict for each in (*result.properties, *result.scenarios)] == [*["holds"] * 3, "possible"]


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv"])
def test_the_published_atm(checker):
    require(checker)
    names = ["deadlock", "success", "failure"]
    result = hanrei.check(shared("corpus/papyrus/hugo-atm.uml"), checker=checker, properties=names)
    assert [each.verdict for each in (*result.properties, *result.scenarios)] == [
        "holds",
        "possible",
        "impossible",
    ]
