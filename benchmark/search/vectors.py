"""Search by meaning: exact cosine similarity over vectors kept in SQLite."""

import sqlite3
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from benchmark.search.words import Scores

_ROWS_PER_STEP = 256
"""So many fit the processor's cache once they are widened."""


class VectorIndex:
    """Unit vectors under small whole numbers. The caller owns the connection and its transactions.

    Comparing with every row takes milliseconds at 100,000 rows, so an approximate index would only lose matches.
    """

    def __init__(self, db: sqlite3.Connection, name: str = "vectors") -> None:
        self._db, self.table = db, name
        db.execute(f"CREATE TABLE IF NOT EXISTS {name} (row INTEGER PRIMARY KEY, vector BLOB NOT NULL)")
        self._loaded: tuple[NDArray[np.int8], Scores] | None = None

    def put(self, rows: Sequence[int], vectors: NDArray[np.float32]) -> None:
        # A byte to a number keeps the order of matches, and makes a cold start read a quarter as much.
        peaks = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        packed = np.rint(vectors * (127 / peaks)).astype(np.int8)
        self._db.executemany(
            f"INSERT OR REPLACE INTO {self.table} VALUES (?, ?)", zip(rows, map(bytes, packed), strict=True)
        )
        self._loaded = None

    def remove(self, rows: Iterable[int]) -> None:
        self._db.executemany(f"DELETE FROM {self.table} WHERE row = ?", ((row,) for row in rows))
        self._loaded = None

    def scores(self, query: NDArray[np.float32], size: int) -> Scores:
        """The similarity of rows 0 to `size` - 1 to the query; zero for a row without a vector."""
        matrix, lengths = self._load()
        scores = np.zeros(max(size, len(matrix)), np.float32)
        for start in range(0, len(matrix), _ROWS_PER_STEP):
            step = slice(start, min(start + _ROWS_PER_STEP, len(matrix)))
            scores[step] = matrix[step].astype(np.float32) @ query / lengths[step]
        return scores[:size]

    def among(self, rows: Sequence[int]) -> NDArray[np.float32]:
        """The similarity of each of these rows to each."""
        matrix, lengths = self._load()
        wanted = np.array(rows, np.int64)
        held = wanted < len(matrix)
        vectors = np.zeros((len(rows), matrix.shape[1]), np.float32)
        vectors[held] = matrix[wanted[held]] / lengths[wanted[held], None]
        return vectors @ vectors.T

    def _load(self) -> tuple[NDArray[np.int8], Scores]:
        """The bytes as stored, and each row's length. Filling four times the memory would slow a cold start."""
        if self._loaded is None:
            query = f"SELECT row + 1, length(vector) FROM {self.table} ORDER BY row DESC LIMIT 1"
            if (shape := self._db.execute(query).fetchone()) is None:
                return np.zeros((0, 0), np.int8), np.ones(0, np.float32)
            matrix, lengths = np.zeros(shape, np.int8), np.ones(shape[0], np.float32)
            stored = self._db.execute(f"SELECT row, vector FROM {self.table} WHERE row < ?", shape[:1])
            while some := stored.fetchmany(_ROWS_PER_STEP):
                rows, vectors = map(list, zip(*some, strict=True))
                matrix[rows] = packed = np.frombuffer(b"".join(vectors), np.int8).reshape(len(rows), -1)
                wide = packed.astype(np.float32)
                lengths[rows] = np.sqrt(np.einsum("ij,ij->i", wide, wide)).clip(min=1)
            self._loaded = matrix, lengths
        return self._loaded
