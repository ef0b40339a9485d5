"""Show which checkers and tools are installed, and how to get the others."""

import argparse
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(arguments: argparse.Namespace) -> int:
    import platform
    from importlib.metadata import version

    from hanrei import checkers
    from hanrei.views import plantuml_runner
    from hanrei.views.terminal import Terminal

    terminal = Terminal(sys.stdout)

    def show(name: str, status: str) -> None:
        terminal.say(f"{name:<10}{status}", hang=10)

    show("hanrei", f"{version('hanrei')} on Python {platform.python_version()}")
    for name in checkers.CHECKER_NAMES:
        checker = checkers.load(name)
        advice = checker.missing()
        show(name, f"missing: {advice}" if advice else checker.version())
    try:
        show("plantuml", plantuml_runner.version())
    except plantuml_runner.DrawingError as error:
        show("plantuml", f"missing, so diagrams are written as text only: {error}")
    return 0
