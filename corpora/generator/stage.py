"""Plays scenes: chooses where each takes place and what it calls its project, and notes where its words went."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random

from benchmark.api import Document
from corpora.generator.chat import Channel, Chat, as_typed, direct_channel, project_channel, shared_channel
from corpora.generator.mail import Letter, Mailbox
from corpora.generator.script import Line, Medium, Scene
from corpora.generator.world import Alias, Colleague, Project
from corpora.generator.writer import Writer, capitalised

Editor = Callable[[str, Sequence[str]], str]
"""Given a sentence and the names and values in it, returns the sentence to use."""

MEDIA: dict[Medium, int] = {"mail": 16, "project_channel": 28, "shared_channel": 48, "direct": 8}
CHANNELS_PER_OFFICE = 3
"""Talk about no project stays in the speaker's office, so that a channel's day does not grow with the company."""


@dataclass(frozen=True, slots=True)
class Record:
    alias: Alias | None
    """The name by which a reader of these documents knows the project."""
    quotes: Sequence[tuple[str, str]]
    """The document and the words of each line."""


def most_documents(scene: Scene) -> int:
    return len(scene.lines) + bool(scene.revival)


class Stage:
    def __init__(self, rng: Random, writer: Writer, documents: int) -> None:
        self.records: dict[Scene, Record] = {}
        self._rng, self._writer, self._world, self._documents = rng, writer, writer.world, documents
        self._mailbox, self._chat = Mailbox(rng, writer), Chat(writer.world.calendar)
        self._threads: dict[tuple[Project | None, object], tuple[Letter, Alias | None]] = {}
        channels = list(dict.fromkeys(project.shared_channel for project in self._world.projects))
        offices = cycle(channels[at : at + CHANNELS_PER_OFFICE] for at in range(0, len(channels), CHANNELS_PER_OFFICE))
        self._offices = dict(zip(self._world.colleagues, offices, strict=False))

    @property
    def room(self) -> int:
        return self._documents - len(self._mailbox.letters) - len(self._chat.days)

    def documents(self) -> list[tuple[int, Document]]:
        """Every document with its day, in time order."""
        dated = [*((letter.day, letter.document) for letter in self._mailbox.letters), *self._chat.documents(self._rng)]
        return sorted(dated, key=lambda pair: (pair[1].time, pair[1].id))

    def play(self, scene: Scene, editor: Editor | None = None) -> None:
        """Once at most. Without room for new documents, only where a channel's day has already begun."""
        if scene in self.records:
            return
        media = [medium for medium in scene.media if scene.project or medium != "project_channel"]
        if self.room < most_documents(scene):
            media = [
                m
                for m in media
                if m != "mail" and (self.room or (self._channel(scene, m), scene.day) in self._chat.days)
            ]
        if media:
            [medium] = self._rng.choices(media, [MEDIA[medium] for medium in media])
            self.records[scene] = self._write(scene, editor) if medium == "mail" else self._type(scene, medium, editor)

    def _alias(self, scene: Scene) -> Alias | None:
        if scene.project is None:
            return None
        return "description" if self._rng.random() < 0.3 else scene.project.official(scene.day)

    def _channel(self, scene: Scene, medium: Medium) -> Channel:
        if medium == "direct":
            owner = self._world.owner
            others = [line.speaker for line in scene.lines if line.speaker is not owner]
            return direct_channel(owner, others or self._world.colleagues[:1])
        if scene.project is None:
            office = self._offices[scene.lines[0].speaker]
            return shared_channel(office[scene.day % len(office)])
        if medium == "project_channel":
            return project_channel(scene.project, scene.day)
        return shared_channel(scene.project.shared_channel)

    def _say(self, scene: Scene, line: Line, alias: Alias | None, noun: str, editor: Editor | None) -> str:
        writer = self._writer
        slots = writer.subject(scene.project, alias, noun) | writer.spell(line.slots, scene.day)
        text = capitalised(writer.fill(writer.templates(line.act, line.flavour, scene.thing), slots))
        if editor is None:
            return text
        facts = [
            noun,
            *(slots[name] for name in line.slots),
            scene.project.called(alias) if scene.project and alias else "",
        ]
        return editor(text, [fact for fact in facts if fact and fact.lower() in text.lower()])

    def _type(self, scene: Scene, medium: Medium, editor: Editor | None) -> Record:
        alias = spoken = self._alias(scene)
        if scene.project and medium == "project_channel":
            alias = scene.project.official(scene.day)
            spoken = alias if self._rng.random() < 0.3 else None
        noun = self._writer.noun(scene.thing)
        said = [self._say(scene, line, spoken, noun, editor) for line in scene.lines]
        # A fact is seldom alone in its message. An aside would come between a question and its answer, though.
        aside = capitalised(self._writer.phrase("chat.aside")) if len(said) == 1 and self._rng.random() < 0.3 else ""
        speakers = [line.speaker for line in scene.lines]
        exchange = [(who, as_typed(who, f"{text} {aside}".strip())) for who, text in zip(speakers, said, strict=True)]
        document = self._chat.post(self._channel(scene, medium), scene.day, exchange)
        return Record(alias, [(document, as_typed(who, text)) for who, text in zip(speakers, said, strict=True)])

    def _write(self, scene: Scene, editor: Editor | None) -> Record:
        matter = (scene.project, scene.thing)
        letter, alias = (scene.personal and self._threads.get(matter)) or (None, self._alias(scene))
        noun, spoken = self._writer.noun(scene.thing), alias if self._rng.random() < 0.5 else None
        party, quotes = self._party(scene), []
        for line in scene.lines:
            text, to = self._say(scene, line, spoken, noun, editor), [who for who in party if who is not line.speaker]
            if letter:
                letter = self._mailbox.reply(scene.day, line.speaker, to, letter, text)
            else:
                letter = self._mailbox.send(scene.day, line.speaker, to, self._subject(scene, alias, noun), text)
            quotes.append((letter.document.id, text))
        if letter and scene.personal:
            self._threads[matter] = (letter, alias)
        if letter and scene.revival:
            self._revive(letter, *scene.revival, party)
        return Record(alias, quotes)

    def _party(self, scene: Scene) -> list[Colleague]:
        """The owner is on every mail, since this is the owner's mailbox."""
        around = scene.project.team if scene.project else self._world.colleagues
        copied = [] if scene.personal else self._rng.sample(around, 3)
        return list(dict.fromkeys([*(line.speaker for line in scene.lines), *copied, self._world.owner]))

    def _subject(self, scene: Scene, alias: Alias | None, noun: str) -> str:
        if scene.project and alias:
            act = "mail.subject.thing" if noun and (scene.personal or self._rng.random() < 0.5) else "mail.subject"
            return capitalised(self._writer.phrase(act, label=scene.project.called(alias), thing=noun))
        return capitalised(self._writer.phrase("mail.subject.chore" if noun else "mail.subject.general", thing=noun))

    def _revive(self, letter: Letter, day: int, sender: Colleague, party: Sequence[Colleague]) -> None:
        if self._rng.random() < 0.5:
            self._mailbox.forward(
                day, sender, [self._world.owner], letter, capitalised(self._writer.phrase("mail.forward"))
            )
        else:
            to = [who for who in party if who is not sender]
            self._mailbox.reply(day, sender, to, letter, capitalised(self._writer.phrase("mail.late_reply")))
