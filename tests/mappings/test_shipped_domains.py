import re

import pytest
from support.command import hanrei
from support.domains import expansion_of, result_of, told
from support.tools import EXAMPLES, ROOT, require

from hanrei.mappings.authoring.diagram_text import diagram_lines
from hanrei.mappings.authoring.profiles import write_profile
from hanrei.mappings.catalog import SHIPPED, DomainCatalog
from hanrei.metamodels import uml
from hanrei.readers import read_model
from hanrei.tools.domain_tests import Examples

NAMES = sorted(each.name for each in SHIPPED.iterdir())
COUNTED = (
    uml.Class
    | uml.Signal
    | uml.Instance
    | uml.Property
    | uml.Operation
    | uml.Slot
    | uml.Vertex
    | uml.Transition
) | (uml.Trigger | uml.Constraint | uml.Behavior | uml.ActivityNode | uml.ActivityEdge)


def size(model):
    return sum(isinstance(each, COUNTED) for each in model.eAllContents())


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv"])
@pytest.mark.parametrize("name", NAMES)
def test_the_examples_pass(name, checker):
    require(checker)
    examples = Examples(DomainCatalog(SHIPPED).find(name), checker)
    assert [each for each in examples.run() if each.failure] == []
    assert checker != "builtin" or examples.unused_rules() == []


@pytest.mark.parametrize("name", NAMES)
def test_a_domain_is_data_and_its_profile_is_current(name):
    domain = DomainCatalog(SHIPPED).find(name)
    assert {each.suffix for each in domain.folder.rglob("*.*")} <= {
        ".rules",
        ".puml",
        ".uml",
        ".toml",
        ".txt",
    }
    assert (domain.folder / f"{domain.notation.name}.profile.uml").read_text(
        encoding="utf-8"
    ) == write_profile(domain)
    assert not [
        each for each in (ROOT / "src").rglob("*.py") if re.search(rf"\b{name}\b", each.read_text("utf-8"))
    ]


@pytest.mark.parametrize("name", NAMES)
def test_the_notation_needs_at_most_half_the_elements_as_the_docs_say(name):
    page = (ROOT / f"docs/domains-{name}.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \|.*\| (\d+) \| (\d+) \|$", page, re.MULTILINE)
    assert len(rows) >= 4
    for example, drawn, expanded in rows:
        path = SHIPPED / name / "examples" / f"{example}.puml"
        assert (size(read_model(path)), size(expansion_of(path).model)) == (int(drawn), int(expanded)), (
            example
        )
        assert 2 * int(drawn) <= int(expanded), example


def test_the_printer_and_scanner_are_told_in_the_notation():
    diagram = told(EXAMPLES / "printer-scanner.uml", "deadlock")
    assert sorted(each for each in diagram if not each.startswith("end: Circular")) == [
        "a -> printer: get",
        "a -? scanner: get",
        "b -> scanner: get",
        "b -? printer: get",
        "end: a waits for scanner, which b holds",
        "end: b waits for printer, which a holds",
        "lifeline a: WorkerA «UserType»",
        "lifeline b: WorkerB «UserType»",
        "lifeline printer: Printer «Resource»",
        "lifeline scanner: Scanner «Resource»",
        "printer: {used}",
        "scanner: {used}",
    ]


def test_users_that_share_nothing_stay_separate_systems():
    runs = [each.interaction for each in result_of(EXAMPLES / "office.uml", "deadlock").counterexamples]
    assert [[each.name for each in run.lifelines] for run in runs] == [
        ["a", "b", "printer", "scanner"],
        ["c", "d", "fax", "line"],
    ]
    assert "end: c waits for line, which d holds" in diagram_lines(runs[1])


@pytest.mark.parametrize("options", [[], ["--ecore"]])
def test_a_new_domain_passes_its_own_test(tmp_path, options):
    assert hanrei("domain", "new", tmp_path / "rail-yard", *options).status == 0
    outcome = hanrei("domain", "test", tmp_path / "rail-yard", "--checker", "builtin")
    assert (outcome.status, outcome.out.splitlines()[-1]) == (0, "rail-yard 0.1: 2 passed, 0 failed")
    assert "unused" not in outcome.out
