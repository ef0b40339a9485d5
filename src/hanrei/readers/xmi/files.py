"""Opens model files, and follows references between them. Only local files are ever opened."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.dialects import read_document
from hanrei.readers.xmi.parsing import parse
from hanrei.readers.xmi.tree import Document, Node


class Files:
    def __init__(self, search_path: Sequence[Path]) -> None:
        self._search_path = search_path
        self._documents: dict[Path, Document] = {}
        self._found: dict[tuple[Document, str], Document | str] = {}

    def open(self, path: Path) -> Document:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise InputError(Problem(f"cannot read the file: {error.strerror}", str(path))) from None
        if data.startswith(b"PK"):
            from hanrei.readers.xmi.archives import parse_archive

            document = read_document(parse_archive(data, path), path)
        else:
            document = read_document(parse(data, path), path)
        self._documents[path.resolve()] = document
        return document

    def follow(self, reference: Node) -> Node | str:
        """The element that an href names, or why it cannot be had."""
        address, _, fragment = reference.attributes["href"].partition("#")
        key = (reference.document, address)
        if key not in self._found:
            self._found[key] = self._find(*key) if address else reference.document
        document = self._found[key]
        if isinstance(document, str):
            return document
        id = fragment.partition("?")[0]
        return document.ids.get(id) or f"{document.path} has no element with the id '{id}'"

    def _find(self, origin: Document, address: str) -> Document | str:
        for path in self._candidates(origin, address):
            try:
                if path.is_file():
                    return self._documents.get(path.resolve()) or self.open(path)
            except InputError as error:
                return str(error)
            except (OSError, ValueError):  # The address is no possible name of a file.
                continue
        return f"the file '{address}' was not found; put it beside the model or on the search path"

    def _candidates(self, origin: Document, address: str) -> Iterator[Path]:
        from urllib.parse import unquote

        address = unquote(address).replace("\\", "/")
        scheme = re.match(r"[A-Za-z][\w+.-]*:/*", address)
        if not scheme and not address.startswith("//"):
            yield origin.path.parent / address
        elif scheme and scheme[0].startswith("file:") and scheme[0].count("/") != 2:
            yield Path("/" + address[scheme.end() :])
        # What pathmap://NAME/ or platform:/resource/ stands for is unknown, so try ever shorter endings.
        parts = [part for part in address[scheme.end() if scheme else 0 :].split("/") if part.strip(".")]
        for start in range(len(parts)):
            for folder in (*self._search_path, origin.path.parent):
                yield folder.joinpath(*parts[start:])
