import multiprocessing
import shutil
from contextlib import closing
from datetime import timedelta

import pytest

from benchmark.api import Person
from selfmodel_agent.execution.jobs import run_due
from selfmodel_agent.execution.schedule import PERIODS, mark_done
from selfmodel_agent.execution.settings import change_settings
from selfmodel_agent.execution.sources import read_sources
from selfmodel_agent.judgment.ledger import Ledger
from tests.chiefs import office_in, office_read_by, plain_clerk, tick_until, write_mbox
from tests.endpoint import FakeEndpoint
from tests.memories import files_holding, pages_of
from tests.office import IVO, NOOR, START, mail

POLLS = Person("Office polls", "polls@mailer.survey.example")
NOW = START + timedelta(days=40)
MAILS = [
    mail("old@x", "Please count the marzipan.", subject="Stock"),
    *(mail(f"poll{n}@x", f"Please rate lunch {n}.", 30 + n, POLLS, subject=f"Poll {n}") for n in range(3)),
    mail("kiln@x", "Please fire the kiln.", 35, subject="Firing"),
    mail("rent@x", "The rent of Glaze Shed is 400 euros.", 36, subject="Shed"),
    mail("yard@x", "Please sweep the yard.", 37, subject="Yard"),
    mail("swept@x", "Done.", 38, IVO, [NOOR], subject="Yard", thread="yard@x"),
]


@pytest.fixture
def home(tmp_path):
    source = write_mbox(tmp_path / "mail.mbox", MAILS)
    change_settings(tmp_path / "home", put={}, add={"sources": [str(source)]}, drop=[])
    return tmp_path / "home"


@pytest.fixture(scope="module")
def processes():
    """Forked from a process that has done the imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["openai", "openai.resources.chat", "tests.chiefs"])
    return context


async def tick(office, now=NOW):
    return [run.job for run in await run_due(office.memory, office.model, now)]


async def test_each_job_keeps_its_period_and_missed_runs_collapse_into_one(home):
    with office_in(home) as office:
        await tick(office, NOW - timedelta(minutes=1))
        day = [job for step in range(96) for job in await tick(office, NOW + timedelta(minutes=15 * step))]
        assert [day.count(job) for job in PERIODS] == [48, 4, 1]
        assert await tick(office, NOW + timedelta(days=9)) == ["intake", "review", "nightly"]
        assert await tick(office, NOW + timedelta(days=9)) == []


async def test_no_new_work_calls_no_model_and_nothing_is_deleted_or_touched(home, monkeypatch):
    source = home.with_name("mail.mbox")
    before = source.read_bytes(), source.stat().st_mtime_ns
    with FakeEndpoint(plain_clerk) as endpoint:
        async with office_read_by(endpoint, home, monkeypatch) as office:
            await tick(office)
            assert len(office.tiers()) == 5
            for call in ("structured", "chat"):  # Not even one that the cache would answer.
                monkeypatch.delattr(type(office.model), call)
            assert len(await tick(office, NOW + timedelta(days=4000))) == 3
            assert len(office.memory.evidence) == len(MAILS)
    assert (source.read_bytes(), source.stat().st_mtime_ns) == before


async def test_a_retention_period_forgets_old_messages_and_their_obligations(home):
    change_settings(home, put={"retention_days": 20}, add={}, drop=[])
    with office_in(home) as office:
        await tick(office)
        assert (len(office.memory.evidence), "forgotten" in office.events()) == (len(MAILS) - 1, True)
    assert files_holding(home, "marzipan") == []


async def test_an_excluded_sender_is_never_stored_until_the_exclusion_is_dropped(home):
    change_settings(home, put={}, add={"exclude_senders": ["Survey.example"]}, drop=[])
    with office_in(home) as office:
        await tick(office)
    assert files_holding(home, "lunch") == []
    change_settings(home, put={}, add={}, drop=["survey.example"])
    with office_in(home) as office:
        await tick(office, NOW + timedelta(hours=1))
        assert "poll0@x" in office.tiers()


async def test_a_missing_source_stays_due_and_holds_up_nothing_else(home):
    change_settings(home, put={}, add={"sources": [str(home.with_name("gone.mbox"))]}, drop=[])
    with office_in(home) as office:
        intake, *others = await run_due(office.memory, None, NOW)
        assert ("gone.mbox" in intake.failure, [run.failure for run in others]) == (True, ["", ""])
        assert "kiln@x" in office.tiers()
        assert await tick(office) == ["intake"]


def assert_ledger_is_whole(home):
    with closing(Ledger(home)) as ledger:
        assert ledger.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert ledger.db.execute("PRAGMA foreign_key_check").fetchall() == []
        for one in ledger.items():
            events = [event.event for event in ledger.trail(one.id)]
            assert (events.count("opened"), events.count("closed")) == (1, one.state == "closed")
            assert one.seq in ledger.messages(one.id)


async def state_of(home):
    with office_in(home) as office:
        assert await office.memory.check() == []
        trail = [(event.event, event.obligation, event.message) for event in office.ledger.trail()]
        rankings = office.ledger.db.execute("SELECT * FROM rankings").fetchall()
        return pages_of(home), office.ledger.items(), trail, rankings, office.chief.preferences.lines()


async def give_work(job, home, endpoint, monkeypatch):
    async with office_read_by(endpoint, home, monkeypatch) as office:
        if job != "intake":
            await office.memory.ingest(read_sources(office.chief.settings.sources, home), claims=False)
            await office.receive()
        office.memory.priorities.state("Reopen the pottery")
        if job == "nightly":
            for poll in office.ledger.items("address = ?", POLLS.address):
                office.chief.correct(poll.id, "ignored")
            change_settings(home, put={"retention_days": 20}, add={}, drop=[])
        for other in PERIODS.keys() - {job}:
            mark_done(office.ledger, other, NOW)


@pytest.mark.parametrize("kills", [4, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("job", PERIODS)
async def test_a_job_killed_at_any_write_ends_as_an_unbroken_one(home, job, kills, processes, monkeypatch):
    def run(folder, fatal_write=0):
        writes = processes.Value("i", 0, lock=False)
        process = processes.Process(target=tick_until, args=(folder, endpoint.env, NOW, fatal_write, writes))
        process.start()
        process.join()
        assert process.exitcode == (-9 if fatal_write else 0)
        return writes.value

    with FakeEndpoint(plain_clerk) as endpoint:
        await give_work(job, home, endpoint, monkeypatch)
        writes = run(unbroken := shutil.copytree(home, home.with_name("unbroken")))
        expected = await state_of(unbroken)
        for fatal_write in sorted({writes - writes * n // kills for n in range(kills)}):
            run(killed := shutil.copytree(home, home.with_name(f"killed{fatal_write}")), fatal_write)
            assert_ledger_is_whole(killed)
            run(killed)
            assert await state_of(killed) == expected, fatal_write
