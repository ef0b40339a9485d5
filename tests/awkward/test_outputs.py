"""In every output, a model's text is text: it arrives as it is, and adds nothing to the structure."""

import csv
import json
import re
import struct
from urllib.parse import unquote

import lxml.html
import openpyxl
import pytest
from lxml import etree
from markdown_it import MarkdownIt
from support.awkward_designs import QUICK, STEERING, Design, cases
from support.tools import require

from hanrei.views.plantuml_server import kept_running

SUMMARIES = ("--junit", "all.xml", "--markdown", "all.md", "--sarif", "all.sarif")
IN_A_RUN = ("object", "other_object", "state", "last_state", "signal", "reply", "outside_signal", "property")
DRAWING = {"svg", "defs", "g", "rect", "line", "path", "polygon", "ellipse", "text"}
PAGE = {
    *("html", "head", "meta", "title", "style", "body", "script", "noscript", "template", "section", "nav"),
    *("h1", "h2", "h3", "p", "table", "tr", "td", "ul", "li", "div", "span", "a", "br", "b", "i", "code"),
    *("small", "details", "summary", "button", "input", "output", "figure", "label"),
}


@pytest.fixture(scope="module")
def java():
    require("plantuml")
    with kept_running():
        yield


@pytest.fixture(scope="module", params=cases("plantuml.uml", "web.uml", "controls.puml", "long.puml"))
def run(request, tmp_path_factory, url, java):
    run = Design(request.param, tmp_path_factory.mktemp("awkward"), url)
    run.checked = run.command("check", *QUICK, "--export", "csv,xlsx,xmi,junit", *SUMMARIES)
    assert (run.checked.status, run.checked.err) == (1, "")
    [run.out] = (run.folder / "hanrei-out").iterdir()
    return run


def files(run, pattern):
    found = sorted(run.out.glob(pattern))
    assert found
    return found


def test_the_terminal(run):
    assert run.absent(run.checked.out, *IN_A_RUN, "guard", "lost_signal", "scenario", "constraint") == []
    assert run.absent(run.command("inspect").out, "class", "object", "machine", "user", "guard") == []
    assert run.command("inspect", "--json").json["systems"]


def test_an_error_message(run):
    outcome = run.command("check", "--no-report", "--property", f"\x1b[2J{run.names['property']}")
    assert outcome.status == 2 and outcome.err.count("\n") == 1


def test_file_names(run):
    given = {run.model.name, run.project.name, "hanrei-out", *SUMMARIES}
    assert [path for path in run.folder.iterdir() if path.name not in given] == []
    paths = [path.relative_to(run.out) for path in run.out.rglob("*")]
    assert len({str(path).casefold() for path in paths}) == len(paths)
    for name in (path.name for path in paths if not path.name.startswith(".hanrei")):
        assert re.fullmatch(r"\w[\w.-]*\w", name) and len(name.encode()) < 256
        assert not re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name)


def test_sequence_diagrams(run):
    pictures = [etree.fromstring(path.read_bytes()) for path in files(run, "*.svg")]
    assert len(pictures) == len(files(run, "*.puml"))
    assert {etree.QName(each).localname for svg in pictures for each in svg.iter()} <= DRAWING
    text = "".join(text for svg in pictures for text in svg.itertext())
    assert not STEERING.search(text)
    assert run.absent(text, *IN_A_RUN, "class", "guard", "user", "resource", "action") == []


def test_png(url, tmp_path, java):
    design = Design("plantuml.puml", tmp_path, url)
    design.command("check", *QUICK, "--property=held-at-end", "--export=png", "--out=out")
    svg = etree.parse(tmp_path / "out/held-at-end-1.svg").getroot()
    size = struct.unpack(">II", (tmp_path / "out/held-at-end-1.png").read_bytes()[16:24])
    assert size == pytest.approx([float(each) for each in svg.get("viewBox").split()[2:]], rel=0.05)


def test_the_page(run):
    source = (run.out / "report.html").read_text(encoding="utf-8")
    page = lxml.html.fromstring(source, parser=lxml.html.HTMLParser(huge_tree=True))
    assert not STEERING.search(source)
    assert {each.tag for each in page.iter()} <= PAGE | DRAWING
    assert not page.xpath("//@src | //@*[starts-with(name(), 'on')] | //@href[not(starts-with(., '#'))]")
    data = [json.loads(each.text) for each in page.xpath("//script[@type='application/json']")]
    assert len(data) == len(page.xpath("//section")) == len(page.xpath("//script")) - 1
    assert run.absent("".join(label for each in data for label in each["labels"]), *IN_A_RUN[:-1]) == []
    summary = "".join(page.xpath("//table[@class='summary']//text()"))
    assert run.absent(summary, "property", "constraint", "lost_signal", "unreachable_state") == []
    assert len(page.xpath("//template/svg")) == 3  # a list takes the place of what Graphviz refuses
    charts = "".join(page.xpath("//template//text()"))
    assert run.absent(charts, "state", "composite", "inner_state", "signal", "get_action") == []


