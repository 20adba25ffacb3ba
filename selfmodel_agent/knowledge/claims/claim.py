"""One thing that a message says, and when it is true."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

Status = Literal["stated", "proposed", "planned", "withdrawn"]

COLUMNS = "seq, source_id, author, quote, said, holds, status, subject, attribute, value"


@dataclass(frozen=True, slots=True)
class Claim:
    """A model fills in subject, attribute and value. Without them the claim is a remark: a sentence that code chose."""

    seq: int
    """The evidence entry that says it."""
    source_id: str
    author: str
    quote: str
    """The message's own words."""
    said: datetime
    holds: date
    """The first day on which it is true, which may be before or after it was said."""
    status: Status
    subject: str = ""
    attribute: str = ""
    value: str = ""

    def row(self) -> tuple[int | str, ...]:
        """The values of `COLUMNS`."""
        when = (self.said.isoformat(), self.holds.isoformat(), self.status)
        return (self.seq, self.source_id, self.author, self.quote, *when, self.subject, self.attribute, self.value)

    @classmethod
    def from_row(cls, row: tuple[Any, ...]) -> Claim:
        seq, source_id, author, quote, said, holds, *rest = row
        return cls(seq, source_id, author, quote, datetime.fromisoformat(said), date.fromisoformat(holds), *rest)
