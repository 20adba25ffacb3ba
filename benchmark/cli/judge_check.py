"""`memgauge judge-check`."""

from pathlib import Path


def judge_check(
    cases: Path,
    *,
    judge: str | None = None,
    limit: int | None = None,
    concurrency: int | None = None,
    out: Path = Path("results/judge-check"),
) -> int:
    """Measure a judge on labelled answers. Exits 1 if it gets over 20 % of either side wrong, and 2 if any is unscored.

    Parameters
    ----------
    cases
        Rows of id, kind (right, wrong or vague), question, reference and answer.
    judge
        A model's spec or configuration name. By default, the embedded judge.
    limit
        Judge this many cases, the same number of each kind.
    concurrency
        The most calls in flight at once.
    out
        The folder for table.md, summary.json and results.jsonl.
    """
    import asyncio

    from rich.console import Console
    from rich.progress import Progress

    from benchmark.report.judge_check import write_judge_check
    from benchmark.report.side_results import refuse_run_folder
    from benchmark.report.terminal import show_blocks
    from benchmark.run.judge_check import check_judge
    from benchmark.scoring.labelled import read_labelled

    refuse_run_folder(out)
    labelled = read_labelled(cases, limit)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Judging", total=len(labelled))
        check = asyncio.run(
            check_judge(labelled, judge, out / "batch", concurrency=concurrency, done=lambda: progress.advance(bar))
        )
    show_blocks(write_judge_check(check, out))
    if check.waiting:
        print(check.waiting)
    return 2 if check.unscored else int(check.failed)
