"""The wording of the lines that rest on messages. Each ends with its source."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from selfmodel_agent.knowledge.catalogue.activity import Tally
from selfmodel_agent.knowledge.catalogue.lookup import Filed
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.pages.markdown import code, counted, day, escape, unmarked
from selfmodel_agent.knowledge.pages.page import Line
from selfmodel_agent.knowledge.pages.schema import key
from selfmodel_agent.knowledge.timeline import Timeline, day_named

EARLIER_VALUES = 3

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MEDIA = {"email": "by mail", "chat": "in chat", "note": "in notes"}


def sentence(filed: Filed, speaker: str) -> Line:
    """`speaker` is Markdown, and is empty on the speaker's own page."""
    claim = filed.claim
    place = "a direct message" if filed.place.startswith("direct messages") else filed.place
    where = f"{'under' if place.startswith('“') else 'in'} {escape(place)}"
    holds = f" (holds from {day(claim.holds)})" if claim.holds != claim.said.date() else ""
    credit = f"{speaker}, {where}" if speaker else where
    text = f"- **{day(claim.said)}** {escape(unmarked(claim.quote))}{holds} — {credit} {code(claim.source_id)}"
    return Line(key("sentence", claim.source_id, claim.quote), text, claim.source_id, claim.quote)


def fact(timeline: Timeline, names: Iterable[str]) -> Line:
    """The latest value, then the others. Nothing here depends on today's date, so a page does not age."""
    lead = timeline.lead
    text = f"- **{escape(_label(lead, names))}:** {_value(lead)}"
    others = [claim for claim, standing in timeline.standings(date.max) if not standing.startswith("current")]
    earlier = [claim for claim in others if claim != lead and claim.said <= lead.said][-EARLIER_VALUES:]
    later = [claim for claim in others if claim.said > lead.said][-EARLIER_VALUES:]
    for heading, claims in (("Earlier", earlier[::-1]), ("Also", later)):
        text += f". {heading}: {'; '.join(map(_value, claims))}" if claims else ""
    about = key("fact", lead.source_id, lead.quote, lead.value)
    return Line(about, text, lead.source_id, lead.quote, lead.value)


def tally(section: str, name: str, counts: Tally, noun: str) -> Line:
    when = f"{', the last' if counts.count > 1 else ''} on {day(counts.last)}"
    text = f"- {name}: {counted(counts.count, noun)}{when} {code(counts.source_id)}"
    return Line(key(section, counts.detail), text, counts.source_id)


def volume(verb: str, total: Tally, habit: str = "") -> Line:
    first = date.fromisoformat(total.detail)
    when = f"on {day(first)}" if first == total.last else f"from {day(first)} to {day(total.last)}"
    text = f"{verb} {counted(total.count, 'message')} {when}{habit}. {code(total.source_id)}"
    return Line(key("volume"), text, total.source_id)


def medium(hours: Sequence[Tally]) -> str:
    shares = _shares(hours, 0)
    main = max(shares, key=shares.__getitem__)
    return f"{'all' if len(shares) == 1 else 'mostly'} {_MEDIA[main]}"


def working_hours(hours: Sequence[Tally]) -> str:
    """The span that holds eight messages in ten, by the clock that the messages carry."""
    each = sorted(int(hour) for hour, count in _shares(hours, 2).items() for _ in range(count))
    return f"between {each[len(each) // 10]:02}:00 and {each[-1 - len(each) // 10] + 1:02}:00"


def busiest_day(hours: Sequence[Tally]) -> str:
    shares = _shares(hours, 1)
    return _WEEKDAYS[int(max(sorted(shares), key=shares.__getitem__))]


def shown_value(claim: Claim) -> str:
    """ "Next Friday" means nothing a month later, so the day that it meant goes beside it."""
    named = day_named(claim)
    return unmarked(claim.value) + (f" ({day(named)})" if named and str(named.day) not in claim.value else "")


def _shares(hours: Sequence[Tally], field: int) -> dict[str, int]:
    """An hour's detail is its medium, weekday and hour of the day."""
    shares: dict[str, int] = {}
    for hour in hours:
        name = hour.detail.split()[field]
        shares[name] = shares.get(name, 0) + hour.count
    return shares


def _value(claim: Claim) -> str:
    when = f"from {day(claim.holds)}" if claim.holds != claim.said.date() else day(claim.said)
    status = "" if claim.status == "stated" else f"{claim.status}, "
    return f"{escape(shown_value(claim))} ({status}{when} {code(claim.source_id)})"


def _label(claim: Claim, names: Iterable[str]) -> str:
    """The attribute, after whatever the subject adds to the page's own name."""
    own = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    rest = re.sub(rf"^(?:the )?(?:project )?(?:{own})(?:['’]s)?(?!\w)", "", claim.subject, flags=re.I).strip(" :,-")
    label = (
        f"{rest}, {claim.attribute}" if rest and rest.casefold() not in claim.attribute.casefold() else claim.attribute
    )
    return label[0].upper() + label[1:]
