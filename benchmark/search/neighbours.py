"""A message borrows relevance from those around it, as an answer does from the question before it."""

from collections.abc import Hashable, Sequence

import numpy as np

from benchmark.search.words import Scores


class Neighbours:
    """Which row comes before and after which, in each conversation."""

    def __init__(self, conversations: Sequence[Hashable]) -> None:
        """Takes each row's conversation, with rows in time order."""
        self._before = np.full(len(conversations), -1)
        self._after = np.full(len(conversations), -1)
        last: dict[Hashable, int] = {}
        for row, conversation in enumerate(conversations):
            if conversation in last:
                self._before[row], self._after[last[conversation]] = last[conversation], row
            last[conversation] = row

    def spread(self, scores: Scores, share: float = 0.4) -> Scores:
        padded = np.append(scores, np.float32(0))
        spread: Scores = scores + share * np.maximum(padded[self._before], padded[self._after])
        return spread
