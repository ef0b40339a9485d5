"""The planted faults keep up with the source and the tests. `make faults` plants them."""

from faults.plant import SOURCE, faults, run_pytest


def test_each_fault_has_one_place_in_the_source():
    lost = [
        str(fault)
        for fault in faults()
        if (SOURCE / fault.file).read_text(encoding="utf-8").count(fault.old) != 1
    ]
    assert not lost, "bring `old` and `new` up to date in tests/faults/*.toml"


def test_each_fault_in_python_compiles():
    """Or any test would catch it."""
    for fault in (fault for fault in faults() if fault.file.endswith(".py")):
        text = (SOURCE / fault.file).read_text(encoding="utf-8")
        compile(text.replace(fault.old, fault.new), str(fault), "exec")


def test_each_fault_names_a_test_that_exists():
    tests = {fault.test for fault in faults() if fault.test}
    files = sorted({test.partition("::")[0] for test in tests})
    collected = run_pytest(SOURCE, "--collect-only", *files).stdout.splitlines()
    assert not tests - set(collected)
