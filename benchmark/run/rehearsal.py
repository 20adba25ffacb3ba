"""A dry run: the whole experiment with filler in place of replies, to count the calls that it would pay for."""

from collections import Counter
from dataclasses import dataclass, fields
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from benchmark.models.interface import MalformedReplyError, PendingError, Reply, Request
from benchmark.models.model import Model
from benchmark.models.pool import Models
from benchmark.models.usage import Usage
from benchmark.run.evaluate import conduct
from benchmark.run.experiment import Experiment
from benchmark.run.judging import Judging
from benchmark.run.plan import make_plan
from benchmark.run.progress import Progress
from benchmark.scoring.grader import NO_JUDGE, Grader

_FILLER = "This sentence stands in for a reply of ordinary length, so that the calls which follow it can be counted."


@dataclass(frozen=True)
class Estimate:
    questions: int
    usage: Usage
    """Of the calls that the cache lacks, if each reply fills its visible room. Reasoning comes on top."""
    uncounted: dict[str, int]
    """Questions whose calls could not be counted, by reason."""


class _StandIn(Model):
    async def chat(self, request: Request) -> Reply:
        try:
            return await super().chat(request)
        except PendingError:
            return Reply(_FILLER, Usage())

    async def structured[Shape: BaseModel](self, request: Request, shape: type[Shape]) -> Shape:
        try:
            return await super().structured(request, shape)
        except PendingError:
            raise MalformedReplyError("a dry run has no reply") from None


class _StandIns(Models):
    def chat(self, spec: str, *, trial: int = 0) -> Model:
        model = super().chat(spec, trial=trial)
        return _StandIn(*(getattr(model, field.name) for field in fields(model)))


async def rehearse(experiment: Experiment, *, quiet: bool = False) -> Estimate:
    """No chat model is called and no result is kept. Systems do ingest, so the real run finds its vectors cached."""
    with TemporaryDirectory() as scratch, Progress(quiet=quiet) as progress:
        out, alone = Path(scratch), experiment.model_copy(update={"processes": 1, "cluster": None})
        async with _StandIns(batch_dir=out / "batch", dry_run=True, config=experiment.config) as models:
            plan = make_plan("answers", experiment, models, out)
            judging = Judging(Grader(experiment.judge or NO_JUDGE, models), plan.survey)
            tally, _ = await conduct(plan, judging, models, out, alone, progress)
            return Estimate(plan.size, models.estimate(), dict(Counter(tally.failures.values())))
