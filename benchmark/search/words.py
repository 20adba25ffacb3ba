"""Search by word: BM25 over an SQLite full-text index."""

import math
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
import Stemmer
from numpy.typing import NDArray

Scores = NDArray[np.float32]
"""A score for each row number."""

STOP_WORDS = frozenset(
    """a about am an and any are as at be been being but by can could d did do does for from had has have he her hers
    him his how i if in into is it its ll m me my of on or our re s she should so t than that the their them then there
    these they this those to us ve was we were what when where which who whom whose why will with would you your
    """.split()  # noqa: SIM905
)

# Scripts that are written without spaces are searched character by character.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_STEMMER = Stemmer.Stemmer("english")
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.6
_REMEMBERED_TERMS = 256


def words(text: str) -> list[str]:
    """The text's words, in lower case and without accents."""
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold())


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    stems: list[str] = _STEMMER.stemWords([word for word in words(text) if word not in STOP_WORDS])
    return stems


class WordIndex:
    """Rows of terms under small whole numbers. The caller owns the connection and its transactions.

    SQLite keeps the postings and NumPy scores them: several times faster than FTS5's own ranking on common words,
    and callers get every row's score to combine with others.
    """

    def __init__(self, db: sqlite3.Connection, name: str = "words") -> None:
        self._db, self._name = db, name
        db.execute(f"CREATE VIRTUAL TABLE IF NOT EXISTS {name} USING fts5(terms, tokenize=ascii, columnsize=0)")
        db.execute(f"CREATE VIRTUAL TABLE IF NOT EXISTS {name}_postings USING fts5vocab({name}, instance)")
        db.execute(f"CREATE TABLE IF NOT EXISTS {name}_lengths (row INTEGER PRIMARY KEY, length INTEGER NOT NULL)")
        self._damping: Scores | None = None
        self._count = 0
        self._postings = lru_cache(_REMEMBERED_TERMS)(self._read_postings)

    def put(self, rows: Mapping[int, Sequence[str]]) -> None:
        """Add rows, or replace their terms."""
        self._db.executemany(
            f"INSERT OR REPLACE INTO {self._name} (rowid, terms) VALUES (?, ?)",
            ((row, " ".join(row_terms)) for row, row_terms in rows.items()),
        )
        self._db.executemany(
            f"INSERT OR REPLACE INTO {self._name}_lengths VALUES (?, ?)",
            ((row, len(row_terms)) for row, row_terms in rows.items()),
        )
        self._forget()

    def remove(self, rows: Iterable[int]) -> None:
        keys = [(row,) for row in rows]
        self._db.executemany(f"DELETE FROM {self._name} WHERE rowid = ?", keys)
        self._db.executemany(f"DELETE FROM {self._name}_lengths WHERE row = ?", keys)
        # FTS5 only marks a row as deleted. Its words stay in the file until the index is merged.
        self._db.execute(f"INSERT INTO {self._name} ({self._name}) VALUES ('optimize')")
        self._forget()

    def holders(self, term: str) -> NDArray[np.int64]:
        """The rows that hold the term."""
        return self._postings(term)[0]

    def knows(self, term: str) -> bool:
        query = f"SELECT 1 FROM {self._name}_postings WHERE term = ? LIMIT 1"
        return self._db.execute(query, (term,)).fetchone() is not None

    def holding(self, phrase: Sequence[str]) -> NDArray[np.int64]:
        """The rows that hold these terms side by side."""
        query = f"SELECT group_concat(rowid) FROM {self._name} WHERE terms MATCH ?"
        return parse_numbers(self._db.execute(query, (f'"{" ".join(phrase)}"',)).fetchone()[0])

    def scores(self, query: Iterable[str]) -> Scores:
        """Each row's BM25 score for these terms."""
        damping = self._load()
        scores = np.zeros(len(damping), np.float32)
        for term in dict.fromkeys(query):
            rows, counts = self._postings(term)
            scores[rows] += rarity(len(rows), self._count) * counts * (_SATURATION + 1) / (counts + damping[rows])
        return scores

    def _read_postings(self, term: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The rows that hold the term, and how often each does."""
        query = f"SELECT group_concat(doc) FROM {self._name}_postings WHERE term = ?"
        return np.unique(parse_numbers(self._db.execute(query, (term,)).fetchone()[0]), return_counts=True)

    def _forget(self) -> None:
        self._damping = None
        self._postings.cache_clear()

    def _load(self) -> Scores:
        if self._damping is None:
            query = f"SELECT group_concat(row), group_concat(length) FROM {self._name}_lengths"
            rows, lengths = map(parse_numbers, self._db.execute(query).fetchone())
            self._count = len(rows)
            mean = max(1.0, lengths.sum() / max(1, len(rows)))
            self._damping = np.zeros(rows.max(initial=-1) + 1, np.float32)
            self._damping[rows] = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / mean)
        return self._damping


def rarity(holders: int, rows: int) -> float:
    """How much it says that a row holds a term, when `holders` of all the rows do."""
    return math.log(1 + (rows - holders + 0.5) / (holders + 0.5))


def parse_numbers(column: str | None) -> NDArray[np.int64]:
    """Read a `group_concat`, which crosses from SQLite to NumPy far faster than a row at a time."""
    return np.fromstring(column or "", np.int64, sep=",")
