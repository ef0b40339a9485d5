"""Verify designs, and show how each fault comes about."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from hanrei.checkers import CHECKER_NAMES
from hanrei.cli.options import add_model_options, amount, seconds

if TYPE_CHECKING:
    from hanrei.results import PropertyResult, Result
    from hanrei.views.terminal import Terminal

DEFAULT_OUT = Path("hanrei-out")
_WORST_FIRST = (4, 2, 1, 3, 0)
_OUTCOMES = ("everything holds", "violated", "bad input", "unknown", "internal error")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("models", nargs="+", type=Path, metavar="MODEL", help="XMI from a UML tool, or PlantUML text")
    add_model_options(parser)
    add("--checker", default="auto", choices=("auto", *CHECKER_NAMES, "all"), help="(default: auto)")
    add("--property", action="append", default=[], metavar="NAME", help="run only this check; repeatable")
    add("--formula", action="append", default=[], metavar="TEXT", help="a property to check; repeatable")
    add("--out", type=Path, metavar="DIR", help=f"the output folder (default: {DEFAULT_OUT}/MODEL's stem)")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")
    add("--no-report", action="store_true", help="write no files and draw nothing")
    add("--hunt", action="store_true", help="look for faults in a design too large to prove")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit for each model")
    add("--memory", type=amount, metavar="MB", help="the memory limit for each search")
    add(
        "--max-deadlocks", type=amount, default=5, metavar="N", help="distinct deadlocks to show (default: 5)"
    )


def run(arguments: argparse.Namespace) -> int:
    from hanrei.views import json_output
    from hanrei.views.terminal import Terminal

    terminal = None if arguments.json else Terminal(sys.stdout)
    if len(arguments.models) > 1:
        return _check_several(arguments, terminal)
    [model] = arguments.models
    result = _check(model, arguments.out or DEFAULT_OUT / _stem(model), arguments, terminal)
    if not terminal:
        sys.stdout.write(json_output.text(json_output.of_result(result)))
    return result.exit_status


def _check_several(arguments: argparse.Namespace, terminal: Terminal | None) -> int:
    """One bad file does not stop the others."""
    from hanrei.cli.failure import report
    from hanrei.views import json_output

    statuses, data = [], []
    for model, name in zip(arguments.models, _folder_names(arguments.models), strict=True):
        if terminal:
            terminal.model(model)
        try:
            result = _check(model, (arguments.out or DEFAULT_OUT) / name, arguments, terminal)
        except BrokenPipeError:
            raise
        except Exception as error:
            statuses.append(report(error))
            data.append(json_output.of_failure(model, str(error), statuses[-1]))
        else:
            statuses.append(result.exit_status)
            data.append({} if terminal else json_output.of_result(result))
    if terminal:
        terminal.heading("Summary")
        for model, status in zip(arguments.models, statuses, strict=True):
            terminal.say(f"{model}: {_OUTCOMES[status]}", 2)
    else:
        sys.stdout.write(json_output.text(json_output.of_several(data)))
    return min(statuses, key=_WORST_FIRST.index)


def _check(model: Path, out: Path, arguments: argparse.Namespace, terminal: Terminal | None) -> Result:
    import hanrei
    from hanrei.views.progress_line import ProgressLine

    progress = ProgressLine(sys.stderr)

    def on_verdict(verdict: PropertyResult) -> None:
        progress.clear()
        if terminal:
            terminal.verdict(verdict)

    try:
        result = hanrei.check(
            model,
            config=arguments.config,
            checker=arguments.checker,
            properties=arguments.property,
            formulas=arguments.formula,
            only=arguments.only,
            out=None if arguments.no_report else out,
            timeout=arguments.timeout,
            memory=arguments.memory,
            max_deadlocks=arguments.max_deadlocks,
            hunt=arguments.hunt,
            on_verdict=on_verdict,
            on_progress=progress.show,
        )
    finally:
        progress.clear()
    if terminal:
        terminal.summary(result)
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
