"""Opening the files that users bring, within stated limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmark.api import InputError

MB = 1 << 20
MAX_DOCUMENT = 16 * MB
"""One Markdown file, one channel's day, or the text of one email."""
MAX_EMAIL = 200 * MB
"""One email with its attachments."""
MAX_LINE = 32 * MB
MAX_FILE = 1024 * MB
"""A file that is read whole: questions, answers, a manifest."""
MAX_ARCHIVE = 8192 * MB
"""A download, or what is unpacked from a zip file."""
MAX_MEMBERS = 1_000_000


def check_size(size: int, limit: int, what: object) -> None:
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit // MB:,} MB.")


@contextmanager
def reading(path: object) -> Iterator[None]:
    """Turn a failure to read this file into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from error
    except RecursionError as error:
        raise InputError(f"{path} is nested too deeply.") from error


def read_bytes(path: Path, limit: int) -> bytes:
    with reading(path):
        check_size(path.stat().st_size, limit, path)
        return path.read_bytes()


def read_text(path: Path, limit: int = MAX_DOCUMENT) -> str:
    with reading(path):
        check_size(path.stat().st_size, limit, path)
        return path.read_text(encoding="utf-8-sig")


def check_relative(name: str, where: object) -> str:
    """A path from a manifest or an archive, with forward slashes. It must stay inside its folder."""
    path = name.replace("\\", "/")
    if path.startswith("/") or path[1:3] == ":/" or ".." in path.split("/") or "\0" in path:
        raise InputError(f"{where}: the path {name!r} leads out of its folder.")
    return path
