"""The figures, and their Markdown table."""

from dataclasses import dataclass

from scripts.stopwatch import Timing

HEADER = "| Work | Wall | CPU | Peak memory | Ratio | Target | Met |\n|---|--:|--:|--:|---|---|---|"


@dataclass(frozen=True)
class Figure:
    work: str
    timing: Timing | float
    """A process, or the seconds of one step in it."""
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def line(self, *, judged: bool) -> str:
        """Targets hold for the full sizes, so a smaller run is not `judged`."""
        if isinstance(self.timing, Timing):
            costs = _seconds(self.timing.wall), _seconds(self.timing.cpu), f"{self.timing.megabytes:,.0f} MB"
        else:
            costs = _seconds(self.timing), "", ""
        met = "" if self.met is None or not judged else "yes" if self.met else "**no**"
        return f"| {' | '.join((self.work, *costs, self.ratio, self.target, met))} |"


def peer(name: str, timing: Timing | float) -> Figure:
    return Figure(f"↳ {name}", timing)


def faster(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.1f}x as fast"


def _seconds(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.{2 if seconds < 10 else 1}f} s"
