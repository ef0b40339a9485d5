"""`hanrei check --watch`."""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch as changes_in

from hanrei import mappings
from hanrei.readers import read_model
from hanrei.readers.project import project_path, read_project
from hanrei.runtime.inputs import recorded
from hanrei.views.terminal import Terminal

DOMAIN_FILES = ("*.rules", "*.ecore", "common.puml", "common.uml")
LOOK_EVERY = 1000  # ms; also finds what was saved during a check, or in a folder that sends no events
Stamps = dict[Path, tuple[int, int]]


def saves(arguments: argparse.Namespace) -> Iterator[None]:
    """Yields at once, and again whenever a file that the models need has been saved."""
    terminal, inputs = Terminal(sys.stderr), _Inputs(arguments)
    while True:
        inputs.update()
        stamps = inputs.stamps()
        yield
        terminal.heading("Watching for changes; Ctrl-C ends it.")
        saved = inputs.next_change(stamps)
        terminal.heading(f"== {time.strftime('%X')}: {', '.join(path.name for path in saved)} changed ==")


class _Inputs:
    """The files that the models were ever seen to need, so that one which is broken now stays watched."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments, self._domains = arguments, set[Path]()
        self._files = {arguments.settings} - {None}

    def update(self) -> None:
        for model in self._arguments.models:
            self._files |= {model, self._arguments.config or project_path(model)}
            with recorded() as read, suppress(Exception):  # the check will report it
                self._add_domains(model)
            self._files |= set(read)

    def _add_domains(self, path: Path) -> None:
        project = read_project(path, self._arguments.config, self._arguments.settings)
        self._domains |= {project.folder / each for each in project.domain}
        model = read_model(path, [project.folder / each for each in project.search_path], [])
        domains = mappings.find_domains(model, project.domain, project.folder)
        for domain in domains:
            domains += domain.parents
            self._domains.add(domain.folder)

    def stamps(self) -> Stamps:
        found = {}
        rules = (file for folder in self._domains for name in DOMAIN_FILES for file in folder.glob(name))
        for path in (*self._files, *rules):
            with suppress(OSError):
                status = path.stat()
                found[path.resolve()] = status.st_mtime_ns, status.st_size
        return found

    def next_change(self, before: Stamps) -> list[Path]:
        """Folders are watched, since many editors save by putting a new file in the old one's place."""
        folders = {Path(), *self._domains, *(each.resolve().parent for each in self._files)}
        for _ in changes_in(
            *filter(Path.is_dir, folders),
            watch_filter=None,
            recursive=False,
            rust_timeout=LOOK_EVERY,
            yield_on_timeout=True,
        ):
            if differences := before.items() ^ self.stamps().items():
                return sorted({path for path, _ in differences})
        raise KeyboardInterrupt
