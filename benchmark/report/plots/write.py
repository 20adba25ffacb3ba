"""Save each plot that the report has data for, as SVG and PNG."""

import io
import warnings
from pathlib import Path

import matplotlib

from benchmark.outputs import write_file
from benchmark.report.plots.blame import blame_plot
from benchmark.report.plots.canvas import STYLE
from benchmark.report.plots.forest import deltas_plot, scores_plot
from benchmark.report.plots.tradeoff import tradeoff_plot
from benchmark.report.summary import Report


def write_plots(report: Report, folder: Path) -> dict[str, bytes]:
    """Returns each SVG by name. A plot that an earlier report left, and this one lacks, is removed."""
    drawn = {}
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # The SVG keeps such characters as text, and the browser has the fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        deltas = deltas_plot(report)
        figures = {
            "deltas": deltas,
            "scores": None if deltas else scores_plot(report),
            "cost": tradeoff_plot(report),
            "blame": blame_plot(report),
        }
        for name, figure in figures.items():
            if figure is None:
                (folder / f"{name}.svg").unlink(missing_ok=True)
                (folder / f"{name}.png").unlink(missing_ok=True)
                continue
            svg, png = io.BytesIO(), io.BytesIO()
            figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
            figure.savefig(png, format="png", dpi=130, pil_kwargs={"compress_level": 3})
            drawn[name] = svg.getvalue()
            write_file(folder / f"{name}.svg", drawn[name])
            write_file(folder / f"{name}.png", png.getvalue())
    return drawn
