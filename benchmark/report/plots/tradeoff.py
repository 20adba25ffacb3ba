"""Accuracy against tokens, price and latency."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, FuncFormatter, LogLocator, MaxNLocator, NullLocator

from benchmark.report.plots.canvas import FAINT, canvas, caveat, look
from benchmark.report.summary import Column, Report, Score

_AXES = {
    "chat_tokens": "Chat tokens per question",
    "dollars": "Dollars per 1,000 questions",
    "seconds": "Seconds per answer",
}
_WIDE_RANGE = 30
_ROUND = (1, 2, 5, 10)


def _spent(column: Column, unit: str, questions: int) -> float | None:
    """Tokens and dollars include ingest: a memory that is cheap to ask and dear to build is not cheap."""
    answer: float | None = getattr(column.costs["answer"], unit).exact
    ingest: float | None = 0.0 if unit == "seconds" else getattr(column.costs["ingest"], unit).exact
    if answer is None or ingest is None:
        return None
    return (answer + ingest / questions) * (1000 if unit == "dollars" else 1)


def tradeoff_plot(report: Report) -> Figure | None:
    if report.overall is None:
        return None
    scores = {i: s for i, s in enumerate(report.overall.scores.values()) if s.value is not None}
    spending = {unit: {i: _spent(report.columns[i], unit, report.questions) for i in scores} for unit in _AXES}
    panels = {unit: spent for unit, spent in spending.items() if any(spent.values())}
    if len(scores) < 2 or not panels:
        return None
    what = "Accuracy" if report.kind == "answers" else "Recall"
    subtitle = f"{report.suite}; 95 % intervals. Tokens and dollars include each question's share of ingest."
    keys = [(report.columns[index].name, look(index)) for index in scores]
    figure, row = canvas(f"{what} against cost", subtitle + caveat(report), 2.6, 0.75, keys, len(panels))
    for axes, (unit, spent) in zip(row, panels.items(), strict=True):
        _panel(axes, scores, {index: value for index, value in spent.items() if value is not None})
        axes.set_xlabel(_AXES[unit] + (" (log)" if axes.get_xscale() == "log" else ""))
    row[0].set_ylabel(f"{what}, per cent")
    return figure


def _panel(axes: Axes, scores: Mapping[int, Score], spent: Mapping[int, float]) -> None:
    for index, cost in spent.items():
        value, low, high = (
            100 * (share or 0) for share in (scores[index].value, scores[index].low, scores[index].high)
        )
        axes.plot([cost, cost], [low, high], color=look(index)["color"], linewidth=1.3)
        axes.plot(cost, value, **look(index), ms=7, clip_on=False)
    least, most = min(spent.values()), max(spent.values())
    if least > 0 and most / least > _WIDE_RANGE:
        axes.set(xscale="log", xlim=(least / 3, most * 3))
        axes.xaxis.set(major_locator=LogLocator(numticks=5), minor_locator=NullLocator())
    else:
        axes.set_xlim(-0.04 * most, 1.12 * most)
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=_ROUND))
    axes.xaxis.set_major_formatter(EngFormatter(sep="") if most >= 1000 else FuncFormatter(lambda x, _: f"{x:g}"))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=_ROUND))
    axes.grid()
    if unknown := len(scores) - len(spent):
        axes.text(0.98, 0.03, f"unknown for {unknown}", ha="right", color=FAINT, transform=axes.transAxes)
