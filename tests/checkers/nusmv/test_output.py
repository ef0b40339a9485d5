from pathlib import Path

import pytest

from hanrei.checkers.nusmv.output import verdicts, version


def recorded(release):
    return (Path(__file__).parent / "recorded" / f"semaphore.nusmv-{release}.txt").read_text().splitlines()


@pytest.mark.parametrize("release", ["2.5.4", "2.7.0"])
def test_recorded_output(release):
    exclusive, ctl, ltl = verdicts(recorded(release))
    assert version(recorded(release)) == f"NuSMV {release}"
    assert (exclusive.holds, ctl.holds, ltl.holds) == (True, False, False)
    assert exclusive.specification == "AG !(p1.state = critical & p2.state = critical)"
    assert (len(exclusive.changes), len(ctl.changes), len(ltl.changes)) == (0, 8, 12)
    assert (ctl.loop_marks, ltl.loop_marks) == ([1, 2], [3, 4, 5, 6])
    assert ctl.changes[2] == {"_process_selector_": "p2", "p2.running": "TRUE", "p1.running": "FALSE"}
    assert ctl.changes[3] == {"p2.state": "entering", "p2.admitted": "TRUE"}


def test_nuxmv_has_its_own_banner_and_prompt():
    lines = ["*** This is nuXmv 2.0.0 (compiled on Mon)", "nuXmv > -- LTL specification  G p  is true"]
    assert version(lines) == "nuXmv 2.0.0"
    assert [verdict.holds for verdict in verdicts(lines)] == [True]


@pytest.mark.parametrize(
    "line", ["-- invariant !end  is tr", "-- no proof or counterexample found with bound 3"]
)
def test_other_lines_are_no_verdict(line):
    assert verdicts([line]) == []
