"""Scores and differences by category, each with its interval."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmark.report.plots.canvas import INK, canvas, caveat, label, look, name_rows
from benchmark.report.summary import Line, Report
from benchmark.report.topics import RECALL_TITLES

_MOST_ROWS = 40

_Point = tuple[int, float, float, float]
"""Row, value, and the ends of the interval."""


def _lines(report: Report) -> list[Line]:
    shown = [line for line in report.lines if any(score.value is not None for score in line.scores.values())]
    if report.kind == "recall":
        shown = [line for line in shown if line.measure == shown[0].measure]
    return shown[:_MOST_ROWS]


def _frame(title: str, subtitle: str, lines: Sequence[Line], series: Sequence[tuple[str, int]]) -> tuple[Figure, Axes]:
    height = len(lines) * max(0.27, 0.1 + 0.11 * len(series))
    measure = f"{RECALL_TITLES[lines[0].measure]}: " if lines[0].measure in RECALL_TITLES else ""
    title = measure + title if measure else title[0].upper() + title[1:]
    figure, (axes,) = canvas(title, subtitle, height, 2.7, [(name, look(index)) for name, index in series])
    name_rows(axes, [f"{label(line.label, 28)} ({line.n:,})" for line in lines])
    axes.barh(range(0, len(lines), 2), 1, 1, color="#f4f6f8", transform=axes.get_yaxis_transform(), zorder=0)
    return figure, axes


def _draw(axes: Axes, points: Sequence[_Point], entrant: int, place: int, of: int, filled: bool = True) -> None:
    if points:
        row, value, low, high = np.array(points).T
        height = row + 0.8 * ((place + 0.5) / of - 0.5)
        axes.hlines(height, 100 * low, 100 * high, color=look(entrant)["color"], linewidth=1.3, clip_on=False)
        axes.plot(100 * value, height, **look(entrant), ms=5.5, mfc=None if filled else "white", clip_on=False)


def scores_plot(report: Report) -> Figure | None:
    if not (lines := _lines(report)):
        return None
    series = [(column.name, index) for index, column in enumerate(report.columns)]
    figure, axes = _frame(
        "scores by category", f"{report.suite}; bars are 95 % intervals.{caveat(report)}", lines, series
    )
    for name, index in series:
        scores = enumerate(line.scores[name] for line in lines)
        points = [(row, s.value, s.low or 0.0, s.high or 0.0) for row, s in scores if s.value is not None]
        _draw(axes, points, index, index, len(series))
    axes.set(xlim=(0, 100), xlabel="Per cent")
    return figure


def deltas_plot(report: Report) -> Figure | None:
    if not (lines := [line for line in _lines(report) if line.differences]):
        return None
    challengers = [(index, column) for index, column in enumerate(report.columns) if column.baseline]
    series = [(f"{label(column.name, 44)} against {label(column.baseline or '', 44)}", i) for i, column in challengers]
    subtitle = f"{report.suite}; 95 % intervals. Filled: significant after correction.{caveat(report)}"
    figure, axes = _frame("differences by category", subtitle, lines, series)
    axes.axvline(0, color=INK, linewidth=0.9)
    for place, (index, column) in enumerate(challengers):
        found = [(row, d) for row, line in enumerate(lines) if (d := line.differences.get(column.name))]
        for real in (True, False):
            points = [(row, d.value, d.low, d.high) for row, d in found if (d.finding in ("higher", "lower")) == real]
            _draw(axes, points, index, place, len(series), filled=real)
    reach = 105 * max(max(-d.low, d.high) for line in lines for d in line.differences.values())
    gap = "\N{EM SPACE}" * 3  # A browser collapses a run of plain spaces in an SVG.
    axes.set(xlim=(-reach, reach), xlabel=f"← worse{gap}Difference in points{gap}better →")
    return figure
