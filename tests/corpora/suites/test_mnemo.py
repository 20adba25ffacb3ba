import json

import pytest

from benchmark.api import InputError, Person
from benchmark.inputs import MAX_DOCUMENT
from benchmark.suite.find import load_suite

CHAT = """---
channel_name: yard
---
# #yard

[2031-03-04T09:00:00Z] Bo Lind (U1) [ts=1.0]: the log says:
[2031-03-04 08:00:00] ERROR: cold
[2031-03-04T09:05:00Z] Inés (U2) [ts=2.0] (thread reply to 1.0): noted: thanks
"""


@pytest.fixture
def folder(tmp_path):
    files = {
        "corpus/one/chat/a.md": CHAT,
        "corpus/two/email/b.md": "---\nfrom: bo@mill.example\nsubject: Re: kiln\n---\n",
        "corpus/CANARY.txt": "canary",
        "questions/questions.jsonl": '{"id": "q", "question": "Is it warm?"}',
        "questions/answers.jsonl": '{"id": "q", "type": "freshness", "mode": "boolean", "expected": false}',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "corpus/manifest.jsonl").touch()
    enlist(tmp_path, "one/chat/a.md", doc_id="C:1", source="chat", part="one")
    enlist(tmp_path, "two/email/b.md", doc_id="E:1", source="email", part="two")
    return tmp_path


def enlist(folder, path, **fields):
    with (folder / "corpus/manifest.jsonl").open("a") as file:
        file.write(json.dumps({"path": path, "timestamp": "2031-03-04T09:05:00Z"} | fields) + "\n")


def test_a_corpus_with_chat_and_few_fields_loads_without_its_canary(folder):
    enlist(folder, "CANARY.txt")
    suite = load_suite(folder)
    [corpus] = suite.corpora
    chat, mail = corpus.documents.values()
    assert [(m.author, m.text) for m in chat.messages] == [
        (Person("Bo Lind", "U1"), "the log says:\n[2031-03-04 08:00:00] ERROR: cold"),
        (Person("Inés", "U2"), "noted: thanks"),
    ]
    assert (chat.original, mail.title, mail.messages[0].text) == (CHAT, "Re: kiln", "")
    assert [part.name for part in corpus.parts] == ["one", "two"]
    assert (corpus.cases[0].type, corpus.cases[0].key.expected, suite.published) == ("freshness", "no", {})


@pytest.mark.parametrize(
    "path", ["../questions/answers.jsonl", "..\\questions\\answers.jsonl", "link.md", "up/answers.jsonl"]
)
def test_no_path_in_the_manifest_reaches_the_key(folder, path):
    (folder / "corpus/link.md").symlink_to(folder / "questions/answers.jsonl")
    (folder / "corpus/up").symlink_to(folder / "questions")
    enlist(folder, path)
    with pytest.raises(InputError, match=r"manifest.jsonl, line 3: .* leads out of its folder"):
        load_suite(folder)


@pytest.mark.parametrize(
    ("path", "message"), [("gone.md", "Cannot read"), ("big.md", "limit of 16 MB"), ("one/chat/a.md", "duplicate id")]
)
def test_a_bad_listing_is_named_by_its_line(folder, path, message):
    with (folder / "corpus/big.md").open("wb") as file:
        file.truncate(MAX_DOCUMENT + 1)
    enlist(folder, path, doc_id="C:1")
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        load_suite(folder)


def test_a_question_needs_a_key_and_a_checkpoint_that_exists(folder):
    (folder / "questions/questions.jsonl").write_text('{"id": "other", "question": "Why?"}')
    with pytest.raises(InputError, match="has no key with the id 'other'"):
        load_suite(folder)
    (folder / "questions/questions.jsonl").write_text('{"id": "q", "question": "Why?", "checkpoint": "three"}')
    with pytest.raises(InputError, match=r"not one of the parts \(one, two\)"):
        load_suite(folder)


def test_the_published_corpus_is_recognised(data):
    suite = load_suite(data / "mnemo" / "corpus_a")
    [corpus] = suite.corpora
    assert (suite.name, len(corpus.documents), len(corpus.cases)) == ("mnemo", 425, 186)
    assert suite.published["self-model"]["overall"] == 90.9
    for document in corpus.documents.values():
        assert document.source == "email" or f"message_count: {len(document.messages)}\n" in document.original
