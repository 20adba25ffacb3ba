"""What a context holds, with no model: the answer, all the gold evidence, or only a stale value."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from benchmark.api import Context, Document
from benchmark.results import Recalled
from benchmark.scoring.dates import DAYS, MONTHS
from benchmark.scoring.phrases import find, find_reworded
from benchmark.scoring.presence import Shown
from benchmark.scoring.reading import asked
from benchmark.scoring.rules import wanted
from benchmark.scoring.statements import Statement, bare, cached_tokens, candidates, statements
from benchmark.scoring.tokens import Tokens, tokenise, topic
from benchmark.suite.suite import Case, Corpus


def score_recall(case: Case, context: Context, corpus: Corpus) -> Recalled:
    if case.key.mode == "abstain":
        return Recalled(answer=None, evidence=None, stale_only=None)
    search = _Search(case, context, corpus)
    answer = search.answer()
    stale_only = None if answer is None or not case.key.stale else not answer and search.has_stale_value()
    return Recalled(answer=answer, evidence=search.evidence(), stale_only=stale_only)


class _Search:
    def __init__(self, case: Case, context: Context, corpus: Corpus) -> None:
        self.key, self.corpus = case.key, corpus
        self.now = corpus.question(case).date
        self.subject = asked(case.question).topic
        self.shown = Shown(context, corpus)
        self.values = wanted(case.key)
        sources = dict.fromkeys([*self.key.gold_source_ids, *(quote.source_id for quote in self.key.quotes)])
        self.gold = [corpus.documents[source] for source in sources if source in corpus.documents]

    def answer(self) -> bool | None:
        if self.key.quotes:
            if all(map(self.shown.has_quote, self.key.quotes)):
                return True
            if not self.values:
                return None if self.shown.paraphrased else False
            return all(self._is_dated(values, self._quoted_sources(values)) for values in self.values)
        found = [self._is_stated(values) for values in self.values]
        return None if not found or None in found else all(found)

    def evidence(self) -> bool | None:
        if not self.gold:
            return None
        if all(map(self._has_source, self.gold)):
            return True
        return None if self.shown.paraphrased else False

    def has_stale_value(self) -> bool:
        return any(
            find(value, tokens, self.now) and self.subject & topic(heading + tokens)
            for heading, tokens in self._lines
            for value in self.key.stale
        )

    def _has_source(self, document: Document) -> bool:
        if quotes := [quote for quote in self.key.quotes if quote.source_id == document.id]:
            return all(map(self.shown.has_quote, quotes))
        values = [value for values in self.values for value in values]
        stated = [statement for statement in statements(values, [document], self.now) if statement.surroundings]
        return any(map(self._shows, stated)) if stated else self.shown.has_text(document)

    def _is_stated(self, values: Sequence[str]) -> bool | None:
        """None when no source states the value in so many words."""
        in_gold = list(statements(values, self.gold, self.now))
        if any(map(self._shows, in_gold)):
            return True
        # A key with a rule may list only some of the sources that would do. One in free text is tied to its own.
        if self.key.mode == "llm" and self.gold:
            return self._is_dated(values, [statement.document for statement in in_gold]) if in_gold else None
        possible = candidates(values, self.corpus)
        cited = [document for document in possible if document.id in self.shown.cited or not self.shown.cited]
        elsewhere = [s for s in statements(values, cited, self.now) if s.is_about(self.subject)]
        if any(map(self._shows, elsewhere)):
            return True
        if not in_gold and not any(statements(values, possible, self.now)):
            return None
        if not in_gold and self.gold and all(map(self._has_source, self.gold)):
            return True  # The gold sources give the answer in other words.
        return self._is_dated(values, [statement.document for statement in in_gold or elsewhere])

    def _shows(self, statement: Statement) -> bool:
        if statement.surroundings:
            there = any(words in self._bare for words in statement.surroundings)
        else:
            names = (message.author.name for message in statement.document.messages if message.text == statement.text)
            there = any(bare(tokenise(name)) in self._bare for name in names) and self.shown.has_part(statement.text)
        return there and (not self.shown.cited or statement.document.id in self.shown.cited or self._quoted(statement))

    def _quoted(self, statement: Statement) -> bool:
        return self.shown.has_part(statement.text) and self.shown.comes_from(statement.document.id, statement.text)

    def _quoted_sources(self, values: Sequence[str]) -> list[Document]:
        quoting = {q.source_id for q in self.key.quotes if any(find(v, tokenise(q.text), self.now) for v in values)}
        return [document for document in self.gold if document.id in quoting] or self.gold

    def _is_dated(self, values: Sequence[str], sources: Sequence[Document]) -> bool:
        """Whether the memory's own words give the value with the day on which it was said or took effect."""
        if not sources:
            return False
        if not self.shown.paraphrased:
            # Where passages are copied, a source that is named and not copied can only be there as a summary.
            sources = [s for s in sources if s.id in self.shown.cited and not self._is_copied(s)]
        days = {day for source in sources for day in self._days(source)}
        return bool(days) and any(
            self.subject & topic(heading + tokens) and self._pairs(values, days, heading, tokens)
            for heading, tokens in self._lines
        )

    def _is_copied(self, source: Document) -> bool:
        return any(self.shown.has_part(message.text) for message in source.messages)

    def _pairs(self, values: Sequence[str], days: set[str], heading: Tokens, tokens: Tokens) -> bool:
        for span in (span for value in values for span in find_reworded(value, tokens, self.now)):
            rest = tokens[: span.start] + tokens[span.end :]
            dated = rest if any(token in DAYS for token in rest) else heading
            if any(find(day, dated, self.now) for day in days):
                return True
        return False

    def _days(self, source: Document) -> set[str]:
        said = {f"{time:%Y-%m-%d}" for time in (source.time, *(message.time for message in source.messages))}
        quoted = tokenise(" ; ".join(quote.text for quote in self.key.quotes if quote.source_id == source.id))
        pairs = pairwise(quoted)
        return said | {f"{DAYS[day]} {month}" for day, month in pairs if day in DAYS and month in MONTHS}

    @cached_property
    def _lines(self) -> list[tuple[Tokens, Tokens]]:
        """Each line, after the heading that it stands under."""
        lines: list[tuple[Tokens, Tokens]] = []
        heading: Tokens = ()
        previous = ""
        for line in self.shown.text.splitlines():
            if line.strip():
                tokens = cached_tokens(line)
                opens = line.startswith("#") or (not previous.strip() and not line.lstrip().startswith(("-", "*")))
                heading = tokens if opens or not lines else heading
                lines.append((() if heading is tokens else heading, tokens))
            previous = line
        return lines

    @cached_property
    def _bare(self) -> str:
        return bare(tokenise(" ".join(self.shown.text.split())))
