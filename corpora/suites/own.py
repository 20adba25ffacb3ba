"""A user's own suite: a file of questions, beside mail, chat or notes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from benchmark.api import Document
from benchmark.suite.find import checked
from benchmark.suite.records import SUFFIXES
from benchmark.suite.suite import Case, Corpus, Part, Suite
from corpora.messages.markdown import UNDATED
from corpora.messages.read import read_messages
from corpora.suites.questions import find_rows_file, read_cases

_RUN_FILES = ("results.jsonl", "run.json", "summary.json", "journal.jsonl")
_KEY_NAMES = ("questions", "answers")


def load_own(questions: Path) -> Suite:
    """The messages are in `messages/` or `corpus/` beside the questions, or else anywhere in their folder."""
    folder = questions.parent
    is_main = questions.stem.lower() == "questions"
    flaws: list[str] = []
    cases = read_cases(questions, find_rows_file(folder, "answers") if is_main else None, flaws)
    source = next((folder / name for name in ("messages", "corpus") if (folder / name).is_dir()), folder)

    def names_key(path: Path) -> bool:
        return path.parent == folder and path.stem.lower() in (*_KEY_NAMES, questions.stem.lower())

    def holds_key(path: Path) -> bool:
        """An earlier run's report lists the answers, as may a note beside the question file."""
        if names_key(path) and path.suffix == ".md":
            return True
        return path.is_dir() and any((path / name).exists() for name in _RUN_FILES)

    documents = _in_time_order(read_messages(source, skip=holds_key), flaws)
    aliases = _aliases(documents, source.name)
    name = folder.name if is_main else f"{folder.name}-{questions.stem}"
    corpus = Corpus(name, (Part("all", documents),), tuple(_with_real_ids(case, aliases) for case in cases))
    keys = tuple(path for path in folder.iterdir() if names_key(path) and path.suffix.lower() in (*SUFFIXES, ".md"))
    return checked(Suite(name, (corpus,), files=(questions, *keys)), flaws)


def _in_time_order(documents: Iterable[Document], flaws: list[str]) -> tuple[Document, ...]:
    fullest: dict[str, Document] = {}
    for document in documents:
        if document.source != "chat" and fullest.get(document.id, document) != document:
            flaws.append(f"duplicate id {document.id!r}, used by two different documents")
        # Two exports may both hold a channel's day.
        if document.id not in fullest or len(document.messages) >= len(fullest[document.id].messages):
            fullest[document.id] = document
    end = max((document.time for document in fullest.values() if UNDATED not in document.headers), default=None)
    for document in list(fullest.values()):
        # A file's own time is often when it was copied, and would turn "now" into the clock.
        if end and UNDATED in document.headers and document.time > end:
            messages = tuple(replace(message, time=end) for message in document.messages)
            fullest[document.id] = replace(document, time=end, messages=messages)
    return tuple(sorted(fullest.values(), key=lambda document: (document.time, document.id)))


def _aliases(documents: Iterable[Document], folder: str) -> Mapping[str, set[str]]:
    """The ways in which a user may name a source: by id, by file, or by channel and day."""
    aliases: dict[str, set[str]] = {}
    for document in documents:
        file = document.headers.get("file", document.id)
        names = {document.id, f"<{document.id}>", file, f"{folder}/{file}", file.rpartition("/")[2]}
        names |= {name.removesuffix(".md").removesuffix(".eml").removesuffix(".json") for name in names}
        if document.source == "chat":
            day = f"{document.title}@{document.id.rpartition('@')[2]}"
            names |= {day, f"#{day}"}
        for name in names:
            aliases.setdefault(name.casefold(), set()).add(document.id)
    return aliases


def _with_real_ids(case: Case, aliases: Mapping[str, set[str]]) -> Case:
    """A name that fits no document, or several, is left for `lint` to report."""

    def real(name: str) -> str:
        ids = aliases.get(name.replace("\\", "/").casefold(), set())
        return min(ids) if len(ids) == 1 else name

    gold = tuple(dict.fromkeys(map(real, case.key.gold_source_ids)))
    return case.model_copy(update={"key": case.key.model_copy(update={"gold_source_ids": gold})})
