"""Talk that settles nothing and asks nothing of the owner."""

from collections.abc import Iterator
from random import Random

from corpora.generator.script import Line, Scene
from corpora.generator.workdays import LAST_DAY
from corpora.generator.world import Project, World


def chatter(rng: Random, world: World) -> Iterator[Scene]:
    while True:
        project = rng.choice(world.projects)
        yield small_talk(rng, world, project if rng.random() < 0.8 else None, rng.randint(project.start + 1, LAST_DAY))


def small_talk(rng: Random, world: World, project: Project | None, day: int) -> Scene:
    speaker, other = rng.sample([*project.team, world.owner] if project else world.colleagues, 2)
    if project is None:
        acts = rng.choice((("office",), ("shop_talk",), ("social", "social.reply")))
    else:
        acts = rng.choice((("progress",), ("progress", "progress.reply"), ("snag", "snag.reply")))
    return Scene(day, [Line(who, act) for who, act in zip((speaker, other), acts, strict=False)], project)
