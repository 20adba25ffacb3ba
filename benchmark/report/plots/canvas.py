"""The look that the plots share. Layout is fixed by hand, as matplotlib's own doubles the drawing time."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from benchmark.report.blocks import printable, shortened
from benchmark.report.phrases import counted
from benchmark.report.summary import Report

INK, FAINT, RULE = "#1d2430", "#5d6675", "#dfe3e9"
WIDTH = 9.0
STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "text.parse_math": False,
    "text.color": INK,
    "svg.fonttype": "none",
    "svg.hashsalt": "memgauge",
    "axes.edgecolor": FAINT,
    "axes.labelcolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titley": 1.0,
    "grid.color": RULE,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
}

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#8e5fa8", "#b8860b", "#444444", "#56b4e9")
_MARKERS = "osD^vPX<>*h"
_LEGEND_LINE = 0.22


def look(index: int) -> dict[str, Any]:
    """The same entrant has the same marker in every plot."""
    return {"color": _COLOURS[index % len(_COLOURS)], "marker": _MARKERS[index % len(_MARKERS)], "linestyle": "none"}


def label(text: str, most: int = 34) -> str:
    return shortened(printable(text), most)


def canvas(
    title: str, subtitle: str, height: float, left: float, keys: Sequence[tuple[str, Any]], panels: int = 1
) -> tuple[Figure, list[Axes]]:
    """A figure with a heading, a legend, and panels that are `height` inches high and start `left` inches in."""
    names = [label(name, 100) for name, _ in keys]
    across = max(1, int(WIDTH / (0.7 + 0.075 * max(map(len, names), default=0))))
    above, below = 0.8 + _LEGEND_LINE * -(-len(keys) // across), 0.55
    total = above + height + below
    figure = Figure((WIDTH, total))
    figure.text(0.15 / WIDTH, 1 - 0.28 / total, label(title, 90), size=12, weight="bold")
    figure.text(0.15 / WIDTH, 1 - 0.5 / total, label(subtitle, 130), color=FAINT)
    if keys:
        handles = [Line2D([], [], **key) if isinstance(key, dict) else key for _, key in keys]
        corner = (0.05 / WIDTH, 1 - 0.55 / total)
        figure.legend(handles, names, loc="upper left", bbox_to_anchor=corner, ncols=across, frameon=False)
    box = {"left": left / WIDTH, "right": 1 - 0.3 / WIDTH, "bottom": below / total, "top": 1 - above / total}
    return figure, list(figure.subplots(1, panels, sharey=True, squeeze=False, gridspec_kw=box | {"wspace": 0.12})[0])


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """Plain text and not ticks, each of which is five objects to build and draw."""
    for row, name in enumerate(names):
        axes.text(-0.015, row, label(name), ha="right", va="center", transform=axes.get_yaxis_transform())
    axes.set(yticks=[], ylim=(len(names) - 0.5, -0.5))
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def caveat(report: Report) -> str:
    unscored = sum(column.unscored for column in report.columns)
    return f" Leaves out {counted(unscored, 'unscored answer')}." if unscored else ""
