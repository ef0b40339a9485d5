import re
import sys

import pytest

from hanrei.checkers.printing import Identifiers, ascii_name, comment, templates


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("printer.state", "printer_state"),
        ("fork[2].in use", "fork_2_in_use"),
        ("Tür geöffnet", "Tur_geoffnet"),
        ("プリンタ", "purinta"),
        ("ＡＢ１", "AB1"),
        ("反例", "u53CDu4F8B"),
        ("3d", "x3d"),
        ("__LINE__", "LINE"),
        ("", "x"),
        ("*/ }", "x"),
    ],
)
def test_names_stay_recognisable(name, expected):
    assert ascii_name(name) == expected


def test_identifiers_are_unique_legal_and_not_reserved():
    names = ["do", "do", "do_2", "a b", "a.b", "a_b", "a_b_2", "a_b_2", "é", "e", "😀", "x" * 900, "x" * 901]
    identifiers = Identifiers({"do", "do_3"})
    given = [identifiers.fresh(name) for name in names]
    assert len(set(given)) == len(names)
    assert not {"do", "do_3"} & set(given)
    assert all(re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,70}", name) for name in given)


def test_a_key_keeps_its_identifier():
    identifiers = Identifiers()
    assert [identifiers.of(key, "idle") for key in (1, 2, 1)] == ["idle", "idle_2", "idle"]


@pytest.mark.parametrize(
    "text", ["a */ b", "/*/", "**//", "a\nb\r\u2028c", "x\\", "??/", "/-- --/", "\0\ud800"]
)
def test_comments_cannot_end_early(text):
    safe = comment(text)
    assert safe.isprintable()
    assert not re.search(r"\*/|/\*|//|--|\\|\?\?", safe)


def test_ordinary_comments_are_kept():
    assert comment("待機 -> busy [n > 0] / n = n * 2") == "待機 -> busy [n > 0] / n = n * 2"


def test_a_changed_template_is_not_taken_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    for mark in "ab":
        (tmp_path / "t.j2").write_text(mark + " /* {{ text | comment }} */")
        templates.cache_clear()
        assert templates(tmp_path).get_template("t.j2").render(text="*/") == f"{mark} /* * / */"
    assert list(tmp_path.glob("__pycache__/*"))
