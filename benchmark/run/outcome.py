"""How a run ended: its record, its report, and what the user has still to do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmark.api import InputError
from benchmark.models.pool import Models
from benchmark.report.store import save_run
from benchmark.report.summary import Report
from benchmark.report.write import write_report
from benchmark.results import Row, Run
from benchmark.run.failures import WAITING

_MOST_REASONS = 5


@dataclass(frozen=True)
class Outcome:
    run: Run
    report: Report
    stopped: str | None
    """Why the run could not go on, and how it can."""
    problems: tuple[str, ...]
    """Why answers are unscored."""

    @property
    def status(self) -> int:
        """0 done, 1 the judge failed its test, 2 incomplete."""
        if self.stopped or self.problems:
            return 2
        return int(bool(self.run.info.probes and self.run.info.probes.failed))


def conclude(run: Run, out: Path, models: Models, stopped: str | None) -> Outcome:
    """Write the record and the report, also of a run that is incomplete."""
    waiting = models.instructions() if models.waiting() else None
    try:
        save_run(run, out)
    except InputError as error:
        # A full disk stops the run and then this too. The first message is the one that says where it is full.
        raise InputError(" ".join(filter(None, (stopped, str(error), "No answer is lost.")))) from error
    return Outcome(run, write_report([run], out), stopped or waiting, tuple(_problems(run)))


def _problems(run: Run) -> Iterator[str]:
    unscored = (row for row in run.rows if row.correct is None and row.recalled is None)
    reasons = Counter((row.system, _reason(row)) for row in unscored).most_common()
    for (system, reason), count in reasons[:_MOST_REASONS]:
        yield f"{system}: {count:,} unscored: {reason}"
    if rest := reasons[_MOST_REASONS:]:
        yield f"{sum(count for _, count in rest):,} more are unscored; results.jsonl has each reason."


def _reason(row: Row) -> str:
    if row.error or row.judge:
        return row.error or (row.judge.reason if row.judge else "")
    return "the key has no rule, so it takes a judge" if row.key_mode == "llm" else WAITING
