"""The world's clock. A day is the number of working days since the first Monday."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

LAST_DAY = 149
PARTS = {"part_a": 44, "part_b": 79, "part_c": 114, "part_d": LAST_DAY}
"""The last day of each part, which is the day of its checkpoint."""
FUTURE = range(LAST_DAY + 6, LAST_DAY + 91)
"""Days after the last message and still in its year, so that a date needs no year to be unambiguous."""


@dataclass(frozen=True, slots=True)
class Calendar:
    year: int

    def date(self, day: int) -> date:
        weeks, weekday = divmod(day, 5)
        return date.fromisocalendar(self.year, 2 + weeks, 1 + weekday)

    def moment(self, day: int, minute: float) -> datetime:
        return datetime.combine(self.date(day), time(), UTC) + timedelta(seconds=round(minute * 60))


def checkpoints_from(day: int) -> list[str]:
    """The parts by whose end this day has been seen."""
    return [part for part, end in PARTS.items() if end >= day]
