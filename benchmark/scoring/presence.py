"""Whether a source's own words are in a context, whatever headers, spacing and cuts the system has added."""

import re
from functools import cached_property, lru_cache

from benchmark.api import Context, Document
from benchmark.scoring.plain import fold
from benchmark.scoring.statements import candidates
from benchmark.suite.key import Quote
from benchmark.suite.suite import Corpus

Words = tuple[str, ...]

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_RUN = 5
"""So many words in a row are copied, not a coincidence."""
_PASSAGE = 40
"""So many words of a long document show that it was retrieved."""
_MOST_CUTS = 3
_MOST_CANDIDATES = 200


class Shown:
    """A context, ready to be searched."""

    def __init__(self, context: Context, corpus: Corpus) -> None:
        self.text = context.text
        self.cited = {source: corpus.documents[source] for source in context.source_ids if source in corpus.documents}
        self._corpus = corpus
        self._words = tuple(_WORD.findall(fold(context.text)))
        self._joined = _join(self._words)

    def has_quote(self, quote: Quote) -> bool:
        words = _words(quote.text)
        if _join(words) in self._joined:
            return self.comes_from(quote.source_id, quote.text)
        # Only a source that the system names gets the benefit of a cut: pieces of a sentence turn up anywhere.
        return (quote.source_id in self.cited or not self.cited) and self._in_pieces(words)

    def comes_from(self, source_id: str, text: str) -> bool:
        """Words that are in the context may be another document's. A later one that has them is quoting this one."""
        source = self._corpus.documents.get(source_id)
        if source_id in self.cited or not self.cited or source is None:
            return True
        words = _words(text)
        holders = [document for document in self.cited.values() if _join(words) in _body(document)]
        return len(words) >= _RUN and all(document.time > source.time for document in holders)

    def has_text(self, document: Document) -> bool:
        """Nearly all of a short document, or a passage of a long one."""
        messages = [words for message in document.messages if (words := _words(message.text))]
        messages = messages or [_words(document.title)]
        total = sum(map(len, messages))
        if total < _RUN and not (document.id in self.cited or not self.cited):
            return False
        return total > 0 and sum(map(self._covered, messages)) >= min(0.8 * total, _PASSAGE)

    def has_part(self, text: str) -> bool:
        """Whether any passage of this message is there."""
        words = _words(text)
        return bool(words) and self._covered(words) >= min(len(words), 2 * _RUN)

    @cached_property
    def paraphrased(self) -> bool:
        """The context has text, and next to none of it is the corpus's own."""
        if not self._words:
            return False
        if any(self.has_text(document) for document in self.cited.values()):
            return False
        size = _RUN + 2
        starts = range(0, max(1, len(self._words) - size), max(1, len(self._words) // 40))
        samples = [_join(self._words[start : start + size]) for start in starts]
        return sum(map(self._is_copied, samples)) < 0.1 * len(samples)

    def _is_copied(self, words: str) -> bool:
        documents = self.cited.values() or candidates([words], self._corpus)[:_MOST_CANDIDATES]
        return any(words in _joined(message.text) for document in documents for message in document.messages)

    @cached_property
    def _runs(self) -> set[Words]:
        return set(zip(*(self._words[at:] for at in range(_RUN)), strict=False))

    def _covered(self, words: Words) -> int:
        if _join(words) in self._joined:
            return len(words)
        starts = (at for at in range(len(words) - _RUN + 1) if words[at : at + _RUN] in self._runs)
        return len({at for start in starts for at in range(start, start + _RUN)})

    def _in_pieces(self, words: Words) -> bool:
        """Each piece starts soon after the one before it ends, or else is long enough to stand alone."""
        start, after = 0, -1
        for _ in range(_MOST_CUTS + 1):
            end = start
            while end < len(words) and _join(words[start : end + 1]) in self._joined:
                end += 1
            piece = _join(words[start:end])
            follows = after >= 0 and piece in self._joined[after : after + 200 + len(piece)]
            if end == start or (end - start < _RUN and start and not follows) or end < 2:
                return False
            if end == len(words):
                return True
            start, after = end, self._joined.find(piece) + len(piece) - 1
        return False


@lru_cache(maxsize=1 << 14)
def _words(text: str) -> Words:
    return tuple(_WORD.findall(fold(text)))


def _join(words: Words) -> str:
    return f" {' '.join(words)} "


@lru_cache(maxsize=1 << 17)
def _joined(text: str) -> str:
    return _join(tuple(_WORD.findall(fold(text))))


def _body(document: Document) -> str:
    return "".join(_joined(message.text) for message in document.messages)
