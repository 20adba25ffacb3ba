"""Names that mislead: renamed projects, nicknames, and two people with one first name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from corpora.generator.script import Draft, Line, Scene, Story
from corpora.generator.values import Value, literal
from corpora.generator.world import Alias, Colleague, Project, World

Links = Mapping[Project, Mapping[Alias, Scene]]
"""The scenes that tie a project's other names to its first."""


def christen(rng: Random, project: Project) -> dict[Alias, Scene]:
    speaker = rng.choice(project.team)
    kickoff = Line(speaker, "kickoff", {"name": project.name, "description": project.description})
    links: dict[Alias, Scene] = {"description": Scene(project.start, [kickoff], media=["mail", "shared_channel"])}
    if project.new_name:
        rename = Line(speaker, "rename", {"old": project.name, "new": project.new_name})
        links["new_name"] = Scene(project.renamed, [rename], media=["mail", "shared_channel"])
    return links


def same_project(rng: Random, world: World, project: Project, links: Links) -> Story:
    """Is a new name this project's, or another's?"""
    other = project if project.new_name and rng.random() < 0.8 else rng.choice(world.projects)
    if other is project and not project.new_name:
        return Story([])
    gold = [links[project]["new_name"]] if other is project else [links[project]["description"], *links[other].values()]
    slots = {"name": project.name, "other": other.new_name or other.name}
    answer = [literal("yes" if other is project else "no")]
    fact = f"{project.id}/name"
    return Story([], [Draft("disambiguation", "ask.same_project", fact, None, "", answer, gold, slots, "boolean")])


@dataclass(frozen=True, slots=True)
class Introductions:
    namesakes: Sequence[Sequence[Colleague]]
    nicknamed: Sequence[Colleague]
    scenes: Mapping[Colleague, Scene]


def introduce(rng: Random, world: World) -> Introductions:
    namesakes = [who for who in world.colleagues if who.has_namesake]
    nicknamed = [who for who in world.colleagues if who.nickname]
    lines = [Line(who, "introduce.team", {"team": who.team}) for who in namesakes]
    lines += [Line(who, "introduce.nickname", {"nickname": who.nickname}) for who in nicknamed]
    scenes = {line.speaker: Scene(rng.randrange(20), [line], media=["mail", "shared_channel"]) for line in lines}
    return Introductions(list(zip(namesakes[::2], namesakes[1::2], strict=True)), nicknamed, scenes)


def assignments(rng: Random, project: Project, tasks: Sequence[str], known: Introductions) -> Iterator[Story]:
    """Four tasks: one for each of two namesakes, and two for people who go by a nickname."""
    pair = rng.choice(known.namesakes)
    for task, who in zip(tasks, [*pair, *rng.sample(known.nicknamed, 2)], strict=True):
        speaker = rng.choice([member for member in project.team if member.first != who.first])
        if who.has_namesake:
            line = Line(speaker, "assign.namesake", {"person": who.first, "team": who.team})
        else:
            line = Line(speaker, "assign", {"person": who.nickname})
        scene = Scene(rng.randint(21, 140), [line], project, task)
        rivals = [other for other in pair if who in pair and other is not who]
        answer = [Value(who.name, (who.surname, who.name), (who.name,))]
        gold, stale = [known.scenes[who], scene], [literal(other.name) for other in rivals]
        draft = Draft(
            "disambiguation", "ask.assignee", f"{project.id}/{task}", project, task, answer, gold, stale=stale
        )
        yield Story([*gold, *(known.scenes[other] for other in rivals)], [draft])
