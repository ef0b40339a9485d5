"""Preprocesses a Promela file. Unless it is trusted, it may run no C and read nothing outside its folder."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.handwritten import Task
from hanrei.checkers.interface import Job
from hanrei.checkers.spin.handwritten import screening
from hanrei.checkers.spin.handwritten.includes import COPY, Copies, Risk
from hanrei.checkers.spin.tools import Tools
from hanrei.errors import InputError, Problem

FLAT = "flat.pml"
_MARKER = re.compile(r'# (\d+) "([\w./+= <>-]*)"[ \d]*')
_OUR_NAMES = re.compile(rf"(?<![\w./-])(?:{re.escape(COPY)}|{re.escape(FLAT)})(?=:)")
_HIDDEN = re.compile(r"\bhidden\b")


class Interrupted(Exception):
    """A signal, a limit or a full disk ended a tool. The model is not at fault."""


def run_tool(command: Sequence[str], folder: Path, job: Job) -> tuple[list[str], str | None]:
    """The tool's output, and why it refuses the model, if it does. Any other failure is Interrupted."""
    lines, failure = process.run(command, folder, job)
    if failure and not isinstance(failure, process.Refusal):
        raise Interrupted(failure)
    return lines, failure


class PromelaSource:
    def __init__(self, model: Path, folder: Path, tools: Tools, task: Task) -> None:
        """Leaves FLAT in the folder, which SPIN must read with no further preprocessing."""
        self._model, self._folder, self._task = model, folder, task
        try:
            self._copies = Copies(model, folder / "source", task.is_trusted)
        except (OSError, RuntimeError) as error:  # such as a name too long, or a loop of links
            raise InputError(Problem(f"it cannot be copied with its includes: {error}", str(model))) from None
        self._refuse(self._copies.risks)
        lines = self._preprocessed(tools).split("\n")
        self.has_c = any(map(screening.embeds_c, lines))
        self.text = "\n".join(lines if task.is_trusted else self._screened(lines))
        if self.has_c:
            task.notes.append(
                "pan does not tell states apart by C's own data unless `c_track` names it, nor by `hidden` "
                "variables; `holds` takes it that neither matters."
            )
        elif _HIDDEN.search(self.text):  # pan would skip a state that differs only in such a variable
            self.text = _HIDDEN.sub("", self.text)
            task.notes.append("`hidden` is ignored, since it can make SPIN miss states.")
        process.write(folder, FLAT, self.text, task.job)

    def without_next(self) -> list[str]:
        """Takes out the formulas that use `X`, which some builds of SPIN lack, and names them."""
        names = []

        def kept(block: re.Match[str]) -> str:
            if not re.search(r"\b(?:X|next)\b", block[2]):
                return block[0]
            names.append(block[1] or " ".join(block[2].split()))
            return "\n" * block[0].count("\n")

        self.text = re.sub(r"\bltl\b\s*(\w*)\s*\{([^{}]*)\}", kept, self.text)
        process.write(self._folder, FLAT, self.text, self._task.job)
        return names

    def renamed(self, text: str) -> str:
        return _OUR_NAMES.sub(lambda _: self._model.name, text)

    def complaint(self, lines: list[str]) -> InputError:
        problems = []
        for line in lines[:10]:
            found = re.match(r"(?:spin: )?([\w./+= -]+):(\d+)[,:\d]* (?:fatal )?(?:[Ee]rror: )?(.*)", line)
            name, number, cause = found.groups() if found else (COPY, "0", line)
            problems.append(self._problem(" ".join(self.renamed(cause).split()), name, int(number)))
        return InputError(*dict.fromkeys(problems))

    def _problem(self, cause: str, name: str, line: int) -> Problem:
        is_own = name == COPY or name not in self._copies.names
        return Problem(cause, str(self._model if is_own else self._model.parent / name), line)

    def _refuse(self, risks: Iterable[Risk]) -> None:
        if not self._task.is_trusted and (risk := next(iter(risks), None)):
            cause = f"{risk.text}; if you trust this file, add --allow-code"
            raise InputError(self._problem(cause, risk.file, risk.line))

    def _preprocessed(self, tools: Tools) -> str:
        compiler, flat = (tools.optimising or tools.quick)[0], self._folder / FLAT
        search = ["-I", str(self._model.absolute().parent)] if self._task.is_trusted else []
        command = [compiler, "-E", "-xc", *search, "-o", f"../{FLAT}", COPY]
        lines, failure = run_tool(command, self._folder / "source", self._task.job)
        if failure:
            raise self.complaint([line for line in lines if "error" in line] or [failure])
        return flat.read_text("utf-8", "replace")

    def _screened(self, lines: list[str]) -> list[str]:
        """Macros can spell anything, so C is looked for after they are expanded."""
        name, number, kept = COPY, 0, []
        for line in lines:
            number += 1
            if marker := _MARKER.fullmatch(line):
                name, number = marker[2], int(marker[1]) - 1
            else:
                self._refuse(Risk(text, name, number) for text in screening.risks_in(line))
                line = screening.harmless(line)
            kept.append(line)
        return kept
