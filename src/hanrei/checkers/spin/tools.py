"""Finds SPIN and the C compilers."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.runtime.process_groups import communicate

INSTALL = "on Debian or Ubuntu: apt install spin gcc tcc"
OLDEST = [6, 5]  # driver.c rests on the inside of pan.c
SECONDS_TO_ANSWER = 10


@dataclass(frozen=True)
class Tools:
    spin: str
    version: str
    quick: tuple[str, ...]  # the compiler that is done soonest
    optimising: tuple[str, ...] | None  # the one whose program runs fastest


def find_tools() -> Tools:
    """Raises InputError, which says what to install."""
    spin, version = _find_spin()
    tcc = shutil.which("tcc")
    full = next(filter(None, map(shutil.which, ("gcc", "clang", "cc"))), None)
    if full:  # a search waits for memory, so -O2 would only double the time to compile
        return Tools(spin, version, (tcc,) if tcc else (full, "-O0"), (full, "-O1", "-fno-strict-aliasing"))
    if tcc:
        return Tools(spin, version, (tcc,), None)
    raise InputError(Problem(f"SPIN needs a C compiler, and none is on the PATH ({INSTALL})"))


def _find_spin() -> tuple[str, str]:
    """Other tools have the same name, among them PyPI's and conda-forge's, and may come first."""
    lacks = []
    for folder in os.get_exec_path():
        if found := shutil.which("spin", path=folder or os.curdir):
            path = Path(found).absolute()
            try:
                version = _version(path, path.stat().st_mtime_ns)
            except (OSError, subprocess.SubprocessError) as error:
                lacks.append(f"{path} does not run: {error}")
                continue
            if not version:
                lacks.append(f"{path} is another tool, not the SPIN model checker ({INSTALL})")
            elif [int(part) for part in version.split(".")] < OLDEST:
                lacks.append(f"{path} is SPIN {version}, and hanrei needs 6.5 or later ({INSTALL})")
            else:
                return str(path), version
    raise InputError(Problem(lacks[0] if lacks else f"SPIN is not on the PATH ({INSTALL})"))


@cache
def _version(spin: Path, modified: int) -> str | None:
    # Not in the user's folder, where PyPI's `spin` would load the code that a pyproject.toml names.
    asked = communicate([str(spin), "-V"], b"", SECONDS_TO_ANSWER, cwd=spin.parent)
    if asked.returncode < 0:
        asked.check_returncode()
    found = re.match(rb"Spin Version (\d+(?:\.\d+)*)", asked.stdout)
    return found[1].decode() if found else None
