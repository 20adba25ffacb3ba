"""Telling what an author wrote from what their mail program, or a robot, put around it."""

import re
from dataclasses import dataclass
from typing import Literal

Role = Literal["words", "quoted", "signature", "furniture"]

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
_CONTACT = re.compile(r"@|https?://|www\.|(?<![\d-])(?!\d{4}-\d\d-)\d[\d ().-]{7,20}\d| [|·•] ")
_FOOTERS = (
    r"sent from my (?:\w+ ?){1,3}\W*$",
    r"get outlook for \w+",
    r"you(?:'re|’re| are) receiving this",
    r"you (?:have )?received this (?:e-?mail|message|notification) because",
    r"this (?:is an automated|(?:e-?mail|message) was (?:sent|generated) automatically)"
    r"(?: \w+)?\W*(?:(?:please )?do not|$)",
    r"(?:please )?do not reply(?: to this \w+)?\W*$",
    r"(?:to |click here to )?unsubscribe(?:[]:,.]| here| or | from th|$)",
    r"manage (?:your )?(?:\w+ )?(?:notifications|preferences|subscriptions?)(?:[]:.]|$)",
    r"view (?:it|this \w+) (?:on|in) (?:\S+\]\(|(?:your |a )?browser)",
    r"confidentiality notice|if you are not the intended recipient",
    r"this (?:e-?mail|message)\b.{0,80}\b(?:intended (?:solely|only)|may contain (?:confidential|privileged))",
)
_BOILERPLATE = re.compile(rf"\W*(?:{'|'.join(_FOOTERS)})", re.I)


@dataclass(frozen=True, slots=True)
class Parts:
    words: str
    quoted: str = ""


def split_mail(text: str, author: str = "") -> Parts:
    """Separate an email's own words from what it quotes. Signatures and footers are in neither."""
    lines = text.splitlines()
    roles = line_roles(lines, author)
    words = (line.rstrip() for line, role in zip(lines, roles, strict=True) if role == "words")
    quoted = (unquote(line) for line, role in zip(lines, roles, strict=True) if role == "quoted")
    return Parts(re.sub(r"\n{3,}", "\n\n", "\n".join(words)).strip(), "\n".join(quoted).strip())


def signature(text: str, author: str) -> str:
    """What a mail's signature says besides the author's name, such as a job title or a phone number."""
    lines = text.splitlines()
    block = [line.strip() for line, role in zip(lines, line_roles(lines, author), strict=True) if role == "signature"]
    details = (line.removeprefix(author).strip(" |,·•—–-") for line in block[1:])
    return ", ".join(line for line in details if line.casefold() not in author.casefold() and " " in line)


def unquote(line: str) -> str:
    return _QUOTE_MARKS.sub("", line).rstrip()


def line_roles(lines: list[str], author: str = "") -> list[Role]:
    """What each line of an email is. Forwarded text counts as words: it is new to this mailbox."""
    bare = [line.strip() for line in lines]
    history = _history_start(bare)
    roles = [_role(bare, at) for at in range(history)]
    own = [at for at, role in enumerate(roles) if role == "words" and bare[at]]
    for at in _signature(bare, own, author):
        roles[at] = "signature"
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


def _signature(lines: list[str], own: list[int], author: str) -> list[int]:
    """The closing lines, from a "--", a sign-off or the author's name, if only contact details follow."""
    if any(FORWARD.fullmatch(lines[at]) for at in own):
        return []  # They would be someone else's.
    for start in range(max(0, len(own) - SIGNATURE_LINES), len(own)):
        first, *rest = (lines[at] for at in own[start:])
        stands_apart = not start or (not lines[own[start] - 1] and not lines[own[start - 1]].endswith(":"))
        if start and first == "--" and all(_is_card_line(line) or _is_motto(line) for line in rest):
            return own[start:]
        signs_off = start and _SIGN_OFF.fullmatch(first) and not re.search(r"[\d:]", "".join(rest[:1]))
        opens = signs_off or (first == author and stands_apart)
        if opens and all(_is_card_line(line) for line in rest):
            return own[start:]
    return []


def _is_sentence(line: str) -> bool:
    return line.upper().startswith(("PS", "P.S")) or (len(line.split()) > 5 and line.endswith((".", "?", "!")))


def _is_motto(line: str) -> bool:
    return not _is_sentence(line) and not re.search(r"\d", line)


def _is_card_line(line: str) -> bool:
    words = line.split()
    titled = (
        len(words) <= 9
        and sum(word[0].islower() for word in words) <= len(words) // 3
        and not re.search(r"[\d:?]", line)
    )
    return not _is_sentence(line) and (titled or bool(_CONTACT.search(line)))
