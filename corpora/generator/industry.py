"""The nouns of a world: what all workplaces share, and what one industry adds."""

from functools import cache
from typing import Literal

from pydantic import Field

from benchmark.api import InputError
from corpora.generator.datafile import DATA, Lines, Section, read_data


class Naming(Section):
    """The words for an attribute."""

    name: str
    """What questions call it."""
    also: Lines = ()
    """What else people call it. A reader must be able to tell that these mean the same."""
    changed: Lines = ()
    """Whole sentences that give {project} a new {value} without naming the attribute."""


class Attribute(Naming):
    kind: Literal["date", "money", "number", "person", "choice", "code"]
    span: tuple[int, int, int] = (1, 2, 1)
    """For money and numbers: the start, stop and step of the possible values."""
    unit: str = ""
    """What follows a number, or precedes a code."""
    options: Lines = ()


class Workplace(Section):
    first_names: Lines
    shared_first_names: Lines
    nicknames: dict[str, str]
    surnames: Lines
    outside_first_names: Lines
    outside_surnames: Lines
    teams: Lines
    codenames: Lines
    codename_prefixes: Lines
    firm_stems: Lines
    firm_suffixes: Lines
    towns: Lines
    rooms: Lines
    channels: Lines
    deliverables: Lines
    chores: Lines
    changing: dict[str, Attribute]
    fixed: dict[str, Attribute]


class Industry(Section):
    company: str
    domain: str
    currency: str
    projects: Lines = Field(min_length=20)
    changing: dict[str, Attribute] = Field(min_length=4)
    fixed: dict[str, Attribute] = Field(min_length=4)
    tasks: Lines = Field(min_length=7)
    checks: Lines = Field(min_length=4)
    milestones: Lines = Field(min_length=5)
    meetings: tuple[tuple[str, str], ...] = Field(min_length=1)
    """Pairs of meetings that are easily taken for one."""
    ideas: Lines = Field(min_length=1)
    trial: str
    """Something that sites join and leave."""
    topics: Lines = Field(min_length=1)
    shop_talk: Lines = Field(min_length=1)


def industries() -> list[str]:
    return sorted(path.stem for path in (DATA / "industries").glob("*.yaml"))


@cache
def load_workplace() -> Workplace:
    return read_data(DATA / "workplace.yaml", Workplace)


@cache
def load_industry(name: str) -> Industry:
    if name not in industries():
        raise InputError(f"There is no industry {name!r}. Choose from: {', '.join(industries())}.")
    return read_data(DATA / "industries" / f"{name}.yaml", Industry)


def attribute_names() -> set[str]:
    sources: list[Workplace | Industry] = [load_workplace(), *map(load_industry, industries())]
    return {name for source in sources for name in (*source.changing, *source.fixed)}
