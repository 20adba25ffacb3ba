"""The SQLite file of obligations, rankings, corrections, drafts and audit events."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from benchmark.api import InputError
from selfmodel_agent.evidence.database import open_database
from selfmodel_agent.judgment.item import Item

FILE = "ledger.db"
BY_THE_USER = frozenset(
    {"high", "medium", "low", "unpinned", "ignored", "restored", "finished", "approved", "discarded"}
)

SET_ASIDE = "(SELECT obligation FROM set_aside)"
"""What the user corrected or drafted for while taken for someone else. It is off the list until it is found again."""

_SET_ASIDE_TABLE = "CREATE TABLE set_aside (obligation INTEGER PRIMARY KEY REFERENCES obligations ON DELETE CASCADE)"
_COLUMNS = ", ".join(field.name for field in fields(Item))


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    time: datetime
    event: str
    obligation: int | None
    message: int | None
    draft: int | None


class Ledger:
    def __init__(self, folder: Path) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        self.db = open_database(folder / FILE, {"obligations and audit": schema, "set aside": _SET_ASIDE_TABLE})

    def items(self, where: str = "1", *values: object) -> list[Item]:
        return [_item(*row) for row in self.db.execute(f"SELECT {_COLUMNS} FROM obligations WHERE {where}", values)]

    def open_items(self) -> list[Item]:
        return self.items("state = 'open'")

    def item(self, number: int) -> Item:
        if not (found := self.items("id = ?", str(number))):
            raise InputError(f"There is no obligation {number}. `selfmodel today` shows the numbers.")
        return found[0]

    def messages(self, number: int) -> dict[int, str]:
        """The source of each of an obligation's messages, by `seq`, oldest first."""
        query = "SELECT seq, source_id FROM mentions WHERE obligation = ? ORDER BY epoch, seq"
        return dict(self.db.execute(query, (number,)))

    def source_ids(self, number: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.messages(number).values()))

    def settle_due(self, number: int) -> None:
        """The date that was named last holds, in whatever order the messages arrived."""
        self.db.execute(
            """UPDATE obligations SET due = (SELECT due FROM mentions WHERE obligation = ?1 AND due IS NOT NULL
            ORDER BY epoch DESC, seq DESC LIMIT 1) WHERE id = ?1""",
            (number,),
        )

    def unread(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM unread").fetchone()[0])

    def mark(self, name: str) -> str:
        row = self.db.execute("SELECT value FROM marks WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""

    def set_mark(self, name: str, value: object) -> None:
        self.db.execute("INSERT OR REPLACE INTO marks VALUES (?, ?)", (name, str(value)))

    def record(
        self, event: str, obligation: int | None = None, *, message: int | None = None, draft: int | None = None
    ) -> int:
        """Append to the audit trail, inside the transaction that makes the change."""
        insert = "INSERT INTO audit (event, obligation, message, draft) VALUES (?, ?, ?, ?)"
        return self.db.execute(insert, (event, obligation, message, draft)).lastrowid or 0

    def trail(self, obligation: int | None = None) -> Iterator[Event]:
        query = "SELECT * FROM audit WHERE ?1 IS NULL OR obligation = ?1 ORDER BY id"
        for number, time, *rest in self.db.execute(query, (None if obligation is None else str(obligation),)):
            yield Event(number, datetime.fromtimestamp(time, UTC), *rest)

    def close(self) -> None:
        self.db.close()


def _item(*row: Any) -> Item:
    values = list(row)
    values[9:12] = bool(row[9]), date.fromisoformat(row[10]), row[11] and date.fromisoformat(row[11])
    values[14] = bool(row[14])
    return Item(*values)
