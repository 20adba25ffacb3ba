"""A whole run: suite, systems, answers, verdicts, report."""

from pathlib import Path

from benchmark.models.cache import digest
from benchmark.models.interface import StopRunError
from benchmark.models.pool import Models
from benchmark.run import folder
from benchmark.run.desk import RunDesk
from benchmark.run.experiment import Experiment
from benchmark.run.failures import Failures
from benchmark.run.journal import Journal
from benchmark.run.judging import Judging
from benchmark.run.outcome import Outcome, conclude
from benchmark.run.plan import Kind, Plan, make_plan
from benchmark.run.progress import Progress
from benchmark.run.runner import Runner
from benchmark.run.tally import Tally
from benchmark.scoring.grader import Grader


async def evaluate(experiment: Experiment, out: Path, *, kind: Kind = "answers", quiet: bool = False) -> Outcome:
    """Run the experiment into the folder `out`, or go on from where it stopped.

    With `kind="recall"`, score what each system would show its model, in place of its answers.
    """
    out = Path(out)
    async with experiment.open_models(out) as models:
        plan = make_plan(kind, experiment, models, out)
        judging = Judging(Grader(experiment.judge, models), plan.survey) if kind == "answers" else None
        with folder.claimed(out), Progress(quiet=quiet) as progress:
            tally, stopped = await conduct(plan, judging, models, out, experiment, progress)
            return conclude(tally.run(), out, models, stopped)


async def conduct(
    plan: Plan, judging: Judging | None, models: Models, out: Path, experiment: Experiment, progress: Progress
) -> tuple[Tally, str | None]:
    """Answer and judge. Returns all that was reached and, if the run had to stop, the reason."""
    identities = [entrant.identity for entrant in plan.entrants]
    journal = Journal(out, set(identities))
    identity = digest(identities, plan.survey.fingerprint, plan.trials, judging and judging.info.identity)
    if kept := folder.begin(out, identity):
        progress.say(f"The suite, a system or the configuration has changed. The previous run is in {kept}.")
    if count := journal.damaged_lines:
        progress.say(f"{journal.path} has {count:,} damaged line{'s' * (count > 1)}. That work is done again.")
    failures, stopped = Failures(out / folder.ERRORS), None
    with journal:
        desk = RunDesk(plan, journal, failures, progress, experiment.at_once)
        try:
            await Runner(plan, experiment, models, desk, out).run()
            if judging:
                asked = journal.asked.values()
                answers = [one for one in asked if one.trial < plan.trials and one.id in plan.survey.cases]
                await judging.run(answers, experiment.at_once, progress)
        except StopRunError as error:
            stopped = str(error)
    entrants = [
        entrant.model_copy(update={"ingest": journal.ingest_usage(entrant.identity, plan.trials)})
        for entrant in plan.entrants
    ]
    return Tally(plan.kind, plan.survey, entrants, plan.trials, journal.asked, failures.reasons, judging), stopped
