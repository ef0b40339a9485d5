"""Real exports, against counts that were made independently."""

import csv

import pytest
from support.xmi_files import SHARED, every, labels

from hanrei.metamodels import uml
from hanrei.metamodels.validate import validate
from hanrei.readers.xmi import read_xmi

CORPUS = SHARED / "corpus"

pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is absent")


def manifest():
    if not CORPUS.is_dir():
        return []
    with (CORPUS / "MANIFEST.tsv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["here"] == "yes"]


@pytest.mark.parametrize("row", manifest(), ids=lambda row: row["file"])
def test_counts(row):
    model = read_xmi(CORPUS / row["file"])
    validate(model)
    counts = [
        sum(each.file == model.file for each in every(model, kind))
        for kind in (uml.StateMachine, uml.State, uml.Transition)
    ]
    assert counts == [int(row[column]) for column in ("state_machines", "states", "transitions")]


@pytest.mark.parametrize(
    "twins",
    [
        ("miwg/tc7.xmi", "miwg/tc7-canonical.xmi"),
        ("magicdraw/sca-calculator.xml", "magicdraw/sca-calculator-md16.mdxml"),
    ],
)
def test_one_model_in_two_layouts(twins):
    first, second = (labels(read_xmi(CORPUS / name)) for name in twins)
    assert first == second
