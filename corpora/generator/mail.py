"""Dresses sentences as the mail in the owner's mailbox."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from benchmark.api import Document, Message
from corpora.generator.world import Colleague
from corpora.generator.writer import Writer, capitalised


@dataclass(frozen=True, slots=True)
class Letter:
    document: Document
    day: int
    minute: float
    subject: str
    """Without "Re:"."""
    body: str
    """Without what it quotes."""


@dataclass
class Mailbox:
    rng: Random
    writer: Writer
    letters: list[Letter] = field(default_factory=list)

    def send(self, day: int, sender: Colleague, to: Sequence[Colleague], subject: str, text: str) -> Letter:
        return self._post(day, sender, to, subject, self._dress(sender, to, text, padded=True))

    def reply(self, day: int, sender: Colleague, to: Sequence[Colleague], parent: Letter, text: str) -> Letter:
        [message] = parent.document.messages
        date, time = self.writer.date(message.time.date()), f"{message.time:%H:%M}"
        lead = self.writer.phrase("mail.quote", name=message.author.name, date=date, time=time)
        addressed = [who for who in to if who.mail == message.author]
        quoted = "\n".join([lead, *(f"> {line}".rstrip() for line in parent.body.splitlines())])
        return self._post(
            day, sender, to, parent.subject, self._dress(sender, addressed or to, text), "Re: ", quoted, parent
        )

    def forward(self, day: int, sender: Colleague, to: Sequence[Colleague], original: Letter, text: str) -> Letter:
        [message] = original.document.messages
        quoted = (
            "---------- Forwarded message ----------\n"
            f"From: {message.author.name} <{message.author.address}>\n"
            f"Date: {self.writer.date(message.time.date(), 'date.asked')}\n"
            f"Subject: {original.subject}\n\n{original.body}"
        )
        return self._post(day, sender, to, original.subject, self._dress(sender, to, text), "Fwd: ", quoted)

    def _dress(self, sender: Colleague, to: Sequence[Colleague], text: str, padded: bool = False) -> str:
        phrase, chance = self.writer.phrase, self.writer.rng.random
        greeting = phrase("mail.greeting", person=to[0].first) if len(to) == 1 else phrase("mail.greeting.group")
        if padded and chance() < 0.35:
            text = f"{capitalised(phrase('mail.opener'))} {text}"
        padding = [capitalised(phrase("mail.padding"))] if padded and chance() < 0.6 else []
        company = self.writer.world.industry.company
        first = sender.nickname or sender.first
        signature = phrase("mail.signature", first=first, name=sender.name, team=sender.team, company=company)
        return "\n\n".join([greeting, text, *padding, signature.replace(" // ", "\n")])

    def _post(
        self,
        day: int,
        sender: Colleague,
        to: Sequence[Colleague],
        subject: str,
        body: str,
        prefix: str = "",
        quoted: str = "",
        parent: Letter | None = None,
    ) -> Letter:
        same_day = parent is not None and parent.day == day
        minute = parent.minute + self.rng.uniform(4, 90) if parent and same_day else self.rng.uniform(8 * 60, 16.5 * 60)
        time, token = self.writer.world.calendar.moment(day, minute), f"{self.rng.getrandbits(32):08x}"
        document = Document(
            id=f"E:{time:%Y-%m-%dT%H-%M-%S}__{token}",
            time=time,
            source="email",
            messages=(Message(sender.mail, time, f"{body}\n\n{quoted}".rstrip()),),
            title=prefix + subject,
            thread=parent.document.thread if parent else f"T{self.rng.getrandbits(48):012X}",
            recipients=tuple(who.mail for who in to),
        )
        self.letters.append(Letter(document, day, minute, subject, body))
        return self.letters[-1]
