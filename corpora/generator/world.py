"""Who works here, and on what."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Literal

from benchmark.api import Person
from corpora.generator.industry import Attribute, Industry, Workplace
from corpora.generator.workdays import Calendar

Alias = Literal["name", "new_name", "description"]

PROJECTS_PER_CHANNEL = 7


@dataclass(frozen=True, eq=False, slots=True)
class Colleague:
    first: str
    surname: str
    team: str
    mail: Person
    chat: Person
    casual: bool
    """Types chat in lower case."""
    nickname: str = ""
    has_namesake: bool = False

    @property
    def name(self) -> str:
        return self.mail.name

    @property
    def short(self) -> str:
        """The shortest name that can mean nobody else."""
        return self.name if self.has_namesake else self.first


@dataclass(frozen=True, eq=False, slots=True)
class Project:
    id: str
    name: str
    description: str
    """Serves as its nickname: "the billing rewrite"."""
    start: int
    team: tuple[Colleague, ...]
    shared_channel: str
    new_name: str = ""
    renamed: int = 0
    """The day on which the new name is announced. People use it from the next."""

    def official(self, day: int) -> Alias:
        return "new_name" if self.new_name and day > self.renamed else "name"

    def called(self, alias: Alias) -> str:
        return {"name": self.name, "new_name": self.new_name, "description": self.description}[alias]


@dataclass(frozen=True, slots=True)
class World:
    workplace: Workplace
    industry: Industry
    calendar: Calendar
    owner: Colleague
    colleagues: tuple[Colleague, ...]
    """Everyone but the owner."""
    projects: tuple[Project, ...]

    @property
    def changing(self) -> Mapping[str, Attribute]:
        return self.workplace.changing | self.industry.changing

    @property
    def fixed(self) -> Mapping[str, Attribute]:
        return self.workplace.fixed | self.industry.fixed


def populate(rng: Random, workplace: Workplace, industry: Industry, projects: int) -> World:
    owner, *colleagues = _hire(rng, workplace, industry, projects)
    calendar = Calendar(rng.choice((2024, 2025, 2026)))
    started = tuple(_start_projects(rng, workplace, industry, colleagues, projects))
    return World(workplace, industry, calendar, owner, tuple(colleagues), started)


def shuffled(rng: Random, items: Sequence[str]) -> list[str]:
    return rng.sample(items, len(items))


def _hire(rng: Random, workplace: Workplace, industry: Industry, projects: int) -> Iterator[Colleague]:
    """First names are unique but for pairs of namesakes, who are never in the same team."""
    plain = shuffled(rng, workplace.first_names)[: 14 + projects]
    nicknamed = shuffled(rng, list(workplace.nicknames))[: 1 + projects]
    shared = shuffled(rng, workplace.shared_first_names)[: 1 + projects // 2]
    staff = [(first, rng.choice(workplace.teams)) for first in plain + nicknamed]
    staff += [(first, team) for first in shared for team in rng.sample(workplace.teams, 2)]
    for (first, team), surname in zip(staff, rng.sample(workplace.surnames, len(staff)), strict=True):
        name, handle = f"{first} {surname}", f"{first[0]}{surname}".lower()
        yield Colleague(
            first,
            surname,
            team,
            mail=Person(name, f"{first}.{surname}@{industry.domain}".lower(), handle),
            chat=Person(name, f"U{rng.getrandbits(36):09X}"),
            casual=rng.random() < 0.25,
            nickname=workplace.nicknames.get(first, ""),
            has_namesake=first in shared,
        )


def _qualified(nouns: Sequence[str], qualifiers: Sequence[str], needed: int) -> Sequence[str]:
    """Qualify all of the nouns or none, so that no name is part of another."""
    return nouns if len(nouns) >= needed else [" ".join(pair) for pair in product(qualifiers, nouns)]


def _start_projects(
    rng: Random, workplace: Workplace, industry: Industry, colleagues: Sequence[Colleague], count: int
) -> Iterator[Project]:
    names = shuffled(rng, _qualified(workplace.codenames, workplace.codename_prefixes, 2 * count))
    descriptions = shuffled(rng, _qualified(industry.projects, workplace.towns, count))
    for number, description in enumerate(descriptions[:count]):
        floor, channel = divmod(number // PROJECTS_PER_CHANNEL, len(workplace.channels))
        yield Project(
            id=f"p{number + 1}",
            name=names.pop(),
            description=description,
            start=rng.randrange(20),
            team=tuple(rng.sample(colleagues, 6)),
            shared_channel=workplace.channels[channel] + (f"-{floor + 1}" if floor else ""),
            new_name=names.pop() if number % 5 < 3 else "",
            renamed=rng.randrange(40, 100),
        )
