import socket
import subprocess
import sys

import pytest

from benchmark.api import Person
from selfmodel_agent.execution.chief import Chief
from tests.chiefs import write_mbox
from tests.office import IVO, mail

DESK = Person("Expense desk", "no-reply@expenses.example")
CHORE = "URGENT: you must attest your February expenses by {} March."
MAILS = [
    mail("chore@x", CHORE.format(4), author=DESK, subject="Expenses"),
    mail("quiet@x", "No rush, but could you look over the kiln repair quote?", 0.1, subject="Kiln"),
]
SELFMODEL = [sys.executable, "-c", "from selfmodel_agent.cli.main import main; main()"]


@pytest.fixture
def inbox(tmp_path):
    return write_mbox(tmp_path / "inbox.mbox", MAILS)


def test_ingest_state_a_priority_list_correct_and_rerun(selfmodel, inbox):
    assert "Obligations: 2 new" in selfmodel("ingest", "inbox.mbox", "--me", IVO.address)
    assert selfmodel("today").startswith("High: none")
    selfmodel("priority", "add", "Repair the kiln")
    assert selfmodel("today", "--on", "2031-03-05") == (
        "High\n  2  Look over the kiln repair quote\n     you owe Noor Haddad [quiet@x]\n"
        '     serves your priority "Repair the kiln"\n\n'
        "Medium\n  1  Attest your February expenses\n     you owe Expense desk, due 2031-03-04 (overdue) [chore@x]\n"
        "     serves no stated priority\n\nLow: none\n"
    )
    assert "Now low" in selfmodel("move", "1", "Low")
    assert "Already low" in selfmodel("move", "1", "low")
    write_mbox(inbox, [mail("again@x", CHORE.format(9), 2, DESK, subject="FINAL NOTICE")])
    assert "0 new, 1 updated" in selfmodel("ingest", "inbox.mbox")
    assert "Low\n  1  Attest your February expenses\n     you owe Expense desk, due 2031-03-09" in selfmodel("today")
    assert [line.split()[4] for line in selfmodel("audit", "1").splitlines()] == ["opened", "low", "updated"]
    assert "Still open" in selfmodel("ask", "How is the kiln repair going?")

    assert "By email" in selfmodel("draft", "2", "--text", "Tomorrow.")
    assert "Tomorrow." in selfmodel("drafts")
    assert "Nothing was sent" in selfmodel("approve", "1")
    selfmodel("done", "1", "2")
    assert selfmodel("today") == "Nothing is open.\n"


def test_a_wrong_number_changes_nothing(selfmodel, inbox):
    selfmodel("ingest", "inbox.mbox", "--me", IVO.address)
    assert "no obligation 7" in selfmodel("ignore", "1", "7", status=2)
    assert "no draft" in selfmodel("approve", "9" * 30, status=2)
    assert "ignored" not in selfmodel("audit") + selfmodel("audit", "9" * 30)


def test_a_preference_that_fits_nothing_is_pointed_out(selfmodel, inbox, tmp_path):
    selfmodel("ingest", "inbox.mbox", "--me", IVO.address)
    (tmp_path / "home/preferences.md").write_text("Lower about expenses\nLower from Nor\n")
    assert 'Lower from Nor\n"Lower from Nor" fits no obligation so far.\n\n' in selfmodel("preferences")


def test_the_model_in_the_settings_serves_every_command(selfmodel, inbox, monkeypatch):
    monkeypatch.delenv("SELFMODEL_MODEL")
    selfmodel("settings", "--model", "batch/strong")
    assert "home/batch" in selfmodel("ingest", "inbox.mbox", status=2)


def test_an_up_to_date_list_loads_no_heavy_library(selfmodel, inbox):
    selfmodel("ingest", "inbox.mbox", "--me", IVO.address)
    script = (
        "import sys, selfmodel_agent.cli.main as m; m.run(['today']); print({'numpy', 'pydantic'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_two_ticks_at_once_do_the_work_once(selfmodel, inbox, tmp_path):
    selfmodel("settings", "--source", "inbox.mbox")
    selfmodel("ingest", str(write_mbox(tmp_path / "first.mbox", [mail("hi@x", "Hello.")])), "--me", IVO.address)
    ticks = [
        subprocess.Popen([*SELFMODEL, "tick", "--unconfined"], stdout=subprocess.PIPE, text=True) for _ in range(2)
    ]
    said = "".join(tick.communicate()[0] for tick in ticks)
    assert ([tick.returncode for tick in ticks], said.count("Obligations: 2 new")) == ([0, 0], 1)
    with Chief(tmp_path / "home") as chief:
        assert [event.event for event in chief.ledger.trail()] == ["opened", "opened"]


def test_the_walkthrough_runs_offline_on_the_real_code_and_leaves_nothing(selfmodel, tmp_path, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It went online."))
    opening, ranked, corrected, rerun, learned, rejected = selfmodel("walkthrough").split("\n== ")
    assert "Recorded model decisions stand in for inference" in opening
    assert "High\n  2  Look over the depot stop list" in ranked
    assert "Changes recorded: 1." in corrected
    assert "due 2031-03-07 [mail-1]\n     you pinned it to low" in rerun
    assert 'your preference "Lower from polls@fernhill.example"' in learned
    assert "0 new, 0 updated, 0 closed. Invalid proposals rejected: 2." in rejected
    assert not (tmp_path / "home").exists()
