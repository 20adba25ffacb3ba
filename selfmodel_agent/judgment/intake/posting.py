"""Writing findings and their follow-ups to the ledger. The caller holds the transaction."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake.circle import Circle
from selfmodel_agent.judgment.intake.findings import Finding, FollowUp, closest
from selfmodel_agent.judgment.intake.leads import order
from selfmodel_agent.judgment.intake.wording import DELIVERY, WITHDRAWAL, has_happened
from selfmodel_agent.judgment.ledger import SET_ASIDE, Ledger


class Posting:
    def __init__(self, ledger: Ledger, circle: Circle, judged_against: str) -> None:
        self._ledger, self._db, self._circle, self._judged_against = ledger, ledger.db, circle, judged_against

    def post(self, findings: Sequence[Finding], followed: Mapping[Finding, Sequence[FollowUp]]) -> None:
        """`findings` are the new ones and those of the ledger. A request and its repeats become one obligation."""
        in_message: dict[int, list[Finding]] = defaultdict(list)
        for finding in findings:
            in_message[finding.entry.seq].append(finding)
        taken: set[Finding] = set()
        for first in sorted(findings, key=lambda finding: order(finding.entry)):
            if first in taken or (first.item and first not in followed):
                continue
            taken.add(first)
            chain, steps, waiting = [first], list[FollowUp](), list(followed.get(first, ()))
            while waiting and not (steps and steps[-1].closes):
                waiting.sort(key=lambda step: (order(step.lead.entry), not step.closes))
                steps.append(step := waiting.pop(0))
                others = [
                    f for f in in_message[step.lead.entry.seq] if f not in taken and f.direction == first.direction
                ]
                if step.repeats and (repeat := _closest(first, others, chain)):
                    taken.add(repeat)
                    chain.append(repeat)
                    waiting += followed.get(repeat, ())
            self._write(chain, steps)

    def _write(self, chain: list[Finding], steps: list[FollowUp]) -> None:
        # When a reminder arrived before its request, the obligation keeps its number and the user's decisions.
        number = next((finding.item.id for finding in chain if finding.item), None) or self._open(chain)
        self._mention(number, chain[0].entry, chain[0].due)
        dates = {finding.entry.seq: finding.due for finding in chain}
        for step in steps:
            entry = step.lead.entry
            may_change = step.lead.by_party or step.lead.is_reply
            due = (step.due or dates.get(entry.seq)) if may_change and not step.closes else None
            if self._mention(number, entry, due):
                closed = step.closes and self._close(number, entry, may_close=may_change)
                self._ledger.record("closed" if closed else "updated", number, message=entry.seq)
        if priority := next((finding.priority for finding in chain if finding.priority), None):
            self._db.execute("UPDATE obligations SET priority = coalesce(priority, ?) WHERE id = ?", (priority, number))
        self._ledger.settle_due(number)

    def _open(self, chain: list[Finding]) -> int:
        finding, entry = chain[0], chain[0].entry
        row = {
            "seq": entry.seq,
            "source_id": entry.source_id,
            "title": finding.title,
            "quote": finding.quote,
            "direction": finding.direction,
            "party": finding.party.name or finding.party.address,
            "address": finding.party.address,
            "channel": "" if self._circle.is_private(entry) or entry.kind != "chat" else entry.title,
            "automated": self._circle.is_automated(entry),
            "heard": entry.time.date().isoformat(),
            "judged_against": self._judged_against,
        }
        columns, values = ", ".join(row), ", ".join(f":{name}" for name in row)
        if number := self._take_back(chain):
            self._db.execute(f"UPDATE obligations SET ({columns}) = ({values}) WHERE id = :id", row | {"id": number})
        else:
            number = self._db.execute(f"INSERT INTO obligations ({columns}) VALUES ({values})", row).lastrowid or 0
        self._ledger.record("opened", number, message=entry.seq)
        return number

    def _take_back(self, chain: list[Finding]) -> int | None:
        """The same words of the same message are the same obligation, whoever the user was taken for."""
        for finding in chain:
            for item in self._ledger.items(f"id IN {SET_ASIDE} AND seq = ?", finding.entry.seq):
                if item.quote in finding.quote or finding.quote in item.quote:
                    self._db.execute("DELETE FROM set_aside WHERE obligation = ?", (item.id,))
                    self._db.execute("DELETE FROM mentions WHERE obligation = ?", (item.id,))
                    self._db.execute(
                        "UPDATE obligations SET state = ?, priority = NULL, looks_done = 0 WHERE id = ?",
                        ("open" if item.state == "closed" else item.state, item.id),
                    )
                    return item.id
        return None

    def _mention(self, number: int, entry: Entry, due: date | None) -> bool:
        day = entry.time.date().isoformat()
        self._db.execute("UPDATE obligations SET heard = max(heard, ?) WHERE id = ?", (day, number))
        row = (number, entry.seq, entry.source_id, entry.time.timestamp(), due and due.isoformat())
        return self._db.execute("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?, ?)", row).rowcount > 0

    def _close(self, number: int, entry: Entry, *, may_close: bool) -> bool:
        """An outsider closes nothing. What the user pinned or restored takes their own plain words, not a model's."""
        item = self._ledger.item(number)
        if item.state != "open":
            return False
        is_plain = has_happened(DELIVERY, entry.words) or WITHDRAWAL.search(entry.words) is not None
        closes = self._circle.is_mine(entry) and is_plain if item.corrected else may_close
        change = "state = 'closed'" if closes else "looks_done = 1"
        self._db.execute(f"UPDATE obligations SET {change} WHERE id = ?", (number,))
        return closes


def _closest(first: Finding, others: list[Finding], chain: list[Finding]) -> Finding | None:
    """Two obligations that are both in the ledger stay two, since the user may have decided about each."""
    if any(finding.item for finding in chain):
        others = [finding for finding in others if not finding.item]
    return closest(first, others)
