"""Suites in the layout of NVIDIA's Agent Memory Benchmark."""

import hashlib
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from benchmark.api import Document, InputError, Person
from benchmark.frozen import Frozen
from benchmark.inputs import MAX_FILE, check_relative, read_text
from benchmark.suite.find import checked
from benchmark.suite.key import AgendaKey
from benchmark.suite.layout import FORMAT, MARKER
from benchmark.suite.rows import read_numbered_rows, read_rows
from benchmark.suite.suite import Corpus, Part, Suite
from benchmark.times import parse_time
from corpora.messages.markdown import read_listed
from corpora.suites.questions import find_rows_file, read_cases

CORPUS_A = "6d38f6c11edbefb4baa77b8014af1920c48ab65f3647a2bb10daa691e9259b06"
"""The SHA-256 of the published corpus A's `questions.jsonl`."""

_TABLE_1 = {
    "overall": (82.8, 90.9),
    "hard": (67.7, 87.1),
    "chain_freshness": (60.0, 100.0),
    "as_of": (33.3, 66.7),
    "disambiguation": (66.7, 86.7),
    "multi_source": (87.7, 94.5),
    "abstention": (100.0, 92.3),
    "single_hop": (86.7, 83.3),
    "citation_coverage": (92.5, 97.8),
}
PUBLISHED = {
    system: {row: figures[column] for row, figures in _TABLE_1.items()}
    for column, system in enumerate(("agentic-rag", "self-model"))
}


class _Listing(Frozen):
    path: str
    doc_id: str = ""
    source: str = ""
    timestamp: Annotated[datetime | None, BeforeValidator(lambda text: text and parse_time(str(text)))] = None
    part: str = ""


class _Owner(Frozen):
    name: str
    address: str = ""
    handle: str = ""


class _Marker(Frozen):
    format: int


def is_mnemo(folder: Path) -> bool:
    return (folder / "corpus" / "manifest.jsonl").is_file()


def is_corpus_a(questions: Path) -> bool:
    # Read as text, so that a checkout with Windows line ends is still the published corpus.
    return hashlib.sha256(read_text(questions, MAX_FILE).encode()).hexdigest() == CORPUS_A


def load_mnemo(folder: Path, questions: Path | None = None) -> Suite:
    """`questions` is a file to ask in place of the suite's own."""
    marker = _optional(folder / MARKER, _Marker)
    if marker and marker.format > FORMAT:
        raise InputError(f"{folder} was written by a newer memgauge (format {marker.format}). Upgrade to read it.")
    usual = find_rows_file(folder / "questions", "questions") or find_rows_file(folder, "questions")
    questions = questions or usual
    if questions is None:
        raise InputError(f"{folder} has a corpus, but no questions/questions.jsonl.")
    flaws: list[str] = []
    cases = read_cases(questions, find_rows_file(questions.parent, "answers"), flaws)
    parts = _read_parts(folder / "corpus", flaws)
    owner = _optional(folder / "corpus" / "owner.json", _Owner)
    is_published = is_corpus_a(questions)
    name = "mnemo" if is_published else folder.name if questions == usual else f"{folder.name}-{questions.stem}"
    corpus = Corpus(
        id=name,
        parts=parts,
        cases=cases,
        owner=Person(**dict(owner)) if owner else None,
        agenda=_optional(questions.parent / "agenda.json", AgendaKey),
    )
    return checked(Suite(name, (corpus,), PUBLISHED if is_published else {}, (folder,)), flaws)


def _optional[Model: BaseModel](path: Path, model: type[Model]) -> Model | None:
    return next(read_rows(path, model), None) if path.is_file() else None


def _read_parts(folder: Path, flaws: list[str]) -> tuple[Part, ...]:
    parts: dict[str, list[Document]] = {}
    for part, document in _listed_documents(folder.resolve(), flaws):
        parts.setdefault(part, []).append(document)
    if not parts:
        raise InputError(f"{folder / 'manifest.jsonl'} lists no documents.")
    return tuple(Part(name, tuple(sorted(documents, key=lambda d: d.time))) for name, documents in parts.items())


def _listed_documents(folder: Path, flaws: list[str]) -> Iterator[tuple[str, Document]]:
    @cache
    def stays_inside(relative: str) -> bool:
        return (folder / relative).resolve().is_relative_to(folder)

    manifest = folder / "manifest.jsonl"
    lines: dict[str, int] = {}
    for line, listing in read_numbered_rows(manifest, _Listing):
        where = f"{manifest}, line {line}"
        relative = check_relative(listing.path, where)
        path = folder / relative
        if not stays_inside(relative.rpartition("/")[0]) or (path.is_symlink() and not stays_inside(relative)):
            raise InputError(f"{where}: the path {listing.path!r} leads out of its folder, through a link.")
        if path.name.lower() == "canary.txt":
            continue
        try:
            document = read_listed(path, id=listing.doc_id, source=listing.source, time=listing.timestamp)
        except InputError as error:
            raise InputError(f"{where}: {error}") from error
        if lines.setdefault(document.id, line) != line:
            flaws.append(f"{where}: duplicate id {document.id!r}, first used on line {lines[document.id]}")
        else:
            yield listing.part or "all", document
