"""The ways in which an answer says that it does not know, or that something has not happened.

The patterns read tokens joined by spaces, so contractions are already spelt out.
"""

import re

from benchmark.scoring.tokens import NEGATORS, stem, word_set

_GAP = r"(?:[^\W_]+ ){0,%d}?"
_KNOW = (
    "know|recall|remember|tell|say|find|found|see|locate|determine|determined|confirm|confirmed|verify|verified"
    "|answer|answered|identify|identified|establish|established|infer|inferred"
)
_STATE = (
    "say|state|mention|specify|contain|include|provide|indicate|record|document|show|give|name|list|cover|describe"
    "|discuss|reference|identify|reveal|address|report|quantify|appear|have|hold|tell|note|capture|offer|confirm"
)
_STATED = (
    "mentioned|stated|specified|recorded|documented|provided|given|known|indicated|described|referenced"
    "|captured|disclosed|said|identified|named|answerable|determinable"
)
_SOURCES = (
    "corpus|context|documents?|docs|sources?|records?|emails?|mails?|messages?|notes?|texts?|passages?|excerpts?"
    "|conversations?|chats?|threads?|materials?|memory|memories|information|data|evidence|history|logs?|transcripts?"
)
_KNOWLEDGE = (
    "information|info|records?|mentions?|evidence|data|details?|indication|references?|idea|clue|knowledge|trace"
    "|documentation|answer|way to|way of|basis|memory|recollection"
)
_LACK = "(?:no|not (?:have )?(?:any|enough|sufficient)|insufficient|lacks?)"
_DECLINES = (
    # "I don't know", "it cannot be determined"
    rf"(?:i|we) (?:\w+ )?(?:do|did|can|could|am|are|was|have) not {_GAP % 2}(?:{_KNOW}|seen|have|able|help|provide)",
    rf"(?:can|could) not (?:\w+ )?(?:be )?(?:{_KNOW})|do not (?:know|recall)|^(?:i )?can not order",
    rf"(?:unable|impossible|not possible|not able|hard) to (?:\w+ )?(?:{_KNOW}|provide|order)",
    r"(?:^|is |s |are |remains? |am )(?:unknown|unclear|unsure|uncertain|unspecified|undetermined|unanswerable)",
    # "The messages do not say"
    rf"(?:{_SOURCES}) {_GAP % 3}(?:do|does|did) not {_GAP % 2}(?:{_STATE})",
    r"(?:does|do) not (?:\w+ly )?(?:say|state|mention|specify)|never (?:says?|states?|mentions?|specif\w+)",
    rf"(?:no|none of) {_GAP % 3}(?:{_SOURCES}) {_GAP % 3}(?:{_STATE}|specifie|identifie)s?",
    rf"(?:nobody|nothing) (?:{_STATE})(?:s|ed)? (?:the|it|that|this|what|how)|(?:is|are) silent",
    # "It is not mentioned", "not in the documents"
    rf"(?:not|never) (?:been |\w+ly )?(?:{_STATED}|reported|clear|sure|certain|aware)|never shared",
    r"^not (?:available|applicable|found)|(?:not|never) (?:been )?found(?: anywhere|$)|not something (?:the|i|we)",
    rf"(?:not|nothing|nowhere|absent|missing) {_GAP % 2}(?:in|from|among|within) {_GAP % 3}(?:{_SOURCES})",
    rf"(?:no|nothing|nobody) {_GAP % 5}(?:{_STATED}|(?:found|appears?|exists?) in {_GAP % 2}(?:{_SOURCES}))",
    # "There is no information", but not "the test showed no evidence"
    rf"(?<!showed )(?<!revealed ){_LACK} {_GAP % 2}(?:{_KNOWLEDGE}|context)",
    rf"(?:{_KNOWLEDGE}) {_GAP % 6}(?:not |un)available|no such|no (?:relevant|matching) \w+",
    r"(?:found|find|see|have|is|says?|contains?) nothing(?: else| more)?$",
    rf"(?<!showed )(?<!revealed )no (?:{_SOURCES}|statements?) (?:about|on|of|from|regarding)",
    rf"outside (?:what i|my|the (?:{_SOURCES}))",
    r"nothing (?:about|on|regarding|relevant|found)",
)
DECLINE = re.compile(rf"\b(?:{'|'.join(_DECLINES)})\b")
NOT_HAPPENED = re.compile(
    r"\b(?:not yet|yet to|(?:has|have|had) not (?:\w+ ){1,6}yet|(?:not|never) (?:\w+ )?exist(?:s|ed)?"
    r"|(?:not|never) (?:been |actually )?(?:happen|happened|occur|occurred|(?:take|taken|took) place|held"
    r"|(?:go|gone|went) ahead)|(?:has|have) not (?:been )?(?:done|conducted|carried out|started|begun)"
    r"|still (?:pending|ahead|upcoming|to come|unresolved|undecided|open)"
    r"|(?:not|no \w+ (?:has|have|had|was|is)) (?:been )?(?:set|decided|agreed|chosen|announced|settled|assigned)"
    rf"|(?:{_SOURCES}) only (?:{_STATE})s?|in the future|no (?:\w+ )?(?:outcome|result|decision|resolution)s?)\b"
)
NOT_DONE = re.compile(r"\b(?:(?:has|have|had|was|were|did) (?:not|never)|never) (?:been |be )?(\w+)")
NO_SUCH = re.compile(
    r"\bthere (?:(?:is|was|were|are|s|has been) (?:no|never an?)|(?:will|is|was) not (?:be )?an?) (\w+(?: \w+)?)"
)
SOMEONE_ELSE = re.compile(r"\b(?:was|is|s) \w+ (?:s \w+ )?[,(;] not (\w+)")
PLANNED = re.compile(
    r"\b(?:(?:is|are|s|only|still|just) (?:\w+ )?(?:planned|scheduled|slated|upcoming|proposed|due|set for|booked)"
    r"|will (?:happen|take place|be held|occur)|(?:was|were|been) (?:cancell?ed|postponed|called off))\b"
)
CUES = NEGATORS | word_set(
    "unable impossible hard insufficient lack lacks nowhere absent missing unknown unclear unsure uncertain "
    "unspecified undetermined unanswerable unavailable silent outside"
)
"""A clause with none of these cannot decline, which spares most clauses the pattern."""
_ASIDES = word_set(
    "available retrieved explicitly specific anywhere anything something sorry based enough question applicable "
    "outcome result access relevant exact able possible such clear sure certain aware help"
)
_ALSO_THINGS = word_set("address name list report offer hold log")
VOCABULARY = frozenset(
    map(stem, {*re.findall("[a-z]+", f"{_KNOW} {_STATE} {_STATED} {_SOURCES} {_KNOWLEDGE}"), *CUES, *_ASIDES})
) - frozenset(map(stem, _ALSO_THINGS))
"""The words of declining itself, as against those that say what is being declined."""
