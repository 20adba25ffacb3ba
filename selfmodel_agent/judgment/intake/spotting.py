"""Finding requests and promises by their wording."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from benchmark.search.sentences import sentences
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake import wording
from selfmodel_agent.judgment.intake.circle import NOBODY, Circle
from selfmodel_agent.judgment.intake.findings import Finding, shortened
from selfmodel_agent.judgment.item import Direction
from selfmodel_agent.knowledge.identity.entity import Entity

READ_CHARS = 4000
MOST_IN_A_MESSAGE = 5
TELLING_TERMS = 2
"""A sentence with fewer, such as "Could you sign it?", needs its subject line or the sentence before it."""


@dataclass(frozen=True, slots=True)
class _Spot:
    position: int
    strength: int
    direction: Direction
    called: list[Entity]


def spot(entry: Entry, circle: Circle) -> list[Finding]:
    """The plainest request or promise in a message, and any further one."""
    text = entry.words[:READ_CHARS]
    if entry.kind == "note" or wording.NO_ACTION.search(text):
        return []
    parts = sentences(text) or [entry.title]
    spots = list(_spots(parts, entry, circle))
    if not spots:
        return []
    first = max(spots, key=lambda s: (s.strength, len(wording.topic(parts[s.position], entry.time)) >= TELLING_TERMS))
    chosen = [first]
    for found in spots:
        if found.strength > 1 and found is not first and _is_further(found, chosen, parts, entry):
            chosen.append(found)
    chosen = sorted(chosen, key=lambda s: s.position)[:MOST_IN_A_MESSAGE]
    starts = [0, *(s.position for s in chosen[1:]), len(parts)]
    return [_finding(s, parts, parts[starts[n] : starts[n + 1]], entry, circle) for n, s in enumerate(chosen)]


def _is_further(found: _Spot, chosen: list[_Spot], parts: list[str], entry: Entry) -> bool:
    """It is marked as another, or has a deadline and a matter of its own."""
    if wording.ANOTHER.search(sentence := parts[found.position]):
        return True
    own, *others = (wording.topic(_in_full(s, parts, entry), entry.time) for s in (found, *chosen))
    is_dated = wording.due_date(sentence, entry.time, marked_only=True) is not None
    return is_dated and len(own - frozenset().union(*others)) > max(TELLING_TERMS, len(own) * 2 / 3)


def _in_full(found: _Spot, parts: list[str], entry: Entry) -> str:
    """The sentence, after the one before it if it says only "it" or "them"."""
    sentence, before = parts[found.position], parts[found.position - 1] if found.position else ""
    pointer = wording.POINTS_BACK.search(sentence) if entry.kind == "email" else None
    is_terse = len(wording.topic(sentence[: pointer.start()] if pointer else sentence, entry.time)) <= TELLING_TERMS
    leans = is_terse and (pointer or entry.kind != "email")
    return f"{before} {sentence}" if leans and len(wording.topic(before, entry.time)) >= TELLING_TERMS else sentence


def _spots(parts: list[str], entry: Entry, circle: Circle) -> Iterator[_Spot]:
    mine, called = circle.is_mine(entry), list[Entity]()
    for position, sentence in enumerate(parts):
        called = circle.called(sentence) or called
        if not (circle.other_side(entry, called) != NOBODY if mine else circle.is_for_me(entry, called)):
            if mine and wording.PROMISE.search(sentence) and wording.due_date(sentence, entry.time):
                yield _Spot(position, 1, "owes", called)
            continue
        is_dated = any(wording.due_date(part, entry.time, marked_only=True) for part in parts[position : position + 2])
        if _asks_nothing(sentence, is_dated=is_dated):
            continue
        if wording.REQUEST.search(sentence):
            yield _Spot(position, 3, "awaits" if mine else "owes", called)
        elif wording.PROMISE.search(sentence) and (
            is_dated or "you" in sentence or wording.due_date(sentence, entry.time)
        ):
            yield _Spot(position, 2, "owes" if mine else "awaits", called)
        elif wording.WEAK_REQUEST.search(sentence) and (is_dated or wording.due_date(sentence, entry.time)):
            yield _Spot(position, 1, "awaits" if mine else "owes", called)
        elif debtor := _debtor_by_grammar(sentence, entry, circle):
            yield _Spot(position, 1, "owes" if (debtor == "speaker") == mine else "awaits", called)


def _debtor_by_grammar(sentence: str, entry: Entry, circle: Circle) -> Literal["speaker", "hearer"] | None:
    """There are more ways to ask than any list holds, but a deadline with a "you" or a want in it is rarely news."""
    if not wording.due_date(sentence, entry.time, marked_only=True):
        return None
    is_by = wording.has_deadline(sentence, entry.time)
    if wording.FROM_SPEAKER.search(sentence):
        return "speaker" if is_by else None
    is_personal, is_wanted = bool(wording.SECOND_PERSON.search(sentence)), bool(wording.WANT.search(sentence))
    if wording.FORECAST.search(sentence) and not is_wanted:
        return None
    signs = is_by + is_personal + is_wanted
    return "hearer" if signs >= 2 or (entry.kind == "email" and circle.is_automated(entry)) else None


def _asks_nothing(sentence: str, *, is_dated: bool) -> bool:
    if not sentence.endswith("?") and wording.WITHDRAWAL.search(sentence):
        return True
    is_rule = not sentence.endswith("?") and wording.STANDING.search(sentence)
    return not is_dated and bool(is_rule or wording.COURTESY.search(sentence))


def _as_task(title: str, found: _Spot, entry: Entry) -> str:
    """Without the greeting and the "could you", where those say nothing about the matter."""
    if not (lead_in := wording.LEAD_IN.search(title)):
        return title
    names = wording.topic(" ".join(entity.name for entity in found.called), entry.time)
    task = title[lead_in.end() :].rstrip("?.! ")
    said_first = wording.topic(title[: lead_in.start()].lstrip("0123456789"), entry.time) - names
    return title if said_first else task[0].upper() + task[1:]


def _finding(found: _Spot, parts: list[str], nearby: list[str], entry: Entry, circle: Circle) -> Finding:
    quote, title = parts[found.position], _in_full(found, parts, entry)
    is_terse = len(wording.topic(title, entry.time)) <= TELLING_TERMS
    if is_terse and entry.kind == "email" and entry.title not in ("", quote):
        title = f"{entry.title}: {quote}"
    elif not is_terse:
        title = _as_task(title, found, entry)
    title = wording.without_deadline(title, entry.time)
    dates = [wording.due_date(part, entry.time, marked_only=True) for part in (quote, *nearby, entry.title)]
    due = next(filter(None, dates), None) or wording.due_date(quote, entry.time)
    return Finding(entry, found.direction, shortened(title), quote, circle.other_side(entry, found.called), due)
