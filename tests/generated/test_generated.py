"""hanrei says of generated designs what the oracle says, however it is asked. `make agree` tries more."""

import pytest
from generated.trial import KINDS, Report, kind_of, trial
from support.tools import require

SEEDS = range(16 * len(KINDS))


@pytest.mark.parametrize("kind", sorted(set(KINDS)))
def test_no_verdict_changes(kind, tmp_path):
    if kind == "whole":
        require("spin")
    total = Report()
    for seed in (seed for seed in SEEDS if kind_of(seed) == kind):
        total.add(trial(seed, tmp_path, ["spin"]))
        if total.failures:
            pytest.fail("\n".join(total.failures), pytrace=False)
    assert not list(total.weaknesses())
