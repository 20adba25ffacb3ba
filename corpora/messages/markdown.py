"""Markdown files: an email or a channel's day in the mnemo layout, or else a note."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from benchmark.api import Document, InputError, Message, Person
from benchmark.inputs import read_text
from benchmark.times import parse_time
from corpora.messages.front_matter import Fields, split_front_matter

UNDATED = "undated"
"""The header of a document that states no date, and has its file's."""

_CHAT_LINE = re.compile(
    r"^\[(?P<time>\d{4}-\d\d-\d\d[T ][^\]\n]{4,30})\] "
    r"(?:(?P<stamped>[^\n]{0,300}?) \[ts=[^\]\n]*\](?: ?[(\[][^)\]\n]*[)\]])*|(?P<plain>[^:\n]{1,200})):(?: |$)",
    re.MULTILINE,
)
_ESCAPED_CHAT_LINE = re.compile(r"\n\\(?=\\*\[\d{4}-\d\d-\d\d)")
_PERSON = re.compile(r"(?P<name>.*?) ?(?:\(@(?P<handle>[^()]*)\))? ?(?:<(?P<address>[^<>]*)>)?", re.DOTALL)
_SPEAKER = re.compile(r"(.*?) \(([^()]*)\)(?: \(thread reply[^()]*\))?")


def read_note(path: Path, name: str) -> Document:
    """A file of a Markdown folder. `name` is its path in that folder, and its id unless it states one."""
    text = read_text(path)
    fields, body = split_front_matter(text)
    time = _stated_time(fields, path)
    if time is None:
        time = datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
        fields[UNDATED] = "true"
    if "doc_id" in fields:
        return _document(fields, body, path, id=_take(fields, "doc_id"), time=time, original=text)
    heading = re.search(r"^# +(.+)", body[:2000], re.MULTILINE)
    fields.setdefault("title", heading[1].strip() if heading else path.stem)
    return _document(fields, body, path, id=name, time=time)


def read_listed(path: Path, *, id: str, source: str, time: datetime | None) -> Document:
    """A file that a manifest lists. What the manifest says comes first, and the front matter fills in the rest."""
    text = read_text(path)
    fields, body = split_front_matter(text)
    stated_id = _take(fields, "doc_id")
    if source:
        fields["source"] = source
    time = time or _stated_time(fields, path)
    if time is None:
        raise InputError(f"{path} has no date, in its front matter or in the manifest.")
    return _document(fields, body, path, id=id or stated_id or path.stem, time=time, original=text)


def _document(fields: Fields, body: str, path: Path, *, id: str, time: datetime, original: str = "") -> Document:
    source = _take(fields, "source").lower()
    fields.pop("date", None)
    fields.pop("message_count", None)
    recipients = (*_people(fields.pop("to", "")), *_people(fields.get("cc", "")))
    is_chat = source in ("slack", "chat")
    if is_chat:
        title = _take(fields, "channel_name") or _take(fields, "channel")
        thread = _take(fields, "channel_id") or title
        messages = _chat_messages(body, time, path)
    else:
        title = _take(fields, "subject") or _take(fields, "title")
        thread = _take(fields, "conversation_id") or _take(fields, "thread_id")
        author = _person(_take(fields, "from") or _take(fields, "author"))
        messages = (Message(author, time, body.strip("\n").rstrip()),)
    return Document(
        id=id,
        time=time,
        source="chat" if is_chat else "email" if source in ("email", "mail") else "note",
        messages=messages,
        title=title,
        thread=thread,
        recipients=tuple(dict.fromkeys(recipients)),
        headers={name: _text(value) for name, value in fields.items() if value},
        original=original,
    )


def _chat_messages(body: str, time: datetime, path: Path) -> tuple[Message, ...]:
    starts = list(_CHAT_LINE.finditer(body))
    # Where messages carry a `ts`, a dated line without one is a log that somebody pasted.
    starts = [start for start in starts if start["stamped"] is not None] or starts
    ends = [*(start.start() for start in starts), len(body)]
    preamble = re.sub(r"\A\s*#.*", "", body[: ends[0]]).strip()
    messages = [Message(Person(""), time, preamble)] if preamble else []
    for start, end in zip(starts, ends[1:], strict=True):
        try:
            sent = parse_time(start["time"])
        except ValueError as error:
            raise InputError(f"{path}, message {len(messages) + 1}: {error}.") from error
        text = _ESCAPED_CHAT_LINE.sub("\n", body[start.end() : end].rstrip())
        messages.append(Message(_speaker(start["stamped"] or start["plain"] or ""), sent, text))
    return tuple(messages)


def _stated_time(fields: Fields, path: Path) -> datetime | None:
    for name in ("date", "timestamp", "updated", "created"):
        if stated := _text(fields.get(name, "")):
            if "{{" in stated or "<%" in stated:
                continue  # A note template's placeholder.
            try:
                return parse_time(stated)
            except ValueError as error:
                raise InputError(f"{path}, front matter {name!r}: {error}.") from error
    if in_name := re.search(r"(?<!\d)(\d{4})[-_.](\d\d)[-_.](\d\d)(?!\d)", path.name):
        with suppress(ValueError):
            return parse_time("-".join(in_name.groups()))
    return None


def _take(fields: Fields, name: str) -> str:
    return _text(fields.pop(name, ""))


def _text(value: str | list[str]) -> str:
    return value if isinstance(value, str) else ", ".join(value)


def _people(value: str | list[str]) -> list[Person]:
    if isinstance(value, str):
        value = re.split(r"(?<=>)\s*[,;]" if "<" in value else r"[,;]", value)
    return [_person(item.strip()) for item in value if item.strip()]


@lru_cache(maxsize=4096)
def _person(text: str) -> Person:
    """`Name (@handle) <address>`, of which any part may be missing."""
    parts = _PERSON.fullmatch(text[:1000])
    assert parts
    name, address = parts["name"].strip('" '), parts["address"] or ""
    if not address and "@" in name[1:] and " " not in name:
        address = name
    return Person(name or address, address, parts["handle"] or "")


@lru_cache(maxsize=4096)
def _speaker(text: str) -> Person:
    """`Name (user id)`."""
    parts = _SPEAKER.fullmatch(text)
    if not parts or parts[2].startswith("@"):
        return _person(text)
    named = _person(parts[1])
    return Person(named.name, parts[2], named.handle)
