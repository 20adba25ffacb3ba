"""What one message shows about names: the proper names in it, and the sentences that give something a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from benchmark.search.words import STOP_WORDS
from selfmodel_agent.evidence.entry import Entry

_WORK = (
    "project|programme|program|initiative|workstream|launch|rollout|migration|roadmap|release|kickoff|cutover|budget"
)
_CAPITAL = r"[A-Z][^\W\d_]+(?:-[A-Z][^\W\d_]+)?"
_NAME = re.compile(rf"(?<![\w@./-]){_CAPITAL}(?: {_CAPITAL})*(?![\w@/]|\.\w)")
_SAYS_PROJECT = re.compile(r"\b(?:project|codename[d:]?) [\"'“‘]?$", re.IGNORECASE)
_SAYS_WORK = re.compile(rf"(?:['’]s)? (?:{_WORK}|v\d+)\b", re.IGNORECASE)
_MID_SENTENCE = re.compile(r"[a-z,;] [(\"'“‘*]*$")
_NOT_NAMES = STOP_WORDS | frozenset(
    """january february march april may june july august september october november december jan feb mar apr jun jul aug
    sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    sat sun hi hey hello dear thanks re fw fwd project ok fyi no not yes new next last
    """.split()  # noqa: SIM905
)
_GREETING = re.compile(r"\A(?:(?i:hi|hey|hello|dear|thanks|morning),? )([A-Z][a-z]+) ?[,!:—–-]")
_SIGN_OFF = re.compile(r"(?im)^(?:thanks|cheers|best|regards|best regards|kind regards|ta),\s+(?-i:([A-Z][a-z]+))$")
_FORWARDED = re.compile(r"forwarded message|^From: ", re.IGNORECASE | re.MULTILINE)
_CALL_ME = re.compile(r"(?i:\b(?:calls? me|i go by|know me as|my nickname is|i answer to)) [\"'“‘]?([^\W\d_]+)")


@dataclass(frozen=True, slots=True)
class Sighting:
    name: str
    proper: bool
    """Capitalised where grammar does not ask for it."""
    work: int
    """How strongly the words beside it mark a piece of work: 2 for "Project Kite", 1 for "the Kite launch"."""


def sightings(text: str) -> Iterator[Sighting]:
    for match in _NAME.finditer(text):
        start, parts = match.start(), match[0].split()
        while parts and parts[0].casefold() in _NOT_NAMES:
            start += len(parts.pop(0)) + 1
        while parts and parts[-1].casefold() in _NOT_NAMES:
            parts.pop()
        name, before = " ".join(parts), text[max(0, start - 16) : start]
        if 0 < len(parts) <= 3:
            work = 2 if _SAYS_PROJECT.search(before) else int(bool(_SAYS_WORK.match(text, start + len(name))))
            yield Sighting(name, work == 2 or bool(_MID_SENTENCE.search(before)), work)


def own_nicknames(entry: Entry) -> list[str]:
    """What the author calls themselves."""
    # A quoted or forwarded message has its own author's names in it.
    if _FORWARDED.search(entry.text):
        return []
    signed = _SIGN_OFF.findall(entry.text)[:1] if entry.kind == "email" and not entry.quoted else []
    return [name for name in (*signed, *_CALL_ME.findall(entry.words)) if name.casefold() not in _NOT_NAMES]


def greeted_name(entry: Entry) -> str | None:
    """What the author calls the message's only recipient."""
    match = _GREETING.match(entry.words) if len(entry.recipients) == 1 else None
    return match[1] if match and match[1].casefold() not in _NOT_NAMES | {"all", "team", "everyone"} else None
