"""hanrei says of generated designs what the oracle says, however it is asked. `make agree` tries more."""

import pytest
from generated.trial import Report, trial
from support.tools import require

SEEDS = range(70)


def test_every_variant_has_the_verdicts_of_the_oracle(tmp_path):
    require("spin")
    total = Report()
    for seed in SEEDS:
        total.add(trial(seed, tmp_path, ["spin"]))
        if total.failures:
            pytest.fail("\n".join(total.failures), pytrace=False)
    assert not list(total.weaknesses())
