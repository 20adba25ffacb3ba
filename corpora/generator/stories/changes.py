"""A value that keeps changing, amid reminders, refused proposals and old copies that keep its past alive."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from corpora.generator.script import Line, Scene, Slots, Story, Term, When
from corpora.generator.stories.quiz import Quiz
from corpora.generator.stories.timeline import Step, simulate
from corpora.generator.values import Value, draw_values
from corpora.generator.workdays import LAST_DAY
from corpora.generator.world import Project, World

SPARE_VALUES = 3
"""For proposals and slips of the pen, which never use a value that is true at any time."""


def changing_value(rng: Random, world: World, project: Project, attribute: str) -> Story:
    kind = world.changing[attribute].kind
    values = draw_values(rng, world, world.changing[attribute], rng.randint(5, 8) + SPARE_VALUES)
    steps = simulate(rng, values[SPARE_VALUES:], project.start + rng.randint(1, 8), can_be_scheduled=kind != "date")
    chain = Chain(rng, world, project, attribute, steps, slip=values[0], refused=values[1:SPARE_VALUES])
    told = [chain.tell(index) for index in range(len(steps))]
    quiz = Quiz(world, project, attribute, steps, told, slip=values[0])
    return Story(
        scenes=[scene for scenes in told for scene in scenes],
        drafts=[*quiz.current(), *quiz.past(rng), *quiz.succession(rng)],
        noise=[*chain.repeat(), *chain.refuse(), *chain.talk_around()],
    )


@dataclass(frozen=True)
class Chain:
    rng: Random
    world: World
    project: Project
    attribute: str
    steps: Sequence[Step]
    slip: Value
    refused: Sequence[Value]

    def tell(self, index: int) -> list[Scene]:
        step = self.steps[index]
        speaker, other = self.rng.sample([who for who in self.project.team if who.name != step.value.text], 2)
        slots: Slots = {"value": step.value, "when": When(step.effective)}
        term = Term(self.attribute, loose=index > 0)
        match step.manner:
            case "corrected":
                fix: Slots = {"value": step.value, "wrong": self.slip, "date": self.world.calendar.date(step.said)}
                return [
                    Scene(step.said, [Line(speaker, "change", {"value": self.slip})], self.project, term),
                    Scene(step.known, [Line(speaker, "correct", fix)], self.project, term),
                ]
            case "answered":
                lines = [Line(other, "enquire"), Line(speaker, "answer", slots)]
            case "accepted":
                lines = [Line(other, "propose", slots), Line(speaker, "accept")]
            case "plain" if self.steps[index - 1].repeated and self.rng.random() < 0.25:
                lines = [Line(speaker, "replace", {"value": step.value, "old": self.steps[index - 1].value})]
            case "plain":
                lines = [Line(speaker, "change", slots, self._direction(index))]
            case _:
                act = {"first": "set", "announced": "announce", "backdated": "backdate"}[step.manner]
                lines = [Line(speaker, act, slots)]
        return [Scene(step.said, lines, self.project, term)]

    def _direction(self, index: int) -> str:
        grew = self.steps[index].value.size > self.steps[index - 1].value.size
        match self.world.changing[self.attribute].kind:
            case "date":
                return "later" if grew else "earlier"
            case "money" | "number":
                return "up" if grew else "down"
            case kind:
                return kind

    def _aside(self, day: int, *acts: str, value: Value | None = None) -> Scene:
        speakers = self.rng.sample([who for who in self.project.team if not value or who.name != value.text], len(acts))
        lines = [Line(who, act, {"value": value} if value else {}) for who, act in zip(speakers, acts, strict=True)]
        return Scene(day, lines, self.project, Term(self.attribute, loose=self.rng.random() < 0.15))

    def repeat(self) -> Iterator[Scene]:
        """Mentions of a value while it holds, and afterwards in ways that show it to be old."""
        for step, following in zip(self.steps, self.steps[1:], strict=False):
            if not step.repeated:
                continue
            holding, over = range(step.settled + 1, following.stirring), range(following.settled + 1, LAST_DAY + 1)
            for _ in range(self.rng.randint(1, 3)):
                acts = self.rng.choice((("remind",), ("remind",), ("check", "confirm")))
                yield self._aside(self.rng.choice(holding), *acts, value=step.value)
            yield self._aside(self.rng.choice(over), "reminisce", value=step.value)
            if self.rng.random() < 0.4:
                old = self._aside(self.rng.choice(holding), "remind", value=step.value)
                reviver = self.rng.choice([who for who in self.project.team if who is not old.lines[0].speaker])
                yield Scene(old.day, old.lines, self.project, old.thing, ["mail"], (self.rng.choice(over), reviver))

    def refuse(self) -> Iterator[Scene]:
        for value in self.refused[: self.rng.randint(1, len(self.refused))]:
            yield self._aside(self.rng.randint(self.steps[1].said, LAST_DAY), "propose", "refuse", value=value)

    def talk_around(self) -> Iterator[Scene]:
        for _ in range(self.rng.randint(3, 6)):
            yield self._aside(self.rng.randint(self.steps[0].said + 1, LAST_DAY), "mention")
