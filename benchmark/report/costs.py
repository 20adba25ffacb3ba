"""What an entrant cost, phase by phase. Unknown is never zero."""

from dataclasses import dataclass

from benchmark.models.usage import Usage
from benchmark.report.scorecard import Scorecard


@dataclass(frozen=True)
class Amount:
    value: float | None
    """None is unknown."""
    at_least: bool = False
    """Some calls went uncounted or unpriced."""

    @property
    def exact(self) -> float | None:
        return None if self.at_least else self.value


@dataclass(frozen=True)
class Cost:
    calls: Amount
    chat_tokens: Amount
    embedding_tokens: Amount
    seconds: Amount
    dollars: Amount


def costs(card: Scorecard) -> dict[str, Cost]:
    """Ingest for one trial; answering and judging for one question."""
    answers = len(card.items) * card.trials
    phases = {"ingest": _cost(card.entrant.ingest, card.trials), "answer": _cost(card.answering, answers)}
    if card.info.grader and card.info.grader.judge:
        phases["judge"] = _cost(card.entrant.judging, answers)
    return phases


def _cost(usage: Usage | None, per: int) -> Cost:
    if usage is None:
        return Cost(*[Amount(None)] * 5)

    def amount(total: float, missing: int = 0) -> Amount:
        return Amount(None) if missing and not total else Amount(total / per, at_least=bool(missing))

    return Cost(
        calls=amount(usage.calls),
        chat_tokens=amount(usage.chat_tokens, usage.uncounted_calls),
        embedding_tokens=amount(usage.embedding_tokens),
        seconds=amount(usage.seconds),
        dollars=amount(usage.dollars, usage.unpriced_calls),
    )
