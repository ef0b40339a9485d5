"""The report, in headless Chromium."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from support.awkward_designs import Design
from support.tools import EXAMPLES, require

import hanrei
from hanrei.tables.table import Table
from hanrei.tables.timeline import Term, timeline
from hanrei.views.report import html
from hanrei.views.report.model import Exhibit, Page, PageEntry

FLAGS = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
)


@pytest.fixture(scope="module")
def browser():
    if not all(map(shutil.which, ("chromium", "chromedriver", "dot"))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium, chromium-driver and graphviz")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        *FLAGS.split(),
        "disable-sync",
        "window-size=1400,1200",
        *["no-sandbox"] * (not os.geteuid()),
    ):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def show(browser, path):
    browser.get(path.as_uri())
    browser.execute_script("document.querySelector('.exhibit').focus()")
    assert browser.get_log("browser") == []


def check(browser, model, name, out):
    show(browser, hanrei.check(model, checker="builtin", properties=[name], out=out).report)


def texts(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())", selector
    )


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def click(browser, selector):
    browser.find_element("css selector", selector).click()


def test_keys_and_clicks_move_every_view(browser, tmp_path):
    require("plantuml")
    check(browser, EXAMPLES / "semaphore.uml", "served", tmp_path)
    press(browser, Keys.HOME)
    assert texts(browser, ".charts .current") == ["idle", "idle"]
    press(browser, Keys.RIGHT)
    assert texts(browser, ".charts .current") == ["entering", "idle"]
    assert texts(browser, ".steps .selected .changed") == ["entering"]
    assert texts(browser, ".timeline tr:first-child .selected") == ["1"]
    assert browser.find_element("css selector", ".sequence .selected").get_attribute("data-row") == "1"
    click(browser, ".sequence [data-row='2']")
    assert texts(browser, "output")[0].startswith("Step 2 of")
    assert len(texts(browser, ".steps .loop")) == 1
    click(browser, ".timeline tr:last-child [data-row='3']")
    assert texts(browser, ".behind") == ["False at step 3: p1.state = entering"]
    assert texts(browser, ".timeline tr:last-child .f") == [""]  # only the start is no cause


def test_a_domains_own_elements_stay_out_of_sight(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("HANREI_PLANTUML", "absent.jar")
    check(browser, EXAMPLES / "printer-scanner.uml", "deadlock", tmp_path)
    browser.execute_script("document.querySelector('[type=checkbox]').click()")
    assert texts(browser, "figcaption") == ["a", "b"]
    assert texts(browser, ".charts .current") == ["get scanner", "get printer"]
    assert texts(browser, ".steps th")[2:] == ["a.state", "b.state", "printer.state", "scanner.state"]


@pytest.mark.parametrize("has_graphviz", [True, False])
def test_a_states_name_is_only_text(browser, tmp_path, monkeypatch, has_graphviz):
    name = "</script><b>&lt;\\N"
    (tmp_path / "m.uml").write_text(
        (EXAMPLES / "microwave.uml").read_text().replace('"ZeroTime"', '"&lt;/script>&lt;b>&amp;lt;\\N"')
    )
    monkeypatch.setenv("HANREI_PLANTUML", "absent.jar")
    monkeypatch.setenv("PATH", os.environ["PATH"] if has_graphviz else "")
    check(browser, tmp_path / "m.uml", "deadlock", tmp_path / "out")
    assert texts(browser, ".charts .current")[-1].splitlines()[0] == name
    assert name in texts(browser, ".outcome")[0]
    assert texts(browser, ".exhibit b") == []


def test_awkward_text_runs_nothing_loads_nothing_and_fits_the_window(browser, tmp_path):
    require("plantuml")
    design = Design("web.puml", tmp_path, "marker.png")
    check(browser, design.model, design.names["property"], tmp_path / "out")  # a refused load is logged
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.execute_script("return document.body.scrollWidth <= innerWidth")
    assert design.absent(texts(browser, "output")[0], "object", "last_state") == []
    assert design.absent("".join(texts(browser, ".sequence text")), "object", "last_state") == []


def test_a_long_run_is_drawn_only_where_it_is_in_sight(browser, tmp_path):
    table, rows = Table(), range(100_001)
    for row in rows:
        table.add_row("counts", {"i": str(row), "limit": "7"})
    formula = Term("G", "G", (Term("i < 100000", truths=[row < 100_000 for row in rows], reads=("i",)),))
    exhibit = Exhibit("", table, timeline=timeline(formula, None))
    page = Page("long", "", {"Verdicts": [PageEntry("p", "", "violated", exhibits=[exhibit])]})
    (tmp_path / "long.html").write_text(html.render(page), encoding="utf-8")
    show(browser, tmp_path / "long.html")
    press(browser, Keys.LEFT)
    assert texts(browser, ".steps .selected td") == ["99999", "counts", "99999"]
    assert len(texts(browser, "td")) < 500
    click(browser, "[type=checkbox]")
    assert texts(browser, ".steps .selected td")[-1] == "7"
    press(browser, Keys.HOME)
    assert texts(browser, ".steps .selected td")[0] == "0"
