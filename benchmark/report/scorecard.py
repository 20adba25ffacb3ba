"""One entrant's scores, question by question. Reports and the gate compare these."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np

from benchmark.api import InputError
from benchmark.models.usage import Usage
from benchmark.results import Entrant, Row, Run, RunInfo, Stage
from benchmark.stats.sample import Codes, Floats, Sample

UNSCORED = -1.0
"""In a table of marks, where NaN means that the measure does not apply."""


def _of_answer(read: Callable[[Row], float | None]) -> Callable[[Row], float | None]:
    return lambda row: UNSCORED if row.answer is None else read(row)


def _of_context(name: str) -> Callable[[Row], float | None]:
    return lambda row: UNSCORED if row.recalled is None or row.error else getattr(row.recalled, name)


MEASURES: Mapping[str, Mapping[str, Callable[[Row], float | None]]] = {
    "answers": {
        "correct": lambda row: UNSCORED if row.correct is None else row.correct,
        "citation_coverage": _of_answer(lambda row: bool(row.source_ids)),
        "cites_real": _of_answer(lambda row: row.cites_real),
        "evidence_recall": lambda row: row.evidence_recall,
        "evidence_precision": lambda row: row.evidence_precision,
    },
    "recall": {name: _of_context(name) for name in ("answer", "evidence", "stale_only")},
}


class Item(NamedTuple):
    """A question without its text."""

    id: str
    type: str
    difficulty: str
    category: str
    corpus: str
    fact: str
    key_mode: str
    must_pass: bool


@dataclass(frozen=True, eq=False)
class Scorecard:
    info: RunInfo
    entrant: Entrant
    items: tuple[Item, ...]
    marks: Mapping[str, Floats]
    """For each measure, a row for each item and a column for each trial."""
    answering: Usage | None
    """The total over all questions and trials. None if any of it is unknown."""
    blame: Mapping[Stage, int]
    origin: str = ""
    """The folder or file that it was read from."""
    rows: Sequence[Row] = ()
    """Empty for a reference, which keeps scores only."""
    sources: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @property
    def headline(self) -> str:
        return next(iter(MEASURES[self.info.kind]))

    @property
    def trials(self) -> int:
        return int(self.marks[self.headline].shape[1])

    @property
    def unscored(self) -> int:
        return int((self.marks[self.headline] == UNSCORED).sum())

    @cached_property
    def judge_is_dead(self) -> bool:
        verdicts = [row.judge.correct for row in self.rows if row.judge and row.decided_by != "rules"]
        return bool(verdicts) and all(verdict is None for verdict in verdicts)

    @cached_property
    def samples(self) -> Mapping[str, Sample]:
        """For each measure, each question's mean over its scored trials."""
        facts = _codes((item.corpus, item.fact) if item.fact else item.id for item in self.items)
        corpora = _codes(item.corpus for item in self.items)
        with np.errstate(invalid="ignore"):
            means = {name: m.sum(axis=1, where=m >= 0) / (m >= 0).sum(axis=1) for name, m in self.marks.items()}
        return {name: Sample(values, facts, corpora) for name, values in means.items()}

    def changes_from(self, other: Scorecard, measure: str) -> Sample:
        mine = self.samples[measure]
        return Sample(mine.values - other.samples[measure].values, mine.facts, mine.corpora)


def _codes(labels: Iterable[Hashable]) -> Codes:
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(label, len(seen)) for label in labels], dtype=np.intp)


def scorecards(run: Run, origin: str = "") -> list[Scorecard]:
    """One for each entrant, with questions in the order of their ids. A row that is missing counts as unscored."""
    if not run.rows:
        raise InputError(f"{origin or 'The run'} has no results.")
    examples = {row.id: row for row in run.rows}
    items = tuple(Item(*(getattr(examples[id_], name) for name in Item._fields)) for id_ in sorted(examples))
    position = {item.id: index for index, item in enumerate(items)}
    by_entrant = defaultdict(list)
    for row in run.rows:
        by_entrant[row.system, row.model].append(row)
    trials = {trial: index for index, trial in enumerate(sorted({row.trial for row in run.rows}))}
    cards = []
    for entrant in run.info.entrants:
        rows = by_entrant[entrant.system, entrant.model]
        cells = [position[row.id] * len(trials) + trials[row.trial] for row in rows]
        if len(set(cells)) < len(cells):
            twice = items[Counter(cells).most_common(1)[0][0] // len(trials)].id
            raise InputError(f"{origin or 'The run'} has two results of {entrant.system} for {twice} in one trial.")
        marks = {}
        for name, read in MEASURES[run.info.kind].items():
            marks[name] = np.full((len(items), len(trials)), UNSCORED)
            marks[name].flat[cells] = np.array([read(row) for row in rows], dtype=float)
        blame = Counter(row.blame for row in rows if row.blame and row.correct is False)
        cards.append(Scorecard(run.info, entrant, items, marks, _total(rows), blame, origin, rows, run.sources))
    return cards


def _total(rows: Sequence[Row]) -> Usage | None:
    if any(row.usage is None and not row.error for row in rows) or not any(row.usage for row in rows):
        return None
    return Usage(*(sum(getattr(row.usage, part.name) for row in rows if row.usage) for part in fields(Usage)))


def mismatch(one: Scorecard, other: Scorecard) -> str | None:
    """Why the two cannot be compared question by question, if so."""
    if one.info.kind != other.info.kind:
        return "one scores answers and the other recall"
    if one.info.suite_fingerprint != other.info.suite_fingerprint:
        first, second = (f"{card.info.suite}, {len(card.items):,} questions" for card in (one, other))
        if first == second:
            return f"the suite differs: the documents, questions or key of {one.info.suite} have changed"
        return f"the suite differs ({first}, against {second})"
    if [item.id for item in one.items] != [item.id for item in other.items]:
        return f"they hold different questions ({len(one.items):,} against {len(other.items):,})"
    return None
