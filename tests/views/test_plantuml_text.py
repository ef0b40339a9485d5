import random
import string

import pytest
from lxml import etree
from support.tools import require

from hanrei.views.plantuml_runner import draw
from hanrei.views.plantuml_text import escape

MARKUP = [
    "**bold** //slanted// __lined__ --struck-- ~~waved~~ \"\"mono\"\"",
    "<b>x</b> <color:red>y <img:a.png> <&star> <$sprite> <U+0041> &#65; &amp;",
    "[[link]] %date() %upper(a) $name $1",
    "!define x y",
    "* item",
    "# item",
    "= heading",
    "== line ==",
    "..",
    "|a|b|",
    "' comment /' block '/",
    "a\\nb\\tc\\",
    "<<kind>> «kind» “quoted”",
    "@enduml",
    "{{",
    "~x",
    "a -> b : c;",
    "プリンタを使う（白黒） 𠮷田 →",
    "req_stop_HD(a.b = -1, c * d / e + f)",
]  # fmt: skip


def drawn_words(svg):
    return "".join(text.text for text in etree.fromstring(svg.encode()).iter("{*}text")).split()


def test_every_text_is_drawn_as_it_is():
    require("plantuml")
    choose = random.Random(1)
    alphabet = string.punctuation + " _.:=+-*/(),?" * 3 + "ab1" * 6
    texts = MARKUP + ["".join(choose.choices(alphabet, k=choose.randint(1, 7))).strip() for _ in range(150)]
    texts = [text for text in texts if text]
    places = [
        "".join(f"[-> a : {escape(text)}\n" for text in texts),
        "".join(f"note over a : {escape(text)}\n" for text in texts),
        "".join(f'participant "{escape(text)}" as p{number}\n' for number, text in enumerate(texts)),
    ]
    for picture in draw(
        [f'@startuml\nhide footbox\nparticipant "a" as a\n{body}@enduml\n' for body in places]
    ):
        assert "".join(drawn_words(picture)) == "".join(f"a{''.join(texts)}".split())


@pytest.mark.parametrize("text", ["req_stop_HD", "collector.changes = 3", "get(printer, 2)", "待機 中"])
def test_harmless_text_stays_readable(text):
    assert escape(text) == text


def test_no_text_starts_a_new_line():
    assert escape("a\n!include b\u2028c\x1b\ue000") == "a <U+0021>include b c\ufffd\ufffd"
