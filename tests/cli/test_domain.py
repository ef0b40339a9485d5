import pytest
from support.command import hanrei


@pytest.fixture
def domain(tmp_path):
    hanrei("domain", "new", tmp_path / "toy")
    return tmp_path / "toy"


def edit(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def run_test(domain, *options):
    return hanrei("domain", "test", domain, "--checker", "builtin", *options)


def test_a_wrong_verdict_fails(domain):
    edit(domain / "examples/expected.toml", '"holds"', '"violated"')
    outcome = run_test(domain)
    assert outcome.status == 1 and "FAILED  torch-mended" in outcome.out and "got holds" in outcome.out


def test_a_changed_diagram_fails_until_it_is_updated(domain):
    edit(domain / "domain.rules", "} left", "} to go")
    outcome = run_test(domain)
    assert outcome.status == 1 and "lacks 'coin: {1 left}'" in outcome.out
    assert run_test(domain, "--update").status == run_test(domain).status == 0
    assert "coin: {1 to go}" in (domain / "examples/torch.flat-battery.txt").read_text(encoding="utf-8")


def test_lines_of_one_lifeline_must_come_in_order(domain):
    (domain / "examples/torch.flat-battery.txt").write_text("coin: not enough charge\ncoin: {1 left}\n")
    assert run_test(domain).status == 1


def test_unused_rules_are_named(domain):
    (domain / "more.rules").write_text("stereotype idle on State\nrule idle: State «idle» { rest }", "utf-8")
    outcome = run_test(domain)
    assert outcome.status == 0 and f"unused  idle ({domain / 'more.rules'}:2)" in outcome.out


def test_an_example_can_expect_a_refusal(domain):
    edit(domain / "examples/torch-mended.puml", "charge=4", "charge=-4")
    assert "a charge cannot be negative" in run_test(domain).out
    edit(domain / "examples/expected.toml", 'flat-battery = "holds"', 'error = "cannot be negative"')
    assert run_test(domain).status == 0


def test_an_example_without_expectations_fails(domain):
    (domain / "examples/third.puml").write_bytes((domain / "examples/torch.puml").read_bytes())
    assert "add a table [third]" in run_test(domain).out


def test_list_shows_a_domain_with_mistakes(domain, monkeypatch):
    monkeypatch.chdir(domain.parent)
    edit(domain / "domain.rules", "include Cell", "include Cel")
    lines = hanrei("domain", "list").out.splitlines()
    assert "did you mean 'Cell'?" in lines[0] and sum("shipped" in each for each in lines) == 3
    assert run_test(domain).status == 2


def test_nothing_of_the_users_is_overwritten(domain):
    rules = domain / "domain.rules"
    before = rules.read_bytes()
    assert (
        hanrei("domain", "new", domain).status == hanrei("domain", "profile", domain, "-o", rules).status == 2
    )
    assert rules.read_bytes() == before
    assert [hanrei("domain", "profile", domain, "-o", domain / "Toy.profile.uml").status for _ in "12"] == [
        0,
        0,
    ]
