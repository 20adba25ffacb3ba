"""A report as one long table, with a record for each row and entrant."""

import csv
import io
from collections.abc import Iterator

from benchmark.report.phrases import verdict
from benchmark.report.summary import Report

Cell = str | float | None


def records(report: Report) -> Iterator[dict[str, Cell]]:
    """Scores are in per cent, and differences in points."""
    for line in report.lines:
        for column in report.columns:
            score, found = line.scores[column.name], line.differences.get(column.name)
            yield {
                "row": line.label,
                "key": line.key,
                "measure": line.measure,
                "entrant": column.name,
                "system": column.entrant.system,
                "model": column.entrant.model,
                "n": score.n,
                "answers": score.answers,
                "count": round(score.total, 4) if score.total % 1 else int(score.total),
                "unscored": score.unscored,
                "score": _hundredths(score.value),
                "low": _hundredths(score.low),
                "high": _hundredths(score.high),
                "baseline": column.baseline,
                "difference": _hundredths(found.value) if found else None,
                "difference_low": _hundredths(found.low) if found else None,
                "difference_high": _hundredths(found.high) if found else None,
                "p": found.p if found else None,
                "p_corrected": found.p_corrected if found else None,
                "verdict": verdict(found, line.measure) if found else None,
                "questions_needed": found.questions_needed if found else None,
            }


def _hundredths(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)


def to_csv(report: Report) -> str:
    rows, text = list(records(report)), io.StringIO()
    csv.writer(text).writerows([*map(list, rows[:1]), *(map(_inert, row.values()) for row in rows)])
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
