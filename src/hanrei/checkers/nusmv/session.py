"""A running NuSMV that takes one command at a time, and keeps what it has computed between them."""

import os
import re
import shutil
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from hanrei.checkers.interface import Job
from hanrei.checkers.nusmv.output import EMPTY_SET, PROMPTS, SpecResult, verdicts
from hanrei.checkers.process import Child, one_line, workspace, write

SETTING = "HANREI_NUSMV"
# NuSMV reads 65,536 characters of a line, and runs the rest too: by a shell, if that starts with "!".
LONGEST_COMMAND = 65_000
_DONE = "hanrei_done"
_DEPTH = re.compile(r"(?:New diameter:|found with bound) (\d+)")


def find_binary() -> str | None:
    """The setting if there is one; else one on the PATH or beside the running Python."""
    folders = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    for name in [os.environ[SETTING]] if os.environ.get(SETTING) else ["NuSMV", "nusmv", "nuXmv"]:
        if found := shutil.which(name, path=folders):
            return str(Path(found).absolute())
    return None


class NoVerdict(Exception):
    """Its text is a reason for Undecided."""


class Session(ExitStack):
    """Takes the text of a model and of its order of variables. Leaving the `with` block ends NuSMV."""

    def __init__(self, stem: str, model: str, order: str, job: Job) -> None:
        super().__init__()
        with ExitStack() as stack:
            folder = stack.enter_context(workspace())
            for suffix, text in (("smv", model), ("ord", order), ("commands", "")):
                write(folder, f"{stem}.{suffix}", text, job)
            # Without -s, NuSMV would first run the commands in the user's .nusmvrc.
            command = [find_binary() or "NuSMV", "-s", "-int", "-i", f"{stem}.ord", f"{stem}.smv"]
            theirs, ours = os.pipe()
            self._commands = stack.enter_context(os.fdopen(ours, "wb", buffering=0))
            with os.fdopen(theirs, "rb"):  # closes our copy of NuSMV's end
                self.child = stack.enter_context(Child(command, folder, job, stdin=theirs))
            self.push(stack.pop_all())
        self.depth = 0
        self._log, self._lines = job.keep and job.keep / f"{stem}.commands", self.child.lines()
        self._errors: list[str] = []

    def run(self, command: str) -> list[str]:
        """What the command prints. It counts only once NuSMV has gone on to the next command."""
        if len(command) > LONGEST_COMMAND:
            raise NoVerdict("a formula is too long for NuSMV; split the property, or use another checker")
        if self._log:
            with self._log.open("a", encoding="utf-8") as log:
                print(command, file=log)
        with suppress(BrokenPipeError):  # its last words say more
            self._commands.write(f"{command}\necho {_DONE}\n".encode())
        printed: list[str] = []
        for line in self._lines:
            line = PROMPTS.sub("", line)
            if line.strip() == _DONE:
                return printed
            if depth := _DEPTH.search(line):
                self.depth = int(depth[1])
            else:
                printed.append(line)
        raise NoVerdict(self.child.failure or f"{self.child.name} ended without a verdict{_quoted(printed)}")

    def prepare(self, *commands: str) -> None:
        for command in commands:
            self._errors += [line for line in self.run(command) if not line.startswith("***")]
        if any(EMPTY_SET in line for line in self._errors):  # a mere warning, after which everything is true
            raise NoVerdict(f"{self.child.name} finds no first state in the program")

    def verdict(self, command: str) -> SpecResult:
        printed = self.run(command)
        if len(found := verdicts(printed)) != 1:
            raise NoVerdict(f"{self.child.name} gave no verdict{_quoted(self._errors + printed)}")
        return found[0]


def _quoted(lines: list[str]) -> str:
    return f": {text[:400]}" if (text := one_line(lines)) else ""
