"""`memgauge run`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from benchmark.cli import options

LATEST = Path("results/latest")


def run(
    *,
    suite: options.Suite = None,
    system: options.Systems = None,
    model: Annotated[list[str] | None, Parameter(negative=())] = None,
    judge: options.Judge = None,
    out: Path | None = None,
    limit: options.Limit = None,
    trials: int | None = None,
    ingest_model: options.IngestModel = None,
    budget: int | None = None,
    concurrency: options.Concurrency = None,
    processes: options.Processes = None,
    cluster: options.Cluster = None,
    max_spend: options.MaxSpend = None,
    dry_run: Annotated[bool, Parameter(negative=())] = False,
    config: options.Config = None,
    allow: options.Allow = None,
    timeout: options.Timeout = None,
    unconfined: options.Unconfined = None,
) -> int:
    """Run every system with every model on a suite, and report. The same command resumes.

    Parameters
    ----------
    model
        openai/NAME, local/HF_REPO, local/FILE.gguf, batch/NAME or a configuration's name. Repeat it to compare
        several. By default, the embedded model.
    out
        The folder for the results and the report. Without it, they go to results/latest, and the run is gated
        against its references in results/.
    trials
        Run everything this many times.
    budget
        The characters of context for each call. By default, the model's own.
    dry_run
        Estimate the calls, tokens and price, and call no chat model.
    """
    from benchmark.cli import ending, gate
    from benchmark.run.evaluate import evaluate
    from benchmark.run.experiment import Experiment

    experiment = Experiment.configured(
        config,
        suite=suite,
        systems=system,
        models=model,
        judge=judge,
        limit=limit,
        trials=trials,
        ingest_model=ingest_model,
        budget=budget,
        concurrency=concurrency,
        processes=processes,
        cluster=cluster,
        max_spend=max_spend,
        allow=allow,
        timeout=timeout,
        unconfined=unconfined,
    )
    if dry_run:
        return ending.estimate(experiment)
    status = ending.finish(evaluate(experiment, out or LATEST), out or LATEST)
    if status or out:
        return status
    print()
    return gate.gate_unasked(LATEST)
