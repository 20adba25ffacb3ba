"""What is known of every passage, as arrays by row number, so that all can be scored at once."""

import sqlite3
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from benchmark.search.words import Scores, parse_numbers
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.recall.index import number
from selfmodel_agent.knowledge.recall.traits import Trait

_PAUSE_SECONDS = 6 * 3600
"""After a silence this long, a chat has moved on. A mail thread keeps its subject however slow the replies."""
_REPLY_SECONDS = 3600
_NAMES = ("row", "seq", "thread", "account", "epoch", "day", "new_terms", "traits")


class Columns:
    """Row 0 is no passage. It stands for "none" in `before` and `after`, and always scores zero."""

    def __init__(self, db: sqlite3.Connection) -> None:
        query = f"SELECT {', '.join(f'group_concat({name})' for name in _NAMES)} FROM passages"
        rows, *columns = map(parse_numbers, db.execute(query).fetchone())
        self.count, self.size = len(rows), int(rows.max(initial=0)) + 1
        table = np.zeros((len(columns), self.size), np.int64)
        table[:, rows] = columns
        self.seq, self.thread, self.account, self.epoch, self.day, self.new_terms, self._traits = table
        self.exists = self.seq > 0

        order = rows[np.lexsort((rows, self.epoch[rows], self.thread[rows]))]
        earlier, later = order[:-1], order[1:]
        soon = (self.epoch[later] - self.epoch[earlier] < _PAUSE_SECONDS) | self.has(Trait.MAIL)[later]
        linked = (self.thread[earlier] == self.thread[later]) & soon
        self.before, self.after, self.conversation, self.turn = np.zeros((4, self.size), np.int64)
        self.before[later[linked]], self.after[earlier[linked]] = earlier[linked], later[linked]
        self.prompt, self.reply = self._exchanges(order)
        """The first row of the message that a row's message answers, and of the one that answers it."""
        opens = self.before[order] == 0
        self.conversation[order] = np.cumsum(opens)
        self.turn[order] = np.arange(len(order)) - np.flatnonzero(opens)[self.conversation[order] - 1]

    def _exchanges(self, order: NDArray[np.int64]) -> NDArray[np.int64]:
        starts = np.diff(self.seq[order], prepend=0) != 0
        firsts = order[starts]
        earlier = self.before[firsts]
        soon = (self.epoch[firsts] - self.epoch[earlier] < _REPLY_SECONDS) | self.has(Trait.MAIL)[firsts]
        answers = (earlier > 0) & soon & (self.account[firsts] != self.account[earlier])
        links = np.zeros((2, self.size), np.int64)
        links[:, order] = np.array([np.roll(firsts, 1) * answers, np.roll(firsts * answers, -1)])[
            :, starts.cumsum() - 1
        ]
        return links

    def has(self, traits: Trait) -> NDArray[np.bool_]:
        """Which rows have any of these traits."""
        return np.not_equal(self._traits & int(traits), 0)

    def by(self, authors: Iterable[Entity]) -> NDArray[np.bool_]:
        """Which rows any of these wrote."""
        return np.isin(self.account, [number(part) for author in authors for part in author.parts])

    def traits(self, row: int) -> Trait:
        return Trait(int(self._traits[row]))

    def fit(self, scores: Scores) -> Scores:
        """The scores, padded or cut to one for each row."""
        return np.pad(scores, (0, max(0, self.size - len(scores))))[: self.size]

    def best_in_conversation(self, scores: Scores) -> Scores:
        peaks = np.zeros(self.conversation.max() + 1, np.float32)
        np.maximum.at(peaks, self.conversation, scores)
        return peaks[self.conversation]
