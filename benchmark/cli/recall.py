"""`memgauge recall`"""

from pathlib import Path

from benchmark.cli import options


def recall(
    *,
    suite: options.Suite = None,
    system: options.Systems = None,
    model: str = "none",
    budget: int = 8000,
    out: options.Out = Path("results/latest-recall"),
    limit: options.Limit = None,
    concurrency: options.Concurrency = None,
    processes: options.Processes = None,
    cluster: options.Cluster = None,
    max_spend: options.MaxSpend = None,
    config: options.Config = None,
    allow: options.Allow = None,
    timeout: options.Timeout = None,
    unconfined: options.Unconfined = None,
) -> int:
    """Score what each system would show its model: is the answer there, and all the gold evidence?

    Parameters
    ----------
    system
        A system's name, module:Class or PATH/adapter.json. Repeat it for each. By default, hybrid-rag and self-model.
    model
        A chat model for the systems to use. Without one, the run is free and deterministic.
    budget
        The characters of context, headers included.
    """
    from benchmark.cli.ending import finish
    from benchmark.run.evaluate import evaluate
    from benchmark.run.experiment import Experiment

    experiment = Experiment.configured(
        config,
        suite=suite,
        systems=system or ["hybrid-rag", "self-model"],
        models=model,
        ingest_model=model,
        trials=1,
        budget=budget,
        limit=limit,
        concurrency=concurrency,
        processes=processes,
        cluster=cluster,
        max_spend=max_spend,
        allow=allow,
        timeout=timeout,
        unconfined=unconfined,
    )
    return finish(evaluate(experiment, out, kind="recall"), out)
