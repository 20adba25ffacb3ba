"""Chooses among the questions that the world allows, words them, and derives their keys."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from benchmark.api import Document, InputError
from benchmark.suite.key import Key, Quote
from benchmark.suite.suite import Case
from corpora.generator.script import Draft, Scene
from corpora.generator.stage import Record
from corpora.generator.stories.names import Links
from corpora.generator.workdays import PARTS, checkpoints_from
from corpora.generator.world import Alias, Project
from corpora.generator.writer import Writer, capitalised

SHARES = {
    "chain_freshness": 160,
    "as_of": 160,
    "single_hop": 120,
    "disambiguation": 115,
    "multi_source": 115,
    "abstention": 110,
    "freshness": 60,
    "citation": 40,
    "set_difference": 30,
    "constraint": 30,
    "attribution": 30,
    "ordering": 30,
}
"""Of a thousand questions. A type that runs out leaves its places to the others."""
HARD = frozenset({"chain_freshness", "as_of", "set_difference", "constraint", "attribution", "ordering"})
ONE_SOURCE = frozenset({"single_hop", "citation"})
ASKED_AT = 19 * 60
GOLD_BUDGET = 8000
HEADER_CHARS = 60


def choose(rng: Random, drafts: Sequence[Draft], count: int) -> list[Draft]:
    """Each type gets its share, and uses every fact once before it uses any twice."""
    if count > len(drafts):
        raise InputError(
            f"This world has {len(drafts):,} questions to ask, not {count:,}. "
            "Ask for fewer, or for more documents: three for each question is enough."
        )
    uses: Counter[tuple[str, str]] = Counter()
    rounds = []
    for draft in rng.sample(drafts, len(drafts)):
        uses[draft.type, draft.fact] += 1
        rounds.append((uses[draft.type, draft.fact], draft))
    taken: Counter[str] = Counter()
    places = []
    for _, draft in sorted(rounds, key=lambda pair: pair[0]):
        places.append((taken[draft.type] / SHARES[draft.type], draft))
        taken[draft.type] += 1
    chosen = [draft for _, draft in sorted(places, key=lambda pair: pair[0])[:count]]
    return rng.sample(chosen, count)


def unambiguous(drafts: Sequence[Draft]) -> list[Draft]:
    """Without questions that name no project and whose clues fit more than one."""
    clues = {id(draft): (draft.act, draft.thing, *draft.slots.values()) for draft in drafts if draft.project is None}
    counts = Counter(clues.values())
    return [draft for draft in drafts if draft.project or counts[clues[id(draft)]] == 1]


def _project(draft: Draft) -> Project | None:
    return draft.project or next((scene.project for scene in draft.gold if scene.project), None)


@dataclass(frozen=True)
class Examiner:
    rng: Random
    writer: Writer
    records: Mapping[Scene, Record]
    links: Links
    documents: Mapping[str, Document]
    parts: Sequence[str]

    def cases(self, drafts: Sequence[Draft], count: int) -> tuple[Case, ...]:
        chosen = choose(self.rng, [draft for draft in unambiguous(drafts) if self._fits(draft)], count)
        return tuple(self._case(number, draft) for number, draft in enumerate(chosen, 1))

    def _fits(self, draft: Draft) -> bool:
        """Whether the gold sources can be shown whole, under whichever name the question is asked."""
        project = _project(draft)
        sources = self._sources([*draft.gold, *draft.background, *(self.links[project].values() if project else ())])
        return sum(len(self.documents[source].text) + HEADER_CHARS for source in sources) <= GOLD_BUDGET

    def _sources(self, scenes: Sequence[Scene]) -> list[str]:
        return list(dict.fromkeys(source for scene in scenes for source, _ in self.records[scene].quotes))

    def _case(self, number: int, draft: Draft) -> Case:
        part = draft.checkpoint or self._checkpoint(draft)
        alias = self._alias(draft, PARTS[part])
        slots = self.writer.subject(draft.project, alias, self.writer.noun(draft.thing))
        slots |= self.writer.spell(draft.slots, PARTS[part], dates="date.asked")
        return Case(
            id=f"q{number:04}",
            question=capitalised(self.writer.phrase(draft.act, **slots)),
            key=self._key(draft, alias or "name"),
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

    def _alias(self, draft: Draft, day: int) -> Alias | None:
        """People ask by the name that they know, which need not be the one in the answer's source."""
        if draft.project is None:
            return None
        said = [self.records[scene].alias for scene in draft.gold if scene.project]
        if said and (draft.type in ONE_SOURCE or self.rng.random() < 0.25):
            return said[0]
        official = draft.project.official(day)
        names: tuple[Alias, ...] = ("name", "name", official, official, official, "description")
        return self.rng.choice(names)

    def _ties(self, draft: Draft, scenes: Sequence[Scene], asked: Alias) -> list[Scene]:
        """The scenes without which a reader could not tell that the question and these scenes mean one project."""
        used, project = {asked, *(self.records[scene].alias for scene in scenes)} - {None}, _project(draft)
        return (
            [scene for alias, scene in self.links[project].items() if alias in used]
            if project and len(used) > 1
            else []
        )

    def _key(self, draft: Draft, asked: Alias) -> Key:
        scenes, needed = [*draft.gold, *draft.background], [*draft.gold, *self._ties(draft, draft.gold, asked)]
        quotes = [Quote(source_id=source, text=text) for scene in needed for source, text in self.records[scene].quotes]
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
                "gold_source_ids": self._sources([*scenes, *self._ties(draft, scenes, asked)]),
                "quotes": quotes,
                **rule,
            }
        )

    def _reference(self, draft: Draft) -> str:
        in_turn = draft.mode == "ordering" or draft.type == "chain_freshness"
        return (", then " if in_turn else ", ").join(value.text for value in draft.answer) or self.writer.phrase(
            "unanswerable"
        )
