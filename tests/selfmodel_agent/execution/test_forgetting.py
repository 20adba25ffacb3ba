import pytest

from benchmark.api import Person
from selfmodel_agent.execution.drafting import propose_draft
from selfmodel_agent.execution.drafts import Drafts
from tests.chiefs import office_in
from tests.memories import files_holding
from tests.office import IVO, chat, mail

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
