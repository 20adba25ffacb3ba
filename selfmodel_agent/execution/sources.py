"""Reading the user's mail, chat and notes. They are only ever opened for reading."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmark.api import Document, InputError
from selfmodel_agent.evidence.store import digest
from selfmodel_agent.execution.settings import read_settings


def read_sources(paths: Sequence[Path], home: Path) -> Iterator[Document]:
    """Without what the user excludes. The memory's own pages are no evidence, even among the user's notes."""
    from corpora.messages.read import read_messages

    own, exclusions = home.resolve(), read_settings(home).exclusions
    for path in paths:
        if path.expanduser().resolve().is_relative_to(own / "pages") or path.expanduser().resolve() == own:
            raise InputError(f"{path} is part of the memory. Edits to its pages count without an ingest.")
        yield from exclusions.filter(
            read_messages(path, skip=lambda found: found.name == own.name and found.resolve() == own)
        )


def stamp(path: Path, home: Path) -> str:
    """Changes when a file under the path does, or the exclusions, so an unchanged source is not parsed again."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    files = [file for file in sorted(path.rglob("*")) if not file.is_relative_to(home)] if path.is_dir() else [path]
    states = (f"{file!r} {(state := file.stat()).st_size} {state.st_mtime_ns}" for file in files if file.is_file())
    return digest(repr(read_settings(home).exclusions), *states).hex()
