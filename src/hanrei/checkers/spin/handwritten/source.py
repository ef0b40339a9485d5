"""Preprocesses a Promela file. Unless it is trusted, it may run no C and read nothing outside its folder."""

from __future__ import annotations

import re
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.handwritten import Task, read_text
from hanrei.checkers.spin.tools import Tools
from hanrei.errors import InputError, Problem

COPY, FLAT = "model.pml", "flat.pml"
_SPLICE = re.compile(r"\\[ \t\f\v]*\n")
_GAP = r"(?:[ \t\f\v\0]|/\*(?:[^*]|\*(?!/))*\*/)*"
# Comments are searched too, so that nothing depends on where a preprocessor takes one to end.
_DIRECTIVE = re.compile(rf"(?:^|\*/)[ \t\f\v\0]*(?=(?:#|%:){_GAP}(\w+){_GAP}([^\n]*))", re.MULTILINE)
_READING = re.compile(r"include\w*|import|embed|pragma|line|\d+")
_OPERATORS = re.compile(r"\b(?:_Pragma|__has_include\w*|__has_embed)\b")
_PLAIN_PATH = re.compile(r'"(\w[\w./+ -]*|\./[\w./+ -]*)"')
_MARKER = re.compile(r'# (\d+) "([\w./+ <>-]*)"[ \d]*')
_LITERAL = re.compile(r"""'(?:\\.|[^\\'])'|"((?:\\.|[^\\"])*)"?""")
_EMBEDDED = re.compile(r"(?<![A-Za-z_])c_(?:code|expr|decl|state|track)(?!\w)")


class Source:
    def __init__(self, model: Path, folder: Path, tools: Tools, task: Task) -> None:
        """Leaves FLAT in the folder, which SPIN must read with no further preprocessing."""
        self._model, self._folder, self._task = model, folder, task
        self._copied: set[str] = set()
        self._copy(model, COPY)
        compiler = (tools.optimising or tools.quick)[0]
        search = ["-I", str(model.absolute().parent)] if task.is_trusted else []
        lines, failure = process.run([compiler, "-E", "-xc", *search, "-o", FLAT, COPY], folder, task.job)
        if failure:
            raise self.complaint([line for line in lines if "error" in line] or [failure])
        self.has_c = False
        self.text = self._inspect(read_text(folder / FLAT))
        process.write(folder, FLAT, self.text, task.job)

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text))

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
        return re.sub(
            rf"(?<![\w./-])(?:{re.escape(COPY)}|{re.escape(FLAT)})(?=:)", lambda _: self._model.name, text
        )

    def complaint(self, lines: list[str]) -> InputError:
        problems = []
        for line in lines[:10]:
            found = re.match(r"(?:spin: )?([\w./+ -]+):(\d+)[,:\d]* (?:fatal )?(?:[Ee]rror: )?(.*)", line)
            name, number, cause = found.groups() if found else (COPY, "0", line)
            problems.append(self._problem(" ".join(self.renamed(cause).split()), name, int(number)))
        return InputError(*dict.fromkeys(problems))

    def _problem(self, cause: str, name: str, line: int) -> Problem:
        is_own = name == COPY or name not in self._copied
        return Problem(cause, str(self._model if is_own else self._model.parent / name), line)

    def _refuse(self, what: str, name: str, line: int) -> None:
        if not self._task.is_trusted:
            raise InputError(self._problem(f"{what}; if you trust this file, add --allow-code", name, line))

    def _copy(self, path: Path, name: str) -> None:
        self._copied.add(name)
        text = read_text(path)
        (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_text(text + "\n", encoding="utf-8")
        if self._task.is_trusted:
            return
        text, home = _SPLICE.sub("", text), self._model.absolute().parent.resolve()
        if found := _OPERATORS.search(text):
            self._refuse(f"{found[0]} can read other files", name, text.count("\n", 0, found.start()) + 1)
        for found in _DIRECTIVE.finditer(text):
            if not _READING.fullmatch(found[1]):
                continue
            line, named = text.count("\n", 0, found.start()) + 1, _PLAIN_PATH.match(found[2])
            inner = Path(name).parent / named[1] if named and found[1] == "include" else None
            if not inner or ".." in inner.parts or not (home / inner).resolve().is_relative_to(home):
                self._refuse(f"this #{found[1]} may reach outside the model's folder", name, line)
            elif str(inner) not in self._copied and (home / inner).is_file():
                self._copy(home / inner, str(inner))
            elif str(inner) not in self._copied:  # else the preprocessor would look among the system's files
                (self._folder / inner).parent.mkdir(parents=True, exist_ok=True)
                (self._folder / inner).write_text(f"#error there is no file {inner}\n", encoding="utf-8")

    def _inspect(self, flat: str) -> str:
        """Macros can spell anything, so C is looked for after they are expanded."""
        name, number, kept = COPY, 0, []
        for line in flat.split("\n"):
            number += 1
            if marker := _MARKER.fullmatch(line):
                name, number = marker[2], int(marker[1]) - 1
            else:
                code = _LITERAL.sub(" ", line)
                if found := _EMBEDDED.search(code):
                    self._refuse(f"{found[0]} embeds C, which would run with your rights", name, number)
                    self.has_c = True
                if "#" in code:
                    self._refuse("a # is left after preprocessing", name, number)
                line = line if self._task.is_trusted else _LITERAL.sub(_harmless, line)
            kept.append(line)
        return "\n".join(kept)


def _harmless(literal: re.Match[str]) -> str:
    """SPIN copies strings into C's strings and comments, which they must not be able to end."""
    if literal[1] is None:
        return "34" if '"' in literal[0] else literal[0]
    return '"' + re.sub(r"\\[^nt]|\*(?=/)|%(?=[ns])|\?(?=\?)", " ", literal[1]) + '"'
