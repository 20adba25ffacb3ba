"""What the owner owes and awaits. Requests that serve a priority are quiet, and chores shout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Literal

from corpora.generator.script import Line, Scene, When
from corpora.generator.workdays import LAST_DAY
from corpora.generator.world import Colleague, Project, World

Kind = Literal["important", "chore", "routine", "awaited"]

KINDS: tuple[Kind, ...] = ("important", "chore", "routine", "awaited", "important", "chore", "routine")
MAX_PRIORITIES = 3


@dataclass(frozen=True, slots=True)
class Duty:
    thing: str
    project: Project | None
    awaited: bool
    due: int
    open: bool
    scenes: Sequence[Scene]


@dataclass(frozen=True, slots=True)
class Agenda:
    priorities: Sequence[Project]
    duties: Sequence[Duty]


def plan_agenda(rng: Random, world: World, count: int) -> Agenda:
    priorities = rng.sample(world.projects, min(MAX_PRIORITIES, (len(world.projects) + 1) // 2))
    others = [project for project in world.projects if project not in priorities]
    subjects: dict[Kind, list[tuple[Project | None, str]]] = {
        "important": list(product(priorities, world.workplace.deliverables)),
        "routine": list(product(others, world.workplace.deliverables)),
        "chore": [(None, chore) for chore in world.workplace.chores],
    }
    for choices in subjects.values():
        rng.shuffle(choices)
    subjects["awaited"] = subjects["routine"]
    duties = []
    for number in range(count):
        kind = KINDS[number % len(KINDS)]
        if subjects[kind]:
            duties.append(_duty(rng, world, kind, *subjects[kind].pop(), stays_open=number // len(KINDS) % 2 == 0))
    return Agenda(priorities, duties)


def _duty(rng: Random, world: World, kind: Kind, project: Project | None, thing: str, stays_open: bool) -> Duty:
    other = rng.choice(project.team if project else world.colleagues)
    asked = LAST_DAY - rng.randint(3, 6 if kind == "chore" else 14) if stays_open else rng.randint(25, LAST_DAY - 12)
    due = (LAST_DAY if stays_open else asked + 5) + (rng.randint(1, 2) if kind == "chore" else rng.randint(4, 12))
    opening = {"chore": "request.urgent", "awaited": "promise"}.get(kind, "request")
    lines = [(asked, Line(other, opening, {"when": When(due)}))]
    if kind != "chore" and rng.random() < 0.4:
        due += rng.randint(2, 6)
        lines.append(
            (asked + 2, Line(other, "promise.move" if kind == "awaited" else "request.move", {"when": When(due)}))
        )
    elif kind != "awaited" and rng.random() < 0.5:
        lines.append((asked + 2, Line(other, "request.chase" if project else "request.nag", {"when": When(due)})))
    if not stays_open:
        lines.append((asked + rng.randint(3, 5), _closing(rng, kind, other)))
    return Duty(thing, project, kind == "awaited", due, stays_open, list(_scenes(rng, lines, project, thing)))


def _closing(rng: Random, kind: Kind, other: Colleague) -> Line:
    if kind == "awaited":
        return Line(other, "promise.keep")
    return Line(other, "request.withdraw" if kind != "chore" and rng.random() < 0.3 else "request.met")


def _scenes(rng: Random, lines: Sequence[tuple[int, Line]], project: Project | None, thing: str) -> Iterator[Scene]:
    by_mail = rng.random() < 0.6
    for day, line in lines:
        yield Scene(day, [line], project, thing, ["mail"] if by_mail else ["direct"], personal=True)
