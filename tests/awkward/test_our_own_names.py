"""A model may use any name that a printer makes up, or that a checker's language keeps."""

import re
from pathlib import Path

import pytest
from support.awkward_designs import KEYWORDS
from support.tools import require

import hanrei

LANGUAGES = {"spin": "promela", "nusmv": "smv", "ltsa": "fsp"}
COMMENT = re.compile(r"/\*.*?\*/|(?://|--)[^\n]*|\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
AT_ONCE = 45
EXPECTED = {"deadlock": "violated", "ends": "holds", "returns": "violated"}


def relay(words, folder):
    """Each word is a state of `a`, and a signal that it sends. `b` takes two steps to answer."""
    states = [f'state "{word}" as s{n}' for n, word in enumerate(words)]
    moves = [f"s{n} --> s{n + 1} : ack_ / send `{word}`() to peer_" for n, word in enumerate(words)]
    signals = [f'class "{word}" as e{n} <<signal>>' for n, word in enumerate(words)]
    lines = [
        *(
            "@startuml",
            "class A_ {",
            "peer_ : B_",
            "}",
            "class B_ {",
            "peer_ : A_",
            "odd_ : Integer = 0",
            "}",
        ),
        *(*signals, 'object "a_ : A_" as a_', 'object "b_ : B_" as b_', "a_ -- b_", "@enduml"),
        *("@startuml A_", *states, "[*] --> s0", *moves, "@enduml"),
        *("@startuml B_", "state c_ <<choice>>", "[*] --> R_ : / send ack_() to peer_"),
        *("R_ --> c_ : all / odd_ = 1 - odd_", "c_ --> R_ : [odd_ == 1] / send ack_() to peer_"),
        *("c_ --> R_ : [else] / send ack_() to peer_", "@enduml"),
    ]
    (folder / "m.hanrei.toml").write_text(
        f'[semantics]\nqueue = 1\n[properties]\nends = "eventually a_.state = s{len(words)}"\n'
        'returns = "again and again b_ sends ack_"\n'
    )
    (folder / "m.puml").write_text("\n".join(lines))
    return folder / "m.puml"


def words_of(checker, folder):
    templates = Path(hanrei.__file__).parent.glob(f"checkers/{checker}/templates/*.j2")
    texts = [
        hanrei.translate(relay(["one", "two"], folder), LANGUAGES[checker]),
        *map(Path.read_text, templates),
    ]
    found = {word for text in texts for word in re.findall(r"[A-Za-z]\w*", COMMENT.sub(" ", text))}
    return sorted(found | {*KEYWORDS})


@pytest.mark.parametrize("checker", LANGUAGES)
def test_as_states_and_signals(checker, tmp_path):
    require(checker)
    words = words_of(checker, tmp_path)
    assert len(words) > 2 * AT_ONCE
    for start in range(0, len(words), AT_ONCE):
        model = relay(words[start : start + AT_ONCE], tmp_path)
        for names in (["deadlock"], ["ends", "returns"]):  # SPIN's program has another form for each
            result = hanrei.check(model, checker=checker, properties=names, timeout=600)
            assert {each.name: each.verdict for each in result.properties} == {n: EXPECTED[n] for n in names}
