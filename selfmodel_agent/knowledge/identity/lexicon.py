"""Finding known names in text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from benchmark.search.words import STOP_WORDS

_TOKEN = re.compile(r"[^\W_]+")
_ALSO_WORDS = STOP_WORDS | frozenset(
    """art bill chase chuck dawn dot drew faith frank grace grant hope jack joy kit mark max may miles pat penny ray
    rich rob rose sue summer""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Mention[Meaning]:
    start: int
    end: int
    meanings: tuple[Meaning, ...]
    """More than one where a name is shared."""


class Lexicon[Meaning]:
    def __init__(self, names: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings: dict[tuple[str, ...], dict[Meaning, None]] = defaultdict(dict)
        self._longest: dict[str, int] = {}
        for name, meaning in names:
            if key := name_key(name):
                self._meanings[key][meaning] = None
                self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))

    def get(self, name: str) -> list[Meaning]:
        return list(self._meanings.get(name_key(name), ()))

    def scan(self, text: str) -> Iterator[Mention[Meaning]]:
        """The longest names, left to right. Case is ignored, as chat ignores it, but "will" is not Will."""
        if self._longest.keys().isdisjoint(name_key(text)):
            return
        tokens = list(_TOKEN.finditer(text))
        folded = [token[0].casefold() for token in tokens]
        free = 0
        for at, word in enumerate(folded):
            if word not in self._longest or at < free:
                continue
            for size in range(min(self._longest[word], len(tokens) - at), 0, -1):
                meanings = self._meanings.get(tuple(folded[at : at + size]))
                if meanings and not (size == 1 and word in _ALSO_WORDS and _is_plain_word(tokens[at])):
                    yield Mention(tokens[at].start(), tokens[at + size - 1].end(), tuple(meanings))
                    free = at + size
                    break


def name_key(name: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(name.casefold()))


def _is_plain_word(token: re.Match[str]) -> bool:
    return token[0].islower() or (token.start() == 0 and token[0].casefold() in STOP_WORDS)
