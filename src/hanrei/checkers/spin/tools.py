"""Finds SPIN and the C compilers."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

INSTALL = "on Debian or Ubuntu: apt install spin gcc tcc"


class Unavailable(Exception):
    """A program is missing; the message says what to install."""


@dataclass(frozen=True)
class Tools:
    spin: str
    version: str
    quick: tuple[str, ...]  # the compiler that is done soonest
    optimising: tuple[str, ...] | None  # the one whose program runs fastest

    @property
    def preprocessor(self) -> str:
        """SPIN hands this to a shell, so it names the compiler without its folder."""
        return f"{Path(self.quick[0]).name} -E -xc"


def find_tools() -> Tools:
    spin, version = _find_spin()
    tcc = shutil.which("tcc")
    full = next(filter(None, map(shutil.which, ("gcc", "clang", "cc"))), None)
    if full:  # a search waits for memory, so -O2 would only double the time to compile
        return Tools(spin, version, (tcc,) if tcc else (full, "-O0"), (full, "-O1", "-fno-strict-aliasing"))
    if tcc:
        return Tools(spin, version, (tcc,), None)
    raise Unavailable(f"SPIN needs a C compiler, and none is on the PATH ({INSTALL})")


def _find_spin() -> tuple[str, str]:
    """Other tools have the same name, among them PyPI's and conda-forge's, and may come first."""
    other = None
    for folder in os.get_exec_path():
        if found := shutil.which("spin", path=folder or os.curdir):
            path = str(Path(found).absolute())
            if version := _version(path):
                return path, version
            other = other or path
    if other:
        raise Unavailable(f"{other} is another tool, not the SPIN model checker ({INSTALL})")
    raise Unavailable(f"SPIN is not on the PATH ({INSTALL})")


def _version(spin: str) -> str | None:
    try:
        asked = subprocess.run([spin, "-V"], stdin=subprocess.DEVNULL, capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.match(rb"Spin Version ([0-9.]+)", asked.stdout)
    return found[1].decode() if found else None
