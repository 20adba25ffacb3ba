"""Every figure of a report. `summary.json` is this, and each other format is a view of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchmark.api import InputError
from benchmark.report import lineup
from benchmark.report.costs import Cost, costs
from benchmark.report.scorecard import UNSCORED, Scorecard, mismatch
from benchmark.report.topics import Section, Topic, topics
from benchmark.results import FORMAT, Entrant, GraderInfo, Probes, Stage
from benchmark.stats.intervals import score_interval
from benchmark.stats.paired import Difference, compare

MOST_UNSCORED = 0.25
"""Past this share, the answers that were scored no longer stand for their row, and it shows no score."""


@dataclass(frozen=True)
class Score:
    n: int
    """Questions with a scored answer."""
    answers: int
    """Scored answers, over all trials."""
    total: float
    unscored: int
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Line:
    key: str
    label: str
    section: Section
    measure: str
    scores: Mapping[str, Score]
    differences: Mapping[str, Difference]
    """Each entrant less its baseline, on the questions where both have a score."""
    n: int


@dataclass(frozen=True)
class Column:
    name: str
    baseline: str | None
    entrant: Entrant
    commit: str | None
    trials: int
    unscored: int
    grader: GraderInfo | None
    probes: Probes | None
    reviewed: int
    judged_both_ways: int
    disagreements: int
    costs: Mapping[str, Cost]
    blame: Mapping[Stage, int]

    @property
    def usage_unknown(self) -> bool:
        """Calls went uncounted in this run. Answers made elsewhere have no usage at all."""
        phases = (self.costs["ingest"], self.costs["answer"])
        return any(cost.calls.value is not None and cost.chat_tokens.exact is None for cost in phases)


@dataclass(frozen=True)
class Report:
    kind: str
    suite: str
    suite_fingerprint: str
    questions: int
    corpora: int
    facts: int
    floor: float | None
    """What always abstaining would score."""
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]
    published: Mapping[str, Mapping[str, float]]
    format: int = FORMAT

    @property
    def overall(self) -> Line | None:
        return self.lines[0] if self.lines else None

    @property
    def challengers(self) -> list[Column]:
        return [column for column in self.columns if column.baseline]


def summarise(cards: Sequence[Scorecard], baseline: str | None = None) -> Report:
    first = cards[0]
    for card in cards[1:]:
        if cause := mismatch(first, card):
            raise InputError(f"Cannot compare {first.origin or 'one run'} with {card.origin or 'another'}: {cause}.")
    names, rivals, rows = lineup.names(cards), lineup.baselines(cards, baseline), topics(cards)
    scores = [[score(card, topic) for topic in rows] for card in cards]
    differences = {
        names[i]: _differences(cards[i], cards[rival], rows, scores[i], scores[rival])
        for i, rival in enumerate(rivals)
        if rival is not None
    }
    lines = tuple(
        Line(
            topic.key,
            topic.label,
            topic.section,
            topic.measure,
            scores={name: own[index] for name, own in zip(names, scores, strict=True)},
            differences={name: own[topic] for name, own in differences.items() if topic in own},
            n=max(_applicable(card, topic) for card in cards),
        )
        for index, topic in enumerate(rows)
    )
    has_floor = first.info.kind == "answers" and all(item.key_mode for item in first.items)
    return Report(
        kind=first.info.kind,
        suite=first.info.suite,
        suite_fingerprint=first.info.suite_fingerprint,
        questions=len(first.items),
        corpora=len({item.corpus for item in first.items}),
        facts=len(first.samples[first.headline].by_fact),
        floor=sum(item.key_mode == "abstain" for item in first.items) / len(first.items) if has_floor else None,
        columns=tuple(
            _column(card, name, None if rival is None else names[rival])
            for card, name, rival in zip(cards, names, rivals, strict=True)
        ),
        lines=lines,
        published=first.info.published,
    )


def _applicable(card: Scorecard, topic: Topic) -> int:
    return int((card.marks[topic.measure][topic.questions] >= UNSCORED).any(axis=1).sum())


def score(card: Scorecard, topic: Topic) -> Score:
    marks = card.marks[topic.measure][topic.questions]
    answers, unscored = int((marks >= 0).sum()), int((marks == UNSCORED).sum())
    sample, total = card.samples[topic.measure].where(topic.questions), float(marks.sum(where=marks >= 0))
    if not answers or unscored > MOST_UNSCORED * (answers + unscored) or (unscored and card.judge_is_dead):
        return Score(len(sample), answers, total, unscored)
    return Score(len(sample), answers, total, unscored, sample.mean, *score_interval(sample, answers))


def _differences(
    card: Scorecard, rival: Scorecard, rows: Sequence[Topic], mine: Sequence[Score], theirs: Sequence[Score]
) -> dict[Topic, Difference]:
    samples = {
        topic: sample
        for topic, one, other in zip(rows, mine, theirs, strict=True)
        if one.value is not None and other.value is not None
        if (sample := card.changes_from(rival, topic.measure).where(topic.questions))
    }
    return dict(zip(samples, compare(list(samples.values())), strict=True))


def _column(card: Scorecard, name: str, baseline: str | None) -> Column:
    pairs = [(row.rules.correct, row.judge.correct) for row in card.rows if row.rules and row.judge]
    agreed = [rules == judge for rules, judge in pairs if rules is not None and judge is not None]
    return Column(
        name=name,
        baseline=baseline,
        entrant=card.entrant,
        commit=card.info.commit,
        trials=card.trials,
        unscored=card.unscored,
        grader=card.info.grader,
        probes=card.info.probes,
        reviewed=sum(row.decided_by == "review" for row in card.rows),
        judged_both_ways=len(agreed),
        disagreements=agreed.count(False),
        costs=costs(card),
        blame=dict(card.blame),
    )
