"""`hanrei check` on one model, or on several side by side."""

import argparse
import io
import sys
from contextlib import ExitStack, closing, redirect_stderr
from copy import copy
from functools import partial
from pathlib import Path

import hanrei
from hanrei.cli.failure import UNKNOWN, report
from hanrei.cli.parser import DEFAULT_OUT, given
from hanrei.readers.project import project_path
from hanrei.results import PropertyResult, Result
from hanrei.views import json_output
from hanrei.views.json_output import Json
from hanrei.views.printable import printable
from hanrei.views.progress_line import ProgressLine
from hanrei.views.terminal import Terminal

WAITING_FOR_A_CLUSTER = 4  # models for each core here, where there is then little to do
Captured = tuple[Json, str, str]  # a model's result, standard output and standard error, from a worker


def named_inputs(arguments: argparse.Namespace) -> list[Path]:
    models = arguments.models
    return [*models, *map(project_path, models), *filter(None, (arguments.config, arguments.settings))]


def check_models(arguments: argparse.Namespace) -> list[Json]:
    terminal = None if arguments.json else Terminal(sys.stdout)
    if len(arguments.models) == 1:
        [model] = arguments.models
        return [_attempt(arguments, model, arguments.out or DEFAULT_OUT / _stem(model), terminal)]
    from hanrei import api  # noqa: F401 (imported once, for all the workers)
    from hanrei.runtime import workers
    from hanrei.runtime.resources import cores, half_of_memory
    from hanrei.views.owned_files import discard
    from hanrei.views.plantuml_server import kept_running

    usual = cores() * (WAITING_FOR_A_CLUSTER if arguments.cluster else 1)
    shared, jobs = copy(arguments), min(arguments.jobs or usual, len(arguments.models))
    if not (arguments.memory or arguments.cluster):
        shared.memory = half_of_memory() // jobs
    folders = [(arguments.out or DEFAULT_OUT) / name for name in _folder_names(arguments.models)]
    tasks, found = list(zip(arguments.models, folders, strict=True)), []
    with ExitStack() as stack:
        for folder in () if arguments.no_report else folders:  # this run may end before a model's turn
            discard(folder, named_inputs(arguments))
        if workers.FORKS and not arguments.no_report:
            stack.enter_context(kept_running())
        products = stack.enter_context(closing(workers.in_parallel(partial(_captured, shared), tasks, jobs)))
        for model, product in zip(arguments.models, products, strict=True):
            result, out, err = product or _killed(model)
            found.append(result)
            if terminal:
                terminal.model(model)
            print(out, end="", flush=True)
            print(err, end="", file=sys.stderr, flush=True)
    return found


def _killed(model: Path) -> Captured:
    message = f"{model}: its check was killed, perhaps for lack of memory"
    return json_output.of_failure(model, message, UNKNOWN), "", f"hanrei: {printable(message)}\n"


class _Buffer(io.StringIO):
    """What is written here gets the colours and width of standard output."""

    def isatty(self) -> bool:
        return sys.stdout.isatty()


def _captured(arguments: argparse.Namespace, task: tuple[Path, Path]) -> Captured:
    out = _Buffer()
    with redirect_stderr(io.StringIO()) as err:
        result = _attempt(arguments, *task, None if arguments.json else Terminal(out))
    return result, out.getvalue(), err.getvalue()


def _attempt(arguments: argparse.Namespace, model: Path, out: Path, terminal: Terminal | None) -> Json:
    try:
        result = _check(arguments, model, out, terminal)
    except BrokenPipeError:
        raise
    except Exception as error:
        data = json_output.of_failure(model, str(error), report(error))
        problems = error.problems if isinstance(error, hanrei.InputError) else ()
        return data | {"line": next((each.line for each in problems if each.file == str(model)), 0)}
    return json_output.of_result(result)


def _check(arguments: argparse.Namespace, model: Path, out: Path, terminal: Terminal | None) -> Result:
    progress = ProgressLine(sys.stderr)

    def on_verdict(verdict: PropertyResult) -> None:
        progress.clear()
        if terminal:
            terminal.verdict(verdict)

    options = given(arguments, "config", "settings", "only", "properties", "formulas", "fail_on", "exports")
    options |= given(arguments, "checker", "timeout", "memory", "max_deadlocks", "hunt", "cluster")
    options["out"] = None if arguments.no_report else out
    try:
        result = hanrei.check(model, on_verdict=on_verdict, on_progress=progress.show, **options)
    finally:
        progress.clear()
    if terminal:
        terminal.summary(result)
    for fault in result.own_faults:  # last, and where neither --json nor a redirection hides it
        Terminal(sys.stderr).alarm(f"{model}: {fault}")
    return result


def _stem(model: Path) -> str:
    return model.stem.strip(".") or "model"


def _folder_names(models: list[Path]) -> list[str]:
    """The models' stems, numbered where they would meet."""
    names: dict[str, str] = {}
    for model in models:
        name, number = _stem(model), 1
        while name.casefold() in names:
            number += 1
            name = f"{_stem(model)}-{number}"
        names[name.casefold()] = name
    return list(names.values())
