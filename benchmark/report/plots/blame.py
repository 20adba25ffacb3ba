"""The stage at which each entrant's wrong answers went wrong."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from benchmark.report.phrases import STAGES
from benchmark.report.plots.canvas import INK, canvas, caveat, name_rows
from benchmark.report.summary import Report
from benchmark.results import Stage

_FILLS = (("#c9ced6", "xx"), ("#f0b48a", "//"), ("#0b5a8a", ""), ("#a9d5ee", ".."), ("white", ""))


def blame_plot(report: Report) -> Figure | None:
    columns = [column for column in report.columns if column.blame]
    if not any(column.blame.keys() - {"unknown"} for column in columns):
        return None
    fills: dict[Stage, dict[str, Any]] = {
        stage: {"facecolor": colour, "hatch": hatch, "edgecolor": INK, "linewidth": 0.6}
        for stage, (colour, hatch) in zip(STAGES, _FILLS, strict=True)
        if any(stage in column.blame for column in columns)
    }
    keys = [(STAGES[stage], Patch(**fill)) for stage, fill in fills.items()]
    subtitle = f"{report.suite}; each wrong answer is put down to one stage.{caveat(report)}"
    figure, (axes,) = canvas("Where wrong answers went wrong", subtitle, 0.45 * len(columns), 2.7, keys)
    start = np.zeros(len(columns))
    for stage, fill in fills.items():
        counts = [column.blame.get(stage, 0) for column in columns]
        axes.barh(range(len(columns)), counts, 0.62, start, **fill)
        start = start + counts
    name_rows(axes, [column.name for column in columns])
    axes.set(xlim=(0, 1.03 * start.max()), xlabel="Wrong answers")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    return figure
