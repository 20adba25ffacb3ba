"""Drafts, and their one way out: the policy allows it, the user approves it, and it becomes a local file."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmark.api import InputError, Person
from benchmark.outputs import write_file
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.execution.settings import Settings
from selfmodel_agent.judgment.exclusions import is_sender
from selfmodel_agent.judgment.ledger import Ledger


@dataclass(frozen=True, slots=True)
class Draft:
    id: int
    obligation: int
    medium: str
    name: str
    address: str
    subject: str
    body: str
    reason: str
    """Why this medium."""
    source_ids: tuple[str, ...]
    state: str

    @property
    def text(self) -> str:
        """A name or subject stays on its line, so that it cannot add a header."""
        headers = [f"Via: {self.medium}", f"To: {self.name} <{self.address}>"]
        headers += [f"Subject: {self.subject}"] if self.medium == "email" else []
        return "\n".join([*(" ".join(header.split()) for header in headers), "", self.body, ""])


def refusal(policy: Settings, medium: str, recipient: Person) -> str:
    """Why the policy bars such a draft, or nothing. It sees no message and no page."""
    if medium not in policy.draft_media:
        return f"draft_media in settings.toml does not allow {medium}"
    if not recipient.address:
        return f"the memory has no mail address for {recipient.name}"
    if policy.exclusions.has_sender(recipient):
        return f"{recipient.name} is excluded in settings.toml"
    domains = policy.draft_domains if medium == "email" else ()
    if domains and not any(is_sender(domain, "", recipient.address) for domain in domains):
        return f"draft_domains in settings.toml does not allow {recipient.address}"
    return ""


class Drafts:
    def __init__(self, folder: Path, ledger: Ledger) -> None:
        self.outbox, self._ledger, self._db = folder / "outbox", ledger, ledger.db

    def all(self, where: str = "1", *values: object) -> list[Draft]:
        rows = self._db.execute(f"SELECT * FROM drafts WHERE {where} ORDER BY id", values)
        return [
            Draft(n, o, m, to, at, s, b, why, tuple(json.loads(ids)), state)
            for n, o, m, to, at, s, b, why, ids, state in rows
        ]

    def get(self, number: int) -> Draft:
        if not (found := self.all("id = ?", str(number))):
            raise InputError(f"There is no draft {number}. `selfmodel drafts` lists them.")
        return found[0]

    def add(
        self, obligation: int, medium: str, to: Person, subject: str, body: str, reason: str, source_ids: Sequence[str]
    ) -> Draft:
        with transaction(self._db):
            if same := self.all(
                "obligation = ? AND medium = ? AND body = ? AND state = 'proposed'", obligation, medium, body
            ):
                return same[0]
            row = (obligation, medium, to.name, to.address, subject, body, reason, json.dumps(source_ids))
            number = self._db.execute(
                "INSERT INTO drafts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 'proposed')", row
            ).lastrowid
            self._ledger.record("drafted", obligation, draft=number)
        return self.get(number or 0)

    def approve(self, number: int, policy: Settings) -> Path:
        """Write the draft to the outbox. Repeating it changes nothing, or finishes an approval that was killed."""
        with transaction(self._db):
            draft = self.get(number)
            if draft.state == "discarded":
                raise InputError(f"Draft {number} was discarded. Make a new one.")
            if barred := refusal(policy, draft.medium, Person(draft.name, draft.address)):
                raise InputError(f"Draft {number} stays here: {barred}.")
            if draft.state == "proposed":
                self._move(draft, "approved")
        with transaction(self._db):
            if self.get(number).state == "approved":
                write_file(self._path(number), draft.text)
                self._db.execute("UPDATE drafts SET state = 'released' WHERE id = ?", (number,))
        return self._path(number)

    def discard(self, number: int) -> None:
        with transaction(self._db):
            if (draft := self.get(number)).state != "discarded":
                self._remove_file(number)
                self._move(draft, "discarded")

    def let_go(self, source_ids: Collection[str], obligations: Collection[int]) -> None:
        """Delete the drafts that drew on any of these. Files go first, so that a killed run still knows of them."""
        for draft in self.all():
            if draft.obligation in obligations or any(source in source_ids for source in draft.source_ids):
                self._remove_file(draft.id)
                self._db.execute("DELETE FROM drafts WHERE id = ?", (draft.id,))

    def _move(self, draft: Draft, state: str) -> None:
        self._db.execute("UPDATE drafts SET state = ? WHERE id = ?", (state, draft.id))
        self._ledger.record(state, draft.obligation, draft=draft.id)

    def _remove_file(self, number: int) -> None:
        for path in self.outbox.glob(f"*{self._path(number).name}*"):
            path.unlink()

    def _path(self, number: int) -> Path:
        return self.outbox / f"draft-{number}.txt"
