"""The user's decisions about an obligation. Nothing else writes a pin."""

from dataclasses import replace
from typing import Literal

from benchmark.api import Tier
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.judgment.item import Item
from selfmodel_agent.judgment.ledger import Ledger
from selfmodel_agent.judgment.ranking import TIERS

Decision = Tier | Literal["unpinned", "ignored", "restored", "finished"]


def correct(ledger: Ledger, number: int, decision: Decision, unpinned_tier: Tier) -> bool:
    """Apply and record a decision, unless it changes nothing. `unpinned_tier` is where ranking alone would put it."""
    with transaction(ledger.db):
        before = ledger.item(number)
        if (after := _decided(before, decision)) == before:
            return False
        event = ledger.record(decision, number)
        ledger.db.execute(
            "UPDATE obligations SET state = ?, pin = ?, corrected = ?, looks_done = 0 WHERE id = ?",
            (after.state, after.pin, event, number),
        )
        if after.state == "open":
            ledger.db.execute("DELETE FROM set_aside WHERE obligation = ?", (number,))
        if decision != "finished":
            _keep_as_evidence(ledger, after, event, unpinned_tier)
    return True


def _decided(item: Item, decision: Decision) -> Item:
    match decision:
        case "ignored" | "finished":
            return replace(item, state=decision)
        case "restored":
            return replace(item, state="open")
        case "unpinned":
            return replace(item, pin=None)
        case _:
            return replace(item, state="open", pin=decision)


def _keep_as_evidence(ledger: Ledger, item: Item, event: int, unpinned_tier: Tier) -> None:
    """An obligation is one piece of evidence, however often the user changes their mind about it."""
    step = -1 if item.state == "ignored" else TIERS.index(unpinned_tier) - TIERS.index(item.pin or unpinned_tier)
    if not step:
        ledger.db.execute("DELETE FROM corrections WHERE obligation = ? AND NOT spent", (item.id,))
        return
    ledger.db.execute(
        """INSERT INTO corrections (obligation, event, raises) VALUES (?1, ?2, ?3) ON CONFLICT (obligation)
        DO UPDATE SET event = ?2, spent = spent AND raises = ?3, raises = ?3""",
        (item.id, event, step > 0),
    )
