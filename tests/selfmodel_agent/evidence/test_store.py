import sqlite3
from dataclasses import replace
from datetime import timedelta, timezone

import pytest

from benchmark.api import InputError, Message
from selfmodel_agent.evidence.database import DamagedError, open_database
from selfmodel_agent.evidence.erasure import Erasure
from selfmodel_agent.evidence.store import Evidence
from tests.office import IVO, NOOR, START, chat, mail


@pytest.fixture
def evidence(tmp_path):
    store = Evidence(tmp_path / "evidence.db")
    yield store
    store.close()


def test_a_message_is_kept_whole_with_its_own_offset(evidence):
    sent = START.astimezone(timezone(timedelta(hours=-8)))
    text = "Yes.\n\n> Is the kiln free?"
    evidence.add([replace(mail("m", ""), messages=(Message(NOOR, sent, text),), headers={"cc": "none"})])
    (entry,) = evidence.since()
    assert (entry.text, entry.words, entry.quoted) == (text, "Yes.", "Is the kiln free?")
    assert (entry.author, entry.recipients, entry.thread, entry.headers) == (NOOR, (IVO,), "m", {"cc": "none"})
    assert entry.time.isoformat() == sent.isoformat()


def test_a_day_that_comes_again_adds_only_its_new_messages(evidence):
    day = chat("day", "ok")
    earlier, repeated = Message(IVO, START - timedelta(hours=1), "first"), day.messages[0]
    assert evidence.add([day, day]) == 1
    cursor = evidence.cursor
    assert evidence.add([replace(day, messages=(earlier, repeated, repeated))]) == 2
    assert [entry.text for entry in evidence.since(cursor)] == ["first", "ok"]
    assert [entry.text for entry in evidence.of_source("day")] == ["first", "ok", "ok"]


def test_half_an_emoji_does_not_stop_an_ingest(evidence):
    assert evidence.add([chat("day", "Done \ud83c")] * 2) == 1
    assert evidence.of_source("day")[0].text == "Done \ufffd"


def test_a_late_message_is_after_the_cursor_but_not_the_latest(evidence):
    evidence.add([mail("new", "b", day=5)])
    cursor = evidence.cursor
    evidence.add([mail("old", "a", day=1)])
    assert [entry.source_id for entry in evidence.since(cursor)] == ["old"]
    assert evidence.latest() == START + timedelta(days=5)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET text = 'other'",
        "UPDATE sources SET title = 'other'",
        "DELETE FROM entries",
        "DELETE FROM sources",
        "INSERT OR REPLACE INTO entries SELECT * FROM entries",
        "INSERT OR REPLACE INTO sources SELECT * FROM sources",
    ],
)
def test_the_database_itself_refuses_to_change_evidence(evidence, tmp_path, statement):
    evidence.add([mail("m", "The kiln is free.")])
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sqlite3.connect(tmp_path / "evidence.db").execute(statement)


def test_a_number_is_not_used_again_after_an_erasure(evidence):
    evidence.add([mail("a", "one")])
    Erasure(evidence).erase(evidence.of_source("a"))
    evidence.add([mail("a", "one"), mail("b", "two")])
    assert [(entry.seq, entry.source_id) for entry in evidence.since()] == [(2, "b")]


def test_migrations_run_once_and_a_newer_file_is_refused(tmp_path):
    path, first = tmp_path / "x.db", {"first": "CREATE TABLE t (a); INSERT INTO t VALUES ('a;b')"}
    open_database(path, first).close()
    db = open_database(path, first | {"second": "ALTER TABLE t ADD b"})
    assert db.execute("SELECT * FROM t").fetchall() == [("a;b", None)]
    db.close()
    with pytest.raises(InputError, match="newer memgauge"):
        open_database(path, first)


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "x.db").write_text("not a database " * 100)
    with pytest.raises(DamagedError, match=r"x\.db is damaged"):
        open_database(tmp_path / "x.db", {})
