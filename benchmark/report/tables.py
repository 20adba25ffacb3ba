"""The tables of a report."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from benchmark.report.blocks import Table
from benchmark.report.costs import total
from benchmark.report.phrases import NOTHING, STAGES, amount, chance, percent, points, verdict
from benchmark.report.summary import Column, Line, Report
from benchmark.report.topics import NOT_COUNTS, RECALL_TITLES

_PHASES = {"ingest": "ingest", "answer": "per question", "judge": "judging one", "total": "whole run"}


def _groups(lines: Sequence[Line], cells: Callable[[Line], list[str]]) -> list[list[list[str]]]:
    return [[cells(line) for line in group] for _, group in groupby(lines, lambda line: line.section)]


def _by_measure(report: Report) -> Iterator[tuple[str, list[Line]]]:
    if report.kind == "answers":
        yield "", list(report.lines)
        return
    for measure, lines in groupby(report.lines, lambda line: line.measure):
        yield RECALL_TITLES[measure], list(lines)


def score_tables(report: Report) -> Iterator[Table]:
    for title, lines in _by_measure(report):
        yield _score_table(report, title, lines)


def _score_table(report: Report, title: str, lines: Sequence[Line]) -> Table:
    names = [column.name for column in report.columns]
    single = [column.name for column in report.challengers] if len(names) == 2 else []
    digits = len(str(max(score.answers for line in lines for score in line.scores.values())))

    def cells(line: Line) -> list[str]:
        gaps = [points(line.differences[name].value) if name in line.differences else NOTHING for name in single]
        return [line.label, f"{line.n:,}", *(_score(line, name, digits) for name in names), *gaps]

    header = ["", "n", *names, *("Diff." for _ in single)]
    caption = "Per cent (count) and 95 % interval."
    return Table(title, header, _groups(lines, cells), caption, stub=2, topic="scores")


def _score(line: Line, name: str, digits: int) -> str:
    """Padded, so that the parts line up down a column."""
    score = line.scores[name]
    unscored = f"{score.unscored:,} unscored" if score.unscored else ""
    if score.value is None or score.low is None or score.high is None:
        return unscored or NOTHING
    whole = score.answers == line.n and line.measure not in NOT_COUNTS
    count = f"({score.total:.0f})" if whole else f"({score.total:.0f}/{score.answers})"
    if line.measure in NOT_COUNTS:
        count = "" if score.n == line.n else f"n={score.n}"
    interval = f"{100 * score.low:.0f}–{100 * score.high:.0f}"
    return f"{percent(score.value)} {count:>{digits + 2}} {interval:>6}" + (unscored and f", {unscored}")


def difference_tables(report: Report) -> Iterator[Table]:
    for column in report.challengers:
        for title, lines in _by_measure(report):
            if tested := [line for line in lines if column.name in line.differences]:
                yield _difference_table(column, title, tested)


def _difference_table(column: Column, title: str, lines: Sequence[Line]) -> Table:
    def cells(line: Line) -> list[str]:
        found = line.differences[column.name]
        needed = f" ({found.questions_needed:,})" if found.questions_needed else ""
        interval = f"{points(found.low, 0)} to {points(found.high, 0)}"
        tests = [chance(found.p), chance(found.p_corrected)]
        return [line.label, points(found.value), interval, *tests, verdict(found, line.measure) + needed]

    return Table(
        f"{column.name} against {column.baseline}" + (title and f": {title.lower()}"),
        ["", "Diff.", "95 %", "p", "Holm", "Verdict"],
        _groups(lines, cells),
        "Paired tests; Holm is p corrected for the number of rows, and decides. "
        "Too few (N): too few questions to tell; it would take about N.",
        left=(0, 5),
        topic="deltas",
    )


def published_table(report: Report) -> Iterator[Table]:
    figures = report.published.values()
    rows = [
        [line.label, *(f"{own[line.key]:.1f}" if line.key in own else NOTHING for own in figures)]
        for line in report.lines
        if any(line.key in own for own in figures)
    ]
    if rows and report.kind == "answers":
        caption = "The publisher's own figures, from its models and its grader."
        yield Table("As published", ["", *report.published], [rows], caption)


def cost_table(report: Report) -> Iterator[Table]:
    rows = [
        [
            column.name if phase == "ingest" else "",
            _PHASES[phase],
            *map(amount, (cost.calls, cost.chat_tokens, cost.embedding_tokens, cost.seconds, cost.dollars)),
        ]
        for column in report.columns
        for phase, cost in column.costs.items()
    ]
    header = ["", "", "Calls", "Chat tokens", "Embedded", "Seconds", "Dollars"]
    yield Table("Cost", header, [rows], " ".join(_cost_notes(report.columns)), (0, 1), stub=2, topic="cost")


def _cost_notes(columns: Sequence[Column]) -> Iterator[str]:
    together = total([column.costs["total"].chat_tokens for column in columns])
    if len(columns) > 1 and together.value:
        yield f"Together: {amount(together)} chat tokens."
    yield "Embedded is in tokens. A cached reply counts what it first cost."
    if any(cost.lacks_prices for column in columns for cost in column.costs.values()):
        yield (
            "Dollars are unknown where a model has no prices. Give [models.NAME] in memgauge.toml a spec, an "
            "input_price and an output_price, in dollars per million tokens, and pass NAME as the model."
        )
    if any(column.costs["answer"].calls.value is None for column in columns):
        yield "Cost is unknown where no usage was recorded, as for answers made elsewhere."


def blame_table(report: Report) -> Iterator[Table]:
    if any(column.blame for column in report.columns):
        rows = [[label, *(f"{c.blame.get(stage, 0):,}" for c in report.columns)] for stage, label in STAGES.items()]
        yield Table("Where wrong answers went wrong", ["", *(c.name for c in report.columns)], [rows], topic="blame")
