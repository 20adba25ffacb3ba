"""One line of the preference file: a kind of obligation, and whether to raise or lower it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self, cast

from selfmodel_agent.judgment.exclusions import channel_key, is_sender
from selfmodel_agent.judgment.item import Item

Trait = Literal["from", "in", "about"]

_LINE = re.compile(
    r"(?:[-*+•]|\d+[.)])?\s*(?P<verb>raise|lower)\b[\s:,]*(?P<trait>from|in|about)\b[\s:]*(?P<value>.*\w.*)", re.I
)
_EVIDENCE = re.compile(r"\(corrections?\s[^()]*\)[\s.]*$", re.I)
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Preference:
    raises: bool
    trait: Trait
    value: str

    @classmethod
    def parse(cls, line: str) -> Self | None:
        if not (found := _LINE.fullmatch(_EVIDENCE.sub("", line).strip())):
            return None
        value = " ".join(found["value"].split()).strip(" \"'“”`.")
        return cls(found["verb"].lower() == "raise", cast(Trait, found["trait"].lower()), value)

    def covers(self, item: Item) -> bool:
        if self.trait == "from":
            return is_sender(self.value, item.party, item.address)
        if self.trait == "in":
            return channel_key(self.value) == channel_key(item.channel)
        return self._is_about(item.title) or self._is_about(item.quote)

    def _is_about(self, text: str) -> bool:
        return self._stems[0] in text.lower() and self._topic.search(text) is not None

    @cached_property
    def _stems(self) -> list[str]:
        return [word.removesuffix("s") for word in _WORD.findall(self.value.lower())]

    @cached_property
    def _topic(self) -> re.Pattern[str]:
        words = (re.escape(stem) + "s?" for stem in self._stems)
        return re.compile(r"\b" + r"\W+".join(words) + r"\b", re.I)

    def __str__(self) -> str:
        return f"{'Raise' if self.raises else 'Lower'} {self.trait} {self.value}"


def is_learned(line: str) -> bool:
    return _EVIDENCE.search(line) is not None
