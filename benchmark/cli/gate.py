"""`memgauge gate`"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from benchmark.report.gate.ruling import Ruling

REFERENCES = Path("results")


def gate(run: Path, /, *, against: Path = REFERENCES, tolerance: float = 1.0, max_cost_rise: float = 25.0) -> int:
    """Fail when a run is worse than its reference. Writes gate.md, junit.xml and gate.json into the run's folder.

    Exits 1 on a real drop or a cost rise, and 2 when no entrant has a reference, answers are unscored, or the suite
    or grader differs.

    Parameters
    ----------
    run
        The folder of a run, grade or recall.
    against
        Another run's folder, a reference, or the folder under which references are kept.
    tolerance
        The drop, in points, that a deterministic run may show in any row. Noisy runs get a paired test instead.
    max_cost_rise
        The rise in tokens or dollars, in per cent, that passes.
    """
    from benchmark.report.gate.checks import Bounds
    from benchmark.report.gate.run import gate as gate_run

    return _announce(gate_run(run, against, Bounds(tolerance, max_cost_rise)))


def gate_unasked(run: Path) -> int:
    """The gate that ends a plain `memgauge run`. A first run has no reference, and that is no fault."""
    from benchmark.report.gate.run import gate as gate_run

    return _announce(gate_run(run, REFERENCES, needs_reference=False))


def _announce(ruling: Ruling) -> int:
    from benchmark.report.gate.explain import conclusion, evidence
    from benchmark.report.terminal import show_blocks

    show_blocks([*evidence(ruling), *conclusion(ruling)])
    return ruling.status
