"""Writing a memory out as plain files that need none of this code to read."""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark.api import InputError
from selfmodel_agent.knowledge.stores import Stores

FORMAT = 1


def export(stores: Stores, destination: Path) -> None:
    """The folder appears whole or not at all, and is private to the user."""
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise InputError(f"{destination} already holds something. Name a new folder.")
    if destination.resolve().is_relative_to(stores.folder.root.resolve()):
        raise InputError(f"{destination} is inside the memory, where `forget` would miss it. Name another folder.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=destination.parent, prefix=".export-") as scratch:
        draft = Path(scratch) / "export"
        draft.mkdir(mode=0o700)
        shutil.copytree(stores.folder.pages, draft / "pages", symlinks=True, ignore=shutil.ignore_patterns(".*"))
        directory = stores.index.directory
        _write_rows(draft / "messages.jsonl", _messages(stores))
        _write_rows(draft / "claims.jsonl", (asdict(claim) for _, claim in stores.claims.since()))
        _write_rows(draft / "entities.jsonl", map(asdict, directory.entities()))
        _write_rows(draft / "joins.jsonl", map(asdict, [*directory.joins(), *directory.doubtful()]))
        _write_rows(draft / "export.json", [{"format": FORMAT, "messages": len(stores.evidence)}])
        draft.replace(destination)


def _messages(stores: Stores) -> Iterator[Mapping[str, object]]:
    for entry in stores.evidence.since():
        yield {
            **{name: getattr(entry, name) for name in ("seq", "source_id", "kind", "title", "thread", "time", "text")},
            "author": asdict(entry.author),
            "recipients": [asdict(person) for person in entry.recipients],
            "headers": dict(entry.headers),
        }


def _write_rows(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False, default=_iso) + "\n" for row in rows)


def _iso(when: date) -> str:
    return when.isoformat()
