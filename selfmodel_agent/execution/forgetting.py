"""Taking forgotten messages out of the ledger, the drafts and the learned preferences."""

import json
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from selfmodel_agent.evidence.database import scrub, transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.execution.drafts import Drafts
from selfmodel_agent.judgment.intake.findings import shortened
from selfmodel_agent.judgment.intake.proposals import is_quoted
from selfmodel_agent.judgment.item import Item
from selfmodel_agent.judgment.ledger import FILE, Ledger
from selfmodel_agent.judgment.preferences import Preferences
from selfmodel_agent.knowledge.folder import Folder

_LISTED = "IN (SELECT value FROM json_each(?))"


def forget_sources(folder: Path, source_ids: Collection[str]) -> None:
    """The memory calls this, by entry point, once these sources have lost some or all of their messages."""
    if not (folder / FILE).exists():
        return
    with closing(Ledger(folder)) as ledger, closing(Evidence(Folder(folder).evidence)) as evidence:
        db, listed = ledger.db, json.dumps(list(source_ids))
        mentions = db.execute(f"SELECT obligation, seq FROM mentions WHERE source_id {_LISTED}", (listed,)).fetchall()
        entries = evidence.get(seq for _, seq in mentions)
        touched = ledger.items(f"source_id {_LISTED}", listed)
        gone = {i.id: i for i in touched if i.seq not in entries or not is_quoted(i.quote, entries[i.seq])}
        unnamed = {i.id: i for i in touched if i.id in gone or not _still_names_party(i, entries[i.seq], evidence)}
        Preferences(folder).let_go(list(unnamed.values()), [i for i in ledger.items() if i.id not in unnamed])
        with transaction(db):
            Drafts(folder, ledger).let_go(source_ids)
            for item in touched:
                if item.id in gone:
                    db.execute("DELETE FROM obligations WHERE id = ?", (item.id,))
                    ledger.record("forgotten", item.id)
                else:  # Its title may have drawn on a neighbouring message that is gone.
                    party = ("", "") if item.id in unnamed else (item.party, item.address)
                    update = "UPDATE obligations SET title = ?, party = ?, address = ? WHERE id = ?"
                    db.execute(update, (shortened(item.quote), *party, item.id))
            for number, seq in mentions:
                if seq not in entries:
                    db.execute("DELETE FROM mentions WHERE obligation = ? AND seq = ?", (number, seq))
                    ledger.settle_due(number)
        scrub(db)


def _still_names_party(item: Item, entry: Entry, evidence: Evidence) -> bool:
    people = [*entry.recipients, *(other.author for other in evidence.of_source(entry.source_id))]
    return any((person.name or person.address, person.address) == (item.party, item.address) for person in people)
