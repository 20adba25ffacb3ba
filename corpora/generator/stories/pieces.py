"""Facts that come in pieces: a firm and its contact, a meeting and its room, a list, a total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from corpora.generator.script import Draft, Line, Scene, Slots, Story
from corpora.generator.values import Value, literal, money, number, on_date, person
from corpora.generator.workdays import LAST_DAY
from corpora.generator.world import Project, World, shuffled


def some_days(rng: Random, project: Project, count: int) -> list[int]:
    return sorted(rng.sample(range(project.start + 1, LAST_DAY + 1), count))


@dataclass(frozen=True, slots=True)
class Firm:
    name: str
    contact: Value
    introduction: Scene


def find_firms(rng: Random, world: World, count: int) -> list[Firm]:
    names = world.workplace
    contacts = shuffled(rng, [" ".join(pair) for pair in product(names.outside_first_names, names.outside_surnames)])
    firms = []
    for stem, contact in zip(shuffled(rng, names.firm_stems)[:count], contacts, strict=False):
        name = f"{stem} {rng.choice(names.firm_suffixes)}"
        line = Line(rng.choice(world.colleagues), "contact", {"firm": name, "person": contact})
        firms.append(Firm(name, literal(contact), Scene(rng.randrange(110), [line], media=["mail", "shared_channel"])))
    return firms


def outsourcing(rng: Random, project: Project, task: str, firm: Firm) -> Story:
    [day] = some_days(rng, project, 1)
    gold = [
        Scene(day, [Line(rng.choice(project.team), "outsource", {"firm": firm.name})], project, task),
        firm.introduction,
    ]
    return Story(gold, [Draft("multi_source", "ask.contact", f"firm/{firm.name}", project, task, [firm.contact], gold)])


def twin_meetings(rng: Random, world: World, project: Project) -> Story:
    """Two meetings with like names in the same few weeks. The room of each is settled later than its date."""
    start = rng.randint(project.start + 1, LAST_DAY - 25)
    dates = [on_date(world.calendar.date(start + offset)) for offset in rng.sample(range(12, 25), 2)]
    names = tuple(filter(None, (project.name, project.new_name, project.description)))
    scenes, drafts = [], []
    for meeting, date, other in zip(rng.choice(world.industry.meetings), dates, reversed(dates), strict=True):
        speaker, chair = rng.sample(project.team, 2)
        room, fact = literal(rng.choice(world.workplace.rooms)), f"{project.id}/meetings"
        booked = Line(speaker, "book", {"value": date, "person": person(chair)})
        gold = [
            Scene(start + rng.randrange(5), [booked], project, meeting),
            Scene(start + rng.randrange(6, 12), [Line(speaker, "room", {"value": room})], project, meeting),
        ]
        clues: Slots = {"person": chair.name, "room": room.text}
        scenes += gold
        drafts += [
            Draft("disambiguation", "ask.meeting", fact, project, meeting, [date], gold[:1], stale=[other]),
            Draft("multi_source", "ask.when_where", fact, project, meeting, [date, room], gold),
            Draft(
                "constraint",
                "ask.which_project",
                fact,
                None,
                meeting,
                [Value(" / ".join(names), names, names)],
                gold,
                clues,
            ),
        ]
    return Story(scenes, drafts)


def trial(rng: Random, world: World, project: Project) -> Story:
    """Sites join one by one, and then one of them leaves."""
    sites = [literal(town) for town in rng.sample(world.workplace.towns, rng.randint(3, 5))]
    leaver, thing, fact = rng.choice(sites), world.industry.trial, f"{project.id}/trial"
    moves = [*(("join", site) for site in sites), ("leave", leaver)]
    scenes = [
        Scene(day, [Line(rng.choice(project.team), act, {"value": site})], project, thing)
        for day, (act, site) in zip(some_days(rng, project, len(moves)), moves, strict=True)
    ]
    staying = [site for site in sites if site is not leaver]
    options = {"options": ", ".join(sorted(site.text for site in sites))}
    drafts = [
        Draft(
            "multi_source",
            "ask.members",
            fact,
            project,
            thing,
            [number(len(staying)), *staying],
            scenes,
            stale=[leaver],
        ),
        Draft("set_difference", "ask.not_member", fact, project, thing, [leaver], scenes[-1:], options, stale=staying),
    ]
    return Story(scenes, drafts)


def invoices(rng: Random, world: World, project: Project) -> Story:
    amounts: Sequence[int] = rng.sample(range(1150, 9900, 100), rng.randint(2, 4))
    scenes = list(_pay(rng, world, project, amounts))
    total = [money(sum(amounts), world.industry.currency)]
    return Story(scenes, [Draft("multi_source", "ask.total", f"{project.id}/invoices", project, "", total, scenes)])


def _pay(rng: Random, world: World, project: Project, amounts: Sequence[int]) -> Iterator[Scene]:
    for day, amount in zip(some_days(rng, project, len(amounts)), amounts, strict=True):
        slots: Slots = {
            "value": money(amount, world.industry.currency),
            "number": f"INV-{rng.randrange(10_000, 100_000)}",
        }
        yield Scene(day, [Line(rng.choice(project.team), "pay", slots)], project)
