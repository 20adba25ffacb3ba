"""`memgauge rank`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter


def rank(
    *,
    suite: str = "starter",
    system: Annotated[tuple[str, ...], Parameter(negative="")] = ("self-model", "urgency-first"),
    model: str | None = None,
    concurrency: int | None = None,
    out: Path = Path("results/rank"),
) -> int:
    """Score how systems rank obligations: those found, the precision of the high tier, and corrections kept.

    Parameters
    ----------
    suite
        A built-in name or a path. It must have an agenda.
    system
        Repeat it for each system.
    model
        A model's spec or configuration name. Without one, no chat model is called.
    concurrency
        The most calls in flight at once.
    out
        The folder for table.md, summary.json and results.jsonl.
    """
    import asyncio

    from benchmark.report.ranking import write_ranking
    from benchmark.report.side_results import refuse_run_folder
    from benchmark.report.terminal import show_blocks
    from benchmark.run.rank import rank_suite

    refuse_run_folder(out)
    ranking = asyncio.run(rank_suite(suite, system, model, out / "batch", concurrency=concurrency))
    show_blocks(write_ranking(ranking, out))
    if ranking.waiting:
        print(ranking.waiting)
    return 2 if any(entrant.unscored for entrant in ranking.entrants) else 0
