"""Opens model files, and follows references between them."""

import stat
from collections.abc import Sequence
from pathlib import Path

from hanrei.errors import InputError, Problem, unreadable
from hanrei.readers.xmi.addresses import Addresses
from hanrei.readers.xmi.dialects import read_document
from hanrei.readers.xmi.limits import Allowance, LimitError
from hanrei.readers.xmi.parsing import Xml, parse
from hanrei.readers.xmi.tree import Document, Node
from hanrei.runtime.inputs import noted


def parse_file(path: Path, allowance: Allowance | None = None) -> Xml:
    """The XML in a file, or the model in an archive."""
    allowance = allowance or Allowance()
    allowance.spend("files", 1, path)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(Problem("cannot be read: it is a folder, a pipe or a device", str(path)))
        allowance.spend("bytes", status.st_size, path)
        with path.open("rb") as file:
            data = noted(path, file.read(status.st_size))
    except OSError as error:
        raise unreadable(path, error) from None
    if data.startswith(b"PK"):
        from hanrei.readers.xmi.archives import parse_archive

        return parse_archive(data, path, allowance)
    return parse(data, path, allowance)


class Files:
    def __init__(self, path: Path, search_path: Sequence[Path]) -> None:
        self._allowance = Allowance()
        self._addresses = Addresses(path, search_path)
        self.main = self._read(path)
        self._documents: dict[Path, Document | str] = {path.resolve(): self.main}
        self._found: dict[tuple[Document, str], Document | str] = {}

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

    def _read(self, path: Path) -> Document:
        return read_document(parse_file(path, self._allowance), path, self._allowance)

    def _find(self, origin: Document, address: str) -> Document | str:
        path = self._addresses.find(address, origin.path)
        if isinstance(path, str):
            return path
        if (key := path.resolve()) not in self._documents:
            try:
                self._documents[key] = self._read(path)
            except LimitError:
                raise
            except InputError:  # Its message may quote the file, which need not be a model at all.
                self._documents[key] = f"{path} is no readable model; `hanrei inspect` on it says why"
        return self._documents[key]
