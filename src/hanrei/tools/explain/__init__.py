"""`hanrei explain`: the verdicts and counterexamples of a file in a checker's own language."""

from collections.abc import Callable, Iterable
from pathlib import Path

from hanrei import checkers
from hanrei.checkers.handwritten import Outcome, Task, read_text
from hanrei.checkers.interface import Checker
from hanrei.engine.limits import Limits
from hanrei.errors import InputError, Problem, unreadable
from hanrei.tools.explain.results import Explained, Explanation
from hanrei.tools.explain.showing import exhibit_of


def explain(
    file: Path,
    trace: Path | None,
    limits: Limits,
    is_trusted: bool,
    is_fair: bool,
    on_verdict: Callable[[Explained], None] | None,
) -> Explanation:
    checker, model, trace = _inputs(file, trace)
    task = Task(limits.job(checker.name, limits.deadline()), model, is_trusted, is_fair)
    if model and model != file:
        task.notes.append(f"The model is taken to be {model}.")
    explanation = Explanation(file, notes=task.notes)
    for outcome in _outcomes(checker, task, trace):
        exhibit = exhibit_of(outcome, task.notes)
        explanation.properties.append(
            Explained(outcome.name, outcome.verdict, checker.name, outcome.reason, outcome.statement, exhibit)
        )
        if on_verdict:
            on_verdict(explanation.properties[-1])
    if not explanation.properties:
        raise InputError(Problem("this output has no verdict and no trace", str(trace or file)))
    explanation.notes[:] = dict.fromkeys(task.notes)
    return explanation


def _outcomes(checker: Checker, task: Task, trace: Path | None) -> Iterable[Outcome]:
    if trace:
        return checker.reader().parse(read_text(trace), trace, task)
    if lack := checker.missing():
        cause = f"the checker {checker.name} cannot run: {lack}; or give its output with --trace"
        raise InputError(Problem(cause))
    return checker.reader().run(task)


def _inputs(file: Path, trace: Path | None) -> tuple[Checker, Path | None, Path | None]:
    """The checker, the model and the saved output. The file may be either of those."""
    able = [checker for checker in checkers.every() if checker.suffixes]
    for path in filter(None, (file, trace)):
        try:
            path.open("rb").close()
        except OSError as error:
            raise unreadable(path, error) from None
    if owner := next((checker for checker in able if file.suffix.lower() in checker.suffixes), None):
        if trace and not owner.reader().recognises(read_text(trace)):
            raise InputError(Problem(f"this is not the output of {owner.name}", str(trace)))
        return owner, file, trace
    if not trace or trace.samefile(file):
        saved = read_text(file)
        if owner := next((checker for checker in able if checker.reader().recognises(saved)), None):
            return owner, _model_beside(file, owner), file
    suffixes = ", ".join(suffix for checker in able for suffix in checker.suffixes)
    output = "" if trace else " nor a checker's saved output"
    cause = f"this is {'not' if trace else 'neither'} a checker's model ({suffixes}){output}"
    raise InputError(Problem(f"{cause}; a UML design is for `hanrei check`", str(file)))


def _model_beside(saved: Path, checker: Checker) -> Path | None:
    """`lock.pml.trail` and `lock.old.txt` are both taken to be of `lock.pml`."""
    parts = saved.name.split(".")
    stems = (".".join(parts[:end]) for end in range(len(parts) - 1, 0, -1))
    paths = (saved.with_name(stem + suffix) for stem in stems for suffix in checker.suffixes)
    return next(filter(Path.is_file, paths), None)
