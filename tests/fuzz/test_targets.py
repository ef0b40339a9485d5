"""A few rounds of each fuzz target, without atheris."""

import importlib
import pkgutil
from contextlib import suppress
from random import Random

import pytest
from fuzz import targets

from hanrei.errors import InputError


@pytest.mark.parametrize("name", [each.name for each in pkgutil.iter_modules(targets.__path__)])
def test_mutated_inputs_give_a_result_or_a_message(name, tmp_path):
    target, random, results = importlib.import_module(f"fuzz.targets.{name}"), Random(1), 0
    seeds = target.seeds()
    for _ in range(24):
        with suppress(InputError):
            target.run(target.mutate(random.choice(seeds), random), tmp_path)
            results += 1
    assert results, "no input got past the reader"
