"""Plants each fault of the lists beside this file in a copy of the source, and runs the test that it names.

    python tests/faults/plant.py [WORD ...]     only the faults whose list or name has one of the words

A fault replaces the text `old` of `file`, which is under src/hanrei, by `new`. It is caught if its test
fails, having passed without it. A test that skips, runs out of time or cannot start catches nothing.
A fault that names no test is left to the generated designs, of which it gets up to DESIGNS.
"""

import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCE = ROOT / "src" / "hanrei"
PATIENCE = 1800  # seconds for one run of pytest or of the generated designs
DESIGNS = 1500


class Fault(NamedTuple):
    area: str
    name: str
    file: str
    old: str
    new: str
    test: str = ""

    def __str__(self):
        return f"{self.area}: {self.name}"


def faults():
    return [
        Fault(path.stem, **entry)
        for path in sorted(HERE.glob("*.toml"))
        for entry in tomllib.loads(path.read_text(encoding="utf-8"))["fault"]
    ]


def run_pytest(package, *arguments):
    return run_module(package, "pytest", "-q", "-p", "no:cacheprovider", *arguments)


def run_generated(package):
    """Why the generated designs fail, if they do."""
    done = run_module(package, "generated", f"--designs={DESIGNS}", "--first-failure")
    first = re.search(r"^(seed \d+).*\n +FAILED (.*)", done.stdout, re.MULTILINE)
    return done.returncode == 1 and (": ".join(first.groups()) if first else done.stdout.splitlines()[-2])


def run_module(package, *arguments):
    # Without bytecode, since Python could take that of one fault for another's of the same size.
    path = os.pathsep.join([str(package.parent), str(HERE.parent)])
    settings = {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1", "COLUMNS": "500"}
    return subprocess.run(
        [sys.executable, "-m", *arguments],
        cwd=ROOT,
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def failure(fault, package):
    """How the fault's test fails, if it does."""
    path = package / fault.file
    text = path.read_text(encoding="utf-8")
    if text.count(fault.old) != 1:
        sys.exit(f"{fault}: its old text is not in {fault.file} exactly once")
    path.write_text(text.replace(fault.old, fault.new), encoding="utf-8")
    try:
        if not fault.test:
            return run_generated(package)
        output = run_pytest(package, "--tb=no", fault.test).stdout
        found = re.search(rf"^FAILED {re.escape(fault.test)} - (.*)", output, re.MULTILINE)
        return found[1] if found and "time limit" not in found[1] else None
    except subprocess.TimeoutExpired:
        return None
    finally:
        path.write_text(text, encoding="utf-8")


def main(words):
    chosen = [fault for fault in faults() if not words or any(word in str(fault) for word in words)]
    if not chosen:
        sys.exit("no fault has such a name")
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.copytree(SOURCE, Path(folder, "hanrei"))
        compileall.compile_dir(package, quiet=1)
        tests = dict.fromkeys(fault.test for fault in chosen if fault.test)
        if tests and (clean := run_pytest(package, *tests)).returncode:
            sys.exit(f"{clean.stdout}{clean.stderr}The tests must pass before any fault is planted.")
        if not all(fault.test for fault in chosen) and (why := run_generated(package)):
            sys.exit(f"{why}\nThe generated designs must pass before any fault is planted.")
        caught = 0
        for fault in chosen:
            how = failure(fault, package)
            caught += bool(how)
            print(f"caught   {fault} ({how[:80]})" if how else f"SURVIVED {fault}", flush=True)
    print(f"{caught} of {len(chosen)} faults were caught.")
    return caught < len(chosen)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
