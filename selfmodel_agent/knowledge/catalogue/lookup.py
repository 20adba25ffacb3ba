"""Reading claims back: by topic, by month, and by the words of a question."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from selfmodel_agent.knowledge.catalogue.activity import Tally
from selfmodel_agent.knowledge.claims.claim import COLUMNS, Claim
from selfmodel_agent.knowledge.timeline import Timeline

Moment = tuple[float, int]
"""A message's place in time: when it was sent, then its `seq`."""

_CLAIM = ", ".join(f"filed.{column}" for column in COLUMNS.split(", "))
_LINKED = "FROM links JOIN filed ON filed.id = links.claim"


@dataclass(frozen=True, slots=True)
class Filed:
    claim: Claim
    speaker: str
    """The author's topic."""
    place: str


class Lookup:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def messages(self, topic: str) -> int:
        return int(self._db.execute("SELECT count(DISTINCT seq) FROM links WHERE topic = ?", (topic,)).fetchone()[0])

    def boundary(self, topic: str, room: int) -> Moment:
        """The newest message about the topic whose claims do not all fit among the latest `room`."""
        query = "SELECT epoch, seq FROM links WHERE topic = ? ORDER BY epoch DESC, seq DESC LIMIT 1 OFFSET ?"
        epoch, seq = self._db.execute(query, (topic, room)).fetchone() or (float("-inf"), 0)
        return epoch, seq

    def after(self, topic: str, boundary: Moment = (float("-inf"), 0)) -> list[Filed]:
        return self._filed("topic = ? AND (epoch, links.seq) > (?, ?)", topic, *boundary)

    def months(self, topic: str, boundary: Moment) -> dict[str, str]:
        """The months up to the boundary, each with a mark that changes when its claims do."""
        query = """SELECT month, count(*) || ' ' || sum(claim) FROM links
                   WHERE topic = ? AND (epoch, seq) <= (?, ?) GROUP BY month ORDER BY month DESC"""
        return dict(self._db.execute(query, (topic, *boundary)))

    def in_month(self, topic: str, month: str, boundary: Moment) -> list[Filed]:
        return self._filed("topic = ? AND month = ? AND (epoch, links.seq) <= (?, ?)", topic, month, *boundary)

    def numbered(self, numbers: Iterable[int]) -> list[Filed]:
        return self._filed("claim IN (SELECT value FROM json_each(?))", json.dumps(list(numbers)))

    def timelines(self, topic: str, limit: int = -1) -> list[Timeline]:
        """The topic's timelines, those that changed last first."""
        query = """SELECT track FROM links INDEXED BY facts_by_topic WHERE topic = ? AND track IS NOT NULL
                   GROUP BY track ORDER BY max(epoch) DESC, track LIMIT ?"""
        return [self._timeline(track) for (track,) in self._db.execute(query, (topic, limit)).fetchall()]

    def timelines_with(self, numbers: Iterable[int]) -> list[Timeline]:
        """The timelines that these claims are on, in the same order."""
        query = "SELECT track FROM links WHERE claim = ? AND track IS NOT NULL"
        tracks = dict.fromkeys(track for number in numbers for (track,) in self._db.execute(query, (number,)))
        return [self._timeline(track) for track in tracks]

    def speakers(self, topic: str, limit: int) -> list[Tally]:
        return self._tallies("speaker", "topic = ?", topic, limit)

    def places(self, topic: str, limit: int) -> list[Tally]:
        return self._tallies("place", "topic = ?", topic, limit)

    def projects(self, speaker: str, limit: int) -> list[Tally]:
        return self._tallies(
            "topic", "speaker = ? AND topic IN (SELECT key FROM topics WHERE kind = 'project')", speaker, limit
        )

    def _timeline(self, track: str) -> Timeline:
        query = f"SELECT {COLUMNS} FROM filed WHERE id IN (SELECT claim FROM links WHERE track = ?)"
        return Timeline.of(map(Claim.from_row, self._db.execute(query, (track,))))

    def _tallies(self, detail: str, condition: str, key: str, limit: int) -> list[Tally]:
        query = f"""SELECT {detail}, count(DISTINCT links.seq) AS total, said, source_id, max(epoch) AS latest {_LINKED}
                    WHERE {condition} GROUP BY 1 ORDER BY total DESC, latest DESC, 1 LIMIT ?"""
        rows = self._db.execute(query, (key, limit))
        return [Tally(name, count, _day(said), source_id) for name, count, said, source_id, _ in rows]

    def _filed(self, condition: str, *values: object) -> list[Filed]:
        """Oldest first. Of overlapping quotes from one message, only the longest."""
        query = f"""SELECT speaker, place, {_CLAIM} {_LINKED} WHERE {condition}
                    ORDER BY epoch, links.seq, length(quote) DESC, quote, attribute DESC, value"""
        by_message: dict[int, list[Filed]] = defaultdict(list)
        for speaker, place, *row in self._db.execute(query, values):
            claim = Claim.from_row(tuple(row))
            if not any(claim.quote in kept.claim.quote for kept in by_message[claim.seq]):
                by_message[claim.seq].append(Filed(claim, speaker, place))
        return [filed for some in by_message.values() for filed in some]


def _day(said: str) -> date:
    return datetime.fromisoformat(said).date()
