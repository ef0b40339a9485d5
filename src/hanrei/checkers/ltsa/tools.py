"""Finds the user's LTSA, and the Java that runs it."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

SETTING = "HANREI_LTSA"
DRIVER = Path(__file__).with_name("Headless.java")
_OPTIONS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-Djava.awt.headless=true")


def jar() -> Path:
    return Path(os.environ.get(SETTING, "")).expanduser().absolute()


def has_ltl() -> bool:
    return jar().with_name("ltl2buchi.jar").is_file()


def no_ltl() -> str:
    return f"for LTL, LTSA needs ltl2buchi.jar beside {jar()}"


def missing() -> str | None:
    if not os.environ.get(SETTING):
        return f"download LTSA 3.0 from https://www.doc.ic.ac.uk/ltsa, and name its ltsa.jar in {SETTING}"
    if not jar().is_file():
        return f"{SETTING} is '{os.environ[SETTING]}', which is no file; name ltsa.jar in it, or unset it"
    if not _java():
        return "LTSA needs a Java development kit, 11 or later, on the PATH (Debian: default-jdk-headless)"
    return None


def command(megabytes: int, settings: Iterable[str], arguments: list[str]) -> list[str]:
    """The jar's manifest brings in ltl2buchi.jar. The driver is compiled as it starts."""
    options = [f"-Xmx{max(megabytes, 64)}m", *_OPTIONS, *(f"-D{setting}" for setting in settings)]
    return [str(_java()), *options, "-cp", str(jar()), str(DRIVER), *arguments]


def _java() -> str | None:
    compiler = shutil.which("javac")
    return shutil.which("java", path=Path(compiler).resolve().parent) if compiler else None
