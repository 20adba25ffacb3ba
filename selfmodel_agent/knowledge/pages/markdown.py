"""Putting text from messages into Markdown so that it stays text."""

import posixpath
import re
from datetime import date

_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_ACTIVE = re.compile(r"[\\`*\[\]]|<(?! )|~(?=.*~)|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|#(?=#*(?: |$))|^[-+=>]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^\s()]*\)")
_EMPHASIS = re.compile(r"\*\*|`")


def one_line(text: str) -> str:
    """Without line breaks, terminal escapes, or the marks that reverse the order of reading."""
    return " ".join(_UNSEEN.sub(" ", text).split())


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", one_line(text)))


def unmarked(text: str) -> str:
    """Without its own link targets and emphasis, which would only clutter once escaped."""
    return one_line(_EMPHASIS.sub("", _LINK.sub(r"\1", text)))


def code(text: str) -> str:
    """A source id or an address, in a form that can be copied."""
    text = one_line(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"


def link(name: str, target: str, page: str) -> str:
    return f"[{escape(name)}]({posixpath.relpath(f'/{target}', posixpath.dirname(f'/{page}'))})"


def spoken(line: str) -> str:
    """A line of a page as a model should see it."""
    return re.sub(r"\\(\W|_)", r"\1", unmarked(line)).removeprefix("- ")


def day(when: date) -> str:
    return f"{when.day} {when:%b} {when.year}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
