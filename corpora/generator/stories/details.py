"""Things said once, and things never said. The questions about both look alike."""

from collections.abc import Iterator
from random import Random

from corpora.generator.script import Draft, Line, Scene, Story, Term
from corpora.generator.values import draw_values, number
from corpora.generator.workdays import LAST_DAY
from corpora.generator.world import Project, World, shuffled

UNSAID = 4


def details(rng: Random, world: World, project: Project) -> Iterator[Story]:
    for position, attribute in enumerate(shuffled(rng, list(world.fixed))):
        fact, term, day = f"{project.id}/{attribute}", Term(attribute), rng.randint(project.start + 1, LAST_DAY)
        speaker, other = rng.sample(project.team, 2)
        if position < UNSAID:
            talk = Scene(day, [Line(other, "wonder"), Line(speaker, "shrug")], project, term)
            yield Story(
                [], [Draft("abstention", "ask.detail", fact, project, term, mode="abstain", settled=day)], [talk]
            )
            continue
        [value] = draw_values(rng, world, world.fixed[attribute], 1)
        lines = [Line(speaker, "state", {"value": value})]
        if rng.random() < 0.25:
            lines = [Line(other, "wonder"), Line(speaker, "supply", {"value": value})]
        scene = Scene(day, lines, project, Term(attribute, loose=True))
        type_, act = ("citation", "ask.cite") if position < UNSAID + 2 else ("single_hop", "ask.detail")
        yield Story([scene], [Draft(type_, act, fact, project, term, [value], [scene])])


def checks(rng: Random, world: World, project: Project) -> Iterator[Story]:
    """Four inspections are planned, and the outcome of two is reported."""
    for position, check in enumerate(rng.sample(world.industry.checks, 4)):
        fact, speaker = f"{project.id}/{check}", rng.choice(project.team)
        planned = rng.randint(project.start + 1, LAST_DAY - 20)
        held = planned + rng.randint(4, 12)
        plan = Scene(planned, [Line(speaker, "plan", {"date": world.calendar.date(held)})], project, check)
        if position % 2:
            yield Story(
                [plan], [Draft("abstention", "ask.findings", fact, project, check, mode="abstain", settled=held)]
            )
            continue
        findings = number(rng.randint(3, 29))
        outcome = Scene(held + rng.randint(1, 4), [Line(speaker, "outcome", {"value": findings})], project, check)
        yield Story(
            [outcome], [Draft("single_hop", "ask.findings", fact, project, check, [findings], [outcome])], [plan]
        )
