"""MagicDraw's .mdzip and ArgoUML's .zargo, which are unpacked in memory only."""

import io
import zipfile
import zlib
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.limits import Allowance
from hanrei.readers.xmi.parsing import Xml, parse

# MagicDraw keeps the packages that a project shares with others apart from the rest.
MAGICDRAW = ("com.nomagic.magicdraw.uml_model.model", "com.nomagic.magicdraw.uml_model.shared_model")
SUFFIXES = (".mdxml", ".xmi", ".uml", ".xml")
DIRECTORY_ENTRY = b"PK\x01\x02"
# zipfile unpacks the others without a bound, whatever size the member declares.
COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError, OverflowError)


def parse_archive(data: bytes, path: Path, allowance: Allowance) -> Xml:
    allowance.spend("members of archives", data.count(DIRECTORY_ENTRY), path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _model_members(archive, path)
            if any(member.compress_type not in COMPRESSIONS for member in members):
                raise InputError(Problem("the archive is not compressed with deflate; unpack it", str(path)))
            allowance.spend("bytes", sum(member.file_size for member in members), path)
            contents = [archive.open(member).read(member.file_size) for member in members]
    except DAMAGE as error:
        raise InputError(Problem(f"the archive cannot be unpacked: {error}", str(path))) from None
    root, *others = (parse(content, path, allowance) for content in contents)
    for other in others:
        root.extend(list(other))
    return root


def _model_members(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    files = (member for member in archive.infolist() if member.file_size)
    members = {member.filename: member for member in files if not member.filename.startswith("__MACOSX/")}
    if found := [members[name] for name in MAGICDRAW if name in members]:
        return found
    for suffix in SUFFIXES:
        found = [member for name, member in members.items() if name.lower().endswith(suffix)]
        if len(found) > 1:
            cause = f"the archive holds {len(found)} {suffix} files; unpack it and name the model"
            raise InputError(Problem(cause, str(path)))
        if found:
            return found
    raise InputError(Problem("the archive holds no UML model", str(path)))
