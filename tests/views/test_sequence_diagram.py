import re

import pytest
from lxml import etree
from support.interactions import Run, circular_wait, counting, lost_request
from support.tools import require

from hanrei.views.plantuml_runner import draw
from hanrei.views.sequence_diagram import source


def statements(run):
    """The diagram's statements without their colours and fonts."""
    text = re.sub(r"\[#\w+\]| ?#\w+|</?(b|i|color|size)(:#?\w+)?>|<color:>", "", source(run.interaction))
    return text.partition("\n}\n")[2].replace("\\n", " / ").splitlines()


def arrows(run):
    return [line for line in statements(run) if re.match(r"o\d+ -", line)]


@pytest.mark.parametrize(("sort", "arrow"), [("signal", "->>"), ("call", "->"), ("reply", "-->>")])
def test_a_message_received_at_once_is_one_arrow(sort, arrow):
    run = Run(a="A", b="B")
    message = run.step("a").send("m", "b", "1", "x", sort=sort)
    run.enter("Sent").receive(message)
    assert arrows(run) == [f"o0 {arrow} o1 : m(1, x)"]


def test_a_message_that_waits_shows_both_its_ends():
    run = Run(a="A", b="B", c="C")
    message = run.step("a").send("m", "b")
    run.step("c").enter("Later").receive(message)
    assert statements(run)[-4:-1] == [
        "o0 ->> o1 : m / queued",
        "hnote over o2 : Later",
        "o1 ->> o1 : m / taken from the queue, sent by a",
    ]


def test_a_message_to_oneself_is_received_after_the_change_of_state():
    run = Run(a="A")
    message = run.step("a").send("m", "a")
    run.enter("B").receive(message)
    assert len(arrows(run)) == 2


def test_no_arrow_joins_the_prefix_and_the_loop():
    run = Run(a="A", b="B")
    message = run.step("a").send("m", "b")
    run.loop("b never rests")
    run.receive(message)
    assert statements(run)[-6:-1] == [
        "o0 ->> o1 : m / queued",
        "loop for ever",
        "o1 ->> o1 : m / taken from the queue, sent by a",
        "note over o0, o1 : b never rests",
        "end",
    ]


def test_a_discarded_message_is_drawn_as_lost():
    run = Run(a="A", b="B")
    run.lose(run.step("a").send("m", "b"), "B ignores it")
    assert arrows(run) == ["o0 ->>x o1 : m / lost: B ignores it"]


def test_a_call_that_nobody_waits_for_is_only_queued():
    run = Run(a="A", b="B")
    run.step("a").send("m", "b", sort="call")
    assert arrows(run) == ["o0 -> o1 : m / still queued at the end"]


def test_a_call_that_is_waited_for_is_blocked():
    run = Run(a="A", b="B")
    run.wait("a", "waits for b", run.step("a").send("m", "b", sort="call"))
    assert statements(run)[-4:-1] == ["o0 -> o1 : m / blocked", "activate o0", "note over o0 : waits for b"]


def test_an_idle_environment_has_no_lifeline():
    assert [line for line in statements(Run(environment="", a="A")) if "participant" in line] == [
        'participant "a" as o1'
    ]


def test_a_long_run_that_does_not_fold_says_how_much_is_left_out():
    run = Run(a="A")
    for number in range(1000):
        run.step("a").enter(f"S{number}")
    drawn = [line for line in statements(run) if re.fullmatch(r"hnote over o0 : S\d+", line)]
    assert f"... {1000 - len(set(drawn))} steps are not drawn; the report lists them ..." in statements(run)


def test_an_arrows_line_stays_below_what_newer_releases_refuse():
    run = lost_request()
    for message in run.interaction.messages:
        message.name = message.sender.name = "<🙂>" * 1000
    arrows = [line for line in statements(run) if re.match(r"o\d -", line)]
    assert arrows and all(len(line.encode()) < 1900 and "…" in line for line in arrows)


def test_the_pictures_show_the_designers_words():
    require("plantuml")
    markup = Run('**"title"**', **{"<b>a": "[[state]]"})
    markup.lifelines["<b>a"].stereotype, markup.lifelines["<b>a"].className = "x>>", "%date()"
    markup.interaction.explanation.append("end legend")
    expected = {
        circular_wait: ["«UserType»", "Worker", "«Resource»", "idle", "used", "get", "blocked", "b holds"],
        lost_request: [
            "録画開始",
            "待機",
            "assumed:",
            "'disc is blank'",
            "for ever",
            "hd never reaches waiting",
        ],
        lambda: counting(50): ["50 times", "i = 0..49, limit = 3"],
        lambda: markup: ['**"title"**', "<b>a", "[[state]]", "«x>>»", "%date()", "end legend"],
    }
    pictures = draw([source(make().interaction) for make in expected])
    for picture, words in zip(pictures, expected.values(), strict=True):
        text = " ".join(" ".join(t.text for t in etree.fromstring(picture.encode()).iter("{*}text")).split())
        assert [word for word in words if word not in text] == []
