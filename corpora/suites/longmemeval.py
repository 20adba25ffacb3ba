"""LongMemEval (Wu et al., 2025): every question has a chat history of its own. Each session is a document."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmark.api import Document, InputError, Message, Person
from benchmark.frozen import Frozen
from benchmark.suite.key import Key, Quote
from benchmark.suite.rows import parse_row
from benchmark.suite.suite import Case, Corpus, Part, Suite
from benchmark.times import parse_time
from corpora.suites.json_list import stream_items
from corpora.suites.reference import published_key

_TYPES = {
    "single-session-user": "single_hop",
    "single-session-assistant": "single_hop",
    "single-session-preference": "constraint",
    "multi-session": "multi_source",
    "knowledge-update": "chain_freshness",
    "temporal-reasoning": "as_of",
}


class _Turn(Frozen):
    role: str
    content: str
    has_answer: bool | None = None


class _Item(Frozen):
    question_id: str
    question_type: str
    question: str
    answer: str
    question_date: str
    haystack_session_ids: list[str]
    haystack_dates: list[str]
    haystack_sessions: list[list[_Turn]]
    answer_session_ids: list[str]


@dataclass(frozen=True)
class _Corpora:
    """Reads the file anew each time, and holds one question's history at once."""

    path: Path

    def __iter__(self) -> Iterator[Corpus]:
        for number, record in enumerate(stream_items(self.path), 1):
            yield item_corpus(record, f"{self.path}, item {number}")


def load_longmemeval(path: Path) -> Suite:
    return Suite("longmemeval" if path.stem == "longmemeval_s_cleaned" else path.stem, _Corpora(path), files=(path,))


def item_corpus(record: Any, where: str) -> Corpus:
    item = parse_row(record, _Item, where)
    if not len(item.haystack_session_ids) == len(item.haystack_dates) == len(item.haystack_sessions):
        raise InputError(f"{where}: the haystack's sessions, ids and dates differ in number.")
    try:
        asked, *times = (parse_time(text) for text in (item.question_date, *item.haystack_dates))
    except ValueError as error:
        raise InputError(f"{where}: {error}.") from error
    sessions = sorted(zip(times, item.haystack_session_ids, item.haystack_sessions, strict=True), key=lambda s: s[0])
    documents, gold, quotes = [], [], []
    for number, (time, published_id, turns) in enumerate(sessions, 1):
        # The published ids of the sessions that matter start with "answer_", so a system gets only their places.
        id = f"session-{number}"
        messages = tuple(Message(Person(turn.role), time, turn.content) for turn in turns)
        documents.append(Document(id, time, "chat", messages, thread=id, headers={"channel_type": "dm"}))
        if published_id in item.answer_session_ids:
            gold.append(id)
            quotes += [Quote(source_id=id, text=turn.content) for turn in turns if turn.has_answer]
    if not documents:
        raise InputError(f"{where}: the haystack is empty.")
    # A system sees the corpus's id in its namespace, where the question's id would give away "_abs".
    corpus_id = "history-" + hashlib.sha256(item.question_id.encode()).hexdigest()[:12]
    case = _case(item, asked, tuple(gold), tuple(quotes))
    return Corpus(corpus_id, (Part("all", tuple(documents)),), (case,), owner=Person("user"))


def _case(item: _Item, asked: datetime, gold: tuple[str, ...], quotes: tuple[Quote, ...]) -> Case:
    if item.question_id.endswith("_abs"):
        kind, key = "abstention", Key(mode="abstain", notes=item.answer)
    else:
        kind = _TYPES.get(item.question_type, item.question_type)
        key = published_key(item.question, item.answer).model_copy(update={"gold_source_ids": gold, "quotes": quotes})
    return Case(
        id=item.question_id,
        question=item.question,
        key=key,
        type=kind,
        category=item.question_type,
        date=asked,
        fact=item.question_id.removesuffix("_abs"),
    )
