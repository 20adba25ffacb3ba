"""The judge that needs no API key: checks on dates, numbers and names, then an embedded model's log-odds."""

from datetime import UTC, datetime

from benchmark.results import Verdict
from benchmark.scoring import rules
from benchmark.scoring.odds import Odds
from benchmark.scoring.reading import Reading
from benchmark.scoring.wording import expected, model_answer
from benchmark.suite.key import Key


class KeylessJudge:
    def __init__(self, odds: Odds) -> None:
        self._odds = odds
        self.name = odds.name
        self.identity = odds.identity

    async def verdict(self, question: str, key: Key, answer: str, now: datetime | None) -> Verdict:
        now = now or datetime(2000, 1, 1, tzinfo=UTC)
        if key.mode not in ("string_any", "llm") and (ruled := rules.check(question, key, answer, now)):
            return ruled
        if Reading(answer, question).opens_with_refusal:
            return Verdict(correct=False, reason="declines")
        odds = await self._odds.implies(question, answer[:600], model_answer(key) or expected(key))
        return Verdict(correct=odds > -1, reason=f"log-odds {odds:+.1f}")
