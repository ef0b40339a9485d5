"""Builds and runs pan for a hand-written model, widening each bound that stops it."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hanrei.checkers import process
from hanrei.checkers.interface import Job
from hanrei.checkers.spin.handwritten.source import FLAT, Interrupted, run_tool
from hanrei.checkers.spin.handwritten.summaries import TOO_DEEP, doubt_about, first_error
from hanrei.checkers.spin.tools import Tools

TRAIL = f"{FLAT}.trail"
QUICK_SECONDS = 1.0  # after which a search is worth an optimising compiler
SHORTENING_SECONDS = 1.0
_LONGEST_VECTOR, _BYTES_A_LEVEL = 2**20, 100
_NO_SUCCESSOR = re.compile(r"errors: 0\s+1 states, stored\s+0 states, matched")


class PanResult(NamedTuple):
    """The end of one search. With neither an error nor a doubt, it was complete and found nothing."""

    error: str = ""
    depth: int = 0
    doubt: str = ""
    trail: str = ""
    binary: str = ""
    lack: str = ""  # "depth", "vector" or "time"


class Verifier:
    def __init__(self, folder: Path, tools: Tools) -> None:
        self._folder, self._tools = folder, tools
        self._binaries: dict[tuple[str, ...], str] = {}
        self._vector, self._depth, self._is_long = 2048, 100_000, False

    def search(self, switches: Sequence[str], options: Sequence[str], job: Job) -> PanResult:
        while True:
            may_hurry = not self._is_long and bool(self._tools.optimising)
            seconds = QUICK_SECONDS if may_hurry else job.seconds_left
            found = self._attempt(switches, [f"-m{self._depth}", *options], job, seconds)
            if found.lack == "time" and may_hurry and job.seconds_left > 0:
                self._is_long = True
            elif "reduction invalid" in found.error and "-DXUSAFE" not in switches:
                switches = [*switches, "-DNOREDUCE", "-DXUSAFE"]  # xr and xs are hints, and this one is wrong
            elif found.lack == "vector" and self._vector < _LONGEST_VECTOR:
                self._vector *= 8
            elif found.lack == "depth" and self._depth * 10 * _BYTES_A_LEVEL < job.megabytes * 2**20:
                self._depth *= 10
            else:
                return found

    def shorter(
        self, found: PanResult, switches: Sequence[str], options: Sequence[str], job: Job
    ) -> PanResult:
        """A shorter run to the same error, if one is found soon."""
        if found.depth > 10:
            options = ["-i", f"-m{found.depth + 2}", *options]
            other = self._attempt([*switches, "-DREACH"], options, job, SHORTENING_SECONDS)
            if other.error == found.error and other.trail and other.depth < found.depth:
                return other
        return found

    def output(self, options: Sequence[str], job: Job, binary: str = "") -> list[str]:
        """What pan prints where it does not search. To replay a trail, give the program that wrote it."""
        binary = binary or self._compiled([], job)[0]
        return process.run([binary, *options], self._folder, job)[0] if binary else []

    def ends_blocked(self, job: Job) -> bool:
        """Whether no process can move at the end of the trail in TRAIL. pan tries every step from there."""
        binary, failure = self._compiled(["-DRESUME", "-DNOCLAIM", "-DNOREDUCE", "-DSAFETY"], job)
        if failure:
            raise Interrupted(failure)
        lines, _ = run_tool([binary, "-r", "-n", "-w10", "-m4", "-E"], self._folder, job)
        printed = "\n".join(lines)
        if "VECTORSZ" in printed and self._vector < _LONGEST_VECTOR:
            self._vector *= 8
            return self.ends_blocked(job)
        return bool(_NO_SUCCESSOR.search(printed)) and TOO_DEEP not in printed

    def _compiled(self, switches: Sequence[str], job: Job) -> tuple[str, str]:
        """The program, or why there is none."""
        optimising = self._tools.optimising
        compilers = [optimising] if self._is_long and optimising else [self._tools.quick, optimising]
        failure = None
        for compiler in filter(None, compilers):
            command = (*compiler, "-w", f"-DVECTORSZ={self._vector}", f"-DMEMLIM={job.megabytes}", *switches)
            if command not in self._binaries:
                binary = f"./pan-{len(self._binaries)}"
                _, failure = process.run([*command, "-o", binary, "pan.c"], self._folder, job)
                if failure and job.seconds_left <= 0:  # another check may have more time
                    return "", failure
                self._binaries[command] = "" if failure else binary
            if self._binaries[command]:
                return self._binaries[command], ""
        return "", failure or "SPIN's verifier does not compile"

    def _attempt(
        self, switches: Sequence[str], options: Sequence[str], job: Job, seconds: float
    ) -> PanResult:
        binary, failure = self._compiled(switches, job)
        if failure:
            return PanResult(doubt=failure)
        trail = self._folder / TRAIL
        trail.unlink(missing_ok=True)
        bits = min(24 if self._is_long else 19, job.megabytes.bit_length() + 13)
        brief = replace(job, deadline=min(job.deadline, time.monotonic() + seconds))
        with process.Child([binary, "-n", f"-w{bits}", *options], self._folder, brief) as child:
            lines = list(child.lines())
            ending = child.failure
        error, depth = first_error(lines[::-1] if "-i" in options else lines)
        if any("VECTORSZ" in line for line in lines):
            return PanResult(doubt="a state is too large for SPIN", lack="vector")
        if error and not ending and trail.exists():
            return PanResult(error, depth, trail=trail.read_text("ascii"), binary=binary)
        doubt = doubt_about(lines, job, ending, needs_cycles="-a" in options or "-l" in options)
        is_late = child.limit and brief.seconds_left <= 0
        is_cut = any(TOO_DEEP in line for line in lines)
        return PanResult(doubt=doubt, lack="time" if is_late else "depth" if is_cut else "")
