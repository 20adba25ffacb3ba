"""All that the memory holds about one subject, over time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from benchmark.search.words import terms
from selfmodel_agent.knowledge.catalogue.index import Index
from selfmodel_agent.knowledge.catalogue.topics import concept_key
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.pages.edits import Edits, unstruck
from selfmodel_agent.knowledge.pages.markdown import spoken
from selfmodel_agent.knowledge.timeline import Timeline


@dataclass(frozen=True, slots=True)
class History:
    subject: str
    day: date
    """The day from which the timelines are seen."""
    timelines: tuple[Timeline, ...]
    remarks: tuple[Claim, ...]
    """Sentences that are on no timeline, in the order in which they took effect. With no chat model, all are."""
    notes: tuple[str, ...]
    """What the user wrote on the subject's page."""


def histories(
    index: Index, edits: Edits, subject: str, attribute: str, as_of: date | None, today: date
) -> list[History]:
    """One for each person, project or concept of that name. Failing that, one for whatever has all its words."""
    keys = [entity.key for entity in index.directory.find(subject)]
    topics = [topic for key in keys if (topic := index.topics.get(key))]
    strikes, wanted = edits.strikes(), set(terms(attribute))

    def history(name: str, key: str, timelines: Sequence[Timeline], sentences: Sequence[Claim]) -> History:
        kept = [t for t in unstruck(timelines, strikes) if wanted <= set(terms(f"{t.subject} {t.attribute}"))]
        shown = {(claim.seq, claim.quote) for timeline in kept for claim in timeline.claims}
        remarks = [
            claim
            for claim in Timeline.of(sentences).claims
            if (claim.seq, claim.quote) not in shown
            and claim.holds <= (as_of or date.max)
            and wanted <= set(terms(claim.quote))
            and not any(strike.covers(claim) for strike in strikes)
        ]
        notes = tuple(spoken(line) for note in edits.notes(key) for line in note.text.splitlines() if line.strip())
        return History(name, as_of or today, tuple(kept), tuple(remarks), notes)

    def found() -> Iterator[History]:
        for topic in topics:
            sentences = [filed.claim for filed in index.lookup.after(topic.key)]
            yield history(topic.name, topic.key, index.lookup.timelines(topic.key), sentences)
        if not topics:
            numbers = _holding_all(index, terms(subject))
            timelines = index.lookup.timelines_with(numbers)
            yield history(subject, concept_key(subject), timelines, [f.claim for f in index.lookup.numbered(numbers)])

    return [history for history in found() if history.timelines or history.remarks or history.notes]


def _holding_all(index: Index, wanted: Sequence[str]) -> list[int]:
    holders = [set(index.filing.all_words.holders(term).tolist()) for term in wanted]
    return sorted(holders[0].intersection(*holders[1:])) if holders else []
