"""The judge that needs no API key: checks on dates, numbers and names, with an embedded model's log-odds."""

import re
from datetime import UTC, datetime

from benchmark.models.cache import digest
from benchmark.results import Verdict
from benchmark.scoring import rules
from benchmark.scoring.checks import Overlap, overlap, settle
from benchmark.scoring.edition import RULES, edition
from benchmark.scoring.odds import Odds
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import tokenise, topic
from benchmark.scoring.values import rejected
from benchmark.scoring.wording import expected
from benchmark.suite.key import Key

_ODDS_WEIGHT = 0.16
_MOST_ODDS = 6.0
"""A small model's certainty beyond this means nothing. The cap also tells when it cannot change the verdict."""
_SAME_MEANING = 4.0
"""An answer and a fact that each imply the other with these log-odds need no word in common."""
_MOST_READ = 600
"""Characters of each text that the model reads."""
_NO_DATE = datetime(2000, 7, 1, tzinfo=UTC)


class KeylessJudge:
    def __init__(self, odds: Odds) -> None:
        self._odds = odds
        self.name = odds.name
        self.identity = digest(
            odds.identity, edition(*RULES, "keyless", "checks", "periods", "odds", "entailment", "wording")
        )

    async def verdict(self, question: str, key: Key, answer: str, now: datetime | None) -> Verdict:
        now = now or _NO_DATE
        ruled = rules.check(question, key, answer, now)
        # A small model has nothing to add on a decline, a yes or an order, or where the key's own words are there.
        if ruled and (key.mode != "string_any" or ruled.correct or rules.supports(key, answer, now)):
            return ruled
        reading = Reading(answer, question)
        verdict = Verdict(correct=None, reason="the key gives no answer to compare with")
        for aliases in (key.mode == "string_any" and rules.wanted(key)) or [(expected(key),)]:
            if fact := max(aliases, key=lambda alias: overlap(reading, alias).covered):
                verdict = settle(reading, fact, now.year) or await self._weigh(question, reading, fact)
            if not verdict.correct:
                return verdict
        wrong = rejected(reading, key.reject, (), now)
        return Verdict(correct=False, reason=f"asserts “{wrong}”") if wrong else verdict

    async def _weigh(self, question: str, reading: Reading, fact: str) -> Verdict:
        shared = overlap(reading, fact)
        score, reason = _prior(shared), f"has {shared.covered:.0%} of the key's words"
        may_be_reworded = not (shared.vague or shared.lacks_name or shared.lacks_number)
        reach = _ODDS_WEIGHT * _MOST_ODDS
        if score > reach or (score < -reach and not may_be_reworded):
            return Verdict(correct=score > 0, reason=reason)
        question, answer, fact = question[-_MOST_READ:], _excerpt(reading.text, fact), fact[:_MOST_READ]
        odds = await self._odds.implies(question, answer, fact)
        correct = score + _ODDS_WEIGHT * max(-_MOST_ODDS, min(_MOST_ODDS, odds)) > 0
        if not correct and may_be_reworded and odds > _SAME_MEANING:
            correct = await self._odds.implies(question, fact, answer) > _SAME_MEANING
        return Verdict(correct=correct, reason=f"{reason}; log-odds {odds:+.1f} that it implies the key")


def _prior(shared: Overlap) -> float:
    """Log-odds from the checks alone. The weights come from a logistic regression: see docs/scoring.md."""
    return -1.9 + 5 * float(shared.covered**0.5) - 2 * shared.vague - 0.6 * (shared.lacks_name + shared.lacks_number)


def _excerpt(answer: str, fact: str) -> str:
    """A long answer from the sentence that is nearest to the fact."""
    if len(answer) <= _MOST_READ:
        return answer
    wanted = topic(tokenise(fact))
    nearest = max(re.finditer(r"[^.\n]+|$", answer), key=lambda sentence: len(topic(tokenise(sentence[0])) & wanted))
    return answer[nearest.start() :][:_MOST_READ].strip()
