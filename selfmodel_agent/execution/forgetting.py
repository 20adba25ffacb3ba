"""Taking forgotten messages out of the ledger, the drafts and the learned preferences."""

import json
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from selfmodel_agent.evidence.database import scrub, transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.erasure import Erased, Erasure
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
        erased, items = Erasure(evidence).unfinished(), ledger.items()
        left = {i.id: _left_of(i, entries.get(i.seq), evidence) if i.source_id in source_ids else i for i in items}
        left = {number: _without_lost_words(item, erased) if item and erased else item for number, item in left.items()}
        changed = [item for item in items if left[item.id] != item]
        Preferences(folder).let_go(changed, list(filter(None, left.values())))
        with transaction(db):
            Drafts(folder, ledger).let_go(source_ids, {item.id for item in changed})
            for item in changed:
                if rest := left[item.id]:
                    update = "UPDATE obligations SET title = ?, party = ?, address = ? WHERE id = ?"
                    db.execute(update, (rest.title, rest.party, rest.address, item.id))
                else:
                    db.execute("DELETE FROM obligations WHERE id = ?", (item.id,))
                    ledger.record("forgotten", item.id)
            for number, seq in mentions:
                if seq not in entries:
                    db.execute("DELETE FROM mentions WHERE obligation = ? AND seq = ?", (number, seq))
                    ledger.settle_due(number)
        scrub(db)


def _left_of(item: Item, entry: Entry | None, evidence: Evidence) -> Item | None:
    """What stays of an obligation whose own source lost something. Its title may have drawn on what is gone."""
    if not entry or not is_quoted(item.quote, entry):
        return None
    item = replace(item, title=shortened(item.quote))
    people = [*entry.recipients, *(other.author for other in evidence.of_source(entry.source_id))]
    is_named = any((person.name or person.address, person.address) == (item.party, item.address) for person in people)
    return item if is_named else replace(item, party="", address="")


def _without_lost_words(item: Item, erased: Erased) -> Item:
    if erased.shows_in(item.title):
        item = replace(item, title=shortened(item.quote))
    return replace(item, party="", address="") if erased.shows_in(item.party, item.address) else item
