"""One round of `hanrei check`: the models, what has changed, and the summaries."""

from __future__ import annotations

import argparse
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from hanrei.cli.checking import check_models
from hanrei.views import json_output
from hanrei.views.json_output import Json
from hanrei.views.terminal import Terminal

if TYPE_CHECKING:
    from hanrei.cli.summaries import Summaries

_WORST_FIRST = (4, 2, 1, 3, 0)


def check_round(arguments: argparse.Namespace, earlier: list[Json] | None, since: str) -> list[Json]:
    """Each model's result."""
    with _summaries(arguments) as summaries:
        results = check_models(arguments)
        if earlier is not None:
            from hanrei.tools.baselines import changes, counterparts

            counterpart = counterparts([each["model"] for each in results], earlier)
            for result, old in zip(results, counterpart, strict=True):
                result["changes"] = changes(result, old)
        written = summaries.write(results) if summaries else []
    is_refused = len(results) == 1 and "error" in results[0]
    if arguments.json and not is_refused:
        sys.stdout.write(json_output.text(json_output.of_several(results) if results[1:] else results[0]))
    elif not is_refused and (summaries or earlier is not None):
        from hanrei.tools.baselines import overview

        terminal = Terminal(sys.stdout)
        if results[1:]:
            terminal.heading(f"Summary of {overview.totals(results)}")
            for result in results:
                terminal.say(f"{result['model']}: {overview.outcome(result)}", 2)
        if earlier is not None:
            overview.print_changes(terminal, results, since)
        if written:
            terminal.heading("Summaries")
        for path in written:
            terminal.say(str(path), 2, wrap=False)
    sys.stdout.flush()
    return results


def exit_status(results: list[Json]) -> int:
    return int(min((each["status"] for each in results), key=_WORST_FIRST.index))


def _summaries(arguments: argparse.Namespace) -> AbstractContextManager[Summaries | None]:
    if not (arguments.models[1:] or arguments.junit or arguments.sarif or arguments.markdown):
        return nullcontext()
    from hanrei.cli.summaries import summaries

    return summaries(arguments)
