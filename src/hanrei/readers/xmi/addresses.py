"""Finds the local file that an href means. A model may be a stranger's, so it reaches only those nearby."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

MAX_ADDRESS = 1000
MAX_ENDINGS = 20


class Addresses:
    def __init__(self, model: Path, search_path: Sequence[Path]) -> None:
        self._model, self._search_path = model, search_path

    @cached_property
    def _roots(self) -> list[Path]:
        """Eclipse keeps the projects that refer to each other side by side, and git under one folder."""
        roots, home = [*map(_real, self._search_path)], _real(Path(os.path.expanduser("~")))  # noqa: PTH111
        for folder in {_real(self._model.parent), _real(self._model).parent}:  # the model may be a link
            repositories = [each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")]
            wider = [folder.parent, *repositories[:1]]
            roots.append(folder)
            roots += [above for above in wider if above != above.parent and not home.is_relative_to(above)]
        return roots

    def find(self, address: str, origin: Path) -> Path | str:
        """The file, or why there is none. The reason does not tell whether a file out of reach exists."""

        plain = unquote(address).replace("\\", "/")
        if len(plain) > MAX_ADDRESS or "\0" in plain:
            return f"'{address[:MAX_ADDRESS]}' is no name of a file"
        exact = _exact(plain, origin)
        is_barred = exact is not None and not self._is_in_reach(exact)
        # A namesake nearby must not stand in for a file that is only barred.
        if not (is_barred and exact and _is_file(exact)):
            for path in (*filter(None, [exact]), *self._guesses(plain, origin)):
                if _is_file(path) and self._is_in_reach(path):
                    return path
        if is_barred:
            return f"the file '{address}' is not near the model; add its folder to `search_path`"
        return f"the file '{address}' was not found; put it beside the model or on the search path"

    def _is_in_reach(self, path: Path) -> bool:
        return any(map(_real(path).is_relative_to, self._roots))

    def _guesses(self, address: str, origin: Path) -> Iterator[Path]:
        """What pathmap://NAME/ or platform:/resource/ stands for is unknown, so try ever shorter endings."""
        parts = [part for part in address.rpartition(":")[2].split("/") if part.strip(".")][-MAX_ENDINGS:]
        for start in range(len(parts)):
            for folder in (*self._search_path, origin.parent):
                yield folder.joinpath(*parts[start:])


def _exact(address: str, origin: Path) -> Path | None:
    """None for an address on another host, which Windows would contact as soon as the path is looked at."""
    if local := re.fullmatch(r"(?:file:(?://)?/?)?([A-Za-z]:/.*)|file:(?://)?(/[^/].*)", address, re.DOTALL):
        address = local[1] or local[2]
    elif ":" in address.partition("/")[0] or address.startswith(("//", "/??/")):
        return None
    return origin.parent / address


def _real(path: Path) -> Path:
    """Unlike Path.resolve, this does not fail on a loop of links."""
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # The locale cannot spell the name.
        return path


def _is_file(path: Path) -> bool:
    """Unlike Path.is_file, this does not fail on a name that is too long or a folder that is closed."""
    return os.path.isfile(path)  # noqa: PTH113
