"""What an entrant cost, phase by phase. Unknown is never zero."""

from collections.abc import Sequence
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

    @property
    def lacks_prices(self) -> bool:
        """Tokens were counted that have no price."""
        if self.chat_tokens.at_least:
            return self.dollars.value is None
        return bool(self.chat_tokens.value) and self.dollars.exact is None


def costs(card: Scorecard) -> dict[str, Cost]:
    """Ingest for one trial; answering and judging for one question; and the total of all three over the run."""
    answers = len(card.items) * card.trials
    phases = {"ingest": (card.entrant.ingest, card.trials), "answer": (card.answering, answers)}
    if card.info.grader and card.info.grader.judge:
        phases["judge"] = (card.entrant.judging, answers)
    wholes = [vars(_cost(usage, 1)).values() for usage, _ in phases.values()]
    return {
        **{phase: _cost(usage, per) for phase, (usage, per) in phases.items()},
        "total": Cost(*map(total, zip(*wholes, strict=True))),
    }


def total(amounts: Sequence[Amount]) -> Amount:
    return _amount(sum(one.value or 0 for one in amounts), any(one.exact is None for one in amounts))


def _amount(known: float, missing: int = 0) -> Amount:
    return Amount(None) if missing and not known else Amount(known, at_least=bool(missing))


def _cost(usage: Usage | None, per: int) -> Cost:
    if usage is None:
        return Cost(*[Amount(None)] * 5)
    return Cost(
        calls=_amount(usage.calls / per),
        chat_tokens=_amount(usage.chat_tokens / per, usage.uncounted_calls),
        embedding_tokens=_amount(usage.embedding_tokens / per),
        seconds=_amount(usage.seconds / per),
        dollars=_amount(usage.dollars / per, usage.unpriced_calls),
    )
