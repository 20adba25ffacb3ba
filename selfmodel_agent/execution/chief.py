"""The chief of staff of one memory. Opening it, listing and correcting load no model and no heavy library."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Self

from benchmark.api import Context, Question
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.execution.settings import read_settings
from selfmodel_agent.judgment.corrections import Decision, correct
from selfmodel_agent.judgment.ledger import Ledger
from selfmodel_agent.judgment.preferences import Preferences
from selfmodel_agent.judgment.ranking import Ranked, rank
from selfmodel_agent.judgment.staleness import is_behind, stated_owner_digest
from selfmodel_agent.knowledge.folder import Folder
from selfmodel_agent.knowledge.intents import Intents

if TYPE_CHECKING:
    from benchmark.models.interface import ChatModel
    from selfmodel_agent.knowledge.memory import Memory


@dataclass(frozen=True, slots=True)
class CaughtUp:
    opened: int = 0
    updated: int = 0
    closed: int = 0
    rejected: int = 0
    failure: str = ""
    """Why some messages are still unread, if any are. The next intake tries them again."""

    def __str__(self) -> str:
        rejected = f" Invalid proposals rejected: {self.rejected}." if self.rejected else ""
        return f"Obligations: {self.opened} new, {self.updated} updated, {self.closed} closed.{rejected}"


class Chief:
    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).expanduser()
        self.settings = read_settings(self.folder)
        self.priorities = Intents(self.folder, "priority")
        self.preferences = Preferences(self.folder)
        self.ledger = Ledger(self.folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.ledger.close()

    @property
    def behind(self) -> bool:
        """Whether `catch_up` has anything to do."""
        return is_behind(self.ledger, Folder(self.folder), self.priorities.all(), self.settings.lookback_days)

    def today(self, day: date | None = None) -> list[Ranked]:
        """The whole open list, most important first."""
        items = (item for item in self.ledger.open_items() if not self.settings.exclusions.has_item(item))
        return rank(items, self._stated(), self.preferences.all(), day or date.today())

    def correct(self, number: int, decision: Decision, day: date | None = None) -> bool:
        """Take the user's decision. Returns whether it changed anything."""
        unpinned = replace(self.ledger.item(number), pin=None)
        others = (item for item in self.ledger.open_items() if item.id != number)
        ranked = rank([unpinned, *others], self._stated(), self.preferences.all(), day or date.today())
        return correct(self.ledger, number, decision, next(one.tier for one in ranked if one.item is unpinned))

    async def catch_up(self, memory: Memory, model: ChatModel | None, *, lookback_days: int | None = None) -> CaughtUp:
        """Read new messages, or all for a new owner, and judge links again if the priorities changed."""
        from benchmark.models.interface import ModelError
        from selfmodel_agent.judgment.intake.intake import Intake

        with memory.locked():
            if not self.behind:
                return CaughtUp()
            stated = stated_owner_digest(Folder(self.folder))  # First, so that a change from here on is seen next time.
            if not (owner := memory.owner):
                return CaughtUp(failure="it is not clear who you are: run `selfmodel ingest --me ADDRESS`")
            (last,) = self.ledger.db.execute("SELECT coalesce(max(id), 0) FROM audit").fetchone()
            intake = Intake(memory, owner, stated, self.ledger, model, self.settings.exclusions)
            try:
                failure = await intake.read(self.settings.lookback_days if lookback_days is None else lookback_days)
                await intake.relink()
            except ModelError as error:
                failure = str(error) or type(error).__name__
            events = Counter(
                event for (event,) in self.ledger.db.execute("SELECT event FROM audit WHERE id > ?", (last,))
            )
        return CaughtUp(events["opened"], events["updated"], events["closed"], events["rejected"], failure)

    def record_ranking(self, day: date | None = None) -> int:
        """Store the list as it stands, and count the obligations that changed tier since it was last stored."""
        db = self.ledger.db
        with transaction(db):
            before = dict(db.execute("SELECT obligation, tier FROM rankings"))
            rows = [(one.item.id, one.tier, position) for position, one in enumerate(self.today(day), 1)]
            db.execute("DELETE FROM rankings")
            db.executemany("INSERT INTO rankings VALUES (?, ?, ?)", rows)
        return sum(before.get(number, tier) != tier for number, tier, _ in rows)

    def notes(self, memory: Memory, question: Question) -> list[Context]:
        """The open obligations that bear on a question, for `Memory.ask` and `Memory.recall`."""
        from selfmodel_agent.judgment.notes import obligation_notes

        directory = memory.directory  # Before the ledger is read: it finishes a `forget` that was killed.
        return list(obligation_notes(question, self.today(question.date.date()), self._stated(), directory))

    def _stated(self) -> dict[str, str]:
        return {priority.id: priority.text for priority in self.priorities.all()}
