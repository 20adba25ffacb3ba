"""Zip files, within the stated limits."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmark.api import InputError
from benchmark.inputs import MAX_ARCHIVE, MAX_MEMBERS, check_relative, check_size, reading


@contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with reading(path), zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{path} is damaged or is not a zip file ({error}).") from error


def members(archive: zipfile.ZipFile, path: Path) -> dict[str, zipfile.ZipInfo]:
    """The archive's files by name. Refuses one that unpacks to too much, or has a path that leads out of it."""
    files = [info for info in archive.infolist() if not info.is_dir() and not info.filename.startswith("__MACOSX/")]
    if len(files) > MAX_MEMBERS:
        raise InputError(f"{path} holds more than the limit of {MAX_MEMBERS:,} files.")
    check_size(sum(info.file_size for info in files), MAX_ARCHIVE, f"{path}, unpacked,")
    return {check_relative(_name(info), path): info for info in files}


def read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, limit: int) -> bytes:
    where = f"{archive.filename}/{info.filename}"
    check_size(info.file_size, limit, where)
    if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{where} is encrypted or compressed in an unusual way. Unpack the archive first.")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # With a size, no more is inflated than the archive declared.


def _name(info: zipfile.ZipInfo) -> str:
    """Slack writes names in UTF-8 without setting the flag that says so."""
    return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode(errors="replace")
