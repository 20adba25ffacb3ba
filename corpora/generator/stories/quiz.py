"""What can be asked about a value that keeps changing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from corpora.generator.script import Draft, Scene, Term
from corpora.generator.stories.timeline import Step, in_force
from corpora.generator.values import Value, out_of_order
from corpora.generator.workdays import PARTS, checkpoints_from
from corpora.generator.world import Project, World

LONG_CHAIN = 3
"""From this many changes on, a question about the present is `chain_freshness`, not `freshness`."""


@dataclass(frozen=True)
class Quiz:
    world: World
    project: Project
    attribute: str
    steps: Sequence[Step]
    told: Sequence[Sequence[Scene]]
    """The scenes of each step. The last of them has the right value."""
    slip: Value

    def current(self) -> Iterator[Draft]:
        for part, day in PARTS.items():
            index = in_force(self.steps, day)
            if index is None or self.steps[index].repeated:
                continue
            type_ = "chain_freshness" if index >= LONG_CHAIN else "freshness"
            if any(step.said <= day for step in self.steps[index + 1 :]):
                yield self._draft(type_, "ask.in_force", [index], part, announced=self.told[index + 1])
            elif index == len(self.steps) - 1 and index % 2 and not self.steps[index - 1].repeated:
                yield self._draft(type_, "ask.last_two", [index - 1, index], part)
            else:
                yield self._draft(type_, "ask.current", [index], part)

    def past(self, rng: Random) -> Iterator[Draft]:
        """Never about the day of a change, and by preference about a day when the latest word was not the truth."""
        for index, (step, following) in enumerate(zip(self.steps, self.steps[1:], strict=False)):
            if step.repeated:
                continue
            announced: Sequence[Scene] = ()
            if step.known > step.effective:
                days = range(step.effective + 1, step.known)
            elif following.said < following.effective:
                days, announced = range(following.said + 1, following.effective), self.told[index + 1]
            else:
                days = range(step.effective + 1, following.effective)
            draft = self._draft(
                "as_of", "ask.as_of", [index], rng.choice(checkpoints_from(following.settled)), announced
            )
            yield replace(draft, slots={"date": self.world.calendar.date(rng.choice(days))})

    def succession(self, rng: Random) -> Iterator[Draft]:
        asked = [index for index, step in enumerate(self.steps) if not step.repeated][-3:]
        if len(asked) == 3 and self.world.changing[self.attribute].kind in ("choice", "person"):
            draft = self._draft("ordering", "ask.succession", asked, list(PARTS)[-1])
            yield replace(draft, mode="ordering", stale=(), slots={"options": out_of_order(rng, draft.answer)})

    def _draft(self, type_: str, act: str, asked: Sequence[int], part: str, announced: Sequence[Scene] = ()) -> Draft:
        said = {index: step for index, step in enumerate(self.steps) if step.said <= PARTS[part]}
        slips = [self.slip] if any(step.manner == "corrected" for step in said.values()) else []
        return Draft(
            type_,
            f"{act}.person" if self.world.changing[self.attribute].kind == "person" else act,
            f"{self.project.id}/{self.attribute}",
            self.project,
            Term(self.attribute),
            answer=[self.steps[index].value for index in asked],
            gold=[self.told[index][-1] for index in asked],
            background=[*(scene for index in asked for scene in self.told[index][:-1]), *announced],
            stale=[*(step.value for index, step in said.items() if index not in asked), *slips],
            checkpoint=part,
        )
