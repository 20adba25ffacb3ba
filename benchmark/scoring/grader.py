"""The rules and a judge, and which of them decides. The choice never follows the model that is being measured."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from benchmark.models.cache import digest
from benchmark.results import GraderInfo, Probes, Verdict
from benchmark.scoring import rules
from benchmark.scoring.edition import RULES, edition
from benchmark.scoring.judge import Judge, PromptedJudge, ask
from benchmark.scoring.keyless import KeylessJudge
from benchmark.scoring.odds import ChatOdds, EntailmentOdds
from benchmark.scoring.probes import make_probes, tally
from benchmark.suite.key import Key
from benchmark.suite.suite import Case

if TYPE_CHECKING:
    from benchmark.models.pool import Models

NO_JUDGE = "none"
EMBEDDED = "embedded"


@dataclass(frozen=True, slots=True)
class Grade:
    correct: bool | None
    """None is unscored."""
    decided_by: Literal["rules", "judge"] | None
    rules: Verdict | None
    judge: Verdict | None


def choose_judge(spec: str | None, models: Models) -> Judge:
    """A model on this machine is too small to follow the prompt, so it gives log-odds to the keyless judge."""
    if spec is None or spec == EMBEDDED:
        return KeylessJudge(EntailmentOdds())
    model = models.chat(spec)
    return KeylessJudge(ChatOdds(model)) if model.embedded else PromptedJudge(model)


class Grader:
    """`judge` is a model's spec or `embedded`, which then leads; `none`, for rules alone; or None, for the default."""

    def __init__(self, judge: str | None, models: Models) -> None:
        self._judge = None if judge == NO_JUDGE else choose_judge(judge, models)
        self._judge_leads = judge not in (None, NO_JUDGE)
        self.info = self.info_for(())

    def info_for(self, keys: Iterable[Key]) -> GraderInfo:
        """As `info`, whose identity leaves out the default judge. This has it where some key has no rule."""
        decides = self._judge_leads or not all(map(rules.has_rule, keys))
        return GraderInfo(
            leads="judge" if self._judge_leads else "rules",
            judge=self._judge.name if self._judge else None,
            identity=digest(
                None if self._judge_leads else edition(*RULES),
                self._judge.identity if self._judge and decides else None,
            ),
        )

    async def grade(self, case: Case, answer: str, now: datetime) -> Grade:
        ruled = rules.check(case.question, case.key, answer, now)
        if not answer.strip():
            return Grade(False, "rules", rules.BLANK, None)
        judged = await ask(self._judge, case.question, case.key, answer, now) if self._judge else None
        if ruled and not self._judge_leads:
            return Grade(ruled.correct, "rules", ruled, judged)
        correct = judged.correct if judged else None
        return Grade(correct, None if correct is None else "judge", ruled, judged)

    async def probe(self, cases: Sequence[tuple[Case, datetime]]) -> Probes | None:
        """Test the judge on the keys that it decides, or on all keys if it decides none. None without a judge."""
        decided = [pair for pair in cases if self._judge_leads or not rules.has_rule(pair[0].key)]
        probes = make_probes(decided or cases)
        if self._judge is None or not probes:
            return None
        # Every probe is asked before any error is raised, so that one round of a batch holds them all.
        asking = (ask(self._judge, p.case.question, p.case.key, p.answer, p.now) for p in probes)
        verdicts = []
        for outcome in await asyncio.gather(*asking, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
            verdicts.append(outcome)
        return tally(probes, verdicts, decides=bool(decided))
