"""Text without what never changes its meaning: case, accents, contractions, Markdown, citations and numbering."""

import re
import unicodedata

ARROW = "→"

_PLAIN = str.maketrans(
    {**dict.fromkeys("‐‑‒–−", "-"), **dict.fromkeys("‘’ʼ´", "'"), "—": " -- ", "⁄": "/", "×": "x", "。": ". "}
    | dict.fromkeys([*range(0x300, 0x370), 0xAD, *range(0x200B, 0x200E), 0xFEFF])
)
# Each rewrite has a cue, since looking for a substring is far quicker than running a pattern.
_REWRITES = tuple(
    (cue, re.compile(pattern), replacement)
    for cue, pattern, replacement in (
        ("can", r"\bcan(?:'t|not)\b", "can not"),
        ("won't", r"\bwon't\b", "will not"),
        ("n't", r"n't\b", " not"),
        ("'re", r"'re\b", " are"),
        ("'ve", r"'ve\b", " have"),
        ("'ll", r"'ll\b", " will"),
        ("i'm", r"\bi'm\b", "i am"),
        ("one", r"\bno[ -]one\b", "nobody"),
        ("than", r"\b(?:less|fewer) than\b", "under"),
        ("than", r"\b(?:more|greater) than\b", "over"),
        ("day", r"\bend[ -]of[ -](?:the )?day\b", "eod"),
        ("per cent", r"\bper cent\b", "%"),
        ("half a", r"\bhalf an?\b", "0.5"),
        ("n/a", r"\bn/a\b", "not available"),
        (">", r"-{1,3}>|=>", ARROW),
    )
)
_THIN_SPACE = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}\b)")
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
# Source ids, link targets and footnote marks hold dates and numbers that the writer does not assert.
_CITATION = re.compile(
    r"(?<![\w'])[a-z]:\w[^\s,;)\]]*\w|@\d{4}-\d\d-\d\d|(?<=\])\([^\s()]{1,500}\)|(?<=.)\[\^?\d{1,3}\]"
)
_LABEL = re.compile(r":(?<=[a-z]:)(?=\d)")
_NUMBERING = re.compile(r"(?<![^\s*(])\(?(\d\d?)[.)](?=\**\s+\S)")


def fold(text: str) -> str:
    """Lower case, with no accents, and plain dashes and quotes."""
    return (text if text.isascii() else unicodedata.normalize("NFKD", text).translate(_PLAIN)).casefold()


def plain(text: str) -> str:
    text = _SPACES.sub(" ", fold(text if text.isascii() else _THIN_SPACE.sub(",", text)))
    for cue, pattern, replacement in _REWRITES:
        if cue in text:
            text = pattern.sub(replacement, text)
    if ":" in text or "@" in text or "]" in text:
        text = _LABEL.sub(": ", _CITATION.sub(" ", text))
    if "2." in text or "2)" in text:
        text = _without_numbering(text)
    return text.replace("*", "").replace("`", "").replace("~", " ").replace("_", " ")


def _without_numbering(text: str) -> str:
    """Numbers that count up from 1 only mark the items of a list. Any other ends a sentence, and is a value."""
    lists: list[list[re.Match[str]]] = []
    for mark in _NUMBERING.finditer(text):
        if mark[1] == "1":
            lists.append([mark])
        elif lists and int(mark[1]) == len(lists[-1]) + 1:
            lists[-1].append(mark)
    starts = {mark.start() for marks in lists if len(marks) > 1 for mark in marks}
    return _NUMBERING.sub(lambda mark: "\n" if mark.start() in starts else mark[0], text)
