"""Seeded inputs, made from generated worlds: `python -m scripts.inputs KIND SIZE FOLDER`.

No two questions, answers or messages are alike. The generator's templates repeat, and a repeat would be a cache hit.
"""

import json
import mailbox
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from email.message import EmailMessage
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from benchmark.api import Document, Message
from benchmark.scoring.wording import model_answer
from benchmark.suite.layout import write_corpus
from benchmark.suite.suite import Case, Corpus
from corpora.generator.generate import MIN_DOCUMENTS, generate

SEED = 20_310
_ASKED = 200
_FRAMES = (
    "{answer}",
    "It is {answer}, according to message {number}.",
    "Going by the latest of {number} messages, the answer is {answer}. An earlier thread said otherwise.",
    "I checked {number} notes. As of last week: **{answer}**",
)


def questions(size: int, folder: Path) -> None:
    """A suite with one note, since the peers load no corpus either."""
    cases = _numbered([case for case in _world(1500).cases if case.key.mode == "string_any"], size)
    rows = (
        {"id": case.id, "question": case.question, "answer": case.key.reference, "type": case.type} for case in cases
    )
    _write_rows(folder / "questions.jsonl", rows)
    (folder / "messages").mkdir()
    (folder / "messages" / "2031-03-04.md").write_text("# Note\n\nNothing has happened yet.\n")


def answered(size: int, folder: Path) -> None:
    """A suite with every kind of key, and answers with citations: 60 % right, and the rest stale, wrong or declined."""
    corpus, chance = _world(1500), Random(SEED)
    cases = _numbered(corpus.cases, size)
    write_corpus(replace(corpus, cases=cases), folder / "suite")

    def row(number: int, case: Case) -> dict[str, Any]:
        other = chance.choice(cases)
        wrong = chance.choice([*case.key.stale[:2], other.key.reference, "not something that I could find"])
        answer = (model_answer(case.key) or "not stated") if chance.random() < 0.6 else wrong
        text = chance.choice(_FRAMES).format(answer=answer, number=number)
        return {
            "id": case.id,
            "answer": text,
            "source_ids": [*case.key.gold_source_ids, *other.key.gold_source_ids[:1]],
        }

    for name in ("answers", "rival"):
        _write_rows(folder / f"{name}.jsonl", (row(*pair) for pair in enumerate(cases)))
    labelled = (
        {"id": case.id, "question": case.question, "reference": case.key.reference or "not stated"}
        | {"kind": ("right", "wrong")[number % 2], "answer": cases[number - number % 2].key.reference or "not stated"}
        for number, case in enumerate(cases)
    )
    _write_rows(folder / "cases.jsonl", labelled)


def mixed(size: int, folder: Path) -> None:
    """An mbox and a Slack export, with about one mail to five chat messages."""
    corpus = _world(size // 2)
    _write_messages(corpus, corpus.documents.values(), size, folder)


def chat(size: int, folder: Path) -> None:
    corpus = _world(round(size * 0.55))
    _write_messages(corpus, (one for one in corpus.documents.values() if one.source == "chat"), size, folder)


def _world(documents: int) -> Corpus:
    documents = max(documents, 4 * MIN_DOCUMENTS)
    return generate(SEED, documents, min(documents // 4, 500))


def _numbered(cases: Sequence[Case], size: int) -> tuple[Case, ...]:
    """The world's questions over and over, each time with a number, and resting on facts of their own."""
    return tuple(
        case.model_copy(
            update={
                "id": f"q{number}",
                "question": f"For ticket {number}: {case.question}",
                "fact": case.fact and f"{case.fact}/{number // len(cases)}",
            }
        )
        for number, case in enumerate(islice(cycle(cases), size))
    )


def _write_messages(corpus: Corpus, documents: Iterable[Document], size: int, folder: Path) -> None:
    """`sources/` is for `selfmodel ingest`, and `texts.json` has the same messages for Chroma."""
    said = list(islice(_distinct(documents), size))
    if len(said) < size:
        raise SystemExit(f"The world has only {len(said):,} messages.")
    (folder / "sources").mkdir()
    _write_slack([pair for pair in said if pair[0].source == "chat"], folder / "sources" / "slack")
    if mail := [pair for pair in said if pair[0].source == "email"]:
        _write_mbox(mail, folder / "sources" / "inbox.mbox")
    (folder / "texts.json").write_text(json.dumps([message.text for _, message in said]))
    asked = list(dict.fromkeys(case.question for case in corpus.cases))[:_ASKED]
    (folder / "questions.json").write_text(json.dumps(asked))


def _distinct(documents: Iterable[Document]) -> Iterator[tuple[Document, Message]]:
    seen: set[str] = set()
    for document in documents:
        for message in document.messages:
            text = f"{message.text} (#{len(seen)})" if message.text in seen else message.text
            seen.add(text)
            yield document, replace(message, text=text)


def _write_slack(said: Sequence[tuple[Document, Message]], folder: Path) -> None:
    days = defaultdict(list)
    direct: dict[str, Document] = {}
    named: dict[str, Document] = {}
    for number, (document, message) in enumerate(said):
        stamp = f"{message.time.timestamp():.0f}.{number:06}"
        row = {"type": "message", "user": message.author.address, "ts": stamp, "text": message.text}
        is_direct = document.headers.get("channel_type") == "dm"
        (direct if is_direct else named)[document.thread] = document
        days[folder / (document.thread if is_direct else document.title) / f"{message.time.date()}.json"].append(row)
    people = {message.author.address: message.author for _, message in said}
    lists = {
        "users.json": [{"id": id, "name": one.handle, "real_name": one.name} for id, one in people.items()],
        "channels.json": [{"id": id, "name": one.title} for id, one in named.items()],
        "dms.json": [{"id": id, "members": [to.address for to in one.recipients]} for id, one in direct.items()],
    }
    for path, rows in [*days.items(), *((folder / name, rows) for name, rows in lists.items())]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(rows))


def _write_mbox(said: Sequence[tuple[Document, Message]], path: Path) -> None:
    box = mailbox.mbox(path)
    for number, (document, message) in enumerate(said):
        mail = EmailMessage()
        mail["Message-ID"], mail["Date"], mail["Subject"] = f"<{number}@bench.example>", message.time, document.title
        mail["From"] = f'"{message.author.name}" <{message.author.address}>'
        mail["To"] = ", ".join(f'"{to.name}" <{to.address}>' for to in document.recipients)
        mail.set_content(message.text)
        box.add(mail)
    box.close()


def _write_rows(path: Path, rows: Iterable[object]) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    makers = {maker.__name__: maker for maker in (questions, answered, mixed, chat)}
    makers[sys.argv[1]](int(sys.argv[2]), Path(sys.argv[3]))
