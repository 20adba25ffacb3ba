"""`memgauge grade`"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from benchmark.api import InputError
from benchmark.cli import options


def grade(
    *,
    suite: options.Suite = None,
    answers: Annotated[list[str], Parameter(negative=())],
    verdicts: Annotated[list[str] | None, Parameter(negative=())] = None,
    judge: options.Judge = None,
    out: options.Out = Path("results/latest-grade"),
    limit: options.Limit = None,
    concurrency: options.Concurrency = None,
    max_spend: options.MaxSpend = None,
    config: options.Config = None,
) -> int:
    """Score answers that were made elsewhere, and report.

    Parameters
    ----------
    answers
        NAME=FILE, with rows of id, answer and source_ids, or a run's results.jsonl. Repeat it for each system.
    verdicts
        NAME=FILE, with rows of id and correct, which override the rules and the judge.
    """
    from benchmark.cli.ending import finish
    from benchmark.run import regrade
    from benchmark.run.experiment import Experiment

    experiment = Experiment.configured(
        config, suite=suite, judge=judge, limit=limit, concurrency=concurrency, max_spend=max_spend
    )
    files, reviews = _named_files("--answers", answers), _named_files("--verdicts", verdicts or ())
    return finish(regrade.grade(experiment, files, out, verdicts=reviews), out)


def _named_files(option: str, values: Iterable[str]) -> dict[str, Path]:
    files = {}
    for value in values:
        name, _, path = value.partition("=")
        if not (name and path):
            raise InputError(f"{option} takes NAME=FILE, as in {option} mine=answers.jsonl, not {value!r}.")
        if name in files:
            raise InputError(f"{option} names {name!r} twice.")
        files[name] = Path(path).expanduser()
    return files
