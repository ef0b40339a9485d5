"""NuSMV and nuXmv: symbolic search, for every kind of query."""

import os
import time
from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from hanrei.checkers.interface import Answer, Checker, Job
from hanrei.checkers.nusmv import output
from hanrei.checkers.nusmv.session import SETTING, find_binary
from hanrei.checkers.process import run, workspace
from hanrei.steps.queries import Ctl, Query
from hanrei.steps.system import System

if TYPE_CHECKING:
    from hanrei.checkers.handwritten import Reader

_ADVICE = (
    "download NuSMV from https://nusmv.fbk.eu, or build it with `tools/build-nusmv .venv` in hanrei's source;"
    f" then put it on the PATH, or name it in {SETTING}"
)


class NuSmv(Checker):
    name = "nusmv"
    rank = 20
    is_symbolic = True
    language = "smv"
    suffixes = (".smv",)

    def missing(self) -> str | None:
        if find_binary():
            return None
        if setting := os.environ.get(SETTING):
            return f"{SETTING} is '{setting}', which is no program; correct it or unset it"
        return _ADVICE

    def version(self) -> str:
        if not (binary := find_binary()):
            return "not installed"
        with workspace() as folder:
            lines, _ = run([binary, "-h"], folder, Job(time.monotonic() + 10, 1000))
        return output.version(lines) or "unknown"

    def declines(self, system: System, query: Query) -> str | None:
        if isinstance(query, Ctl) and any(group.strong for group in system.fairness):
            return "NuSMV has no CTL under strong fairness; write the property in LTL, or use builtin"
        return None

    def program(self, system: System, queries: Sequence[Query]) -> str:
        from hanrei.checkers.nusmv.program import SmvProgram
        from hanrei.checkers.nusmv.relation import TransitionRelation

        admitted = [query for query in queries if not self.declines(system, query)]
        return SmvProgram(TransitionRelation(system), admitted).text

    def reader(self) -> "Reader":
        from hanrei.checkers.nusmv.handwritten import SmvReader

        return SmvReader()

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        from hanrei.checkers.nusmv.racing import answers

        if admitted := (yield from self.admit(system, queries)):
            yield from answers(system, admitted, job)
