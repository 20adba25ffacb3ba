"""Search by meaning: exact cosine similarity over vectors kept in SQLite."""

import sqlite3
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from benchmark.search.words import Scores


class VectorIndex:
    """Unit vectors under small whole numbers. The caller owns the connection and its transactions.

    Comparing with every row takes milliseconds at 100,000 rows, so an approximate index would only lose matches.
    """

    def __init__(self, db: sqlite3.Connection, name: str = "vectors") -> None:
        self._db, self.table = db, name
        db.execute(f"CREATE TABLE IF NOT EXISTS {name} (row INTEGER PRIMARY KEY, vector BLOB NOT NULL)")
        self._matrix: NDArray[np.float32] | None = None

    def put(self, rows: Sequence[int], vectors: NDArray[np.float32]) -> None:
        # A byte to a number keeps the order of matches, and makes a cold start read a quarter as much.
        peaks = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        packed = np.rint(vectors * (127 / peaks)).astype(np.int8)
        self._db.executemany(
            f"INSERT OR REPLACE INTO {self.table} VALUES (?, ?)", zip(rows, map(bytes, packed), strict=True)
        )
        self._matrix = None

    def remove(self, rows: Iterable[int]) -> None:
        self._db.executemany(f"DELETE FROM {self.table} WHERE row = ?", ((row,) for row in rows))
        self._matrix = None

    def scores(self, query: NDArray[np.float32], size: int) -> Scores:
        """The similarity of rows 0 to `size` - 1 to the query; zero for a row without a vector."""
        scores = np.zeros(size, np.float32)
        matrix = self._load()[:size]
        if len(matrix):
            scores[: len(matrix)] = matrix @ query
        return scores

    def among(self, rows: Sequence[int]) -> NDArray[np.float32]:
        """The similarity of each of these rows to each."""
        matrix = self._load()
        vectors = np.zeros((len(rows), matrix.shape[1]), np.float32)
        held = np.flatnonzero(np.array(rows, np.int64) < len(matrix))
        vectors[held] = matrix[np.array(rows, np.int64)[held]]
        return vectors @ vectors.T

    def _load(self) -> NDArray[np.float32]:
        if self._matrix is None:
            stored = self._db.execute(f"SELECT row, vector FROM {self.table} ORDER BY row").fetchall()
            if not stored:
                return np.zeros((0, 0), np.float32)
            packed = np.frombuffer(b"".join(vector for _, vector in stored), np.int8).reshape(len(stored), -1)
            matrix = np.zeros((stored[-1][0] + 1, packed.shape[1]), np.float32)
            matrix[[row for row, _ in stored]] = packed
            matrix /= np.sqrt(np.einsum("ij,ij->i", matrix, matrix)).clip(min=1)[:, None]
            self._matrix = matrix
        return self._matrix
