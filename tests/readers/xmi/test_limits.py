"""Past a limit comes a refusal that needs little memory. Below it, the work grows linearly."""

import struct
import subprocess
import sys
import zipfile

import pytest
from support.xmi_files import machine, read_text, xmi, zipped
from xmi_shapes import SHAPES, split_packages, widgets, xmi1

from hanrei.errors import InputError
from hanrei.readers.xmi import limits, read_xmi

MEGABYTE = 2**20
CAPPED = f"""
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({300 * MEGABYTE},) * 2)
from hanrei.errors import InputError
from hanrei.readers.xmi import read_xmi
try:
    read_xmi(pathlib.Path(sys.argv[1]))
except InputError as error:
    print(error)
"""


def sparse(path):
    with path.open("wb") as file:
        file.truncate(257 * MEGABYTE)


def bomb(path, declared=None):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("model.xmi", "w") as member:
            member.writelines([bytes(MEGABYTE)] * 320)
        archive.infolist()[0].file_size = declared or archive.infolist()[0].file_size


def written(make):
    def write(path):
        content = make()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


def many_members():
    entry = zipped({"a": ""}).partition(b"PK\1\2")[2].partition(b"PK\5\6")[0]
    directory = (b"PK\1\2" + entry) * 1_000_000
    return directory + b"PK\5\6" + struct.pack("<4H2LH", 0, 0, 1, 1, len(directory), 0, 0)


def many_files(path):
    for n in range(1001):
        text = xmi(f'<packagedElement:Package href="{n + 1}.uml#model"/>')
        (path.with_name(f"{n}.uml") if n else path).write_text(text)


def heirs(count, kind="Class"):
    heir = '<packagedElement:{0} #c{1}><generalization general="c{2}"/></packagedElement>'
    return xmi(
        "".join(heir.format(kind, n, n + 1) for n in range(count)) + f"<packagedElement:{kind} #c{count}/>"
    )


def owners_of_each_other(count):
    """Enterprise Architect lists nested states side by side."""
    states = "".join(f'<SimpleState xmi.id="s{n}">{owner_tag(n - 1)}</SimpleState>' for n in range(count))
    top = f'<top><CompositeState xmi.id="top"><subvertex>{states}</subvertex></CompositeState></top>'
    return xmi1(f"<StateMachine>{top}</StateMachine>", "Enterprise Architect")


def owner_tag(number):
    return (
        f'<taggedValue><TaggedValue tag="ea_type"/><TaggedValue tag="owner" value="s{number}"/></taggedValue>'
    )


def ends_typed_by_ends(count):
    ends = '<ownedEnd #e{0} type="e{1}"/><ownedEnd type="e{1}"/>'
    return xmi(
        "".join(
            f"<packagedElement:Association>{ends.format(n, n + 1)}</packagedElement>" for n in range(count)
        )
    )


def all_depend_on_all():
    many = "c " * 10_000
    return xmi(f'<packagedElement:Class #c/><packagedElement:Usage client="{many}" supplier="{many}"/>')


PAST = {
    "size": (sparse, "limit of 256 MB"),
    "unpacked size": (bomb, "limit of 256 MB"),
    "false unpacked size": (lambda path: bomb(path, declared=MEGABYTE), "cannot be unpacked"),
    "bzip2": (written(lambda: zipped({"a.xmi": "<a/>"}, zipfile.ZIP_BZIP2)), "not compressed with deflate"),
    "members": (written(many_members), "limit of 100,000 members"),
    "tags": (written(lambda: b"<a>" + b"<a/>" * 5_000_000 + b"</a>"), "limit of 5,000,000 XML tags"),
    "attributes": (written(lambda: b"<a" + b" a=" * 20_000_001), "limit of 20,000,000 XML attributes"),
    "attributes of one": (
        written(lambda: xmi("<a" + "".join(f' a{n}=""' for n in range(100_000)) + "/>")),
        "more than 1,000 attributes",
    ),
    "depth": (written(lambda: xmi("<a>" * 249 + "</a>" * 249)), "nested more than 250 deep"),
    "great depth": (written(lambda: xmi("<a>" * 100_000 + "</a>" * 100_000)), "nested more than 250 deep"),
    "depth by references": (written(lambda: owners_of_each_other(5000)), "nested more than 250 deep"),
    "files": (many_files, "limit of 1,000 files"),
    "pairs": (written(all_depend_on_all), "limit of 1,000,000 model elements"),
    "generals": (written(lambda: heirs(251)), "inherits from more than 250"),
    "generals of a type": (written(lambda: heirs(5000, "DataType")), "inherits from more than 250"),
    "chain": (written(lambda: ends_typed_by_ends(2000)), "more than 20 elements in a row"),
    "frames": (written(lambda: widgets(251, 5, 'statewidget statetype="9"')), "more than 250 combined"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(tmp_path, name):
    (write, cause), path = PAST[name], tmp_path / "model.uml"
    write(path)
    message = subprocess.check_output([sys.executable, "-c", CAPPED, path], text=True)
    path.unlink()
    assert message.startswith(str(tmp_path))
    assert cause in message


@pytest.mark.parametrize("what", ["bytes", "XML tags", "model elements"])
def test_the_totals_are_of_all_files_together(tmp_path, monkeypatch, what):
    text = xmi('<packagedElement:Package href="part.uml#model"/>' + machine("<subvertex:State/>" * 100))
    monkeypatch.setitem(limits.TOTALS, what, len(text) + 100 if what == "bytes" else 150)
    read_text(tmp_path, text)
    (tmp_path / "part.uml").write_text(text)
    with pytest.raises(InputError, match="part.uml.*larger than the limit"):
        read_text(tmp_path, text)


@pytest.mark.parametrize(
    "text", [xmi("<a>" * 248 + "</a>" * 248), heirs(250), split_packages(3000)], ids=range(3)
)
def test_up_to_a_limit(tmp_path, text):
    assert read_text(tmp_path, text).id == "model"


def lines_run(path, text):
    """The reader's own. Unlike time, their number is the same on every run."""
    path.write_text(text)
    count = 0

    def trace(frame, event, _):
        nonlocal count
        if not frame.f_globals.get("__name__", "").startswith("hanrei.readers"):
            return None
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        read_xmi(path)
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("shape", [name for name in SHAPES if name != "nested states"])
def test_each_further_element_costs_the_same(tmp_path, shape):
    _, small, middle, large = (
        lines_run(tmp_path / "m.uml", SHAPES[shape](count)) for count in (2, 10, 30, 50)
    )
    assert large - middle <= 1.1 * (middle - small)  # a square would give 2
