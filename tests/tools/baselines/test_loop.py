"""Edit, check, accept, review: the whole loop on office.uml."""

import json
import re
import shutil
from pathlib import Path

import pytest
from support.teams import accept, check, keys, offers, verdicts
from support.tools import EXAMPLES, require

MODEL = Path("office.uml")


@pytest.fixture(autouse=True)
def office(in_an_empty_folder):
    for name in (MODEL, "SharedResources.profile.uml"):
        shutil.copy(EXAMPLES / name, name)


def add_circular_wait(one, other):
    """After their work, a and b take the two resources in opposite orders."""
    text, applied = MODEL.read_text(), ""
    for worker, order in (("_WorkerA", (one, other)), ("_WorkerB", (other, one))):
        drawn, moves = "", [(verb, each) for verb in ("get", "release") for each in order]
        ids = [*(f"{worker}-x{n}" for n in range(4)), f"{worker}-n6"]
        for node, following, (verb, resource) in zip(ids, ids[1:], moves, strict=False):
            drawn += f'<node xmi:type="uml:OpaqueAction" xmi:id="{node}" name="{verb} {resource}"/>\n'
            drawn += (
                f'<edge xmi:type="uml:ControlFlow" xmi:id="{node}e" source="{node}" target="{following}"/>'
            )
            applied += (
                f'<SharedResources:{verb} xmi:id="{node}s" base_Action="{node}" resource="_o-{resource}"/>'
            )
        text = text.replace(f'target="{worker}-n6"/>', f'target="{ids[0]}"/>{drawn}')
        text = text.replace(f' incoming="{worker}-e5"', "")
    objects = "".join(
        f'<packagedElement xmi:type="uml:InstanceSpecification" xmi:id="_o-{each}" name="{each}" '
        'classifier="_Printer"/>'
        for each in (one, other)
        if f'xmi:id="_o-{each}"' not in text
    )
    text = text.replace("<profileApplication", objects + "<profileApplication")
    MODEL.write_text(text.replace("</xmi:XMI>", applied + "</xmi:XMI>"))


def accept_both():
    accept(MODEL, *offers(check(MODEL, "--property", "deadlock")))


@pytest.mark.parametrize("checker", ["builtin", "spin"])
def test_the_whole_loop(checker):
    require(checker)
    options = ("--checker", checker, *(() if checker == "spin" else ("--property", "deadlock")))
    first = check(MODEL, *options)
    printing, faxing = offers(first)
    assert first.status == 1
    assert "a at get scanner" in printing and "c at get line" in faxing

    accept(MODEL, printing)
    second = check(MODEL, *options)
    assert (second.status, offers(second)) == (1, [faxing])

    accept(MODEL, printing, faxing)
    third = check(MODEL, *options, "--json")
    assert (third.status, verdicts(third)["deadlock"], third.json["stale"]) == (0, "accepted", [])
    Path("main.json").write_text(third.out)

    add_circular_wait("tape", "disk")
    fourth = check(
        MODEL, *options, "--since", "main.json", "--json", "--sarif", "s.json", "--markdown", "s.md"
    )
    changes = fourth.json["changes"]
    assert fourth.status == 1
    assert keys(changes["new"]) == ["deadlock: a at get disk, calling disk; b at get tape, calling tape"]
    assert keys(changes["unchanged"]) == keys(third.json["accepted"])
    assert changes["fixed"] == changes["not_rechecked"] == []
    assert "**1 new, 0 fixed, 2 unchanged**" in Path("s.md").read_text()
    [run] = json.loads(Path("s.json").read_text())["runs"]
    [new] = [each for each in run["results"] if each["baselineState"] == "new"]
    place = new["locations"][0]["physicalLocation"]
    assert (new["level"], new["suppressions"], place["artifactLocation"]) == (
        "error",
        [],
        {"uri": "office.uml"},
    )
    assert re.search(
        'name="get (disk|tape)"', MODEL.read_text().splitlines()[place["region"]["startLine"] - 1]
    )
    assert sum(bool(each["suppressions"]) for each in run["results"]) == 2


def test_the_same_mistake_made_again_under_the_same_names_is_new():
    accept_both()
    add_circular_wait("printer", "scanner")
    outcome = check(MODEL, "--property", "deadlock", "--json")
    assert (outcome.status, len(outcome.json["accepted"])) == (1, 2)
    # Either worker, or both, may be in the second round.
    assert sorted(key.count("#2") for key in outcome.json["properties"][0]["keys"]) == [1, 1, 2]


def test_entries_survive_an_export_with_other_ids_and_another_order():
    accept_both()
    lines = MODEL.read_text().replace("_Worker", "_x").replace("_o-", "_y").splitlines()
    for word in ("<node ", "InstanceSpecification"):
        rows = [n for n, line in enumerate(lines) if word in line]
        for group in [rows] if word != "<node " else [rows[n : n + 7] for n in range(0, 28, 7)]:
            lines[group[0] : group[-1] + 1] = reversed(lines[group[0] : group[-1] + 1])
    MODEL.write_text("\n".join(lines))
    assert check(MODEL, "--property", "deadlock", "--fail-on", "stale").status == 0


def test_a_mended_deadlock_is_fixed_and_its_entry_stale():
    accept_both()
    Path("main.json").write_text(check(MODEL, "--property", "deadlock", "--json").out)
    text = MODEL.read_text()
    for node, resource in (("n1", "fax"), ("n2", "line")):
        text = re.sub(rf'(base_Action="_WorkerD-{node}" resource="_o-)\w+', rf"\g<1>{resource}", text)
    MODEL.write_text(text)
    outcome = check(MODEL, "--property", "deadlock", "--since", "main.json")
    assert outcome.status == 0
    assert re.search(r"Stale .*\n  deadlock: c at get line.*\(office.hanrei.toml:4\)", outcome.out)
    assert "\n  fixed: deadlock: c at get line" in outcome.out
    assert check(MODEL, "--property", "deadlock", "--fail-on", "stale").status == 1
    for options in (("--property", "stuck"), ("--only", "a")):
        partial = check(MODEL, *options, "--since", "main.json", "--json").json
        assert partial["stale"] == partial["changes"]["fixed"] == []
