import pytest

from benchmark.api import InputError
from corpora.messages.front_matter import split_front_matter
from corpora.messages.read import read_messages


def test_front_matter_need_not_be_yaml():
    fields, body = split_front_matter(
        "---\nSubject: [ops] Re: kiln #2 [late]\nfrom: @bo: ops\nto:\n- Bo <bo@x>\n- 'O''Neil'\n"
        'cc: ["Roca, Inés <i@x>", Tam]\nsummary: >\n  one\n  two\n---\nText'
    )
    assert fields == {
        "subject": "[ops] Re: kiln #2 [late]",
        "from": "@bo: ops",
        "to": ["Bo <bo@x>", "O'Neil"],
        "cc": ["Roca, Inés <i@x>", "Tam"],
        "summary": "one two",
    }
    assert body == "Text"


def test_prose_between_two_rules_is_not_front_matter():
    assert split_front_matter("---\nA thought.\n---\nMore") == ({}, "---\nA thought.\n---\nMore")


def test_a_note_is_named_by_its_path_and_dated_by_its_front_matter_or_name(tmp_path):
    (tmp_path / "log").mkdir()
    (tmp_path / "log" / "2031-03-04 firing.md").write_bytes(b"\xef\xbb\xbf# First firing\r\n\r\nWent well.")
    (tmp_path / "plan.md").write_text("---\ndate: 5 March 2031\nauthor: Bo\n---\nSell it.")
    notes = [(d.id, d.title, d.time.day, d.messages[0].author.name) for d in read_messages(tmp_path)]
    assert notes == [("log/2031-03-04 firing.md", "First firing", 4, ""), ("plan.md", "plan", 5, "Bo")]


def test_hidden_files_and_links_out_of_the_folder_are_not_read(tmp_path):
    (tmp_path / "notes" / ".trash").mkdir(parents=True)
    (tmp_path / "notes" / ".trash" / "old.md").write_text("old")
    (tmp_path / "private.md").write_text("private")
    (tmp_path / "notes" / "link.md").symlink_to(tmp_path / "private.md")
    with pytest.raises(InputError, match="holds no messages"):
        list(read_messages(tmp_path / "notes"))
