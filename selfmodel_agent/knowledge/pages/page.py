"""A page as lines with lasting keys, and the user's edits as a difference from those lines."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

FORMAT = 1
STAMP = re.compile(r"^<!-- selfmodel page, format (?P<format>\d+), revision (?P<revision>[0-9a-f]+) -->", re.M)
"""Only at the start of a line, where no message's text can be."""

_BULLET = re.compile(r"^[*+] ")


@dataclass(frozen=True, slots=True)
class Line:
    key: str
    """What the line is about. It stays the same when a count or a link in the text changes."""
    text: str
    source_id: str = ""
    quote: str = ""
    """The sentence of a message that the line rests on."""
    value: str = ""
    """The part of the quote that the line asserts, if not the whole."""


@dataclass(frozen=True, slots=True)
class Page:
    id: str
    title: str
    path: str
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Note:
    """Lines that the user wrote, exactly as typed, and the keys of the heading and the line above them."""

    section: str
    after: str
    text: str


def archive_id(topic: str, period: str, part: int) -> str:
    return f"archive:{period}:{part}:{topic}"


def topic_of(page_id: str) -> str:
    """The id of a topic's main page is the topic's key."""
    return page_id.split(":", 3)[3] if page_id.startswith("archive:") else page_id


def period_of(archive_page_id: str) -> str:
    return archive_page_id.split(":")[1]


def find_notes(text: str, written: Sequence[Line]) -> tuple[list[Note], set[str]]:
    """What the user added to the lines that were written, and the keys of those lines that are still there."""
    known = {plain(line.text): line for line in written}
    blocks: dict[tuple[str, str], list[str]] = defaultdict(list)
    section = after = ""
    for typed in text.splitlines():
        if line := known.get(plain(typed)):
            after = line.key
            section = line.key if line.text.startswith("#") else section
        elif not STAMP.fullmatch(typed.strip()):
            blocks[section, after].append(typed)
    notes = [Note(*place, block) for place, lines in blocks.items() if (block := "\n".join(lines).rstrip())]
    present = {plain(typed) for typed in text.splitlines()}
    return notes, {line.key for line in written if plain(line.text) in present}


def render(lines: Sequence[Line], notes: Iterable[Note], hidden: Collection[str], revision: str) -> str:
    """Each note goes back under its line or, if that has left the page, to the end of its section."""
    keys = {"", *(line.key for line in lines)}
    section_ends: dict[str, str] = {}
    section = ""
    for line in lines:
        section = line.key if line.text.startswith("#") else section
        section_ends[section] = line.key
    below: dict[str, list[str]] = defaultdict(list)
    for note in notes:
        below[note.after if note.after in keys else section_ends.get(note.section, lines[-1].key)].append(note.text)

    out = list(below[""])
    in_list = False
    for line in lines:
        if line.key not in hidden:
            is_item = line.text.startswith("- ")
            out.extend([line.text] if not out or (is_item and in_list) else ["", line.text])
            in_list = is_item
        for text in below[line.key]:
            is_item = text.lstrip().startswith(("- ", "* "))
            out.append(f"\n{text}" if is_item and not in_list and not text.startswith("\n") else text)
            in_list = in_list or is_item
    return "\n".join([*out, "", f"<!-- selfmodel page, format {FORMAT}, revision {revision} -->", ""])


def revision_of(page_id: str, lines: Iterable[Line]) -> str:
    return hashlib.sha256("\n".join([page_id, *(line.text for line in lines)]).encode()).hexdigest()[:12]


def plain(line: str) -> str:
    """What is left of a line when an editor has tidied it: bullets, spacing and escapes are not edits."""
    return _BULLET.sub("- ", " ".join(line.split())).replace("\\", "").replace("_", "*")
