"""Who did what, and in which order."""

from random import Random

from corpora.generator.script import Draft, Line, Scene, Story
from corpora.generator.stories.pieces import some_days
from corpora.generator.values import literal, out_of_order, person
from corpora.generator.workdays import LAST_DAY
from corpora.generator.world import Project, World


def idea(rng: Random, world: World, project: Project) -> Story:
    """One person thinks of it, a second speaks up for it, and a third does it."""
    people, slots = rng.sample(project.team, 3), {"idea": rng.choice(world.industry.ideas)}
    scenes = [
        Scene(day, [Line(who, act, slots)], project)
        for day, who, act in zip(some_days(rng, project, 3), people, ("suggest", "second", "carry_out"), strict=True)
    ]
    drafts = [
        Draft(
            "attribution",
            act,
            f"{project.id}/idea",
            project,
            answer=[person(people[role])],
            gold=[scenes[role]],
            slots=slots,
            stale=[person(other) for other in people if other is not people[role]],
            settled=scenes[-1].day,
        )
        for act, role in (("ask.suggester", 0), ("ask.doer", 2))
    ]
    return Story(scenes, drafts)


def milestones(rng: Random, world: World, project: Project) -> Story:
    """Some are reported so late that the order of the messages is not the order of events. One is never reached."""
    pending, *reached = rng.sample(world.industry.milestones, rng.randint(4, 5))
    days = sorted(rng.sample(range(project.start + 5, LAST_DAY - 25, 6), len(reached)))
    scenes = []
    for milestone, day in zip(reached, days, strict=True):
        delay = rng.choice((0, rng.randint(5, 24)))
        line = Line(
            rng.choice(project.team), "reached.earlier" if delay else "reached", {"date": world.calendar.date(day)}
        )
        scenes.append(Scene(day + delay, [line], project, milestone))
    waiting = Scene(rng.randint(days[-1], LAST_DAY), [Line(rng.choice(project.team), "pending")], project, pending)
    fact, answer = f"{project.id}/milestones", [literal(milestone) for milestone in reached]
    every = {"options": ", ".join(sorted([pending, *reached]))}
    drafts = [
        Draft(
            "ordering",
            "ask.order",
            fact,
            project,
            "",
            answer,
            scenes,
            {"options": out_of_order(rng, answer)},
            "ordering",
        ),
        Draft(
            "set_difference",
            "ask.pending",
            fact,
            project,
            "",
            [literal(pending)],
            [*scenes, waiting],
            every,
            stale=answer,
        ),
    ]
    return Story([*scenes, waiting], drafts)