def test_spreadsheets(run):
    cells = []
    for path in files(run, "*.csv"):
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        cells += [cell for row in csv.reader(lines) for cell in row]
        for delimiter in ",;":
            every = (cell for row in csv.reader(lines, delimiter=delimiter) for cell in row)
            assert [cell for cell in every if re.match(r"\s*[-=+@]", cell)] == []
    assert run.absent("".join(cells).replace(";'", ";"), *IN_A_RUN[:-1], "attribute", "literal") == []
    sheets = [openpyxl.load_workbook(path).active for path in files(run, "deadlock*.xlsx")]
    cells = [cell for sheet in sheets for row in sheet for cell in row]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None), ("n", None)}
    text = "".join(str(cell.value) for cell in cells).replace("_x005F_", "_")
    assert run.absent(text, *IN_A_RUN[:-1], "attribute", "literal", "string") == []


def test_junit_and_xmi(run):
    for path in (run.out / "junit.xml", run.folder / "all.xml"):
        root = etree.fromstring(path.read_bytes())
        assert {each.tag for each in root.iter()} == {"testsuites", "testsuite", "testcase", "failure"}
        assert run.absent("".join(root.xpath("//testcase/@name")), "property", "constraint") == []
    names = [
        name
        for path in files(run, "*-[0-9].uml")
        for name in etree.fromstring(path.read_bytes()).xpath("//@name")
    ]
    assert run.absent("".join(names), *IN_A_RUN[:-1], "class") == []


def test_markdown(run):
    source = (run.folder / "all.md").read_text(encoding="utf-8")
    page = lxml.html.fromstring(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))
    ours = {"div", "h2", "h3", "p", "table", "thead", "tbody", "tr", "th", "td", "ul", "li", "strong", "br"}
    assert {each.tag for each in page.iter()} <= ours | {"details", "summary"}
    assert all(re.fullmatch("[a-z]+", each.text) for each in page.iter("strong"))
    assert len(page.xpath("//td")) == 2
    assert not STEERING.search(source) and not re.search(r"[@#]\w|://", page.text_content())
    assert run.absent(page.text_content(), "object", "property") == []


def test_sarif(run):
    [log] = json.loads((run.folder / "all.sarif").read_bytes())["runs"]
    text = "".join(each["message"]["text"] for each in log["results"])
    escape = re.compile(r"\\([][\\])|\{(\{)|\}(\})")  # sections 3.11.5 and 3.11.6 of SARIF 2.1.0
    assert not re.search(r"[][\\{}]", escape.sub("", text)) and not STEERING.search(text)
    assert run.absent(escape.sub(r"\1\2\3", text), "object", "property", "lost_signal") == []
    uris = {each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in log["results"]}
    assert all(re.fullmatch(r"[\w%.-]+", uri, re.ASCII) for uri in uris)
    assert {unquote(uri, errors="surrogateescape") for uri in uris} <= {run.model.name, run.project.name}


def test_the_state_graph(run, tmp_path):
    outcome = run.command("simulate", f"--only={run.option('user')}", script=f"graph {tmp_path}/graph.svg\n")
    assert (outcome.status, outcome.err) == (0, "")
    svg = etree.parse(tmp_path / "graph.svg").getroot()
    assert {etree.QName(each).localname for each in svg.iter()} <= DRAWING
    assert run.absent("".join(svg.itertext()), "user", "resource", "get_action") == []


def test_simulating_and_replaying(run, tmp_path):
    [saved] = files(run, "traces/deadlock-1.run.json")
    assert run.command("replay", saved, *QUICK, "--json").json["status"] == "remains"
    script = f"run\ndraw {tmp_path}/run.svg\nrandom 3\n"
    outcome = run.command("simulate", "--from", saved, script=script)
    assert (outcome.status, outcome.err) == (0, "")
    assert run.absent(outcome.out, "object", "state", "attribute", "mode") == []
    assert run.absent("".join(etree.parse(tmp_path / "run.svg").getroot().itertext()), "object") == []
