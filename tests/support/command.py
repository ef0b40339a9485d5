"""Runs the `hanrei` command."""

import contextlib
import io
import json
import sys
from dataclasses import dataclass

from hanrei.cli import main

HANREI = [sys.executable, "-m", "hanrei"]  # for tests that need a process of its own


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def hanrei(*arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
    return Outcome(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
