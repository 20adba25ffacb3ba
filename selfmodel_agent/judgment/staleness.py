"""Telling, without opening the memory, whether the ledger is behind the messages, the priorities or the owner."""

from collections.abc import Sequence
from contextlib import closing

from selfmodel_agent.evidence.store import Evidence, digest
from selfmodel_agent.judgment.ledger import Ledger
from selfmodel_agent.knowledge.folder import Folder
from selfmodel_agent.knowledge.intents import Intent


def priorities_digest(priorities: Sequence[Intent]) -> str:
    return digest(*sorted(f"{priority.id} {priority.text}" for priority in priorities)).hex()


def stated_owner_digest(folder: Folder) -> str:
    """Changes when the user says that they are someone else. Empty while they have not said."""
    return digest(folder.owner.read_bytes().hex()).hex() if folder.owner.exists() else ""


def narrower_lookback(ledger: Ledger, lookback_days: int) -> int:
    """The days that the last intake looked back, if that was fewer than now. Otherwise 0."""
    used = int(ledger.mark("lookback") or 0)
    return used if not lookback_days or used < lookback_days else 0


def is_behind(ledger: Ledger, folder: Folder, priorities: Sequence[Intent], lookback_days: int) -> bool:
    if stated_owner_digest(folder) not in ("", ledger.mark("stated owner")):
        return True
    with closing(Evidence(folder.evidence)) as evidence:
        if evidence.erasing:  # Catching up opens the memory, which finishes a `forget` that was killed.
            return True
        has_new = evidence.cursor > int(ledger.mark("cursor") or 0) or narrower_lookback(ledger, lookback_days)
    query = "SELECT 1 FROM obligations WHERE state = 'open' AND judged_against != ?"
    return bool(has_new or ledger.unread() or ledger.db.execute(query, (priorities_digest(priorities),)).fetchone())
