"""The results of `memgauge rank`, and its files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmark.report.blocks import Block, Paragraph, Table
from benchmark.report.side_results import write_side_results
from benchmark.scoring.agenda import Matched, Share

MEASURES = {
    "found": "Open obligations found",
    "list_precision": "Precision of the whole list",
    "high_precision": "Precision of the high tier",
    "high_recall": "Deserved high places filled",
    "corrections_kept": "Corrections kept",
}


@dataclass
class Ranker:
    """One system's results over the suite's corpora."""

    system: str
    scores: dict[str, Share] = field(default_factory=dict)
    lists: dict[str, Sequence[Matched]] = field(default_factory=dict)
    unscored: str = ""
    """Why it has no score, if it has none."""

    def add(self, corpus: str, matched: Sequence[Matched], scores: Mapping[str, Share]) -> None:
        self.lists[corpus] = matched
        self.scores = {name: self.scores.get(name, Share()) + share for name, share in scores.items()}


@dataclass(frozen=True)
class Ranking:
    suite: str
    model: str
    entrants: Sequence[Ranker]
    waiting: str = ""


def write_ranking(ranking: Ranking, folder: Path) -> list[Block]:
    entrants = ranking.entrants
    rows = [
        [label, *("unscored" if e.unscored else str(e.scores[name]) for e in entrants)]
        for name, label in MEASURES.items()
    ]
    caption = "An obligation deserves the high tier if it is open and serves a stated priority."
    title = f"Ranking on {ranking.suite}, model {ranking.model}"
    blocks: list[Block] = [Table(title, ["", *(e.system for e in entrants)], [rows], caption)]
    blocks += [Paragraph(f"{e.system} is unscored: {e.unscored}", warning=True) for e in entrants if e.unscored]
    systems = {e.system: None if e.unscored else e.scores for e in entrants}
    summary = {"suite": ranking.suite, "model": ranking.model, "systems": systems}
    write_side_results(folder, _rows(ranking), summary, blocks)
    return blocks


def _rows(ranking: Ranking) -> Iterator[dict[str, object]]:
    for entrant in ranking.entrants:
        for corpus, listed in entrant.lists.items():
            for one in listed:
                key = one.key and one.key.model_dump(mode="json")
                yield {
                    "system": entrant.system,
                    "model": ranking.model,
                    "corpus": corpus,
                    **asdict(one.obligation),
                    "key": key,
                }
