"""Chooses among the questions that the world allows, words them, and derives their keys."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from benchmark.api import InputError
from benchmark.suite.key import Key, Quote
from benchmark.suite.suite import Case
from corpora.generator.script import Draft, Scene
from corpora.generator.stage import Record
from corpora.generator.stories.names import Links
from corpora.generator.workdays import PARTS, checkpoints_from
from corpora.generator.world import Alias, Project
from corpora.generator.writer import Writer, capitalised

SHARES = {
    "chain_freshness": 170,
    "as_of": 170,
    "disambiguation": 120,
    "multi_source": 120,
    "single_hop": 120,
    "abstention": 110,
    "freshness": 50,
    "citation": 40,
    "set_difference": 30,
    "constraint": 25,
    "attribution": 25,
    "ordering": 20,
}
"""Of a thousand questions. A type that runs out leaves its places to the others."""
HARD = frozenset({"chain_freshness", "as_of", "set_difference", "constraint", "attribution", "ordering"})
ASKED_AT = 19 * 60


def choose(rng: Random, drafts: Sequence[Draft], count: int) -> list[Draft]:
    """Each type gets its share, and uses every fact once before it uses any twice."""
    clues = Counter(_clues(draft) for draft in drafts if draft.project is None)
    fair = [draft for draft in drafts if draft.project or clues[_clues(draft)] == 1]
    if count > len(fair):
        raise InputError(
            f"This world has {len(fair):,} questions to ask, not {count:,}. "
            "Ask for fewer, or for more documents: three for each question is enough."
        )
    rng.shuffle(fair)
    uses: Counter[tuple[str, str]] = Counter()
    rounds = []
    for draft in fair:
        uses[draft.type, draft.fact] += 1
        rounds.append((uses[draft.type, draft.fact], draft))
    taken: Counter[str] = Counter()
    places = []
    for _, draft in sorted(rounds, key=lambda pair: pair[0]):
        places.append((taken[draft.type] / SHARES[draft.type], draft))
        taken[draft.type] += 1
    chosen = [draft for _, draft in sorted(places, key=lambda pair: pair[0])[:count]]
    return rng.sample(chosen, count)


def _clues(draft: Draft) -> tuple[object, ...]:
    """Two questions that name no project and give the same clues would be ambiguous."""
    return (draft.act, draft.thing, *draft.slots.values())


@dataclass(frozen=True)
class Examiner:
    rng: Random
    writer: Writer
    records: Mapping[Scene, Record]
    links: Links
    parts: Sequence[str]

    def case(self, number: int, draft: Draft) -> Case:
        part = draft.checkpoint or self._checkpoint(draft)
        alias = self._alias(draft.project, PARTS[part])
        slots = self.writer.subject(draft.project, alias, self.writer.noun(draft.thing))
        slots |= self.writer.spell(draft.slots, PARTS[part], dates="date.asked")
        return Case(
            id=f"q{number:04}",
            question=capitalised(self.writer.phrase(draft.act, **slots)),
            key=self._key(draft, [*draft.gold, *self._ties(draft, alias)]),
            type=draft.type,
            difficulty="hard" if draft.type in HARD else "base",
            requires_citation=draft.type == "citation",
            date=self.writer.world.calendar.moment(PARTS[part], ASKED_AT),
            # A tiny corpus may have nothing in a part, and then the one before it holds all that was said.
            checkpoint=max((name for name in self.parts if name <= part), default=self.parts[0]),
            fact=draft.fact,
        )

    def _checkpoint(self, draft: Draft) -> str:
        return self.rng.choice(checkpoints_from(max([draft.settled, *(scene.day for scene in draft.gold)])))

    def _alias(self, project: Project | None, day: int) -> Alias | None:
        """People who ask remember the name that they first learned at least as well as the latest."""
        return self.rng.choice(("name", "name", project.official(day))) if project else None

    def _ties(self, draft: Draft, asked: Alias | None) -> Iterator[Scene]:
        """The scenes without which a reader could not tell that the question and its sources mean one project."""
        used = {asked, *(self.records[scene].alias for scene in draft.gold)} - {None}
        project = draft.project or next((scene.project for scene in draft.gold if scene.project), None)
        if project and len(used) > 1:
            yield from (scene for alias, scene in self.links[project].items() if alias in used)

    def _key(self, draft: Draft, gold: Sequence[Scene]) -> Key:
        quotes = [Quote(source_id=source, text=text) for scene in gold for source, text in self.records[scene].quotes]
        answer = draft.answer
        rule: dict[str, object] = {}
        if draft.mode == "boolean":
            rule = {"expected": answer[0].text}
        elif draft.mode == "ordering":
            rule = {"sequence": [value.accept for value in answer]}
        elif answer:
            rule = {"accept": answer[0].accept} if len(answer) == 1 else {"require_all": [v.accept[0] for v in answer]}
        return Key.model_validate(
            {
                "mode": draft.mode,
                "reference": self._reference(draft),
                "stale": [value.accept[0] for value in draft.stale],
                "gold_source_ids": list(dict.fromkeys(quote.source_id for quote in quotes)),
                "quotes": quotes,
                **rule,
            }
        )

    def _reference(self, draft: Draft) -> str:
        in_turn = draft.mode == "ordering" or draft.type == "chain_freshness"
        return (", then " if in_turn else ", ").join(value.text for value in draft.answer) or self.writer.phrase(
            "unanswerable"
        )
