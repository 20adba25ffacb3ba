"""The open list as text."""

from collections.abc import Iterator, Sequence
from datetime import date

from selfmodel_agent.judgment.ranking import CAP, TIERS, Ranked


def listing(ranked: Sequence[Ranked], today: date, *, whole: bool = False) -> str:
    return "\n".join(_lines(ranked, today, whole)).strip() if ranked else "Nothing is open."


def _lines(ranked: Sequence[Ranked], today: date, whole: bool) -> Iterator[str]:
    width = len(str(max(one.item.id for one in ranked))) + 2
    for tier in TIERS:
        members = [one for one in ranked if one.tier == tier]
        yield f"\n{tier.title()}" + ("" if members else ": none")
        for one in members if whole else members[:CAP]:
            item = one.item
            late = " (overdue)" if item.due and item.due < today else ""
            hint = f"; looks done: `selfmodel done {item.id}`" if item.looks_done else ""
            lines = (item.title, f"{item.terms}{late} [{item.source_id}]", one.reason + hint)
            # Each stays on one line, so that no message can pass for another entry of the list.
            yield from (
                f"{label:>{width}}  {' '.join(line.split())}"
                for label, line in zip((item.id, "", ""), lines, strict=True)
            )
        if not whole and len(members) > CAP:
            yield f"{'':>{width}}  … and {len(members) - CAP:,} more: `selfmodel today --all`"
