from dataclasses import replace

import pytest

from benchmark.api import Person
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.judgment.intake.intake import Intake
from selfmodel_agent.judgment.ledger import Ledger
from selfmodel_agent.knowledge.memory import Memory
from tests.chiefs import write_mbox
from tests.memories import WordEmbedder
from tests.office import mail

ANA, ME, BO = Person("Ana Ruiz", "ana@x.example"), Person("Me Self", "me@x.example"), Person("Bo Lind", "bo@x.example")
MAILS = [
    mail("door@x", "Could you send the door code for the studio?", 0, ANA, (ME,), "Door"),
    mail("lunch@x", "Lunch was lovely.", 1, ANA, (ME,), "Lunch"),
]


@pytest.fixture
def mistaken(selfmodel, tmp_path):
    write_mbox(tmp_path / "inbox.mbox", [*MAILS, mail("rota@x", "Could you print the rota?", 2, BO, (ANA,), "Rota")])
    assert "You seem to be Ana Ruiz" in selfmodel("ingest", "inbox.mbox")
    assert "you await Me Self" in selfmodel("today")


def trail(tmp_path):
    with Chief(tmp_path / "home") as chief:
        return list(chief.ledger.trail())


def test_a_tie_goes_to_the_recipient(selfmodel, tmp_path):
    write_mbox(tmp_path / "inbox.mbox", MAILS)
    assert "You seem to be Me Self" in selfmodel("ingest", "inbox.mbox")
    assert "you owe Ana Ruiz" in selfmodel("today")


async def test_delivered_to_decides_between_recipients(tmp_path):
    letter = replace(MAILS[0], recipients=(BO, ME), headers={"delivered-to": "<Me@x.example>"})
    with Memory(tmp_path, WordEmbedder()) as memory:
        await memory.ingest([letter])
        assert memory.owner == ME


def test_a_new_owner_is_confirmed_and_gets_their_own_obligations_once(selfmodel, mistaken, tmp_path):
    before = trail(tmp_path)
    assert "You are Me Self <me@x.example>.\nObligations: 1 new" in selfmodel("ingest", "--me", ME.address)
    listed, after = selfmodel("today"), trail(tmp_path)
    assert ("you owe Ana Ruiz" in listed, "await" in listed, "rota" in listed) == (True, False, False)
    assert after[: len(before)] == before
    assert "Obligations" not in selfmodel("ingest", "--me", "Me Self")
    assert (selfmodel("today"), trail(tmp_path)) == (listed, after)


def test_corrections_follow_the_same_obligation_and_outlast_a_mistyped_owner(selfmodel, mistaken):
    selfmodel("move", "1", "high")
    selfmodel("move", "2", "low")
    original = selfmodel("today")
    assert "fits no one person" in selfmodel("ingest", "--me", "mee@x.example")
    selfmodel("ingest", "--me", ME.address)
    listed = selfmodel("today")
    assert listed.startswith("High\n  1  Send the door code for the studio\n     you owe Ana Ruiz")
    assert (listed.count("door code"), "rota" in listed) == (1, False)
    selfmodel("ingest", "--me", ANA.address)
    assert selfmodel("today") == original


def test_what_was_done_stays_done_and_what_was_set_aside_can_be_restored(selfmodel, mistaken):
    selfmodel("done", "1", "2")
    selfmodel("ingest", "--me", ME.address)
    assert selfmodel("today").startswith("Nothing is open.")
    selfmodel("restore", "1", "2")
    assert all(terms in selfmodel("today") for terms in ("you owe Ana Ruiz", "you owe Bo Lind"))


@pytest.mark.parametrize("step", [(Chief, "catch_up"), (Ledger, "set_mark"), (Intake, "_read"), (Intake, "_dequeue")])
def test_today_finishes_a_change_of_owner_that_was_cut_short(selfmodel, mistaken, tmp_path, monkeypatch, step):
    class Cut(BaseException):
        pass

    def cut(*_):
        raise Cut

    selfmodel("move", "1", "high")
    with monkeypatch.context() as patch, pytest.raises(Cut):
        patch.setattr(*step, cut)
        selfmodel("ingest", "--me", ME.address)
    assert "High\n  1  Send the door code for the studio\n     you owe Ana Ruiz" in selfmodel("today")
    events = [event.event for event in trail(tmp_path) if event.obligation == 1]
    assert events == ["opened", "high", "forgotten", "opened"]
