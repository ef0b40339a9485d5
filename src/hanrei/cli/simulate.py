"""Step through a design, by hand or by commands on standard input."""

import argparse
from pathlib import Path

from hanrei.cli.options import add_model_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL")
    add_model_options(parser)
    add("--from", dest="saved", type=Path, metavar="RUN", help="start in a saved run: traces/*.run.json")
    add("--step", type=int, metavar="N", help="start after this step of it (default: the last)")
    add("--seed", type=int, default=0, metavar="N", help="of the random steps (default: 0)")


def run(arguments: argparse.Namespace) -> int:
    import hanrei
    from hanrei.errors import InputError, Problem
    from hanrei.tools.simulate.shell import Shell
    from hanrei.views import saved_runs

    if arguments.step is not None and not arguments.saved:
        raise InputError(Problem("--step goes with --from"))
    start = saved_runs.read(arguments.saved) if arguments.saved else None
    simulator = hanrei.simulate(
        arguments.model,
        config=arguments.config,
        only=arguments.only,
        objects=start.objects if start else (),
        seed=arguments.seed,
    )
    shell = Shell(simulator, [each for each in (arguments.model, arguments.config) if each])
    if start:
        shell.start_from(start, arguments.step)
    shell.cmdloop()
    return 0
