"""Turns acts and values into words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from random import Random

from corpora.generator.industry import Naming
from corpora.generator.phrasebook import CHOICE, SLOT, Phrasebook, default_phrasebook
from corpora.generator.script import Slots, Term, When
from corpora.generator.values import Value
from corpora.generator.world import Alias, Project, World

# Spelled out because strftime follows the locale, and the same seed must give the same bytes everywhere.
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))[a-z]")


def capitalised(text: str) -> str:
    return SENTENCE_START.sub(lambda match: match[0].upper(), text)


@dataclass
class Writer:
    rng: Random
    book: Phrasebook
    world: World
    _fragments: Mapping[str, Sequence[str]] = field(init=False)
    _namings: Mapping[str, Naming] = field(init=False)

    def __post_init__(self) -> None:
        industry = self.world.industry
        # An attribute that the book does not reword keeps its built-in sentences, and they use built-in fragments.
        fragments = {**default_phrasebook().fragments, **self.book.fragments}
        self._fragments = {"topic": industry.topics, "shop_talk": industry.shop_talk, **fragments}
        self._namings = {**self.world.changing, **self.world.fixed, **self.book.attributes}

    def phrase(self, act: str, **slots: str) -> str:
        return self.fill(self.book.lines.get(act) or self._fragments[act], slots)

    def fill(self, templates: Sequence[str], slots: Mapping[str, str]) -> str:
        text = CHOICE.sub(lambda match: self.rng.choice(match[1].split("|")), self.rng.choice(templates))
        return SLOT.sub(lambda match: slots[match[1]] if match[1] in slots else self.phrase(match[1]), text)

    def templates(self, act: str, flavour: str, thing: str | Term) -> Sequence[str]:
        if act == "change" and isinstance(thing, Term):
            idioms = self._namings[thing.attribute].changed
            if idioms and self.rng.random() < 0.3:
                return idioms
        if flavour and self.rng.random() < 0.5:
            return self.book.lines[f"{act}.{flavour}"]
        return self.book.lines.get(act) or self._fragments[act]

    def noun(self, thing: str | Term) -> str:
        if isinstance(thing, str):
            return thing
        naming = self._namings[thing.attribute]
        return self.rng.choice((naming.name, *naming.also) if thing.loose else (naming.name,))

    def subject(self, project: Project | None, alias: Alias | None, noun: str) -> dict[str, str]:
        """The slots that say what is being talked about. Without an alias, the channel or thread names the project."""
        if project is None or alias is None:
            return {
                "thing": noun,
                "project": self.phrase("project.implied"),
                "what": self.phrase("what.implied", thing=noun),
            }
        label = project.called(alias)
        named = self.phrase("project.described", description=label) if alias == "description" else label
        return {"thing": noun, "project": named, "what": self.phrase("what", thing=noun, label=label, project=named)}

    def spell(self, slots: Slots, today: int, dates: str = "date") -> dict[str, str]:
        spelled = {}
        for name, slot in slots.items():
            item = self.rng.choice(slot.spellings) if isinstance(slot, Value) else slot
            if isinstance(item, When):
                item = self._relative(item.day, today) or self.world.calendar.date(item.day)
            spelled[name] = self.date(item, dates) if isinstance(item, date) else item
        return spelled

    def date(self, day: date, act: str = "date") -> str:
        suffix = "th" if 11 <= day.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
        month, weekday = MONTHS[day.month - 1], WEEKDAYS[day.weekday()]
        return self.phrase(
            act,
            day=str(day.day),
            ordinal=f"{day.day}{suffix}",
            month=month,
            mon=month[:3],
            weekday=weekday,
            year=str(day.year),
        )

    def _relative(self, day: int, today: int) -> str | None:
        weeks = day // 5 - today // 5
        if abs(weeks) > 1 or self.rng.random() < 0.45:
            return None
        if weeks == 0 and abs(day - today) == 1:
            return self.phrase("when.tomorrow" if day > today else "when.yesterday")
        return self.phrase(("when.last_week", "when.this_week", "when.next_week")[weeks + 1], weekday=WEEKDAYS[day % 5])
