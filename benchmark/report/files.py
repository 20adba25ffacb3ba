"""Naming, writing and reading the files of a results folder."""

import json
import os
import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from benchmark.api import InputError
from benchmark.results import FORMAT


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
    write_file(path, json.dumps(to_jsonable_python(value), indent=2, ensure_ascii=False) + "\n")


def read_stored[Stored: BaseModel](path: Path, model: type[Stored]) -> Stored:
    """Read a JSON file that has a `format` number."""
    try:
        content = json.loads(path.read_bytes())
        version = content.get("format") if isinstance(content, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise InputError(f"{path} has format {version}, and this memgauge reads up to {FORMAT}. Upgrade memgauge.")
        return model.model_validate(content)
    except (OSError, ValueError) as error:
        raise unreadable(str(path), error) from error


def unreadable(place: str, error: OSError | ValueError) -> InputError:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return InputError(f"{place}: {'.'.join(map(str, first['loc'])) or 'cannot be read'}: {first['msg']}.")
    return InputError(f"{place}: {error.strerror if isinstance(error, OSError) else error}.")
