"""What a story hands on: scenes to be worded, and questions whose answers the world knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from benchmark.suite.key import Mode
from corpora.generator.values import Value
from corpora.generator.world import Colleague, Project

Medium = Literal["mail", "project_channel", "shared_channel", "direct"]


@dataclass(frozen=True, slots=True)
class When:
    """A day that the speaker may give relative to the day of speaking."""

    day: int


@dataclass(frozen=True, slots=True)
class Term:
    """An attribute as the subject of talk. The phrasebook has the words for it."""

    attribute: str
    loose: bool = False
    """Whether the speaker may call it something other than questions do."""


Slots = Mapping[str, str | date | Value | When]


@dataclass(frozen=True, slots=True)
class Line:
    speaker: Colleague
    act: str
    """The phrasebook's entry for what is said."""
    slots: Slots = field(default_factory=dict)
    flavour: str = ""
    """Adds the entry `act.flavour` to the choice."""


@dataclass(frozen=True, eq=False, slots=True)
class Scene:
    """One conversation on one day. Its lines stay together, so a reply may lean on the line before it."""

    day: int
    lines: Sequence[Line]
    project: Project | None = None
    thing: str | Term = ""
    media: Sequence[Medium] = ("mail", "project_channel", "shared_channel", "direct")
    revival: tuple[int, Colleague] | None = None
    """When, and by whom, this mail is later forwarded or answered with its text quoted."""
    personal: bool = False
    """Addressed to the owner alone. Mail on one matter forms a thread."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A question before it is worded."""

    type: str
    act: str
    fact: str
    project: Project | None
    thing: str | Term = ""
    answer: Sequence[Value] = ()
    """All of these, and for `ordering` in this order."""
    gold: Sequence[Scene] = ()
    """What the answer rests on."""
    slots: Slots = field(default_factory=dict)
    mode: Mode = "string_any"
    stale: Sequence[Value] = ()
    checkpoint: str | None = None
    """By default, any that comes after `settled` and the gold scenes."""
    settled: int = 0
    background: Sequence[Scene] = ()
    """Gold sources that a careful reader would want to see, and could do without."""


@dataclass(frozen=True, slots=True)
class Story:
    scenes: Sequence[Scene]
    """Told in full or not at all."""
    drafts: Sequence[Draft] = ()
    noise: Sequence[Scene] = ()
    """Talk that bears on no key, told as far as there is room."""
