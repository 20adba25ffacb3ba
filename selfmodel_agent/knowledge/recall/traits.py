"""What sort of passage each is."""

import re
from enum import IntFlag, auto


class Trait(IntFlag):
    DATED = auto()
    QUESTION = auto()
    FIRST_PERSON = auto()
    ASIDE = auto()
    """Not the author's own words: a quotation, or the addresses behind links."""
    MAIL = auto()
    """A mail or a note, as against a chat message."""


_FIRST_PERSON = re.compile(r"\b(?:i|my|we|our)\b", re.IGNORECASE)


def traits(text: str, *, dated: bool, aside: bool, mail: bool) -> Trait:
    held = (dated, "?" in text, bool(_FIRST_PERSON.search(text)), aside, mail)
    return Trait(sum(trait for trait, has in zip(Trait, held, strict=True) if has))
