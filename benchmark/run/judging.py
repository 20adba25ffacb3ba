"""From answers to verdicts. The reply cache makes judging again free."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from benchmark.models.interface import PendingError
from benchmark.models.usage import Usage, metering
from benchmark.results import Probes, Verdict
from benchmark.run.concurrently import for_each
from benchmark.run.journal import Asked
from benchmark.run.progress import Progress
from benchmark.run.survey import Survey
from benchmark.scoring.grader import Grade, Grader

_LABEL = "judging"
_UNTESTED = Verdict(correct=None, reason="the judge did not get through its test, so its verdict does not count yet")


class Judging:
    """Holds the verdicts that were reached, also when the judge then stops the run."""

    def __init__(self, grader: Grader, survey: Survey) -> None:
        self.info = grader.info_for(case.key for case, _ in survey.cases.values())
        self.grades: dict[tuple[str, int, str], Grade] = {}
        self.usage: dict[str, Usage] = defaultdict(Usage)
        self.probes: Probes | None = None
        self._grader, self._survey = grader, survey

    async def run(self, answers: Collection[Asked], at_once: int, progress: Progress) -> None:
        async def grade(asked: Asked) -> None:
            case, now = self._survey.cases[asked.id]
            with metering() as meter, suppress(PendingError):
                verdict = await self._grader.grade(case, asked.answer.text, now)
                self.grades[asked.identity, asked.trial, asked.id] = verdict
            self.usage[asked.identity] += meter.usage
            progress.advance(_LABEL)

        if not answers:
            return
        progress.start(_LABEL, len(answers))
        await for_each(answers, grade, at_once)
        progress.note(_LABEL, "testing the judge")
        tested = False
        try:
            with suppress(PendingError):
                self.probes = await self._grader.probe(list(self._survey.cases.values()))
                tested = self.probes is None or bool(self.probes.asked)
        finally:
            if not tested:
                self._withhold_verdicts()

    def _withhold_verdicts(self) -> None:
        """Or a judge that died before its test would leave a run that passes the gate."""
        for place, grade in self.grades.items():
            if grade.decided_by == "judge":
                self.grades[place] = Grade(None, None, grade.rules, _UNTESTED)
