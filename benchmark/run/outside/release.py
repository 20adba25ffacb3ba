"""The corpus as an adapter sees it: the mnemo layout, with only the parts released so far."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from string import ascii_lowercase

from benchmark.api import Document, Person
from benchmark.suite.layout import write_documents

_MANIFEST = "manifest.jsonl"


class Released:
    def __init__(self, folder: Path, owner: Person | None) -> None:
        self.folder = folder
        self._parts = 0
        folder.mkdir()
        if owner:
            (folder / "owner.json").write_text(json.dumps(asdict(owner)), encoding="utf-8")

    def add(self, documents: Sequence[Document]) -> Path:
        """Returns the new part's folder. The names are part_a to part_z, then part_za, so they sort in order."""
        rounds, letter = divmod(self._parts, len(ascii_lowercase))
        part = self.folder / f"part_{'z' * rounds}{ascii_lowercase[letter]}"
        self._parts += 1
        write_documents(documents, part)
        rows = map(json.loads, (part / _MANIFEST).read_bytes().splitlines())
        with (self.folder / _MANIFEST).open("a", encoding="utf-8") as whole:
            whole.writelines(json.dumps(row | {"path": f"{part.name}/{row['path']}"}) + "\n" for row in rows)
        return part
