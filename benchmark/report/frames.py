"""Runs as pandas data frames, for notebooks."""

from pathlib import Path

import pandas as pd

from benchmark.report import lineup
from benchmark.report.references import load_scorecards
from benchmark.report.spreadsheet import records
from benchmark.report.summary import summarise


def results_frame(*runs: str | Path) -> pd.DataFrame:
    """A row for each answer. Nested fields become columns such as `usage.seconds` and `judge.reason`."""
    cards = load_scorecards([Path(run) for run in runs])
    named = zip(lineup.names(cards), cards, strict=True)
    rows = [{"entrant": name, "run": card.origin, **row.model_dump()} for name, card in named for row in card.rows]
    # Plain `bool` would turn unscored into wrong.
    return pd.json_normalize(rows).astype({"correct": "boolean"}) if rows else pd.DataFrame()


def scores_frame(*runs: str | Path, baseline: str | Path | None = None) -> pd.DataFrame:
    """The report's table, as in `table.csv`. References can be given too."""
    cards = load_scorecards([Path(run) for run in runs])
    return pd.DataFrame(records(summarise(cards, None if baseline is None else str(baseline))))
