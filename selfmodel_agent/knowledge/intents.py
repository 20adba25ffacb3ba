"""The user's priorities and goals. Each list is one page, and only the user's own commands and edits write to it."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from benchmark.api import InputError
from benchmark.inputs import read_text
from benchmark.outputs import write_file
from selfmodel_agent.knowledge.folder import Folder

IntentKind = Literal["priority", "goal"]

PAGES: dict[IntentKind, str] = {"priority": "priorities.md", "goal": "goals.md"}
MOST_INTENTS = 50
MOST_CHARS = 500

_ITEM = re.compile(r"(?:[-*+•]|\d+[.)])\s+(?:\[ \]\s+)?(?P<text>\S.*)")
_DONE = re.compile(r"\[[xX]\]\s|~~.*~~")
_ID = re.compile(r"<!-- ([pg]-[0-9a-f]{6}) -->")
_HOW_TO = "Stated by you, one to a line. Edit this list freely: no message can change it."


@dataclass(frozen=True, slots=True)
class Intent:
    id: str
    """Made from the first wording. It stays the same when a line that carries it is reworded."""
    text: str


class Intents:
    def __init__(self, folder: Path, kind: IntentKind) -> None:
        self.kind = kind
        self._folder = Folder(folder)
        self.path = self._folder.pages / PAGES[kind]

    def all(self) -> list[Intent]:
        """In the order of the page."""
        found = (self._parse(line) for line in self._lines())
        return list({intent.id: intent for intent in found if intent}.values())

    def state(self, text: str) -> Intent:
        """Add one, unless it is already there."""
        text = " ".join(_ID.sub("", text).split())
        if len(text) > MOST_CHARS or not self._parse(f"- {text}"):
            raise InputError(f"A {self.kind} is a few words, in at most {MOST_CHARS} characters.")
        stated = self.all()
        if same := [intent for intent in stated if intent.text.casefold() == text.casefold()]:
            return same[0]
        if len(stated) >= MOST_INTENTS:
            raise InputError(f"{self.path} already lists {MOST_INTENTS}. Drop one first.")
        intent = Intent(self._new_id(text), text)
        while any(intent.id == other.id for other in stated):
            intent = Intent(self._new_id(intent.id), text)
        self._write([*self._lines(), f"- {text} <!-- {intent.id} -->"])
        return intent

    def drop(self, id_or_text: str) -> Intent:
        wanted = id_or_text.strip().casefold()
        for intent in self.all():
            if wanted in (intent.id, intent.text.casefold()):
                self._write([line for line in self._lines() if self._parse(line) != intent])
                return intent
        raise InputError(f"There is no {self.kind} {id_or_text!r} in {self.path}.")

    def create_page(self) -> None:
        if not self.path.exists():
            self._write(self._lines())

    def _lines(self) -> list[str]:
        if self.path.exists():
            return read_text(self.path).splitlines()
        return [f"# {self.path.stem.title()}", "", f"*{_HOW_TO}*", ""]

    def _write(self, lines: list[str]) -> None:
        self._folder.create()
        write_file(self.path, "\n".join(lines) + "\n")

    def _parse(self, line: str) -> Intent | None:
        """Any line counts, with a bullet or without, but for headings, comments and what is ticked or struck off."""
        line = " ".join(line.split())
        item = _ITEM.fullmatch(line)
        text = _ID.sub("", item["text"] if item else line).strip()
        if not re.search(r"\w", text) or _DONE.match(text) or _HOW_TO in text or re.match(r"#+\s|<!--", line):
            return None
        marked = _ID.search(line)
        return Intent(marked[1] if marked else self._new_id(text), text)

    def _new_id(self, text: str) -> str:
        return f"{self.kind[0]}-{hashlib.sha256(text.casefold().encode()).hexdigest()[:6]}"
