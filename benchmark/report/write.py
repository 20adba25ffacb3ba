"""Write a report in every format."""

from collections.abc import Sequence
from pathlib import Path

from benchmark.outputs import write_file, write_json
from benchmark.report.markdown import to_markdown
from benchmark.report.outline import outline
from benchmark.report.page import page
from benchmark.report.plots.write import write_plots
from benchmark.report.review import write_disagreements
from benchmark.report.scorecard import Scorecard, scorecards
from benchmark.report.spreadsheet import to_csv
from benchmark.report.summary import Report, summarise
from benchmark.results import Run

REPORT_FILES = (
    *("summary.json", "table.md", "table.csv", "report.html"),
    *(f"{plot}.{form}" for plot in ("deltas", "scores", "cost", "blame") for form in ("svg", "png")),
)


def write_report(runs: Sequence[Run], folder: Path, baseline: str | None = None) -> Report:
    """Write the tables, plots and page of these runs. The baseline names an entrant, a system or a model."""
    return write_comparison([card for run in runs for card in scorecards(run)], folder, baseline)


def write_comparison(cards: Sequence[Scorecard], folder: Path, baseline: str | None = None) -> Report:
    report = summarise(cards, baseline)
    named = {column.name: card for column, card in zip(report.columns, cards, strict=True)}
    write_json(folder / "summary.json", report)
    write_file(folder / "table.md", to_markdown(outline(report)))
    write_file(folder / "table.csv", to_csv(report))
    write_disagreements(named, folder)
    plots = write_plots(report, folder)
    write_file(folder / "report.html", page(report, named, plots))
    return report
