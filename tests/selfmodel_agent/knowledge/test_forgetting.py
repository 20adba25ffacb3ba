from dataclasses import replace
from datetime import timedelta

import pytest

from benchmark.api import InputError, Message, Person
from benchmark.models.pool import Models
from selfmodel_agent.evidence.erasure import Erasure
from selfmodel_agent.knowledge.memory import Memory
from tests.endpoint import FakeEndpoint
from tests.memories import edit, files_holding, memory_in, memory_read_by, messages_in, pages_of, plain_reader
from tests.office import IVO, NOOR, START, ask, chat, mail

ZED = Person("Zedekiah Quarrington", "zedekiah@orchard.example")
SECRET = "The password of Project Xanthic is marzipan7 from 4 May."
FILLER = [chat(f"c{n}", f"Firing number {n} finished on Monday.", day=9, minute=n) for n in range(45)]


def traces(folder, *words):
    return {word: found for word in words if (found := files_holding(folder, word))}


async def test_a_forgotten_source_leaves_no_byte_behind_and_does_not_come_back(tmp_path, monkeypatch):
    documents = [
        mail("secret-id", SECRET, subject="Quokka", thread="t"),
        mail(
            "reply",
            "Noted, thanks a lot.\n\n> The password of Project Xanthic is\n> marzipan7 from 4 May.",
            1,
            IVO,
            thread="t",
        ),
        *FILLER,
    ]
    with FakeEndpoint(plain_reader) as endpoint:
        monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
        async with Models(cache_dir=tmp_path / "cache", config={}) as models:
            with Memory(tmp_path, models.embedder(), models.chat("openai/fake")) as memory:
                assert (await memory.ingest(documents)).claims == 1
                edit(tmp_path / "pages/archive/people/noor-haddad/2031-03.md", "from 4 May", "from 5 May")
                await memory.recall(ask("What is the password?"))
                holders = " ".join(files_holding(tmp_path, "marzipan7"))
                assert all(part in holders for part in ("evidence", "claims", "edits", "index", "cache", "archive"))

                assert (await memory.forget(source="secret-id")).messages == 1
                assert traces(tmp_path, "marzipan", "xanthic", "quokka", "secret-id") == {}
                assert (await memory.ingest(documents)).messages == 0
                assert traces(tmp_path, "marzipan") == {}
                assert "Noted, thanks" in (await memory.recall(ask("Who noted it?"))).text
                assert await memory.check() == []


async def test_forgetting_a_person_keeps_what_others_said_beside_them(tmp_path):
    shared = chat("day", "The van is booked for 9 May.")
    documents = [
        replace(shared, messages=(*shared.messages, Message(ZED, START + timedelta(minutes=1), SECRET))),
        replace(mail("to-both", "The shop closed on 4 May.", to=(IVO, ZED)), headers={"cc": ZED.address}),
        mail("theirs", "The rent is due 1 June, says the landlord.", author=ZED),
    ]
    with memory_in(tmp_path) as memory:
        await memory.ingest(documents)
        edit(tmp_path / "pages/people/zedekiah-quarrington.md", "## Timeline", "Owns a marmoset.\n## Timeline")
        memory.separate(ZED.address, IVO.address)
        assert (await memory.forget(person="Zedekiah Quarrington")).messages == 2
        await memory.ingest(documents)
        assert traces(tmp_path, "zedekiah", "quarrington", "marzipan", "landlord", "marmoset") == {}
        context = await memory.recall(ask("When is the van booked, and when did the shop close?"))
        assert set(context.source_ids) == {"day", "to-both"}
        assert await memory.check() == []


async def test_forgetting_a_channel_or_the_past_gives_the_memory_that_never_had_them(tmp_path):
    with memory_in(tmp_path / "forgot") as forgot, memory_in(tmp_path / "never") as never:
        await forgot.ingest(
            [chat("s", SECRET, day=9, channel="vault"), mail("old", "The shop closed on 4 May."), *FILLER]
        )
        await forgot.forget(channel="#Vault")
        await forgot.forget(before=START + timedelta(days=1))
        await never.ingest(FILLER)
    assert pages_of(tmp_path / "forgot") == pages_of(tmp_path / "never")
    assert traces(tmp_path / "forgot", "marzipan", "vault", "shop") == {}


async def test_the_user_s_other_notes_and_strikes_stay(tmp_path):
    with memory_in(tmp_path) as memory:
        await memory.ingest([mail("s", SECRET), mail("van", "The van is booked for 9 May.")])
        page = tmp_path / "pages/people/noor-haddad.md"
        edit(page, "9 May", "10 May")
        await memory.forget(source="s")
        assert ("10 May" in page.read_text(), "9 May" in page.read_text()) == (True, False)


async def test_a_forget_that_was_killed_is_finished_before_the_next_answer(tmp_path):
    with memory_in(tmp_path) as memory:
        await memory.ingest([mail("s", SECRET), *FILLER])
        Erasure(memory.evidence).erase(memory.evidence.of_source("s"))
    with memory_in(tmp_path) as memory:
        assert "marzipan" not in (await memory.recall(ask("What is the password?"))).text
        assert traces(tmp_path, "marzipan") == {}


@pytest.mark.parametrize(
    "what", [{}, {"source": "nope"}, {"channel": "nope"}, {"person": "Noor Haddad"}, {"source": "a", "channel": "b"}]
)
async def test_an_unclear_request_forgets_nothing(tmp_path, what):
    with memory_in(tmp_path) as memory:
        await memory.ingest(
            [mail("a", "One"), mail("b", "Two", author=replace(NOOR, address="noor@elsewhere.example"))]
        )
        with pytest.raises(InputError):
            await memory.forget(**what)
        assert len(memory.evidence) == 2


async def test_a_claim_goes_if_only_a_forgotten_message_named_its_subject(tmp_path, monkeypatch):
    def reader(body):
        said = {"subject": "Project Xanthic", "attribute": "rent", "value": "900", "status": "stated", "since": ""}
        replies = [{"message": n, "quote": text, **said} for n, text in messages_in(body) if "900" in text]
        return {"claims": replies + plain_reader(body)["claims"]}

    documents = [
        mail("question", "What do we pay for Project Xanthic?", thread="t"),
        mail("reply", "We pay 900 a month for it.", 1, IVO, [NOOR], thread="t"),
        mail("other", "The size of Project Elm is 40 pots.", 2),
    ]
    with FakeEndpoint(reader) as endpoint:
        async with memory_read_by(endpoint, tmp_path, monkeypatch) as memory:
            assert (await memory.ingest(documents)).claims == 2
            await memory.forget(source="question")
            assert traces(tmp_path, "xanthic") == {}
            assert memory.timeline("Project Elm")[0].timelines
            assert "900 a month" in (await memory.recall(ask("What do we pay?"))).text
            assert await memory.check() == []


async def test_what_a_killed_write_left_behind_is_forgotten_too(tmp_path):
    with memory_in(tmp_path) as memory:
        await memory.ingest([mail("s", SECRET), mail("van", "The van is booked for 9 May.")])
        for leftover in (".preferences.md.41.part", "pages/people/.noor-haddad.md.41.part"):
            (tmp_path / leftover).write_text(SECRET)
        await memory.forget(source="s")
        assert traces(tmp_path, "marzipan") == {}
