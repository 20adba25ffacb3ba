"""`memgauge report`"""

from pathlib import Path

COMPARISON = Path("results/latest-comparison")


def report(run: Path, /, *others: Path, baseline: str | None = None, out: Path | None = None) -> None:
    """Report on a run again, or compare several. No model is asked.

    Parameters
    ----------
    run
        A run's folder, a reference, or a folder of references.
    others
        More of the same, to compare.
    baseline
        What the others are compared with: a folder, or the name of an entrant, a system or a model. By default, a
        system's later models meet its first model, and the rest meet the first entrant.
    out
        Where to write. By default a single run's own folder, else results/latest-comparison.
    """
    from benchmark.report.references import SUFFIX, load_scorecards
    from benchmark.report.store import is_run
    from benchmark.report.terminal import show
    from benchmark.report.write import write_comparison

    paths = [run, *others]
    outside = baseline and (is_run(Path(baseline)) or baseline.endswith(SUFFIX))
    if baseline and outside and Path(baseline).resolve() not in [path.resolve() for path in paths]:
        paths.insert(0, Path(baseline))
    folder = out or (run if len(paths) == 1 and is_run(run) else COMPARISON)
    show(write_comparison(load_scorecards(paths), folder, baseline))
    print(f"\nReport: {folder / 'report.html'}")
