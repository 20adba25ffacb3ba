import pytest

from benchmark.api import InputError, Person
from selfmodel_agent.evidence.erasure import Erasure
from selfmodel_agent.execution.drafting import propose_draft
from selfmodel_agent.execution.drafts import Drafts
from tests.chiefs import office_in, office_read_by, plain_clerk, proposal, step_of
from tests.endpoint import FakeEndpoint
from tests.memories import files_holding
from tests.office import IVO, ask, chat, mail

ZED = Person("Zed Quillfeather", "quillfeather@far.example")
KEPT = mail("kept", "Please sign the yard lease.")


@pytest.mark.parametrize("what", [{"person": ZED.address}, {"before": mail("", "", -1).time}])
async def test_forgetting_reaches_obligations_drafts_and_preferences(tmp_path, what):
    asked = ["count the marzipan", "book a ferry", "paint my gate"]
    with office_in(tmp_path) as office:
        await office.receive(*(mail(f"z{n}", f"Please {task}.", -9, ZED) for n, task in enumerate(asked)), KEPT)
        draft = await propose_draft(office.chief, office.memory, 1, None)
        Drafts(tmp_path, office.ledger).approve(draft.id, office.chief.settings)
        for number in (1, 2, 3):
            office.chief.correct(number, "low")
        assert office.chief.preferences.learn(office.ledger)
        before = office.events()

        await office.memory.forget(**what)

        assert list(office.tiers()) == ["kept"]
        assert office.events() == [*before, "forgotten", "forgotten", "forgotten"]
        assert files_holding(tmp_path, "marzipan") == files_holding(tmp_path, "quillfeather") == []


async def test_what_the_user_asked_of_a_forgotten_person_no_longer_names_them(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(mail("mine", "Please book the clay delivery.", 0, IVO, [ZED]), chat("hi", "Hello", 0, ZED))
        await office.memory.forget(person=ZED.address)
        assert [one.terms for one in office.ledger.items()] == ["you await this"]
        assert files_holding(tmp_path, "quillfeather") == []


async def test_a_forgotten_follow_up_takes_its_date_with_it(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(
            mail("ask", "Please sign the yard lease by 7 March.", thread="t"),
            mail("later", "It can wait until 14 March.", 1, thread="t"),
        )
        await office.memory.forget(source="later")
        assert (office.ledger.item(1).due.day, office.ledger.source_ids(1)) == (7, ("ask",))


async def test_a_title_and_its_draft_lose_what_a_model_took_from_a_forgotten_neighbour(tmp_path, monkeypatch):
    def clerk(body):
        step, lines = step_of(body)
        if step != "obligations":
            return plain_clerk(body) if step else "About the marzipan lease."
        return {step: [proposal(n, title="Sign the marzipan yard lease") for n in lines if "Please" in n["text"]]}

    with FakeEndpoint(clerk) as endpoint:
        async with office_read_by(endpoint, tmp_path, monkeypatch) as office:
            await office.receive(mail("aside", "The yard is for marzipan.", -1), KEPT)
            draft = await propose_draft(office.chief, office.memory, 1, None)
            Drafts(tmp_path, office.ledger).approve(draft.id, office.chief.settings)
            assert "marzipan" in draft.body

            await office.memory.forget(source="aside")

            assert office.ledger.item(1).title == "Please sign the yard lease."
            assert files_holding(tmp_path, "marzipan") == []


async def test_a_forgotten_person_leaves_an_obligation_from_a_day_on_which_they_wrote_nothing(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(chat("hi", "Hello", 0, ZED), chat("mine", "Zed, please book the clay delivery.", 1, IVO))
        assert office.ledger.item(1).address == ZED.address
        await propose_draft(office.chief, office.memory, 1, None)
        await office.memory.forget(person=ZED.address)
        assert office.ledger.item(1).terms == "you await this"
        assert files_holding(tmp_path, "quillfeather") == []


async def test_forgetting_leaves_other_obligations_and_drafts_as_they_are(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(KEPT, mail("other", "I have news of my list.", 1, ZED))
        draft, before = await propose_draft(office.chief, office.memory, 1, None), office.ledger.items()
        await office.memory.forget(source="other")
        assert (office.ledger.items(), Drafts(tmp_path, office.ledger).all()) == (before, [draft])


@pytest.mark.parametrize("command", ["today", "ask", "draft"])
async def test_a_forget_that_was_killed_is_finished_before_the_ledger_is_used(tmp_path, command):
    with office_in(tmp_path) as office:
        await office.receive(mail("z", "Please count the marzipan."), KEPT)
        chief, memory = office.chief, office.memory
        Erasure(memory.evidence).erase(memory.evidence.of_source("z"))
        if command == "today":
            assert chief.behind
            await chief.catch_up(memory, None)
        elif command == "ask":
            assert [note.source_ids for note in chief.notes(memory, ask("What do I owe?"))] == [("kept",)]
        else:
            with pytest.raises(InputError, match="no obligation 1"):
                await propose_draft(chief, memory, 1, None)
        assert files_holding(tmp_path, "marzipan") == []
