"""Code whose reading decides a verdict. The values are those of C."""

import pytest

import hanrei

MODEL = """@startuml
class M {
  i : int = 0
  n : int = 0
  size : int = 2
  yes : bool = true
  no : bool = false
  word : String = "it's"
  nothing() { }
}
@enduml
@startuml M
[*] --> A
A --> Done : / %s
@enduml
"""


@pytest.mark.parametrize(
    ("effect", "outcome"),
    [
        ("n = (i<size && size>0) ? 1 : 2", "M.n = 1"),
        ("n = (yes | no & no) ? 1 : 2", "M.n = 1"),
        ("n = word == 'it<U+005C>'s' ? 1 : 2", "M.n = 1"),
        ('word = "a<U+005C>"b"', "M.word = 'a\"b'"),
        ("for (int i = 0; i < 2; i++) { n++; } i = 5", "M.i = 5 && M.n = 2"),
        ("{ int i = 1; n = i; } i = 5", "M.i = 5 && M.n = 1"),
        ("{ int i = 1; n = i; }\\nring the bell\\ni = 5", "M.i = 5 && M.n = 1"),
        ("do { int i = 9; n++; } while (n < i)", "M.n = 1"),
        ("switch (n) { case 0: { int i = 1; } case 1: i = 5; }", "M.i = 5"),
        ("nothing(); n = 1", "M.n = 1"),
    ],
)
def test_an_effect_leaves_these_values(tmp_path, effect, outcome):
    (tmp_path / "m.puml").write_text(MODEL % effect)
    formulas = ["reachable M.state = Done", f"always (M.state = Done -> {outcome})"]
    result = hanrei.check(tmp_path / "m.puml", checker="builtin", formulas=formulas, properties=formulas)
    assert [each.verdict for each in result.properties] == ["holds", "holds"]
