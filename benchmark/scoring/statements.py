"""Where a corpus states a value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from benchmark.api import Document
from benchmark.scoring.phrases import find, phrase
from benchmark.scoring.tokens import MARKS, Tokens, tokenise, topic
from benchmark.suite.suite import Corpus

_AROUND = 4
"""How many of a value's neighbours show that it is this passage, and not the same value elsewhere."""


@dataclass(frozen=True, slots=True)
class Statement:
    document: Document
    text: str
    """The message that has the value, or whose author is the value."""
    surroundings: tuple[str, ...]
    """Each way of cutting out the value with its neighbours, as `bare` writes it. Empty for an author."""

    def is_about(self, subject: frozenset[str]) -> bool:
        shared = subject & (_topic(self.text) | _topic(self.document.title))
        return len(shared) >= min(2, (len(subject) + 1) // 2)


def statements(values: Sequence[str], documents: Iterable[Document], now: datetime) -> Iterator[Statement]:
    for document in documents:
        for text, author in _texts(document):
            tokens = cached_tokens(text)
            for value in values:
                for start, end in find(value, tokens, now):
                    yield Statement(document, text, _surroundings(tokens, start, end))
                if author and find(value, cached_tokens(author), now):
                    yield Statement(document, text, ())


def candidates(values: Sequence[str], corpus: Corpus) -> list[Document]:
    """The documents that may state one of the values."""
    index = _index(_Identity(corpus))
    found: dict[str, None] = {}
    for value in values:
        for words in phrase(value).spellings:
            holders = [index[word] for word in words if word in index]
            found.update(sorted(holders, key=len)[0] if holders else {})
    return [corpus.documents[source] for source in found]


def bare(tokens: Tokens) -> str:
    return f" {' '.join(token for token in tokens if token not in MARKS)} "


def _surroundings(tokens: Tokens, start: int, end: int) -> tuple[str, ...]:
    before = [token for token in tokens[max(0, start - 4 * _AROUND) : start] if token not in MARKS][-_AROUND:]
    after = [token for token in tokens[end : end + 4 * _AROUND] if token not in MARKS][:_AROUND]
    size = min(_AROUND, len(before) + len(after))
    return tuple(
        bare((*before[len(before) - left :], *tokens[start:end], *after[: size - left]))
        for left in range(size - len(after), len(before) + 1)
        if 0 <= left <= size
    )


def _texts(document: Document) -> list[tuple[str, str]]:
    return [(document.title, ""), *((message.text, message.author.name) for message in document.messages)]


@lru_cache(maxsize=1 << 15)
def cached_tokens(text: str) -> Tokens:
    """Line breaks are dropped, since a system may wrap the text anew."""
    return tokenise(" ".join(text.split()))


@lru_cache(maxsize=1 << 13)
def _topic(text: str) -> frozenset[str]:
    return topic(cached_tokens(text))


class _Identity:
    """Lets a corpus be a cache key without hashing all of it."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    def __hash__(self) -> int:
        return id(self.corpus)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.corpus is self.corpus


@lru_cache(maxsize=2)
def _index(key: _Identity) -> dict[str, dict[str, None]]:
    index: dict[str, dict[str, None]] = defaultdict(dict)
    for document in key.corpus.documents.values():
        for token in {token for pair in _texts(document) for text in pair for token in cached_tokens(text)}:
            index[token][document.id] = None
    return dict(index)
