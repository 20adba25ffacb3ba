import json
import multiprocessing
import random
import shutil
import time

import pytest

from benchmark.api import InputError, Person
from selfmodel_agent.knowledge.folder import BusyError
from selfmodel_agent.knowledge.memory import Memory
from tests.endpoint import FakeEndpoint
from tests.memories import WordEmbedder, edit, ingest_in_small_steps, memory_in, pages_of, plain_reader
from tests.office import IVO, NOOR, ask, mail

MAILS = [mail("m1", "The kiln repair moved to 14 March."), mail("m2", "The van is booked for 9 May.", subject="Van")]
REPAIR = ask("When is the kiln repair?")


async def state_of(folder):
    with memory_in(folder) as memory:
        assert await memory.check() == []
        return pages_of(folder), list(memory.evidence.since()), await memory.recall(ask("What is the size of Elm?"))


@pytest.mark.parametrize("kills", [3, pytest.param(50, marks=pytest.mark.slow)])
async def test_an_ingest_killed_at_any_moment_and_run_again_gives_the_same_memory(tmp_path, kills):
    # Forked from a process that has done the imports, so that the kills land in the work.
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["openai", "openai.resources.chat", "tests.memories"])

    def ingest(name, kill_after=None):
        process = processes.Process(target=ingest_in_small_steps, args=(tmp_path / name, endpoint.env))
        process.start()
        start = time.monotonic()
        process.join(kill_after)
        process.kill()
        process.join()
        assert process.exitcode in (0, -9)
        return time.monotonic() - start

    chance = random.Random(kills)
    with FakeEndpoint(plain_reader) as endpoint:
        ingest("warm-up")
        duration = ingest("unbroken")
        expected = await state_of(tmp_path / "unbroken")
        for first in range(0, kills, 5):
            for delay in sorted(chance.uniform(0, duration * 0.6) for _ in range(min(5, kills))):
                ingest(f"killed{first}", delay)
            ingest(f"killed{first}")
            assert await state_of(tmp_path / f"killed{first}") == expected


async def test_the_folder_is_private_even_if_it_was_there(tmp_path):
    tmp_path.chmod(0o755)
    memory_in(tmp_path).close()
    assert tmp_path.stat().st_mode & 0o777 == 0o700


def test_a_folder_with_someone_s_own_pages_is_refused(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/diary.md").write_text("Mine")
    with pytest.raises(InputError, match="not a memory"):
        memory_in(tmp_path)


@pytest.mark.parametrize("harm", [lambda index: shutil.rmtree(index.parent), lambda index: index.write_text("x" * 999)])
async def test_a_lost_index_is_built_again_unasked(tmp_path, harm):
    with memory_in(tmp_path) as memory:
        await memory.ingest(MAILS)
        before = await memory.recall(REPAIR), pages_of(tmp_path)
    harm(tmp_path / "index/index.db")
    with memory_in(tmp_path) as memory:
        assert (await memory.recall(REPAIR), pages_of(tmp_path)) == before


async def test_check_finds_a_missing_page_and_a_dead_link_and_repairs_what_it_can(tmp_path):
    with memory_in(tmp_path) as memory:
        await memory.ingest(MAILS)
        (tmp_path / "pages/people/ivo-brandt.md").unlink()
        edit(tmp_path / "pages/index.md", "## You", "[Mine](nowhere.md)\n## You")
        assert [problem.repairable for problem in await memory.check()] == [False, True]
        (left,) = await memory.check(repair=True)
    assert "nowhere.md leads nowhere" in left.what


async def test_a_page_from_a_newer_version_is_refused(tmp_path):
    with memory_in(tmp_path) as memory:
        await memory.ingest(MAILS)
        edit(tmp_path / "pages/index.md", "format 1", "format 2")
        with pytest.raises(InputError, match="newer memgauge"):
            await memory.recall(REPAIR)


async def test_a_reader_sees_what_another_writer_adds_and_forgets(tmp_path):
    with memory_in(tmp_path) as reader, memory_in(tmp_path) as writer:
        await writer.ingest(MAILS[1:])
        await reader.recall(REPAIR)
        await writer.ingest(MAILS)
        with writer.locked():
            assert "14 March" in (await reader.recall(REPAIR)).text
            with pytest.raises(BusyError), reader.locked(wait=False):
                pass
        await writer.forget(source="m1")
        assert "14 March" not in (await reader.recall(REPAIR)).text


async def test_the_owner_is_guessed_until_stated_and_then_remembered(tmp_path):
    with memory_in(tmp_path) as memory:
        await memory.ingest([*MAILS, mail("m3", "Hello", to=(), subject="Other")])
        assert memory.owner == NOOR
    Memory(tmp_path, WordEmbedder(), owner=Person("", IVO.address)).close()
    with memory_in(tmp_path) as memory:
        await memory.ingest()
        assert memory.owner == IVO
    assert [path for path, text in pages_of(tmp_path).items() if "\nYou · " in text] == ["people/ivo-brandt.md"]


async def test_an_export_holds_the_pages_and_whole_messages_and_overwrites_nothing(tmp_path):
    with memory_in(tmp_path / "home") as memory:
        await memory.ingest(MAILS)
        memory.export(tmp_path / "out")
        with pytest.raises(InputError, match="already holds"):
            memory.export(tmp_path / "out")
    rows = [json.loads(line) for line in (tmp_path / "out/messages.jsonl").read_text().splitlines()]
    assert [(row["source_id"], row["text"]) for row in rows] == [(m.id, m.messages[0].text) for m in MAILS]
    assert pages_of(tmp_path / "out") == pages_of(tmp_path / "home")
