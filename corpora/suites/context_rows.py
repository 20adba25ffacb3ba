"""Rows of a data set that each bring a question, its answer and the text to remember."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from benchmark.api import Document, InputError, Message, Person
from benchmark.inputs import MAX_DOCUMENT, check_size
from benchmark.suite.rows import parse_row
from benchmark.suite.suite import Case, Corpus, Part
from benchmark.times import parse_time
from corpora.suites.questions import QuestionRow, make_case

COLUMNS = {
    "question": ("question", "questions", "query", "input"),
    "answer": ("answer", "answers", "reference", "ground_truth", "output"),
    "context": ("context", "contexts", "documents", "passages", "messages", "conversation", "history", "text"),
    "id": ("id", "question_id", "_id"),
    "type": ("type", "question_type", "category"),
    "date": ("date", "question_date"),
}
"""Each field, and the columns that usually hold it."""

_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
_Piece = tuple[str, str, str, str]
"""Title, author, text and date."""


def context_corpus(id: str, rows: Iterable[tuple[int, Mapping[str, Any]]], source: str) -> Corpus:
    documents: list[Document] = []
    cases: list[Case] = []
    earlier: set[_Piece] = set()
    for index, row in rows:
        where = f"{source}, row {index + 1}"
        # A turn may repeat within a conversation. What an earlier row brought is the same document again.
        pieces = [piece for piece in _pieces(row["context"], where) if piece not in earlier and piece[2].strip()]
        earlier.update(pieces)
        documents += [_document(number, piece, where) for number, piece in enumerate(pieces, len(documents) + 1)]
        if not documents:
            raise InputError(f"{where}: the context is empty.")
        cases += _cases(index, row, where)
    return Corpus(id, (Part("all", tuple(sorted(documents, key=lambda document: document.time))),), tuple(cases))


def _cases(index: int, row: Mapping[str, Any], where: str) -> Iterator[Case]:
    id = f"row-{index + 1}" if row.get("id") is None else str(row["id"])
    asked = [(id, row["question"], row["answer"])]
    if isinstance(row["question"], list):
        if not isinstance(row["answer"], list) or len(row["answer"]) != len(row["question"]):
            raise InputError(f"{where}: the questions and the answers differ in number.")
        pairs = enumerate(zip(row["question"], row["answer"], strict=True), 1)
        asked = [(f"{id}-{number}", question, answer) for number, (question, answer) in pairs]
    for id, question, answer in asked:
        if isinstance(answer, Mapping):
            answer = answer.get("text", answer.get("value"))
        # An empty list of answers is how extractive data sets mark a question that has none.
        answer = "unanswerable" if answer == [] else answer if isinstance(answer, list | None) else [str(answer)]
        fields = {"id": id, "question": question, "answer": answer, "type": row.get("type"), "date": row.get("date")}
        parsed = parse_row(fields, QuestionRow, where)
        yield make_case(parsed, parsed, where)


def _pieces(context: Any, where: str) -> Iterator[_Piece]:
    if isinstance(context, str):
        yield "", "", context, ""
    elif isinstance(context, list):
        for item in context:
            yield from _pieces(item, where)
    elif isinstance(context, Mapping) and context and all(isinstance(value, list) for value in context.values()):
        # Arrow stores a list of records as a record of lists.
        records = (dict(zip(context, values, strict=False)) for values in zip(*context.values(), strict=False))
        yield from _pieces(list(records), where)
    elif isinstance(context, Mapping) and context.keys() & {"text", "content", "body", "sentences"}:
        yield (
            _first(context, "title", "subject"),
            _first(context, "speaker", "role", "author", "from"),
            _first(context, "text", "content", "body", "sentences"),
            _first(context, "date", "timestamp", "time"),
        )
    elif context is not None:
        raise InputError(f"{where}: the context is not a text, or a list of texts or of records with 'text'.")


def _first(record: Mapping[str, Any], *names: str) -> str:
    value = next((record[name] for name in names if record.get(name)), "")
    return " ".join(str(sentence).strip() for sentence in value) if isinstance(value, list) else str(value)


def _document(number: int, piece: _Piece, where: str) -> Document:
    title, author, text, date = piece
    check_size(len(text), MAX_DOCUMENT, f"{where}: a text of the context")
    try:
        time = parse_time(date) if date else _UNDATED + timedelta(seconds=number)
    except ValueError as error:
        raise InputError(f"{where}: {error}.") from error
    message = Message(Person(author), time, text)
    return Document(f"doc-{number}", time, "chat" if author else "note", (message,), title, "chat" if author else "")
