"""Draws PlantUML source with a local jar. No server is ever asked."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from lxml import etree

from hanrei.runtime.process_groups import communicate
from hanrei.views.plantuml_text import INK

SETTING = "HANREI_PLANTUML"
SECONDS = 120
END = "<!--end of a hanrei diagram-->"
_PIPE = ("-nometadata", "-charset", "UTF-8", f"-SdefaultFontColor={INK}", "-pipe")
PIPE = ("-tsvg", *_PIPE, "-pipedelimitor", END)
# Relative to the prefix of the `plantuml` command: Debian's, conda-forge's, Homebrew's and Fedora's.
_JARS = ("share/plantuml/plantuml.jar", "lib/plantuml.jar", "libexec/plantuml.jar", "share/java/plantuml.jar")
_JAVA_OPTIONS = (
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Djava.awt.headless=true",
    # No file or URL is read. 1.2020.2 has no such profile, and only `plantuml_text.escape` stands in the way.
    "-DPLANTUML_SECURITY_PROFILE=SANDBOX",
)
_PNG_START = b"\x89PNG\r\n"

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
    # Its status tells of Graphviz, which sequence diagrams do not need.
    for line in _run(["-version"], "").stdout.decode(errors="replace").splitlines():
        if line.startswith("PlantUML"):
            return line
    raise DrawingError(f"Java cannot run {_jar()}")


def draw(sources: Sequence[str]) -> list[str]:
    """The SVG of each source. Starting Java is most of the cost, so all are drawn in one run."""
    if kept and (drawn := kept(sources)) is not None:
        return drawn
    answers = _output(PIPE, "".join(sources)).split(END.encode())[:-1]
    if len(answers) != len(sources):
        raise DrawingError(f"PlantUML drew {len(answers)} of {len(sources)} diagrams")
    return list(map(picture_in, answers))


def picture_in(answer: bytes) -> str:
    """The SVG in what PlantUML prints for one diagram, fit to stand in a page."""
    # HTML ends comments and processing instructions elsewhere than XML does, and PlantUML puts text in them.
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        svg = etree.fromstring(answer[answer.index(b"<svg") :], parser)  # Java's warnings may come first
    except (ValueError, etree.XMLSyntaxError):
        raise DrawingError("PlantUML gave no picture") from None
    # When it crashes or misses Graphviz, it draws a message in colours of its own, and still exits with 0.
    words = [text.text or "" for text in svg.iter("{*}text")]
    if words and svg.find(f".//*[@fill='{INK}']") is None:
        raise DrawingError(f"PlantUML says: {' '.join(' '.join(words[:4]).split())[:300]}")
    etree.strip_elements(svg, "{*}title")  # newer releases make tooltips of the source, escapes and all
    return etree.tostring(svg, encoding="unicode")


def draw_png(source: str, limit: int) -> bytes:
    """Whatever lies beyond `limit` pixels is cut off."""
    output = _output([f"-DPLANTUML_LIMIT_SIZE={limit}", "-tpng", *_PIPE], source)
    if _PNG_START not in output:
        raise DrawingError("PlantUML gave no picture")
    return output[output.index(_PNG_START) :]


def _output(arguments: Sequence[str], source: str) -> bytes:
    done = _run(arguments, source)
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[:300]
        raise DrawingError(f"PlantUML failed with status {done.returncode}: {said}")
    return done.stdout


def _run(arguments: Sequence[str], source: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return communicate([*command(), *arguments], source.encode(), SECONDS)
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
