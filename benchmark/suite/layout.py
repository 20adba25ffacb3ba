"""Writing the mnemo layout: whole corpora, and the documents that an adapter is handed."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmark.api import Document, InputError, Message, Person
from benchmark.inputs import check_relative
from benchmark.suite.suite import Corpus

FORMAT = 1
MARKER = "layout.json"
"""Holds the format version, and shows that the folder is ours to replace."""

_ALWAYS = {"id", "type", "difficulty", "question", "requires_citation"}
_NEEDS_NO_QUOTES = re.compile(r"\w(?:[\w .@<>()/+=&?'-]|:(?=\S))*(?<! )")
_LOOKS_LIKE_CHAT = re.compile(r"\n(?=\\*\[\d{4}-\d\d-\d\d)")


def write_documents(documents: Iterable[Document], folder: Path) -> None:
    """One part: a Markdown file for each document, under `email/`, `slack/` or `note/`, and `manifest.jsonl`."""
    folder.mkdir(parents=True, exist_ok=True)
    _write_rows(_write_files(documents, folder, part=folder.name, prefix=""), folder / "manifest.jsonl")


def write_corpus(corpus: Corpus, folder: Path) -> None:
    """`corpus/` and `questions/` under the folder. It replaces only what an earlier call wrote."""
    names = ("corpus", "questions")
    if not (folder / MARKER).exists() and any((folder / name).exists() for name in names):
        raise InputError(f"{folder} already holds a suite that memgauge did not write. Choose another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for leftover in folder.glob(".writing-*"):
            shutil.rmtree(leftover)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".writing-") as temporary:
            draft = Path(temporary)
            _write_messages(corpus, draft / "corpus")
            _write_questions(corpus, draft / "questions")
            _write_rows([{"format": FORMAT}], draft / MARKER)
            # All the old goes before any of the new comes, so no crash pairs new messages with an old key.
            for name in names:
                if (folder / name).exists():
                    (folder / name).rename(draft / f"old-{name}")
            for name in (MARKER, *names):
                (draft / name).replace(folder / name)
    except OSError as error:
        raise InputError(f"Cannot write the suite to {folder}: {error.strerror}.") from error


def render(document: Document) -> str:
    """A document as Markdown with front matter."""
    if document.original:
        return document.original
    fields: dict[str, Any] = {"doc_id": document.id, "source": _source(document)}
    recipients = [_person(person) for person in document.recipients]
    if document.source == "chat":
        day = f"{document.time:%Y-%m-%d}"
        fields |= {"channel_id": document.thread, "channel_name": document.title, "to": recipients, "date": day}
        fields["message_count"] = str(len(document.messages))
        heading = f"# #{' '.join(document.title.split())} — {day}\n\n" if document.title else ""
        body = heading + "\n".join(_chat_line(message) for message in document.messages)
    else:
        author = _person(document.messages[0].author) if document.messages else ""
        fields |= {"conversation_id": document.thread, "date": _iso(document.time), "from": author, "to": recipients}
        fields["subject"] = document.title
        body = "\n\n".join(message.text for message in document.messages)
    fields |= {name: value for name, value in document.headers.items() if name not in fields and name.isprintable()}
    return f"---\n{''.join(_field(name, value) for name, value in fields.items() if value)}---\n\n{body}\n"


def _write_messages(corpus: Corpus, folder: Path) -> None:
    folder.mkdir()
    rows = (
        row
        for part in corpus.parts
        for row in _write_files(part.documents, folder, part.name, f"{check_relative(part.name, corpus.id)}/")
    )
    _write_rows(rows, folder / "manifest.jsonl")
    if corpus.owner:
        _write_rows([asdict(corpus.owner)], folder / "owner.json")


def _write_questions(corpus: Corpus, folder: Path) -> None:
    folder.mkdir()
    questions, keys = [], []
    for case in corpus.cases:
        optional = case.model_dump(mode="json", exclude={"key"}, exclude_defaults=True)
        questions.append(case.model_dump(include=_ALWAYS) | optional)
        key = case.key.model_dump(mode="json", exclude_defaults=True)
        keys.append({"id": case.id, "type": case.type, "difficulty": case.difficulty} | key)
    _write_rows(questions, folder / "questions.jsonl")
    _write_rows(keys, folder / "answers.jsonl")
    if corpus.agenda:
        (folder / "agenda.json").write_bytes(corpus.agenda.model_dump_json(indent=1).encode())


def _write_files(documents: Iterable[Document], folder: Path, part: str, prefix: str) -> Iterator[dict[str, Any]]:
    """Write each document, and yield its row of the manifest."""
    taken: set[str] = set()
    sources: set[str] = set()
    for document in documents:
        source = _source(document)
        if source not in sources:
            sources.add(source)
            (folder / prefix / source).mkdir(parents=True, exist_ok=True)
        stem = re.sub(r"[^A-Za-z0-9@_-]", "_", re.sub(r"^[A-Z]:", "", document.id))[:100]
        if stem.lower() in taken or not stem:
            stem += "_" + hashlib.sha256(document.id.encode()).hexdigest()[:12]
        taken.add(stem.lower())
        path = f"{prefix}{source}/{stem}.md"
        (folder / path).write_bytes(render(document).encode(errors="replace"))
        count = {"message_count": len(document.messages)} if document.source == "chat" else {}
        yield (
            {"doc_id": document.id, "source": source, "timestamp": _iso(document.time), "part": part}
            | count
            | {"path": path}
        )


def _write_rows(rows: Iterable[Mapping[str, Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def _source(document: Document) -> str:
    if document.source == "chat" and "\nsource: chat\n" not in document.original:
        return "slack"
    return document.source


def _field(name: str, value: str | list[str]) -> str:
    if isinstance(value, list):
        return f"{name}:\n" + "".join(f"  - {_scalar(item)}\n" for item in value)
    return f"{name}: {_scalar(value)}\n"


def _scalar(text: str) -> str:
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _name(person: Person) -> str:
    return " ".join(person.name.split()) + (f" (@{person.handle})" if person.handle else "")


def _person(person: Person) -> str:
    return _name(person) + (f" <{person.address}>" if person.address else "")


def _chat_line(message: Message) -> str:
    # Without the backslash, a pasted chat line would come back as a message from the person that it names.
    text = _LOOKS_LIKE_CHAT.sub(r"\n\\", message.text)
    author = f"{_name(message.author)} ({message.author.address})"
    return f"[{_iso(message.time)}] {author} [ts={message.time.timestamp():.6f}]: {text}"


def _iso(time: datetime) -> str:
    return time.isoformat().replace("+00:00", "Z")
