"""`hanrei check`, once or at every save."""

import argparse
import sys
from contextlib import nullcontext

from hanrei.cli.checking import check_models, named_inputs
from hanrei.cli.parser import DEFAULT_OUT, given
from hanrei.views import json_output
from hanrei.views.json_output import Json
from hanrei.views.terminal import Terminal

_WORST_FIRST = (4, 2, 1, 3, 0)


def run(arguments: argparse.Namespace) -> int:
    earlier = None
    if arguments.since:
        from hanrei.tools.baselines.earlier import read_earlier

        earlier = read_earlier(arguments.since)  # before this run replaces it
    if arguments.watch:
        _watch(arguments, earlier)  # until it is interrupted
    results = _round(arguments, earlier)
    return int(min((result["status"] for result in results), key=_WORST_FIRST.index))


def _watch(arguments: argparse.Namespace, earlier: list[Json] | None) -> None:
    """Each round is compared with `earlier`, or else with each model's last result."""
    from hanrei.cli.watching import saves
    from hanrei.views.plantuml_server import kept_running

    last: dict[str, Json] = {}
    with nullcontext() if arguments.no_report else kept_running():
        for _ in saves(arguments):
            results = _round(arguments, (list(last.values()) or None) if earlier is None else earlier)
            last |= {result["model"]: result for result in results if "error" not in result}


def _round(arguments: argparse.Namespace, earlier: list[Json] | None) -> list[Json]:
    """Checks the models, compares and sums up their results, and returns them."""
    files, is_several = given(arguments, "junit", "markdown", "sarif"), len(arguments.models) > 1
    if not (is_several or any(files.values()) or earlier is not None):
        results = check_models(arguments)
    else:
        from hanrei.tools.baselines import comparison, overview, summaries

        folder = (arguments.out or DEFAULT_OUT) if is_several and not arguments.no_report else None
        with summaries.prepared(files, folder, named_inputs(arguments), arguments.since) as write:
            results = check_models(arguments)
            if earlier is not None:
                comparison.add_changes(results, earlier)
            written = write(results)
        if not arguments.json and (is_several or "error" not in results[0]):
            overview.show(Terminal(sys.stdout), results, str(arguments.since or "the last check"), written)
    if arguments.json and (is_several or "error" not in results[0]):
        sys.stdout.write(json_output.text(json_output.of_several(results) if is_several else results[0]))
    sys.stdout.flush()
    return results
