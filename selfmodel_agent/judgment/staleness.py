"""Telling, without opening the memory, whether the ledger is behind the messages or the priorities."""

from collections.abc import Sequence
from contextlib import closing

from selfmodel_agent.evidence.store import Evidence, digest
from selfmodel_agent.judgment.ledger import Ledger
from selfmodel_agent.knowledge.folder import Folder
from selfmodel_agent.knowledge.intents import Intent


def priorities_digest(priorities: Sequence[Intent]) -> str:
    return digest(*sorted(f"{priority.id} {priority.text}" for priority in priorities)).hex()


def is_behind(ledger: Ledger, folder: Folder, priorities: Sequence[Intent]) -> bool:
    with closing(Evidence(folder.evidence)) as evidence:
        has_new = evidence.cursor > int(ledger.mark("cursor") or 0)
    query = "SELECT 1 FROM obligations WHERE state = 'open' AND judged_against != ?"
    return bool(has_new or ledger.unread() or ledger.db.execute(query, (priorities_digest(priorities),)).fetchone())
