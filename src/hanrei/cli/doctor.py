"""`hanrei doctor`."""

import argparse
import platform
import sys
from importlib.metadata import version

from hanrei import checkers
from hanrei.errors import InputError
from hanrei.views import plantuml_runner
from hanrei.views.terminal import Terminal


def run(arguments: argparse.Namespace) -> int:
    terminal = Terminal(sys.stdout)

    def show(name: str, status: str) -> None:
        terminal.say(f"{name:<9} {status}", hang=10)

    show("hanrei", f"{version('hanrei')} on Python {platform.python_version()}")
    for name in dict.fromkeys([*(checker.name for checker in checkers.every()), *checkers.names()]):
        try:
            checker = checkers.load(name)
        except InputError as problem:
            show(name, f"broken: {problem}")
            continue
        advice = checker.missing()
        show(name, f"missing: {advice}" if advice else checker.version())
    show("languages", ", ".join(checker.language for checker in checkers.every() if checker.language))
    try:
        show("plantuml", plantuml_runner.version())
    except plantuml_runner.DrawingError as error:
        show("plantuml", f"missing, so diagrams are written as text only: {error}")
    return 0
