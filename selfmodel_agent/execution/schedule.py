"""When each job is due. The day is cut into slots, and a job runs once in each, so missed runs collapse into one."""

from datetime import datetime, timedelta

from selfmodel_agent.judgment.ledger import Ledger

PERIODS = {"intake": timedelta(minutes=30), "review": timedelta(hours=6), "nightly": timedelta(days=1)}
_FIRST_SLOT = datetime(2000, 1, 1, 3)
"""In local time, so the nightly job is the first tick from 03:00 on."""


def due_jobs(ledger: Ledger, now: datetime) -> list[str]:
    """A slot that differs counts, not only a later one: a clock that was once set far ahead must not stop the jobs."""
    return [job for job in PERIODS if ledger.mark(f"job {job}") != _slot(job, now)]


def mark_done(ledger: Ledger, job: str, now: datetime) -> None:
    ledger.set_mark(f"job {job}", _slot(job, now))


def _slot(job: str, now: datetime) -> str:
    return str((now.replace(tzinfo=None) - _FIRST_SLOT) // PERIODS[job])
