"""Files as Windows and editors save them."""

import os
import subprocess
import sys
import unicodedata
from urllib.parse import quote

import pytest
from support.xmi_files import by_id, machine, outline, read_text, xmi, zipped

from hanrei.errors import InputError


def model(name, declared="UTF-8"):
    entry = '<entry:OpaqueBehavior><body>x = ~y;\nlog("\\n");</body></entry>'
    header = f'<?xml version="1.0" encoding="{declared}"?>\n' if declared else ""
    return header + xmi(machine(f'<subvertex:State #a name="{name}">\n{entry}</subvertex>'))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(
    ("declared", "encoding", "mark", "name"),
    [
        ("UTF-8", "utf-8", "\ufeff", "待機"),
        ("UTF-16", "utf-16-le", "\ufeff", "待機"),
        ("UTF-16", "utf-16-be", "\ufeff", "待機"),
        ("UTF-16", "utf-16-le", "", "待機"),
        ("UTF-16", "utf-8", "", "待機"),  # as .NET writes through a string
        ("UTF-8", "utf-16-le", "\ufeff", "待機"),  # as PowerShell redirects
        ("Shift_JIS", "utf-8", "\ufeff", "待機"),  # as Notepad converts
        ("Shift_JIS", "cp932", "", "表示①～髙"),
        ("Windows-31J", "cp932", "", "表示①"),
        ("EUC-JP", "euc_jp", "", "待機"),
        ("GB2312", "gbk", "", "镕"),
        ("EUC-KR", "cp949", "", "똠"),
        ("windows-1252", "cp1252", "", "“Prêt” €"),
    ],
)
def test_an_encoding_changes_nothing(tmp_path, declared, encoding, mark, name, line_end):
    clean = read_text(tmp_path, model(name))
    saved = read_text(tmp_path, (mark + model(name, declared)).replace("\n", line_end).encode(encoding))
    state = by_id(saved, "a")
    assert (state.name, state.entry.body, state.entry.line) == (name, 'x = ~y;\nlog("\\n");', 4)
    assert outline(saved) == outline(clean)


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("UTF-8", "cp932"), ("", "cp932"), ("Shift_JIS", "utf-8"), ("", "utf-16-le"), ("Klingon", "utf-8")],
)
def test_a_wrong_encoding_is_named(tmp_path, declared, encoding):
    with pytest.raises(InputError, match=r"model.uml:\d: the file's encoding .* save it as UTF-8"):
        read_text(tmp_path, model("待機あ", declared).encode(encoding))


def test_names_are_read_as_they_look(tmp_path):
    typed = unicodedata.normalize("NFD", "Prêt\u200bが")
    text = xmi(machine(f'<subvertex:State #a name="{typed}"/>'), f'<P:Mark base_State="a" tag="{typed}"/>')
    state = by_id(read_text(tmp_path, text), "a")
    assert state.name == state.stereotypes[0].tags[0].values[0].text == "Prêtが"


@pytest.mark.parametrize(
    "members",
    [
        {"project.argo": "<argo/>", "project.xmi": model("待機")},
        {"com.nomagic.magicdraw.uml_model.model": model("待機"), "proxy.x.xml": "<other/>"},
        {"設計 1/図.uml": model("待機").encode("utf-16"), "__MACOSX/設計 1/._図.uml": "\0\5"},
    ],
    ids=["zargo", "mdzip", "by Finder"],
)
def test_archives(tmp_path, members):
    assert by_id(read_text(tmp_path, zipped(members)), "a").name == "待機"


def with_library(folder, address):
    (folder / "設計 1/部品 2").mkdir(parents=True)
    (folder / "設計 1/部品 2/共通 3.uml").write_text(model("待機"), encoding="utf-8")
    user = f'<subvertex:State #user><submachine href="{address}#sm"/></subvertex>'
    (folder / "設計 1/図 4.uml").write_text(xmi(machine(user)), encoding="utf-8")
    return folder / "設計 1/図 4.uml"


@pytest.mark.parametrize(
    "address",
    [
        "部品 2/共通 3.uml",
        quote("部品 2/共通 3.uml"),
        ".\\部品 2\\共通 3.uml",
        "file:/C:/Users/太郎/設計%201/部品%202/共通%203.uml",
        "C:\\設計 1\\部品 2\\共通 3.uml",
    ],
    ids=range(5),
)
def test_spaces_and_japanese_in_paths_and_hrefs(tmp_path, address):
    path = with_library(tmp_path, address)
    assert by_id(read_text(path.parent, path.read_bytes(), path.name), "a").name == "待機"


def test_a_c_locale(tmp_path):
    path = with_library(tmp_path, "部品 2/共通 3.uml")
    script = (
        "import sys, pathlib; from hanrei.readers.xmi import read_xmi;"
        "print(ascii([each.name for each in read_xmi(pathlib.Path(sys.argv[1])).eAllContents()]))"
    )
    command, locale = [sys.executable, "-c", script, path], os.environ | {"LC_ALL": "C"}
    assert ascii("待機") in subprocess.check_output(command, env=locale, text=True)
