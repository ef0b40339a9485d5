"""`hanrei init`."""

import argparse
import os
import sys

from hanrei.design import Design
from hanrei.errors import InputError, Problem
from hanrei.readers.project import project_path
from hanrei.tools.init.starter import starter_text
from hanrei.views.saving import save
from hanrei.views.terminal import Terminal


def run(arguments: argparse.Namespace) -> int:
    text, path = starter_text(Design(arguments.model)), project_path(arguments.model)
    if arguments.print:
        sys.stdout.buffer.write(text.encode())  # TOML is UTF-8, whatever the locale
        return 0
    if os.path.lexists(path):
        cause = "is there already, and is left as it is; --print shows the suggestions"
        raise InputError(Problem(cause, str(path)))
    save(path, text.encode())
    advice = "Keep the properties that you want, then run `hanrei check`."
    Terminal(sys.stdout).say(f"Wrote {path}. {advice}", wrap=False)
    return 0
