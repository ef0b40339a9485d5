"""Draws PlantUML source with a local jar. No server is ever asked."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

SETTING = "HANREI_PLANTUML"
SECONDS = 120
END = "<!--end of a hanrei diagram-->"
PIPE = ("-tsvg", "-nometadata", "-charset", "UTF-8", "-pipe", "-pipedelimitor", END)
# Relative to the prefix of the `plantuml` command: Debian's, conda-forge's, Homebrew's and Fedora's.
_JARS = ("share/plantuml/plantuml.jar", "lib/plantuml.jar", "libexec/plantuml.jar", "share/java/plantuml.jar")
_JAVA_OPTIONS = (
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Djava.awt.headless=true",
)


kept: Callable[[Sequence[str]], list[str] | None] | None = None  # see plantuml_server


class DrawingError(Exception):
    """PlantUML is absent, or gave no picture."""


def missing() -> str | None:
    """What to install before diagrams can be drawn."""
    try:
        command()
    except DrawingError as error:
        return str(error)
    return None


def version() -> str:
    first_line = _run(["-version"], "").stdout.partition("\n")[0]
    if not first_line.startswith("PlantUML"):
        raise DrawingError(f"Java cannot run {_jar()}")
    return first_line


def draw(sources: Sequence[str]) -> list[str]:
    """The SVG of each source. Starting Java is most of the cost, so all are drawn in one run."""
    if kept and (drawn := kept(sources)) is not None:
        return drawn
    done = _run([*PIPE], "".join(sources))
    pictures = [picture.strip() for picture in done.stdout.split(END)[:-1]]
    if done.returncode or len(pictures) != len(sources):
        raise DrawingError(f"PlantUML failed with status {done.returncode}: {done.stderr.strip()[:300]}")
    return pictures


def draw_png(source: str, limit: int) -> bytes:
    """Whatever lies beyond `limit` pixels is cut off."""
    with tempfile.TemporaryDirectory(prefix="hanrei-") as folder:
        (path := Path(folder, "diagram.puml")).write_text(source, encoding="utf-8")
        done = _run(
            [f"-DPLANTUML_LIMIT_SIZE={limit}", "-tpng", "-nometadata", "-charset", "UTF-8", str(path)], ""
        )
        if done.returncode or not path.with_suffix(".png").exists():
            raise DrawingError(f"PlantUML failed with status {done.returncode}: {done.stderr.strip()[:300]}")
        return path.with_suffix(".png").read_bytes()


def _run(arguments: list[str], text: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command() + arguments, input=text, capture_output=True, encoding="utf-8", timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        raise DrawingError(f"PlantUML did not finish in {SECONDS} s") from None
    except OSError as error:
        raise DrawingError(f"PlantUML could not be started: {error}") from None


def command() -> list[str]:
    jar = _jar()
    java = shutil.which("java")
    if not java:
        raise DrawingError("install Java (`apt install default-jre-headless`)")
    return [java, *_JAVA_OPTIONS, "-jar", str(jar)]


def _jar() -> Path:
    if named := os.environ.get(SETTING):
        if not Path(named).is_file():
            raise DrawingError(f"{SETTING} must name plantuml.jar, but there is no file '{named}'")
        return Path(named)
    if launcher := shutil.which("plantuml"):
        for jar in _JARS:
            if (found := Path(launcher).resolve().parent.parent / jar).is_file():
                return found
    raise DrawingError(
        f"install PlantUML (`apt install plantuml`), or set {SETTING} to the path of plantuml.jar"
    )
