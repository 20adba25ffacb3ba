"""Telling what an author wrote from what their mail program, or a robot, put around it."""

import re
from dataclasses import dataclass
from typing import Literal

Role = Literal["words", "quoted", "furniture"]

SIGNATURE_LINES = 8
"""A longer tail after a signature mark is taken for more of the message."""

_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Il|Op|Em) .{4,200}(?:wrote|schrieb.{0,80}|écrit|escribió|scritto|schreef.{0,80}|escreveu) ?:"
)
_ORIGINAL = re.compile(r"[-_ ]{2,}(?:original message|original appointment|ursprüngliche nachricht)[-_ ]{2,}", re.I)
FORWARD = re.compile(r"[-_ ]*(?:begin )?forwarded message:?[-_ ]*", re.I)
_FROM = re.compile(r"\**(?:From|Von|De):\** .+")
_SENT = re.compile(r"\**(?:Sent|Date|Gesendet|Envoyé|Enviado) ?:\** .+")
_RULE = re.compile(r"[-_=*]{3,}")
_QUOTE_MARKS = re.compile(r"^[ \t]*(?:>[ \t]?)+")
_QUOTE = re.compile(r">(?![=\d$€£])")  # ">90% done" and ">= 3" are comparisons.
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm|many) )?(?:regards|wishes|thanks)[,.!]?|(?:best|cheers|sincerely|thank you|yours)[,.!]?",
    re.I,
)
_CONTACT = re.compile(r"@|https?://|www\.|\+?\d[\d ().-]{7,}\d| [|·•] ")
_BOILERPLATE = re.compile(
    r"^\W*(?:sent from my \w+|get outlook for \w+|"
    r"you(?:'re|’re| are) receiving this|you (?:have )?received this (?:e-?mail|"
    r"message|notification) because|this (?:is an automated|(?:e-?mail|message) was (?:sent|generated) automatically)"
    r"(?: \w+)?(?:[.,;]|$)|(?:please )?do not reply\b|(?:to |click here to )?unsubscribe\b|manage (?:your )?(?:\w+ )?"
    r"(?:notifications|preferences|subscriptions?)\b|view (?:it|this \w+) (?:on|in)\b|confidentiality notice|"
    r"if you are not the intended recipient|this (?:e-?mail|message)\b.{0,80}\b(?:intended (?:solely|only)|"
    r"may contain (?:confidential|privileged)))",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Parts:
    words: str
    quoted: str = ""


def split_mail(text: str) -> Parts:
    """Separate an email's own words from what it quotes. Signatures and footers are in neither."""
    lines = text.splitlines()
    roles = line_roles(lines)
    words = (line.rstrip() for line, role in zip(lines, roles, strict=True) if role == "words")
    quoted = (unquote(line) for line, role in zip(lines, roles, strict=True) if role == "quoted")
    return Parts(re.sub(r"\n{3,}", "\n\n", "\n".join(words)).strip(), "\n".join(quoted).strip())


def unquote(line: str) -> str:
    return _QUOTE_MARKS.sub("", line).rstrip()


def line_roles(lines: list[str]) -> list[Role]:
    """What each line of an email is. Forwarded text counts as words: it is new to this mailbox."""
    bare = [line.strip() for line in lines]
    history = _history_start(bare)
    roles = [_role(bare, at) for at in range(history)]
    own = [at for at, role in enumerate(roles) if role == "words" and bare[at]]
    for at in _signature(bare, own):
        roles[at] = "furniture"
    roles.extend("quoted" for _ in bare[history:])
    return roles


def _role(lines: list[str], at: int) -> Role:
    line = lines[at]
    if _QUOTE.match(line) or _attributes(lines, at) or (at and _attributes(lines, at - 1) == 2):
        return "quoted"
    return "furniture" if _RULE.fullmatch(line) or _BOILERPLATE.match(line) else "words"


def _attributes(lines: list[str], at: int) -> int:
    """How many lines an "On Monday, Ada wrote:" that starts here takes up. Mail programs wrap long ones."""
    if _ATTRIBUTION.fullmatch(lines[at]):
        return 1
    wrapped = " ".join(lines[at : at + 2])
    return 2 if "@" in wrapped and _ATTRIBUTION.fullmatch(wrapped) else 0


def _history_start(lines: list[str]) -> int:
    """Where earlier mail is pasted below the reply without quote marks."""
    for at, line in enumerate(lines):
        if FORWARD.fullmatch(line):
            break
        pasted_header = _FROM.fullmatch(line) and any(_SENT.fullmatch(below) for below in lines[at + 1 : at + 4])
        if _ORIGINAL.fullmatch(line) or (pasted_header and any(lines[:at])):
            return at
        if (taken := _attributes(lines, at)) and not any(_QUOTE.match(x) for x in lines[at + taken : at + taken + 3]):
            return at
    return len(lines)


def _signature(lines: list[str], own: list[int]) -> list[int]:
    """The closing lines, from a "--" or a sign-off that only a name and contact details follow."""
    for start in range(max(1, len(own) - SIGNATURE_LINES), len(own)):
        first, *rest = (lines[at] for at in own[start:])
        if first == "--" and not any(_is_sentence(line) for line in rest):
            return own[start:]
        if _SIGN_OFF.fullmatch(first) and all(_is_card_line(line) for line in rest):
            return own[start:]
    return []


def _is_sentence(line: str) -> bool:
    return line.upper().startswith(("PS", "P.S")) or (len(line.split()) > 5 and line.endswith((".", "?", "!")))


def _is_card_line(line: str) -> bool:
    words = line.split()
    titled = len(words) <= 7 and sum(word[0].islower() for word in words) <= 1 and not re.search(r"[\d:?]", line)
    return not _is_sentence(line) and (titled or bool(_CONTACT.search(line)))
