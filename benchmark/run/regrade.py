"""Scoring answers that were made elsewhere, or by an earlier run."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from pydantic import Field, field_validator

from benchmark.api import Answer, Context, InputError
from benchmark.frozen import Frozen
from benchmark.models.cache import digest
from benchmark.models.interface import StopRunError
from benchmark.models.usage import Usage
from benchmark.results import Entrant
from benchmark.run import folder
from benchmark.run.asking import MAX_ANSWER
from benchmark.run.experiment import Experiment
from benchmark.run.journal import Asked
from benchmark.run.judging import Judging
from benchmark.run.outcome import Outcome, conclude
from benchmark.run.plan import Place
from benchmark.run.progress import Progress
from benchmark.run.survey import Survey, survey
from benchmark.run.tally import Tally
from benchmark.scoring.grader import NO_JUDGE, Grader
from benchmark.suite.find import load_suite
from benchmark.suite.rows import read_numbered_rows

UNKNOWN_MODEL = "unknown"
_VERDICT_WORDS = {"right": True, "correct": True, "pass": True, "wrong": False, "incorrect": False, "fail": False}


class _Line(Frozen):
    id: str
    trial: int | None = Field(None, ge=0, lt=1000)
    system: str = ""
    model: str = ""


class _AnswerLine(_Line):
    answer: str | None = Field(max_length=MAX_ANSWER)
    source_ids: tuple[str, ...] = ()
    context: str | None = None
    error: str | None = None
    usage: Usage | None = None


class _VerdictLine(_Line):
    correct: bool | None

    @field_validator("correct", mode="before")
    @classmethod
    def _in_words(cls, value: object) -> object:
        return _VERDICT_WORDS.get(str(value).casefold(), value)


async def grade(
    experiment: Experiment,
    answers: Mapping[str, Path],
    out: Path,
    *,
    verdicts: Mapping[str, Path] | None = None,
    quiet: bool = False,
) -> Outcome:
    """Score each named file of answers on the experiment's suite, with its judge. `verdicts` override the grader."""
    out, verdicts = Path(out), verdicts or {}
    if stray := verdicts.keys() - answers.keys():
        raise InputError(f"--verdicts names {min(stray)!r}, and --answers names only {', '.join(answers)}.")
    surveyed = survey(load_suite(experiment.suite), experiment.limit)
    lines = {name: _read(name, path, _AnswerLine, surveyed) for name, path in answers.items()}
    entrants = [_entrant(name, own) for name, own in lines.items()]
    trials = 1 + max(line.trial or 0 for own in lines.values() for line in own)
    asked = {(one.identity, one.trial, one.id): one for name, own in lines.items() for one in _asked(name, own)}
    reviewed = {
        (name, trial, line.id): line.correct
        for name, path in verdicts.items()
        for line in _read(name, path, _VerdictLine, surveyed)
        for trial in (range(trials) if line.trial is None else [line.trial])
        if line.correct is not None
    }
    given = [{name: _content_hash(own) for name, own in lines.items()}, sorted(reviewed.items())]
    del lines
    missing = _missing(answers, trials, surveyed, asked)
    # Verdicts on every answer leave nothing that is worth downloading the default judge for.
    judge = experiment.judge or (NO_JUDGE if asked.keys() <= reviewed.keys() else None)
    async with experiment.open_models(out) as models:
        judging = Judging(Grader(judge, models), surveyed)
        with folder.claimed(out), Progress(quiet=quiet) as progress:
            if kept := folder.begin(out, digest(surveyed.fingerprint, judging.info.identity, given)):
                progress.say(f"The previous run is in {kept}.")
            stopped = None
            try:
                await judging.run(asked.values(), experiment.at_once, progress)
            except StopRunError as error:
                stopped = str(error)
            tally = Tally("answers", surveyed, entrants, trials, asked, missing, judging, reviewed)
            return conclude(tally.run(), out, models, stopped)


def _read[Line: _Line](name: str, path: Path, shape: type[Line], surveyed: Survey) -> list[Line]:
    """From a `results.jsonl` of several entrants, the rows of the one that is named, as SYSTEM or SYSTEM@MODEL."""
    numbered = list(read_numbered_rows(path, shape))
    held = sorted({f"{line.system}@{line.model}" for _, line in numbered})
    if len(held) > 1:
        numbered = [pair for pair in numbered if name in (pair[1].system, f"{pair[1].system}@{pair[1].model}")]
        if len({line.model for _, line in numbered}) != 1:
            raise InputError(f"{path} holds several systems. In place of {name!r}, name one of: {', '.join(held)}.")
    first: dict[tuple[str, int], int] = {}
    for number, line in numbered:
        if line.id not in surveyed.cases and not surveyed.limit:
            raise InputError(f"{path}, line {number}: {surveyed.suite.name} has no question {line.id!r}.")
        if (earlier := first.setdefault((line.id, line.trial or 0), number)) != number:
            raise InputError(f"{path}, line {number}: {line.id!r} is on line {earlier} too.")
    lines = [line for _, line in numbered if line.id in surveyed.cases]
    if not lines:
        raise InputError(f"{path} has no row for any question of {surveyed.suite.name}.")
    return lines


def _content_hash(lines: Sequence[_AnswerLine]) -> str:
    content = sha256()
    for line in lines:
        content.update(ascii(vars(line)).encode())
    return content.hexdigest()


def _entrant(name: str, lines: Sequence[_AnswerLine]) -> Entrant:
    model = lines[0].model
    return Entrant(system=name.removesuffix(f"@{model}"), model=model or UNKNOWN_MODEL, identity=name)


def _asked(name: str, lines: Sequence[_AnswerLine]) -> Iterator[Asked]:
    """A blank answer is wrong. One that an error kept from being given is unscored."""
    for line in lines:
        if line.answer or not line.error:
            context = None if line.context is None else Context(line.context, line.source_ids)
            answer = Answer(line.answer or "", line.source_ids, context)
            yield Asked(identity=name, trial=line.trial or 0, id=line.id, answer=answer, usage=line.usage)


def _missing(
    answers: Mapping[str, Path], trials: int, surveyed: Survey, asked: Mapping[Place, Asked]
) -> dict[Place, str]:
    places = ((name, trial, id) for name in answers for trial in range(trials) for id in surveyed.cases)
    return {place: f"{Path(answers[place[0]]).name} has no answer" for place in places if place not in asked}
