"""Collects conversations into one document for each channel's day."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from benchmark.api import Document, Message
from corpora.generator.workdays import Calendar
from corpora.generator.world import Colleague, Project

Exchange = Sequence[tuple[Colleague, str]]

OPENS, CLOSES = 8 * 60, 18 * 60


@dataclass(frozen=True, slots=True)
class Channel:
    id: str
    name: str
    type: str = "channel"


def project_channel(project: Project, day: int) -> Channel:
    """It follows the project's name, and keeps its id."""
    name = project.called(project.official(day)).lower().replace(" ", "-")
    return Channel(f"C{project.id[1:]:0>5}", f"proj-{name}")


def shared_channel(name: str) -> Channel:
    return Channel(f"C{name.upper().replace('-', '')}", name)


def direct_channel(owner: Colleague, others: Sequence[Colleague]) -> Channel:
    others = sorted(others, key=lambda who: who.name)
    name = "-".join(who.mail.handle for who in (owner, *others))
    code = "".join(who.chat.address[1:] for who in others)
    return Channel(f"D{code}", name, "dm") if len(others) == 1 else Channel(f"G{code}", name, "group_dm")


def as_typed(speaker: Colleague, text: str) -> str:
    return text.lower().removesuffix(".") if speaker.casual else text


@dataclass
class Chat:
    calendar: Calendar
    days: dict[tuple[Channel, int], list[Exchange]] = field(default_factory=dict)

    def post(self, channel: Channel, day: int, exchange: Exchange) -> str:
        self.days.setdefault((channel, day), []).append(exchange)
        return self._id(channel, day)

    def _id(self, channel: Channel, day: int) -> str:
        return f"S:{channel.id}@{self.calendar.date(day)}"

    def documents(self, rng: Random) -> Iterator[tuple[int, Document]]:
        """Each exchange has a stretch of the day to itself, so that no reply lands under the wrong question."""
        for (channel, day), exchanges in self.days.items():
            stretch = (CLOSES - OPENS) / len(exchanges)
            messages = []
            for position, exchange in enumerate(rng.sample(exchanges, len(exchanges))):
                minute = OPENS + stretch * (position + rng.uniform(0, 0.7))
                for speaker, text in exchange:
                    messages.append(Message(speaker.chat, self.calendar.moment(day, minute), text))
                    minute += min(12, stretch * 0.3 / len(exchange)) * rng.uniform(0.1, 1)
            headers = {"channel_type": channel.type}
            identifier, time = self._id(channel, day), messages[-1].time
            yield day, Document(identifier, time, "chat", tuple(messages), channel.name, channel.id, headers=headers)
