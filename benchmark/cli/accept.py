"""`memgauge accept`"""

from pathlib import Path


def accept(run: Path, /, *, into: Path = Path("results")) -> None:
    """Keep a run's scores as the reference that later runs are gated against.

    Parameters
    ----------
    run
        The folder of a finished run, grade or recall.
    into
        The folder under which references are kept, by suite, system, model and grader.
    """
    from benchmark.report.references import accept as accept_run

    for path in accept_run(run, into):
        print(f"Wrote {path}")
