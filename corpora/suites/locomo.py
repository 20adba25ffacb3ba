"""LoCoMo (Maharana et al., 2024): long conversations between two people. Each is a corpus, and each turn a document."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from benchmark.api import Document, InputError, Message, Person
from benchmark.frozen import Frozen
from benchmark.suite.key import Key
from benchmark.suite.rows import parse_row, read_numbered_rows
from benchmark.suite.suite import Case, Corpus, Part, Suite
from benchmark.times import parse_time
from corpora.suites.json_list import stream_items
from corpora.suites.reference import is_decline, published_key

_CATEGORIES = {
    1: ("multi-hop", "multi_source"),
    2: ("temporal", "as_of"),
    3: ("open-domain", "multi_source"),
    4: ("single-hop", "single_hop"),
    5: ("adversarial", "abstention"),
}
_TURN_ID = re.compile(r"D:?(\d+):(\d+)")


class _Sample(Frozen):
    sample_id: str = ""
    conversation: dict[str, Any]
    qa: list[Any]


class _Turn(Frozen):
    speaker: str
    dia_id: str
    text: str = ""
    blip_caption: str = ""


class _Question(Frozen):
    question: str
    category: int
    answer: str = ""
    adversarial_answer: str = ""
    evidence: tuple[str, ...] = ()


class _Finding(Frozen):
    question_id: str
    question: str
    error_type: str
    correct_evidence: tuple[str, ...] = ()


def load_locomo(path: Path, audit: Path | None = None) -> Suite:
    """With the audit's list, questions with a wrong key are left out, and wrong evidence is corrected."""
    name = "locomo" if path.stem == "locomo10" else path.stem
    corpora = tuple(sample_corpus(n, item, f"{path}, item {n + 1}") for n, item in enumerate(stream_items(path)))
    if audit is None:
        return Suite(name, corpora, files=(path,))
    findings = {row.question_id: (f"{audit}, line {line}", row) for line, row in read_numbered_rows(audit, _Finding)}
    audited = tuple(replace(c, cases=tuple(_audited(c, findings))) for c in corpora)
    return Suite(f"{name}-audited", audited, files=(path, audit))


def sample_corpus(index: int, record: object, where: str) -> Corpus:
    sample = parse_row(record, _Sample, where)
    turns = sorted(_turns(sample.conversation, where), key=lambda turn: turn.time)
    if not turns:
        raise InputError(f"{where}: the conversation has no turns.")
    corpus = Corpus(sample.sample_id or f"locomo_{index}", (Part("all", tuple(turns)),), ())
    # These are the audit's ids, so that its findings and other people's answers line up with ours.
    cases = (
        _case(f"locomo_{index}_qa{n}", row, corpus, f"{where}, question {n + 1}") for n, row in enumerate(sample.qa)
    )
    return replace(corpus, cases=tuple(cases))


def _turns(conversation: Mapping[str, Any], where: str) -> Iterator[Document]:
    speakers = [str(conversation[name]) for name in ("speaker_a", "speaker_b") if name in conversation]
    for session, rows in conversation.items():
        if not re.fullmatch(r"session_\d+", session) or not isinstance(rows, list):
            continue
        try:
            start = parse_time(str(conversation.get(f"{session}_date_time", "")))
        except ValueError as error:
            raise InputError(f"{where}, {session}_date_time: {error}.") from error
        for position, row in enumerate(rows):
            turn = parse_row(row, _Turn, f"{where}, {session}, turn {position + 1}")
            text = f"{turn.text} [shares an image: {turn.blip_caption}]".strip() if turn.blip_caption else turn.text
            # Only the session has a time. A second for each turn keeps their order in a memory that sorts by time.
            time = start + timedelta(seconds=position)
            yield Document(
                id=turn.dia_id,
                time=time,
                source="chat",
                messages=(Message(Person(turn.speaker), time, text),),
                thread=session,
                recipients=tuple(Person(name) for name in speakers if name != turn.speaker),
                headers={"channel_type": "dm"},
            )


def _case(id: str, row: object, corpus: Corpus, where: str) -> Case:
    asked = parse_row(row, _Question, where)
    if asked.category not in _CATEGORIES:
        raise InputError(f"{where}: the category is {asked.category}, not 1 to 5.")
    category, kind = _CATEGORIES[asked.category]
    if kind == "abstention":
        # The trap is no `reject`: a right answer may well say whom it is really true of. Nor is its turn evidence.
        trap = f'The question has a false premise. "{asked.adversarial_answer}" is the tempting wrong answer.'
        key = Key(
            mode="abstain",
            accept_as_decline=(asked.answer,) if asked.answer else (),
            notes=trap if asked.adversarial_answer and not is_decline(asked.adversarial_answer) else "",
        )
    elif asked.answer:
        key = _with_evidence(published_key(asked.question, asked.answer), asked.evidence, corpus)
    else:
        raise InputError(f"{where}: 'answer' is missing.")
    return Case(id=id, question=asked.question, key=key, type=kind, category=category)


def _with_evidence(key: Key, entries: tuple[str, ...], corpus: Corpus) -> Key:
    """An entry may hold several ids, a misspelt one, or one that no turn has."""
    ids = (f"D{int(session)}:{int(turn)}" for entry in entries for session, turn in _TURN_ID.findall(entry))
    return key.model_copy(update={"gold_source_ids": tuple(dict.fromkeys(i for i in ids if i in corpus.documents))})


def _audited(corpus: Corpus, findings: Mapping[str, tuple[str, _Finding]]) -> Iterator[Case]:
    for case in corpus.cases:
        if case.id not in findings:
            yield case
            continue
        where, finding = findings[case.id]
        if finding.question != case.question:
            raise InputError(f"{where}: {case.id} is another question here, so this audit is not of this file.")
        if finding.error_type == "WRONG_CITATION":
            yield case.model_copy(update={"key": _with_evidence(case.key, finding.correct_evidence, corpus)})
