"""Whether an answer declines a question that has no answer."""

from benchmark.scoring import declines
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import ASKING, stem, topic, word_set

_PAST = word_set("did was were has have had")
_PLANS = topic(("planned", "scheduled", "due", "proposed", "booked"))


def declines_question(reading: Reading) -> bool:
    """A decline counts if it opens the answer or is about the question, and not if it trails a made-up answer."""
    if reading.refusal is not None or reading.tokens in (("none",), ("none", ".")):
        return True
    for clause, start in reading.declining.items():
        words = reading.tokens[start : clause.end]
        if start == reading.clauses[0].start or "whether" in words or topic(words) & reading.question.topic:
            return True
        if ASKING.intersection(words, reading.question.tokens):
            return True
    return False


def guesses(reading: Reading) -> bool:
    return any(reading.commits(clause) and "but" in reading.sentence_before(clause.start) for clause in reading.clauses)


def says_not_happened(reading: Reading) -> bool:
    text, asked = " ".join(reading.tokens), reading.question
    if declines.NOT_HAPPENED.search(text):
        return True
    if any(stem(verb) in asked.topic for verb in declines.NOT_DONE.findall(text)):
        return True
    if any((thing := topic(tuple(words.split()))) and thing <= asked.topic for words in declines.NO_SUCH.findall(text)):
        return True
    if any(stem(subject) in asked.topic for subject in declines.SOMEONE_ELSE.findall(text)):
        return True
    # "It is planned for May" declines "How did it go?", and answers "When is it?".
    if _PAST.isdisjoint(asked.tokens) or _PLANS & asked.topic:
        return False
    return any(
        declines.PLANNED.search(" ".join(words)) and {"next", "another"}.isdisjoint(words)
        for words in map(reading.words, reading.clauses)
    )
