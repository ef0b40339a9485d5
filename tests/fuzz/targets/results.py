"""The earlier result that `--since` names, compared with a new one."""

import io
from functools import cache

from fuzz import json_mutation, samples

import hanrei
from hanrei.tools.baselines import overview
from hanrei.tools.baselines.comparison import changes, counterparts
from hanrei.tools.baselines.earlier import read_earlier
from hanrei.views import json_output
from hanrei.views.terminal import Terminal

mutate = json_mutation.mutate


@cache
def results():
    models = [samples.ROOT / "examples" / name for name in ("partial-deadlock.uml", "semaphore.uml")]
    checks = ["deadlock", "stuck", "lost-event"]
    return [
        json_output.of_result(hanrei.check(each, checker="builtin", properties=checks)) for each in models
    ]


def seeds():
    return [json_output.text(each).encode() for each in (*results(), json_output.of_several(results()))]


def run(data, folder):
    (folder / "result.json").write_bytes(data)
    earlier = counterparts([each["model"] for each in results()], read_earlier(folder))
    now = [each | {"changes": changes(each, old)} for each, old in zip(results(), earlier, strict=True)]
    json_output.text(json_output.of_several(now)).encode()
    overview.print_changes(Terminal(io.TextIOWrapper(io.BytesIO(), encoding="utf-8")), now, "result.json")
