"""The intent gate: putting the whole open list in tiers and in order. No model and no clock is consulted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from benchmark.api import Tier
from selfmodel_agent.judgment.item import Item
from selfmodel_agent.judgment.preference import Preference

TIERS: tuple[Tier, ...] = ("high", "medium", "low")
CAP = 10
LAPSED_DAYS = 7
"""So long past its due date and its last message, a dated obligation gives way to live ones in its tier."""
STALE_DAYS = 30
"""After so long, any obligation does, and it needs a priority to stay out of the low tier."""


@dataclass(frozen=True, slots=True)
class Ranked:
    item: Item
    tier: Tier
    reason: str


@dataclass(frozen=True, slots=True)
class _Claim:
    item: Item
    tier: Tier
    reason: str
    order: tuple[object, ...]


def rank(
    items: Iterable[Item], priorities: Mapping[str, str], preferences: Sequence[Preference], today: date
) -> list[Ranked]:
    """Most important first. `priorities` has the text of each stated priority by its id, in the user's order."""
    places = {priority: place for place, priority in enumerate(priorities)}
    claims = sorted((_claim(item, priorities, places, preferences, today) for item in items), key=lambda c: c.order)
    ranked: list[Ranked] = []
    overflow: list[_Claim] = []
    for tier in TIERS:
        own = [claim for claim in claims if claim.tier == tier]
        pinned, unpinned = [c for c in own if c.item.pin], [c for c in own if not c.item.pin]
        # A pin to this tier has the first right to a place in it. In the low tier there are places for all.
        queue = overflow + unpinned + pinned if tier == "low" else pinned + overflow + unpinned
        room = len(queue) if tier == "low" else CAP
        ranked += [Ranked(c.item, tier, c.reason + _displaced(c.tier, tier)) for c in queue[:room]]
        overflow = queue[room:]
    return ranked


def _claim(
    item: Item, priorities: Mapping[str, str], places: Mapping[str, int], preferences: Sequence[Preference], today: date
) -> _Claim:
    priority = priorities.get(item.priority or "")
    preference = next((one for one in preferences if one.covers(item)), None)
    leaning = 0 if preference is None else 1 if preference.raises else -1
    reason = f'serves your priority "{priority}"' if priority else "serves no stated priority"
    if item.pin:
        return _Claim(item, item.pin, f"you pinned it to {item.pin}; {reason}", (0, item.corrected, item.id))
    silence = (today - max(item.heard, item.due or item.heard)).days
    stale = silence > STALE_DAYS
    lapsed = stale or (item.due is not None and silence > LAPSED_DAYS)
    if preference:
        reason += f'; your preference "{preference}"'
    if lapsed:
        reason += f"; no word since {item.heard}"
    place = places.get(item.priority or "", 0)
    order = (
        1,
        not priority,
        -leaning,
        silence if lapsed else 0,
        item.due or date.max,
        place,
        item.direction != "owes",
        -item.heard.toordinal(),
        item.id,
    )
    return _Claim(item, _tier(item, linked=bool(priority), leaning=leaning, stale=stale), reason, order)


def _tier(item: Item, *, linked: bool, leaning: int, stale: bool) -> Tier:
    if linked:
        return "medium" if leaning < 0 else "high"
    if leaning:
        return "medium" if leaning > 0 else "low"
    is_pressing = item.due or (item.direction == "owes" and not item.automated)
    return "medium" if is_pressing and not stale else "low"


def _displaced(wanted: Tier, given: Tier) -> str:
    return "" if wanted == given else f"; {wanted} is full"
