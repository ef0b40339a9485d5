"""Fuzzes one reader with atheris: `make fuzz TARGET=plantuml MINUTES=60`.

A target is a module of `targets/` with three functions:

    seeds()                  valid inputs, as bytes
    mutate(data, random)     another input, near enough to get past the first syntax error
    run(data, folder)        gives the input to hanrei; it may write to the folder

`run` must return or raise InputError. Anything else, or a hang, is a find: the shortest input for each
place is kept with its traceback in OUT/TARGET/finds, and the search goes on.
"""

import argparse
import hashlib
import importlib
import pkgutil
import resource
import signal
import sys
import tempfile
import traceback
from pathlib import Path
from random import Random

import atheris
from fuzz import targets

CPU_SECONDS, MEMORY, MAX_BYTES = 10, 4 << 30, 40_000


class Hang(BaseException):
    pass


def interrupt(*_):
    raise Hang


def place_of(error):
    frames = [each for each in traceback.extract_tb(error.__traceback__) if "hanrei" in each.filename]
    if isinstance(error, Hang | RecursionError | MemoryError):  # where these strike is chance
        frames = frames[:6]
    last = f"{Path(frames[-1].filename).stem}-{frames[-1].name.strip('<>')}" if frames else "harness"
    return f"{type(error).__name__}-{last}"


def keep(data, error, finds):
    path = finds / place_of(error)
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)
        path.with_suffix(".txt").write_text("".join(traceback.format_exception(error, limit=-40)))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("target", choices=[each.name for each in pkgutil.iter_modules(targets.__path__)])
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--out", type=Path, default=Path(".fuzz"))
    options = parser.parse_args()
    corpus, finds = (options.out / options.target / name for name in ("corpus", "finds"))
    for each in (corpus, finds):
        each.mkdir(parents=True, exist_ok=True)
    # Only what the target imports at its top is instrumented.
    with atheris.instrument_imports(include=["hanrei"], exclude=["hanrei.languages.generated"]):
        target = importlib.import_module(f"fuzz.targets.{options.target}")
    from hanrei.errors import InputError

    for seed in target.seeds():
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    folder = Path(tempfile.mkdtemp(dir=corpus.parent))

    def try_one(data):
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
            target.run(data, folder)
        except InputError:
            pass
        except (Exception, Hang) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            keep(data, error, finds)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    signal.signal(signal.SIGVTALRM, interrupt)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    flags = {
        "max_total_time": int(options.minutes * 60),
        "max_len": getattr(target, "MAX_BYTES", MAX_BYTES),
        "len_control": 0,
        "cross_over": 0,
        "mutate_depth": 3,
        "rss_limit_mb": 0,
        "report_slow_units": 3600,  # by the clock on the wall, which depends on the load
        "print_final_stats": 1,
        "artifact_prefix": f"{finds}/",
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{name}={value}" for name, value in flags.items())]
    atheris.Setup(
        arguments, try_one, custom_mutator=lambda data, size, seed: target.mutate(data, Random(seed))[:size]
    )
    atheris.Fuzz()


main()
