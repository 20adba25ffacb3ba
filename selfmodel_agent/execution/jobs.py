"""Running the jobs that are due. Every step can be killed and repeated."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from benchmark.api import InputError
from benchmark.models.interface import ChatModel, StopRunError
from selfmodel_agent.evidence.store import digest
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.execution.schedule import due_jobs, mark_done
from selfmodel_agent.execution.sources import read_sources, stamp
from selfmodel_agent.knowledge.memory import Memory


@dataclass(frozen=True, slots=True)
class JobRun:
    job: str
    summary: str
    failure: str = ""
    """A job that failed stays due."""


async def run_due(memory: Memory, model: ChatModel | None, now: datetime | None = None) -> list[JobRun]:
    """All that `selfmodel tick` does. Raises `BusyError`, having done nothing, if another process is writing."""
    now = now or datetime.now().astimezone()
    runs = []
    with memory.locked(wait=False), Chief(memory.folder) as chief:
        for job in due_jobs(chief.ledger, now):
            try:
                summary, failure = await _JOBS[job](chief, memory, model, now)
            except InputError as error:  # A dead endpoint must not hold up retention.
                summary, failure = "", str(error)
            if not failure:
                mark_done(chief.ledger, job, now)
            runs.append(JobRun(job, summary, failure))
    return runs


async def _intake(chief: Chief, memory: Memory, model: ChatModel | None, now: datetime) -> tuple[str, str]:
    before, failures = len(memory.evidence), []
    for source in chief.settings.sources:
        name = f"source {digest(repr(source)).hex()}"
        try:
            if (state := stamp(source, chief.folder)) != chief.ledger.mark(name):
                failures.append((await memory.ingest(read_sources([source], chief.folder))).failure)
                chief.ledger.set_mark(name, state)
        except StopRunError:
            raise
        except InputError as error:
            failures.append(str(error))
    done = await chief.catch_up(memory, model)
    chief.record_ranking(now.date())
    return f"Messages: {len(memory.evidence) - before} new. {done}", " ".join(filter(None, [*failures, done.failure]))


async def _review(chief: Chief, memory: Memory, model: ChatModel | None, now: datetime) -> tuple[str, str]:
    done = await chief.catch_up(memory, model)
    moved, listed = chief.record_ranking(now.date()), chief.today(now.date())
    overdue = sum(bool(one.item.due and one.item.due < now.date()) for one in listed)
    return f"Open: {len(listed)}. Overdue: {overdue}. Changed tier: {moved}.", done.failure


async def _nightly(chief: Chief, memory: Memory, model: ChatModel | None, now: datetime) -> tuple[str, str]:
    """Learning comes first, while the corrected obligations are still there, and the model last."""
    kept = "Nothing is deleted."
    try:
        learned = chief.preferences.learn(chief.ledger)
    finally:
        if days := chief.settings.retention_days:
            forgotten = await memory.forget(before=now - timedelta(days))
            kept = f"Messages past retention, forgotten: {forgotten.messages}."
    upkeep = await memory.ingest()
    chief.record_ranking(now.date())
    return f"Pages updated: {upkeep.pages}. Preferences learned: {len(learned)}. {kept}", upkeep.failure


_JOBS: dict[str, Callable[[Chief, Memory, ChatModel | None, datetime], Awaitable[tuple[str, str]]]] = {
    "intake": _intake,
    "review": _review,
    "nightly": _nightly,
}
