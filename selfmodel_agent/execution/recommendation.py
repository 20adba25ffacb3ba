"""Recommending mail or chat for a draft. What the memory says can choose between them, and can permit neither."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from benchmark.api import Person
from benchmark.search.sentences import sentences
from selfmodel_agent.knowledge.identity.accounts import account_key
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.memory import Memory

_MEDIUM = r"(?:(?P<chat>slack|chat|dms?)|(?P<email>e-?mails?|mail))\b"
_PREFERS = re.compile(rf"\b(?:prefer\w*|rather|reach\w*|best|quick\w*|fast\w*)\b[^.;]{{0,50}}?\b{_MEDIUM}", re.I)
_DISLIKES = re.compile(rf"\b(?:rarely|never|seldom|hardly|not|\w+n['’]t)\b[^.;,]{{0,25}}?\b{_MEDIUM}", re.I)


@dataclass(frozen=True, slots=True)
class Recommendation:
    medium: str
    reason: str
    source_ids: tuple[str, ...] = ()


def recommend(memory: Memory, party: Person, used: str) -> Recommendation:
    """`used` is the medium of the obligation's own message."""
    entity = memory.directory.person(party)
    for said, where, source_ids in _statements(memory, entity):
        for sentence in sentences(said):
            if medium := _preferred(sentence):
                quote = " ".join(sentence.split())[:200].rstrip(".")
                return Recommendation(medium, f'{where} says "{quote}"', source_ids)
    return Recommendation(used, "that is where it came up")


def _statements(memory: Memory, entity: Entity) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """The user's lines on the person's page, then what the person wrote or was said to prefer, newest first."""
    for history in memory.timeline(entity.key):
        yield from ((note, "your note on their page", ()) for note in history.notes)
    query = "SELECT seq FROM entries WHERE text LIKE '%prefer%' OR text LIKE '%rather%' OR text LIKE '%reach%'"
    entries = memory.evidence.get(seq for (seq,) in memory.evidence.db.execute(query)).values()
    for entry in sorted(entries, key=lambda entry: entry.time, reverse=True):
        for sentence in sentences(entry.words):
            is_own = account_key(entry.author) in entity.parts and re.search(r"\b(?:I|me)\b", sentence, re.I)
            if is_own or (entity in memory.directory.mentions(sentence) and not re.search(r"\bI\b", sentence)):
                yield sentence, f"[{entry.source_id}]", (entry.source_id,)


def _preferred(sentence: str) -> str | None:
    if not (liked := _PREFERS.search(sentence)):
        return None
    disliked = _DISLIKES.search(sentence)
    is_denied = disliked is not None and disliked.end() == liked.end()
    return "chat" if bool(liked["chat"]) != is_denied else "email"
