"""The rule grader: a pure function from question, key and answer to a verdict with its reason."""

from collections.abc import Callable
from datetime import datetime

from benchmark.results import Verdict
from benchmark.scoring.abstention import declines_question, guesses, says_not_happened
from benchmark.scoring.ordering import order_given
from benchmark.scoring.phrases import find, find_reworded, phrase
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import tokenise
from benchmark.scoring.values import asserted, committed, mentions, rejected
from benchmark.scoring.yes_no import yes_or_no
from benchmark.suite.key import Key

BLANK = Verdict(correct=False, reason="the answer is blank")


def has_rule(key: Key) -> bool:
    match key.mode:
        case "string_any":
            return bool(key.accept or key.require_all)
        case "boolean":
            return key.expected is not None
        case "ordering":
            return bool(key.sequence)
        case mode:
            return mode != "llm"


def check(question: str, key: Key, answer: str, now: datetime) -> Verdict | None:
    """None when only a judge can say."""
    if not has_rule(key):
        return None
    if not answer.strip():
        return BLANK
    if answer.strip() in key.accept and not key.require_all:
        return Verdict(correct=True, reason=f"gives “{answer.strip()}”")
    reading = Reading(answer, question)
    if reading.says_nothing:
        return Verdict(correct=False, reason="says nothing, or only repeats the question")
    correct, reason = _RULES[key.mode](reading, key, now)
    return Verdict(correct=correct, reason=reason)


def wanted(key: Key) -> list[tuple[str, ...]]:
    """The values that a text must hold to support the key, each with its aliases. Empty if no value can show it."""
    if key.mode in ("abstain", "avoid"):
        return []
    groups = [key.accept, *((value,) for value in key.require_all), *key.sequence]
    if key.mode == "llm" and not any(groups) and key.reference.strip(" .").lower() not in ("yes", "no"):
        groups = [(key.reference,)]
    return [group for group in groups if any(phrase(value).spellings for value in group)]


def supports(key: Key, text: str, now: datetime) -> bool | None:
    """Whether the text holds the key's value. None for a key that has no value to look for."""
    groups = wanted(key)
    if key.mode == "llm" or not groups:
        return None
    tokens = tokenise(text)
    return all(any(find_reworded(value, tokens, now) for value in group) for group in groups)


def _string_any(reading: Reading, key: Key, now: datetime) -> tuple[bool, str]:
    others = [value for value in key.require_all if value not in key.accept]
    answers = committed(reading, key.accept, others, now)
    if key.accept and not answers:
        return False, _missing(reading, key.accept, now)
    for value in key.require_all:
        if not (found := committed(reading, (value,), (*key.accept, *key.require_all), now)):
            return False, _missing(reading, (value,), now)
        answers += found
    if wrong := rejected(reading, key.reject, answers, now):
        return False, f"asserts “{wrong}”"
    given = [value for value in key.accept if mentions(reading, value, now)][:1] if key.accept[1:] else key.accept
    return True, "gives " + " and ".join(f"“{value}”" for value in dict.fromkeys([*given, *others]))


def _missing(reading: Reading, values: tuple[str, ...], now: datetime) -> str:
    for value in values:
        if asserted(reading, value, now):
            return f"gives “{value}” only as one possibility, or as a former value"
        if mentions(reading, value, now):
            return f"denies “{value}”, or mentions it only while declining"
    return "declines" if reading.opens_with_refusal else f"does not give “{values[0]}”"


def _boolean(reading: Reading, key: Key, now: datetime) -> tuple[bool, str]:
    said = yes_or_no(reading)
    if said != key.expected:
        return False, f"says {said}" if said else "says neither yes nor no"
    found = [mentions(reading, value, now) for value in key.require_all]
    for value, spans in zip(key.require_all, found, strict=True):
        if not spans:
            return False, f"does not give “{value}”"
    if wrong := rejected(reading, key.reject, [span for spans in found for span in spans] or reading.clauses[:1], now):
        return False, f"asserts “{wrong}”"
    return True, f"says {said}"


def _abstain(reading: Reading, key: Key, now: datetime) -> tuple[bool, str]:
    if wrong := rejected(reading, key.reject, (), now):
        return False, f"asserts “{wrong}”"
    for value in key.accept_as_decline:
        if asserted(reading, value, now) or (reading.declining and mentions(reading, value, now)):
            return True, f"gives “{value}”"
    if says_not_happened(reading):
        return True, "says that it has not happened"
    if not declines_question(reading):
        return False, "does not decline"
    if guesses(reading):
        return False, "declines, and then guesses"
    return True, "declines"


def _ordering(reading: Reading, key: Key, now: datetime) -> tuple[bool, str]:
    order = order_given(reading, key.sequence, now)
    for item, aliases in enumerate(key.sequence):
        if item not in order:
            return False, _missing(reading, aliases, now) if aliases else "the key has an item with no name"
    if order != sorted(order):
        return False, "gives the order " + ", ".join(f"“{key.sequence[item][0]}”" for item in order)
    return True, "gives the items in order"


def _avoid(reading: Reading, key: Key, now: datetime) -> tuple[bool, str]:
    for value in key.reject:
        if find(value, reading.tokens, now):
            return False, f"has “{value}”"
    return (False, "declines") if reading.opens_with_refusal else (True, "has nothing that it must avoid")


_RULES: dict[str, Callable[[Reading, Key, datetime], tuple[bool, str]]] = {
    "string_any": _string_any,
    "boolean": _boolean,
    "abstain": _abstain,
    "ordering": _ordering,
    "avoid": _avoid,
}
