import subprocess
import sys

import pytest
from support.domains import expansion_of, refusal_of, write_design, write_domain

from hanrei.mappings import find_domains
from hanrei.mappings.catalog import DomainCatalog
from hanrei.readers import read_model

MARK = "stereotype Mark on Class\nrule mark: Class «Mark» {}\n"


def detected(folder, design, *requested):
    return [each.name for each in find_domains(read_model(write_design(folder, design)), requested, folder)]


@pytest.mark.parametrize(
    ("design", "names"),
    [
        ("class A <<UserType>>\nclass B <<Resource>>", ["shared-resources"]),
        ("class A <<Task priority=1>>", ["rtos"]),
        ("class A <<Task>>", []),
        ("class A <<Block>>", []),
        ("class A {\n<<get>> size()\n}", []),
        ("class A <<Task priority=1>>\nclass B <<Resource capacity=2>>", ["rtos", "shared-resources"]),
    ],
)
def test_stereotypes_choose_the_domains(tmp_path, design, names):
    assert detected(tmp_path, design) == names


@pytest.mark.parametrize(
    ("design", "domain"),
    [
        ("class A <<Task>>", "rtos"),
        ("class A <<usertype>>\nclass B <<resource>>", "shared-resources"),
        ("class A <<Block>>", None),
        ("class A {\n<<get>> size()\n}", None),
        ("class A <<Resource capacity=1>>", None),
    ],
)
def test_a_domain_that_may_be_meant_is_listed_as_an_assumption(tmp_path, design, domain):
    guesses = expansion_of(write_design(tmp_path, design)).model.guesses
    assert [each.text.split('"')[1] for each in guesses] == ([domain] if domain else [])


def test_a_comment_does_not_name_the_domain(tmp_path):
    (write_domain(tmp_path, "") / "domain.rules").write_text(
        f"# domain for toys\ndomain toy version 1\n{MARK}"
    )
    assert DomainCatalog(tmp_path).by_name().keys() & {"toy", "for"} == {"toy"}


def test_detection_can_be_switched_off(tmp_path):
    assert detected(tmp_path, "class A <<Task priority=1>>", "none") == []


@pytest.mark.parametrize("entry", ["toy", "toy@1", "toy@1.2", "toy==1.2.3", "toy 1.2", "./domains/toy@1.2"])
def test_a_domain_is_found_by_name_folder_and_version(tmp_path, entry):
    write_domain(tmp_path / "domains", MARK)
    assert DomainCatalog(tmp_path).find(entry).version == "1.2.3"


@pytest.mark.parametrize("version", ["2", "1.20", "1.2.4"])
def test_another_version_is_refused(tmp_path, version):
    write_domain(tmp_path, MARK)
    assert "is 1.2.3" in refusal_of(DomainCatalog(tmp_path).find, f"toy@{version}")


def test_an_installed_package_is_read_and_never_run(tmp_path, monkeypatch):
    site = tmp_path / "site"
    folder = write_domain(site / "acme", MARK)
    for package in (site / "acme", folder):
        (package / "__init__.py").write_text("raise SystemExit('imported')")
    (info := site / "acme-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: acme\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[hanrei.domains]\ntoy = acme.toy\n")
    monkeypatch.syspath_prepend(site)
    assert DomainCatalog(tmp_path).by_name()["toy"] == (folder, "package acme")
    assert DomainCatalog(tmp_path).find("toy@1").folder == folder
    assert "acme" not in sys.modules


def test_two_domains_may_not_share_a_stereotype(tmp_path):
    write_domain(tmp_path, MARK, name="one")
    write_domain(tmp_path, MARK, name="two")
    assert "«Mark» is already declared" in refusal_of(
        expansion_of, write_design(tmp_path, "class A"), "one", "two"
    )


def test_a_plain_model_loads_no_engine(tmp_path):
    script = (
        "import sys, pathlib; from hanrei import mappings, readers;"
        "model = readers.read_model(pathlib.Path(sys.argv[1]));"
        "assert mappings.expand(model, mappings.find_domains(model, [], pathlib.Path())).model is model;"
        "print([name for name in sys.modules if 'mappings.' in name or 'Rules' in name])"
    )
    command = [sys.executable, "-c", script, write_design(tmp_path, "class A")]
    assert (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout
        == "['hanrei.mappings.forward', 'hanrei.mappings.forward.expansion']\n"
    )


def test_a_nearer_domain_keeps_the_words_that_it_shares_with_another(tmp_path):
    rules = "stereotype Task on Class { priority: Integer }\nrule task: Class «Task» {}"
    (examples := write_domain(tmp_path, rules) / "examples").mkdir()
    assert detected(tmp_path, "class A <<Task priority=1>>") == ["toy"]
    write_domain(tmp_path, rules, name="copy")
    assert detected(examples, "class A <<Task priority=1>>") == ["toy"]
