"""MagicDraw's .mdzip and ArgoUML's .zargo, which are unpacked in memory only."""

import io
import zipfile
import zlib
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.parsing import Xml, parse

MAX_BYTES = 256 * 2**20
# MagicDraw keeps the packages that a project shares with others apart from the rest.
MAGICDRAW = ("com.nomagic.magicdraw.uml_model.model", "com.nomagic.magicdraw.uml_model.shared_model")
SUFFIXES = (".mdxml", ".xmi", ".uml", ".xml")


def parse_archive(data: bytes, path: Path) -> Xml:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _model_members(archive, path)
            # zipfile never gives more than the size that a member declares.
            if sum(member.file_size for member in members) > MAX_BYTES:
                cause = f"the model in this archive is larger than the limit of {MAX_BYTES // 2**20} MB"
                raise InputError(Problem(cause, str(path)))
            contents = [archive.open(member).read(member.file_size) for member in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        raise InputError(Problem(f"the archive cannot be unpacked: {error}", str(path))) from None
    root, *others = (parse(content, path) for content in contents)
    for other in others:
        root.extend(list(other))
    return root


def _model_members(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    members = [member for member in archive.infolist() if member.file_size]
    if found := [member for name in MAGICDRAW for member in members if member.filename == name]:
        return found
    for suffix in SUFFIXES:
        found = [member for member in members if member.filename.lower().endswith(suffix)]
        if len(found) > 1:
            cause = f"the archive holds {len(found)} {suffix} files; unpack it and name the model"
            raise InputError(Problem(cause, str(path)))
        if found:
            return found
    raise InputError(Problem("the archive holds no UML model", str(path)))
