"""One pass over the unread messages. A message leaves the queue in the transaction that writes what it said."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from benchmark.api import Person
from benchmark.models.interface import ChatModel
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.store import digest
from selfmodel_agent.judgment.exclusions import Exclusions
from selfmodel_agent.judgment.intake.circle import NOBODY, Circle
from selfmodel_agent.judgment.intake.findings import Finding, Found, Lead, Reader
from selfmodel_agent.judgment.intake.leads import Leads
from selfmodel_agent.judgment.intake.posting import Posting
from selfmodel_agent.judgment.intake.reading import Reading
from selfmodel_agent.judgment.intake.rules import Rules
from selfmodel_agent.judgment.intake.skimming import Skimming
from selfmodel_agent.judgment.item import Item
from selfmodel_agent.judgment.ledger import SET_ASIDE, Ledger
from selfmodel_agent.judgment.staleness import narrower_lookback, priorities_digest
from selfmodel_agent.knowledge.memory import Memory

WINDOW = 5000
"""Messages in memory, and in one transaction."""
MOST_BAD_REPLIES = 2
"""After one, a message is sent alone. After two, the rules read it."""
SETTLED_DAYS = 90
"""For so long, a reminder of something ignored or finished is known for one, and opens nothing."""


class Intake:
    """The caller holds the folder's lock. `stated` is the digest of who the user said that they are."""

    def __init__(
        self,
        memory: Memory,
        owner: Person,
        stated: str,
        ledger: Ledger,
        model: ChatModel | None,
        exclusions: Exclusions,
    ) -> None:
        self._evidence, self._ledger, self._db, self._exclusions = memory.evidence, ledger, ledger.db, exclusions
        self._circle = circle = Circle(owner, memory.directory, memory.evidence)
        self._stated = stated
        priorities = memory.priorities.all()
        self._digest = priorities_digest(priorities)
        self._rules = Rules(circle, priorities, memory.embedder)
        self._reader: Reader = self._rules
        if model and model.embedded:
            self._reader = Skimming(circle, priorities, memory.embedder, model)
        elif model:
            self._reader = Reading(circle, priorities, self._rules, model)

    async def read(self, lookback_days: int) -> str:
        """Read what is new, oldest first. Returns why the model could not be reached, if it could not."""
        self._enqueue(lookback_days)
        for bad_replies in range(MOST_BAD_REPLIES + 1):
            query = "SELECT seq FROM unread WHERE bad_replies = ? ORDER BY epoch, seq"
            queue = [seq for (seq,) in self._db.execute(query, (bad_replies,))]
            for start in range(0, len(queue), WINDOW):
                if failure := await self._read(queue[start : start + WINDOW], bad_replies):
                    return failure
        return ""

    async def relink(self) -> None:
        """Judge again the open obligations that were judged against other priorities than today's."""
        findings = self._findings(self._ledger.items("state = 'open' AND judged_against != ?", self._digest))
        links = await self._reader.link(findings)
        with transaction(self._db):
            for finding, link in zip(findings, links, strict=True):
                if finding.item and link != finding.priority:
                    self._db.execute("UPDATE obligations SET priority = ? WHERE id = ?", (link, finding.item.id))
                    self._ledger.record("linked" if link else "unlinked", finding.item.id)
            self._db.execute("UPDATE obligations SET judged_against = ? WHERE state = 'open'", (self._digest,))

    def _enqueue(self, lookback_days: int) -> None:
        now = datetime.now(UTC)
        latest = min(self._evidence.latest() or now, now)

        def horizon(days: int) -> float:
            return (latest - timedelta(days)).timestamp() if days else float("-inf")

        with transaction(self._db):
            if self._ledger.mark("owner") not in ("", *(digest(part).hex() for part in self._circle.me.parts)):
                self._start_again()
            query = "SELECT seq, epoch FROM entries WHERE (seq > ? OR epoch < ?) AND epoch >= ?"
            skipped = horizon(narrower_lookback(self._ledger, lookback_days))
            new = self._evidence.db.execute(
                query, (int(self._ledger.mark("cursor") or 0), skipped, horizon(lookback_days))
            )
            self._db.executemany("INSERT OR IGNORE INTO unread (seq, epoch) VALUES (?, ?)", new)
            self._ledger.set_mark("cursor", self._evidence.cursor)
            self._ledger.set_mark("lookback", lookback_days)
            self._ledger.set_mark("owner", digest(self._circle.me.key).hex())
            self._ledger.set_mark("stated owner", self._stated)

    def _start_again(self) -> None:
        """The user turned out to be someone else, so these were someone else's obligations."""
        db = self._db
        db.execute("INSERT OR IGNORE INTO unread (seq, epoch) SELECT seq, epoch FROM mentions")  # However old.
        for item in self._ledger.items(f"id NOT IN {SET_ASIDE}"):
            self._ledger.record("forgotten", item.id)
        db.execute("DELETE FROM obligations WHERE NOT corrected AND id NOT IN (SELECT obligation FROM drafts)")
        db.execute("INSERT OR IGNORE INTO set_aside SELECT id FROM obligations")
        db.execute("UPDATE obligations SET state = 'closed' WHERE state = 'open'")
        self._ledger.set_mark("cursor", 0)

    async def _read(self, seqs: list[int], bad_replies: int) -> str:
        posted = {seq for (seq,) in self._db.execute(f"SELECT seq FROM mentions WHERE obligation NOT IN {SET_ASIDE}")}
        window = self._allowed(seq for seq in seqs if seq not in posted)
        involving = self._involving_user(window)
        entries = self._relevant(window, involving)
        reader = self._rules if bad_replies >= MOST_BAD_REPLIES else self._reader
        found = await reader.find(entries, singly=bad_replies > 0)
        left = found.misread | found.unanswered
        read = [entry for entry in self._relevant(window, involving, found.findings) if entry.seq not in left]
        leads = self._leads(found.findings, read)
        followed = await reader.follow({f: some for f, some in leads.items() if some}, found.findings)
        with transaction(self._db):
            Posting(self._ledger, self._circle, self._digest).post(list(leads), followed)
            self._dequeue([seq for seq in seqs if seq not in left], found)
        return found.failure

    def _dequeue(self, read: list[int], found: Found) -> None:
        self._db.executemany("DELETE FROM unread WHERE seq = ?", zip(read))
        self._db.executemany("UPDATE unread SET bad_replies = bad_replies + 1 WHERE seq = ?", zip(found.misread))
        for seq in sorted(found.rejected):
            self._ledger.record("rejected", message=seq)

    def _leads(self, new: Sequence[Finding], read: Sequence[Entry]) -> dict[Finding, list[Lead]]:
        """Sources arrive in any order, so a new request is also held against later messages that were read before."""
        if not read:
            return {}
        since = min(entry.time for entry in read)
        later = self._read_before(new) if new else []
        index = Leads([*read, *later], self._circle)
        leads = {finding: index.of(finding) for finding in sorted(new, key=lambda finding: finding.entry.seq)}
        recent = (since - timedelta(SETTLED_DAYS)).date().isoformat()
        known = self._ledger.items(
            f"(state = 'open' OR heard >= iif(state = 'closed', ?, ?)) AND id NOT IN {SET_ASIDE}",
            since.date().isoformat(),
            recent,
        )
        only_new = Leads(read, self._circle) if later else index
        for finding in self._findings(known):
            leads[finding] = [lead for lead in only_new.of(finding) if self._was_live(finding, lead)]
        return leads

    def _was_live(self, finding: Finding, lead: Lead) -> bool:
        """A request that comes after an obligation was closed is a new one."""
        if not finding.item or finding.item.state != "closed":
            return True
        query = "SELECT max(epoch) FROM mentions WHERE obligation = ?"
        return bool(lead.entry.time.timestamp() < self._db.execute(query, (finding.item.id,)).fetchone()[0])

    def _read_before(self, new: Sequence[Finding]) -> list[Entry]:
        since = min(finding.entry.time for finding in new)
        unread = {seq for (seq,) in self._db.execute("SELECT seq FROM unread")}
        later = self._evidence.db.execute("SELECT seq FROM entries WHERE epoch >= ?", (since.timestamp(),))
        entries = self._allowed(seq for (seq,) in later if seq not in unread)
        return self._relevant(entries, self._involving_user(entries), new)

    def _allowed(self, seqs: Iterable[int]) -> list[Entry]:
        entries = self._evidence.get(seqs)
        return [entries[seq] for seq in sorted(entries) if not self._exclusions.has_entry(entries[seq])]

    def _involving_user(self, entries: Iterable[Entry]) -> set[str]:
        return {entry.source_id for entry in entries if self._circle.concerns_me(entry)}

    def _relevant(self, entries: Iterable[Entry], sources: set[str], new: Sequence[Finding] = ()) -> list[Entry]:
        """Of a channel's day that does not involve the user, only what the other side of an obligation wrote."""
        known = self._db.execute("SELECT DISTINCT party, address FROM obligations WHERE state = 'open'")
        parties = {*(Person(*row) for row in known), *(finding.party for finding in new)} - {NOBODY}
        keys = set(map(self._circle.key, parties))
        return [entry for entry in entries if entry.source_id in sources or self._circle.key(entry.author) in keys]

    def _findings(self, items: Sequence[Item]) -> list[Finding]:
        entries = self._evidence.get(item.seq for item in items)
        return [
            Finding(entries[i.seq], i.direction, i.title, i.quote, Person(i.party, i.address), i.due, i.priority, i)
            for i in sorted(items, key=lambda item: item.id)
            if i.seq in entries and not self._exclusions.has_item(i)
        ]
