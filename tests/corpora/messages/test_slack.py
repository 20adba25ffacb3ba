import json
import shutil
import zipfile

import pytest

from benchmark.api import InputError, Person
from corpora.messages import archive
from corpora.messages.read import read_messages

DAY = [
    {"ts": "1930381200.000100", "user": "U1", "text": "<@U2> see <#C1> &amp; <https://a.example|the plan> <!here>"},
    {"ts": "1930381100.000100", "user": "U2", "subtype": "channel_join", "text": "joined"},
    {"ts": "1930381300.000100", "bot_id": "B1", "username": "ci", "text": "", "attachments": [{"text": "Build red"}]},
]


@pytest.fixture
def export(tmp_path):
    files = {
        "users.json": [{"id": "U1", "name": "ines", "profile": {"real_name": "Inés Roca"}}, {"id": "U2", "name": "bo"}],
        "channels.json": [{"id": "C1", "name": "kiln"}],
        "dms.json": [{"id": "D1", "members": ["U1", "U2"]}],
        "kiln/2031-03-04.json": DAY,
        "D1/2031-03-04.json": [{"ts": "1930381400.0", "user": "U2", "files": [{"name": "plan.pdf"}]}],
    }
    for name, rows in files.items():
        (tmp_path / "export" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "export" / name).write_text(json.dumps(rows))
    return tmp_path / "export"


def test_a_day_reads_as_people_saw_it(export):
    direct, channel = read_messages(export)
    assert [(m.author, m.text) for m in channel.messages] == [
        (Person("Inés Roca", "U1", "ines"), "@bo see #kiln & the plan (https://a.example) @here"),
        (Person("ci", "B1", "ci"), "Build red"),
    ]
    assert (channel.id, channel.title, channel.headers["bots"]) == ("C1@2031-03-04", "kiln", "B1")
    assert (direct.headers["channel_type"], direct.messages[0].text) == ("dm", "[attached: plan.pdf]")


def test_a_zip_and_a_single_channel_give_the_same_documents_as_the_folder(export, tmp_path):
    documents = list(read_messages(export))
    assert list(read_messages(shutil.make_archive(tmp_path / "flat", "zip", export))) == documents
    assert list(read_messages(shutil.make_archive(tmp_path / "nested", "zip", tmp_path, "export"))) == documents
    assert list(read_messages(export / "kiln")) == documents[1:]


def test_a_day_keeps_its_id_when_it_grows_and_its_channel_is_renamed(export):
    _, before = read_messages(export)
    (export / "kiln").rename(export / "oven")
    (export / "channels.json").write_text('[{"id": "C1", "name": "oven"}]')
    (export / "oven/2031-03-04.json").write_text(json.dumps([*DAY, {"ts": "1930389999.0", "user": "U2", "text": "ok"}]))
    _, after = read_messages(export)
    assert (after.id, len(after.messages)) == (before.id, 3)


@pytest.mark.parametrize("text", ['[\n{"ts": ', '{"ts": 1}', '[{"text": "no time"}]'])
def test_a_damaged_day_is_named(export, text):
    (export / "kiln/2031-03-04.json").write_text(text)
    with pytest.raises(InputError, match=r"kiln/2031-03-04\.json"):
        list(read_messages(export))


def test_an_archive_that_leads_out_or_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("../kiln/2031-03-04.json", " " * 5000)
    with pytest.raises(InputError, match="leads out of its folder"):
        list(read_messages(tmp_path / "a.zip"))
    monkeypatch.setattr(archive, "MAX_ARCHIVE", 1000)
    with pytest.raises(InputError, match="unpacked, is larger than the limit"):
        list(read_messages(tmp_path / "a.zip"))
