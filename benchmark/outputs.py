"""Naming files, and writing them whole or not at all."""

import json
import os
import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from benchmark.api import InputError

LEFTOVERS = ".*.[0-9]*.part"
"""The names of what a `write_file` that was killed leaves behind."""


def file_name(name: str) -> str:
    """A name that is safe on every system. Names that had to change get a hash, so that they stay apart."""
    safe = re.sub(r"[^A-Za-z0-9._-]+", "-", name)[-80:].strip(".-")
    return safe if safe and safe == name else f"{safe}-{sha256(name.encode()).hexdigest()[:6]}".lstrip("-")


def write_file(path: Path, content: bytes | str | Iterable[str]) -> None:
    """Replace the file whole, or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                for piece in [content] if isinstance(content, bytes | str) else content:
                    file.write(piece if isinstance(piece, bytes) else piece.encode(errors="replace"))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def write_json(path: Path, value: object) -> None:
    from pydantic_core import to_jsonable_python  # Here, since `selfmodel today` imports this module and must be quick.

    write_file(path, json.dumps(to_jsonable_python(value), indent=2, ensure_ascii=False) + "\n")
