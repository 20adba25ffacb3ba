"""Answers made from the key, whose verdicts are known, to test the judge that a run uses."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from hashlib import sha256
from itertools import zip_longest

from benchmark.results import Probes, Verdict
from benchmark.scoring.dates import DAYS, MONTHS
from benchmark.scoring.reading import asked
from benchmark.scoring.tokens import tokenise, topic
from benchmark.scoring.wording import model_answer
from benchmark.suite.suite import Case

KINDS = ("right", "reworded", "stale", "wrong", "vague", "declining")
EACH = 10
"""The most probes of one kind."""
MOST_MISTAKEN = 0.2

_POOL = 200
_FRAMES = ("Going by the messages, the answer is: {}.", "{}, as far as the sources show.", "In short: **{}**")
_VAGUE = (
    "That came up a few times, and it was settled in the usual way.",
    "It is one of the things that they talked about at some point.",
    "Something along the lines of what was discussed earlier.",
)
_DECLINES = ("I don't know.", "The messages do not say.", "I could not find that in the sources.")


@dataclass(frozen=True, slots=True)
class Probe:
    kind: str
    case: Case
    now: datetime
    answer: str
    correct: bool


def make_probes(cases: Sequence[tuple[Case, datetime]]) -> list[Probe]:
    """The same probes for the same cases in any order, spread over the question types."""
    by_type: dict[str, list[tuple[Case, datetime]]] = {}
    for pair in sorted(cases, key=lambda pair: sha256(pair[0].id.encode(errors="replace")).digest())[:_POOL]:
        by_type.setdefault(pair[0].type, []).append(pair)
    pool = [pair for turn in zip_longest(*by_type.values()) for pair in turn if pair]
    made: dict[str, list[Probe]] = {kind: [] for kind in KINDS}
    for number, (case, now) in enumerate(pool):
        for kind, answer, correct in _answers(case, number, [other for other, _ in pool[number:] + pool[:number]]):
            if len(made[kind]) < EACH:
                made[kind].append(Probe(kind, case, now, answer, correct))
        if all(len(probes) == EACH for probes in made.values()):
            break
    return [probe for probes in made.values() for probe in probes]


def tally(probes: Sequence[Probe], verdicts: Sequence[Verdict], *, decides: bool) -> Probes:
    scored = [(p, v.correct != p.correct) for p, v in zip(probes, verdicts, strict=True) if v.correct is not None]
    sides = [[mistaken for probe, mistaken in scored if probe.correct == side] for side in (False, True)]
    false_accepts, false_rejects = rates = [sum(side) / len(side) if side else None for side in sides]
    kinds = Counter(probe.kind for probe, _ in scored)
    return Probes(
        asked=kinds,
        mistaken={kind: sum(mistaken for probe, mistaken in scored if probe.kind == kind) for kind in kinds},
        unscored=len(probes) - len(scored),
        false_accept_rate=false_accepts,
        false_reject_rate=false_rejects,
        failed=decides and any(rate is not None and rate > MOST_MISTAKEN for rate in rates),
    )


def _answers(case: Case, number: int, others: Sequence[Case]) -> Iterator[tuple[str, str, bool]]:
    key, right = case.key, _right(case)
    if key.mode == "abstain":
        yield "right", _DECLINES[number % 3], True
        return
    if not right:
        return
    yield "right", right, True
    yield "reworded", _FRAMES[number % 3].format(_respelled(right.rstrip("."))), True
    if key.stale and key.mode in ("string_any", "llm") and key.stale[0] not in key.require_all:
        yield "stale", key.stale[0], False
    elif key.reject and key.mode == "string_any":
        yield "stale", key.reject[0], False
    if wrong := _wrong(case, right, others):
        yield "wrong", wrong, False
    yield "vague", _VAGUE[number % 3], False
    yield "declining", _DECLINES[number % 3], False


def _right(case: Case) -> str:
    return model_answer(case.key) or ("" if case.key.mode == "avoid" else case.key.reference)


def _respelled(text: str) -> str:
    def spell(match: re.Match[str]) -> str:
        try:
            day = date.fromisoformat(match[0])
        except ValueError:
            return match[0]
        return f"{day.day} {MONTHS[day.month - 1].title()} {day.year}"

    return re.sub(r"\b\d{4}-\d\d-\d\d\b", spell, text).replace("%", " percent")


def _wrong(case: Case, right: str, others: Sequence[Case]) -> str:
    """The opposite, the reverse, other figures, or else the answer to an unrelated question."""
    key, tokens = case.key, tokenise(right)
    if key.mode == "ordering":
        return ", then ".join(item[0] for item in reversed(key.sequence) if item) if key.sequence[1:] else ""
    if tokens[:1] in (("yes",), ("no",)) and (key.mode == "boolean" or tokens[1:2] in ((), (",",), (".",))):
        return "No" if tokens[0] == "yes" else "Yes"
    if re.search(r"\d", right) and len(topic(tokens)) <= 6:
        dated = any(token in DAYS for token in tokens)
        return re.sub(r"(?<![\d.,])\d{1,9}", lambda match: _other_figure(match[0], dated), right)
    own = topic(tokenise(" ".join([right, *key.accept]))) | asked(case.question).topic
    alike = sorted(others, key=lambda other: other.question.split()[:1] != case.question.split()[:1])
    answers = (_right(other) for other in alike if other.key.mode in ("string_any", "llm"))
    return next((answer for answer in answers if answer and own.isdisjoint(topic(tokenise(answer)))), "")


def _other_figure(digits: str, dated: bool) -> str:
    figure = int(digits)
    if dated and figure <= 31:
        figure = (figure + 4) % 12 + 1 if figure <= 12 else figure - 11
    elif not dated:
        figure += 3 if 1900 < figure < 2100 else figure + 3
    return str(figure).zfill(len(digits) if digits.startswith("0") or dated else 1)
