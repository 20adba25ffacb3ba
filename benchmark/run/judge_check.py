"""Putting labelled answers to a judge."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from benchmark.api import InputError
from benchmark.models.interface import PendingError
from benchmark.models.pool import Models
from benchmark.results import Verdict
from benchmark.run.concurrently import for_each
from benchmark.run.failures import WAITING
from benchmark.scoring.grader import NO_JUDGE, choose_judge
from benchmark.scoring.judge import ask
from benchmark.scoring.labelled import JudgeCheck, Labelled
from benchmark.suite.key import Key

_AT_ONCE = 64


async def check_judge(
    cases: Sequence[Labelled],
    spec: str | None = None,
    batch_dir: Path | None = None,
    *,
    concurrency: int | None = None,
    done: Callable[[], None] = lambda: None,
) -> JudgeCheck:
    """The judge never sees a case's id or kind. Replies are cached, so a second call goes on where this one stops."""
    if spec == NO_JUDGE:
        raise InputError("judge-check needs a judge. Leave out --judge to check the embedded one.")
    verdicts = [Verdict(correct=None, reason=WAITING)] * len(cases)

    async with Models(concurrency=concurrency, batch_dir=batch_dir) as models:
        judge = choose_judge(spec, models)

        async def decide(position: int) -> None:
            case = cases[position]
            key = Key(mode="llm", reference=case.reference)
            with suppress(PendingError):
                verdicts[position] = await ask(judge, case.question, key, case.answer, None)
            done()

        await for_each(range(len(cases)), decide, min(len(cases), concurrency or _AT_ONCE))
        waiting = models.instructions() if models.waiting() else ""
    return JudgeCheck(judge.name, judge.identity, tuple(zip(cases, verdicts, strict=True)), waiting)
