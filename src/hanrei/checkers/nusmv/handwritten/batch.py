"""One run of NuSMV over every specification of a hand-written file."""

import re
from pathlib import Path
from typing import NamedTuple

from hanrei.checkers import process
from hanrei.checkers.handwritten import Task
from hanrei.checkers.nusmv.output import EMPTY_SET, verdicts
from hanrei.checkers.nusmv.session import find_binary
from hanrei.errors import InputError, Problem

ABORTED = re.compile("terminated by a signal|aborting 'source|Aborting batch mode")
_COPY, _SCRIPT = "model.smv", "commands"
_DIRECTIVE = re.compile(r"^[ \t]*#\s*(?:include|define|if)", re.MULTILINE)
_STARTED, _DONE = "hanrei_started", "hanrei_done"
# NuSMV warns of a model with no fair run, but not if COMPASSION is the cause. Then even FALSE holds.
_PROBE = ("unset counter_examples", "check_ltlspec -p FALSE", "set counter_examples")


class BatchOutput(NamedTuple):
    lines: list[str]  # without the probe's verdict
    is_vacuous: bool  # the model has no initial state, or no fair run
    failure: str | None  # why it did not come to the end


def run_batch(model: Path, source: str, task: Task) -> BatchOutput:
    if (needs_cpp := _DIRECTIVE.search(source)) and not task.is_trusted:
        cause = "this needs the C preprocessor, which can read any file; if you trust it, add --allow-code"
        raise InputError(Problem(cause, str(model), source.count("\n", 0, needs_cpp.end()) + 1))
    probe = _PROBE if needs_cpp or "COMPASSION" in source else ()
    script = ["set on_failure_script_quits", "go", "check_fsm", *probe, f"echo {_STARTED}"]
    script += ["check_property", f"echo {_DONE}", "quit"]
    with process.workspace() as folder:
        # NuSMV 2.5 hands the file's name to a shell unquoted, so the preprocessor gets ours.
        process.write(folder, _COPY, f'#include "{model.absolute()}"\n' if needs_cpp else source, task.job)
        process.write(folder, _SCRIPT, "\n".join(script) + "\n", task.job)
        # Without -s, NuSMV would first run the commands in a .nusmvrc.
        options = ["-s", "-source", _SCRIPT, *(["-pre", "cpp"] if needs_cpp else [])]
        with process.Child([find_binary() or "NuSMV", *options, _COPY], folder, task.job) as child:
            lines = [line.rstrip() for line in child.lines()]
            failure = child.failure
    start = lines.index(_STARTED) if _STARTED in lines else len(lines)
    opening, rest = lines[:start], lines[start + 1 :]
    if isinstance(failure, process.Refusal) and not verdicts(rest):
        raise InputError(_complaint(lines, model))
    preamble = [line for line in opening if not verdicts([line])]
    is_vacuous = any(EMPTY_SET in line for line in opening) or any(spec.holds for spec in verdicts(opening))
    why_stopped = failure or (None if _DONE in rest else "NuSMV's output ends too soon")
    return BatchOutput([*preamble, *(line for line in rest if line != _DONE)], is_vacuous, why_stopped)


def _complaint(lines: list[str], model: Path) -> Problem:
    ours = ("***", "WARNING ***", "###", "The transition relation is total", _STARTED)
    said = [line for line in lines if not line.startswith(ours) and not ABORTED.search(line)]
    text = process.one_line(said)
    line = re.search(r"line (\d+)", text)
    text = re.sub(rf"file {_COPY}: (line \d+ ?: )?", "", text)
    return Problem(f"NuSMV refuses it: {text[:600]}", str(model), int(line[1]) if line else 0)
