"""One message as the memory keeps it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from benchmark.api import Person

_REPLY_MARKS = re.compile(r"^(?:(?:re|fwd?|aw|wg)\s*:\s*)+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int
    """Grows in order of arrival, which need not be the order of `time`. A number is never used twice."""
    source_id: str
    """The document that an answer cites."""
    kind: Literal["email", "chat", "note"]
    title: str
    thread: str
    """Never empty: a document outside any conversation is a thread of its own."""
    author: Person
    recipients: tuple[Person, ...]
    time: datetime
    """With the offset that it came with, so that "tomorrow" can be read in the author's own day."""
    text: str
    """The whole message."""
    words: str
    """What the author added: the text without quoted replies, signature and boilerplate."""
    quoted: str
    """The earlier messages that it quotes, without quote marks. The originals may not be in the memory."""
    headers: Mapping[str, str]


def bare_subject(title: str) -> str:
    """Without the marks of replies and forwards."""
    return _REPLY_MARKS.sub("", title).strip()
