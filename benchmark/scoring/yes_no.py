"""An answer's yes or no."""

from typing import Literal

from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import AUXILIARIES, MARKS, NEGATORS, STOPS, Tokens, topic, word_set

YesNo = Literal["yes", "no"]

_YES = word_set("yes yeah yep yup correct true indeed affirmative absolutely certainly definitely")
_NO = word_set("no nope false incorrect negative")
_LEAD_IN = word_set("the my short final answer is so likely probably most definitely s that")
_SUBJECTS = word_set("it he she they that this there we i you the")
_APART = word_set("different separate distinct unrelated")


def yes_or_no(reading: Reading) -> YesNo | None:
    """None when the answer declines, says both, or says neither."""
    text = f" {' '.join(reading.tokens[:12])} "
    if any(both in text for both in (" yes and no ", " yes or no ", " yes no ", " maybe yes ", " yes , or no ")):
        return None
    if " not think so " in text:
        return "no"
    for clause in reading.clauses:
        words = reading.words(clause)
        if said := _outright(words):
            return None if reading.is_declined(clause) and words[0] not in _LEAD_IN else said
    # "It was not documented" declines, unless the question is whether it was documented.
    subject = topic(reading.words(reading.refusal)) if reading.refusal else None
    declined = subject is not None and not (subject and subject <= reading.question.topic)
    return None if declined or reading.says_nothing else _implied(reading)


def _outright(words: Tokens) -> YesNo | None:
    while len(words) > 1 and words[0] in _LEAD_IN:
        words = words[1:]
    first, rest = words[0], words[1:]
    if first == "not" or rest == ("not",):
        return "no" if first in _YES or rest in ((), ("yet",), ("really",), ("at", "all"), ("true",)) else None
    if first == "yes" or (first in _YES and not rest):
        return "yes"
    # "No owner was named" is a statement; "no it was not" is a no.
    return "no" if first in _NO and (not rest or rest[0] in _SUBJECTS) else None


def _implied(reading: Reading) -> YesNo | None:
    """From a first sentence that restates the question, or its negation."""
    tokens = reading.tokens
    start = next(at for at, token in enumerate(tokens) if token not in MARKS)
    end = next((at for at in range(start, len(tokens)) if tokens[at] in STOPS), len(tokens))
    sentence, asked = tokens[start:end], reading.question
    if {"maybe", "might", "perhaps", "possibly", "whether", "depends"} & set(sentence):
        return None
    on_topic = [c for c in reading.clauses if c.start < end and topic(reading.words(c)) & asked.topic]
    main = max(on_topic, key=lambda c: len(topic(reading.words(c)) & asked.topic), default=reading.clauses[0])
    negated = not NEGATORS.isdisjoint(reading.words(main))
    if "same" in asked.tokens:
        for at, word in enumerate(sentence):
            if word == "same" or word in _APART:
                return "yes" if (word == "same") == NEGATORS.isdisjoint(sentence[max(0, at - 3) : at]) else "no"
    first = reading.words(reading.clauses[0])
    if not topic(first) and AUXILIARIES & set(first):
        return "yes" if NEGATORS.isdisjoint(first) else "no"
    if negated:
        return "no" if on_topic else None
    claim = topic(asked.tokens[: asked.tokens.index("?")] if "?" in asked.tokens else asked.tokens)
    if sentence[0] in _SUBJECTS - {"the"} and len(sentence) == 2 and topic(sentence) and topic(sentence) <= claim:
        return "yes"  # "It passed."
    return "yes" if claim and claim <= topic(sentence) else None
