"""The `hanrei` command.

`parser` declares the commands. Each has a module with `run(arguments) -> exit status`, which is imported
only when its command is given.
"""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from hanrei.cli.memory import OUT_OF_MEMORY, guard_blas
from hanrei.cli.parser import command_parser
from hanrei.runtime.garbage import rare_collections

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_CLOSED_PIPE = 141  # as a shell reports SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """No exception gets out, since Python would end with status 1, which means "violated"."""
    try:
        return _main(argv)
    except (MemoryError, ImportError, SystemError):  # there was no room even to explain it
        pass
    gc.collect()
    with suppress(Exception):
        print(f"hanrei: {OUT_OF_MEMORY}", file=sys.stderr)
    return 3


@rare_collections()
def _main(argv: Sequence[str] | None) -> int:
    atexit.register(gc.freeze)  # collecting at exit would take a sixth of a small check's time
    guard_blas()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    handlers = {number: signal.getsignal(number) for number in _ENDINGS}
    received: list[int] = []

    def unwind(number: int, frame: object) -> NoReturn:
        """Ends by an exception, so that children are stopped and temporary folders removed."""
        received.append(number)
        raise SystemExit(128 + number)

    try:
        for number, handler in handlers.items():
            if handler == signal.SIG_DFL:  # nohup's choice stands
                signal.signal(number, unwind)
        arguments = command_parser().parse_args(argv)
        status: int = import_module(f"hanrei.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        if received:  # watchfiles makes this of every signal
            return 128 + received[0]
        with suppress(OSError):
            print("hanrei: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    except BrokenPipeError:
        return _CLOSED_PIPE
    except Exception as error:
        from hanrei.cli.failure import report

        return report(error)
    finally:
        _drop_unwritable_output()
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _drop_unwritable_output() -> None:
    """Else Python would try once more on exit, complain, and end with a status of its own."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
