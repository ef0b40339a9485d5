from collections import defaultdict

import pytest
from lxml import etree
from support.command import hanrei
from support.domains import refusal_of, write_domain
from support.tools import shared

from hanrei.mappings.authoring.profiles import read_profile, write_profile
from hanrei.mappings.authoring.scaffold import new_domain
from hanrei.mappings.catalog import DomainCatalog

XMI = "{http://www.omg.org/spec/XMI/20131001}"
RULES = """stereotype Pump on Class "Moves <water> & oil." {
    rate: Integer = 3
    mode: slow | fast = fast
    label: String = "a & b"
    isOn: Boolean = true
    next: Object?
}
rule pump: Class «Pump» {}
"""


def outline(notation):
    return [
        (each.name, list(each.kinds), [(t.name, t.type, t.default, list(t.literals)) for t in each.tags])
        for each in notation.descriptions
    ]


def forms(root):
    """For each role and type of element, the attributes and children that it has anywhere."""
    found = defaultdict(set)
    for xml in root.iterdescendants("*"):
        found[xml.tag, xml.get(f"{XMI}type")].update(xml.attrib, (child.tag for child in xml))
    return found


@pytest.fixture
def domain(tmp_path):
    return DomainCatalog(tmp_path).load(write_domain(tmp_path, RULES))


def test_a_written_profile_reads_back_as_the_notation(tmp_path, domain):
    (path := tmp_path / "Toy.profile.uml").write_text(write_profile(domain), encoding="utf-8")
    assert outline(read_profile(path)) == outline(domain.notation)
    new_domain(tmp_path / "again", path)
    again = DomainCatalog(tmp_path).find("again").notation
    assert outline(again) == outline(domain.notation)
    assert (again.name, again.descriptions[0].documentation) == ("Toy", "Moves <water> & oil.")


def test_every_reference_in_a_profile_leads_somewhere(domain):
    root = etree.fromstring(write_profile(domain).encode())
    ids = [xml.get(f"{XMI}id") for xml in root.iter() if xml.get(f"{XMI}id")]
    roles = ("type", "association", "memberEnd", "references", "eType", "instance", "metaclassReference")
    targets = {each for xml in root.iter() for role in roles for each in xml.get(role, "").split()}
    assert len(set(ids)) == len(ids) and targets and targets <= set(ids)


def test_a_profile_has_the_form_of_those_that_papyrus_wrote():
    corpus = etree.Element("corpus")
    corpus.extend(etree.parse(path).getroot() for path in shared("corpus/papyrus").rglob("*.uml"))
    real = forms(corpus)
    ours = forms(etree.fromstring(write_profile(DomainCatalog(shared("corpus")).find("rtos")).encode()))
    # No profile in the corpus has a plain tag in its Ecore definition.
    assert {kind for _, kind in ours.keys() - real.keys()} <= {"ecore:EAttribute"}
    assert {
        form: ours[form] - real[form] for form in ours.keys() & real.keys() if ours[form] - real[form]
    } == {}


@pytest.mark.parametrize(
    "profile", ["profile-xtuml/xtUML", "profile-designer/C_Cpp", "profile-designer/Deployment"]
)
def test_a_domain_starts_from_a_real_profile(tmp_path, profile):
    path = shared(f"corpus/papyrus/{profile}.profile.uml")
    assert hanrei("domain", "new", tmp_path / "team", "--from-profile", path).status == 0
    assert hanrei("domain", "test", tmp_path / "team", "--checker", "builtin").status == 0
    assert DomainCatalog(tmp_path).find("team").notation.name == path.name.partition(".")[0]


def test_an_ecore_notation_means_the_same_as_its_text(tmp_path):
    new_domain(tmp_path / "text")
    new_domain(tmp_path / "drawn", is_drawn=True)
    text, drawn = (DomainCatalog(tmp_path).find(name).notation for name in ("text", "drawn"))
    assert outline(drawn) == outline(text)
    assert [[each.name for each in part] for part in (drawn.commons, drawn.results)] == [["Cell"], ["flat"]]


def test_an_ecore_class_must_say_what_it_is(tmp_path):
    new_domain(tmp_path / "drawn", is_drawn=True)
    path = tmp_path / "drawn/notation.ecore"
    path.write_text(path.read_text().replace('eSuperTypes="#//Action"', 'eSuperTypes="#//Acton"'))
    report = refusal_of(DomainCatalog(tmp_path).find, "drawn")
    assert "notation.ecore:" in report and "class 'drain'" in report and "did you mean 'Action'?" in report
