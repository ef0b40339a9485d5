"""Builds results for the views' tests."""

from pathlib import Path

from hanrei.results import Inspection, PropertyResult, Result


def result_of(run, name="deadlock", **inspected):
    """A result in which the run violates one property."""
    inspection = Inspection(Path("design.uml"), "Papyrus", {"states": 2}, [], [], [], {}, [])
    vars(inspection).update(inspected)
    return Result(
        inspection, [PropertyResult(name, "violated", "spin", counterexamples=[run.counterexample()])]
    )
