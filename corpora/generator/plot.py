"""Everything that happens in one world, before any of it is worded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from corpora.generator.script import Story
from corpora.generator.stories import details, events, names, pieces
from corpora.generator.stories.changes import changing_value
from corpora.generator.stories.duties import Agenda, plan_agenda
from corpora.generator.world import Project, World

CHAINS = 7
OUTSOURCED = 3
"""Tasks of each project that go to a firm. Four more go to colleagues."""


@dataclass(frozen=True, slots=True)
class Plot:
    links: names.Links
    agenda: Agenda
    stories: Sequence[Story]
    """In random order, so that a corpus too small for all of them still gets some of each kind."""


def devise(rng: Random, world: World, duties: int) -> Plot:
    links = {project: names.christen(rng, project) for project in world.projects}
    known = names.introduce(rng, world)
    firms = cycle(pieces.find_firms(rng, world, OUTSOURCED * len(world.projects)))
    stories = []
    for project in world.projects:
        tasks = rng.sample(world.industry.tasks, OUTSOURCED + 4)
        stories += [
            pieces.outsourcing(rng, project, *job) for job in zip(tasks, islice(firms, OUTSOURCED), strict=False)
        ]
        stories += names.assignments(rng, project, tasks[OUTSOURCED:], known)
        stories += [names.same_project(rng, world, project, links), *_own_stories(rng, world, project)]
    rng.shuffle(stories)
    return Plot(links, plan_agenda(rng, world, duties), stories)


def _own_stories(rng: Random, world: World, project: Project) -> Iterator[Story]:
    for attribute in rng.sample(list(world.changing), CHAINS):
        yield changing_value(rng, world, project, attribute)
    yield from details.details(rng, world, project)
    yield from details.checks(rng, world, project)
    for story in (pieces.twin_meetings, pieces.trial, pieces.invoices, events.idea, events.milestones):
        yield story(rng, world, project)
