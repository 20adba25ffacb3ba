"""How English asks for, promises, chases and delivers things. This is all that code knows without a model."""

import re
from datetime import date, datetime

from benchmark.search.sentences import sentences
from benchmark.search.words import terms
from selfmodel_agent.knowledge.dates import find_dates, without_dates

ACTIONS = """add answer approve arrange ask attest book bring call cancel certify chase check choose circulate collect
complete confirm countersign create decide deliver draft draw email file fill finalise finalize find finish fix forward
get give go hand invite issue look mail make nominate order organise organize pay pick post prepare present print
proofread provide publish pull put read register renew reply reset respond return review revise run schedule send set
share ship sign sort submit supply take tell test update upload verify write""".split()  # noqa: SIM905

FILLER = frozenset(
    """please thanks thank hi hello dear hey fwd fw need needs needed let know get got just also still now yet any
    chance when before after until due today urgent urgently asap reminder quick question able like love rush
    hurry moment back over out up no not one all some time sure ok okay day end week next there here send sent
    give take make look best regards cheers mind possible want wanted kindly required action again sorry see
    go new soon whenever pls channel everyone""".split()  # noqa: SIM905
)
_FILLER_TERMS = frozenset(terms(" ".join(FILLER)))
_ACTION = f"(?:{'|'.join(ACTIONS)})"
_START = r"(?:^\W*|[,:;—–] *| - )"


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("'", "['’]"), re.IGNORECASE)


REQUEST = _cue(
    r"\b(?:can|could|would|will|might) (?:you|u)\b(?! (?:believe|imagine|like|be (?:at|in|there)|rather|say)\b)"
    r"|\b(?<!yes )(?<!yes, )(?:please|pls|kindly)\b"
    r"(?!,? (?:note|find|see|be (?:aware|advised)|welcome|join me|ignore|disregard|do not"
    r"|don't|not|never|feel|enjoy|accept|excuse|bear|avoid|use)\b)"
    r"|\b(?:need|needs|want|like|ask|asking|require|requires) you to\b|\b(?:are|would) you (?:be )?able to\b"
    r"|\b(?:needs?|requires?|awaits?|awaiting|waiting (?:on|for)|value|welcome|appreciate|like|love) your\b"
    r"|\byou(?: still| will|'ll)? (?:need to|must|have to|are (?:required|asked) to|owe)\b"
    r"|\bwaiting (?:on|for) you\b|\b(?:if|whether) you (?:could|would)\b|\bany chance (?:you|of)\b|\bdo you mind\b"
    rf"|{_START}mind \w+ing\b|\bwonder\w* (?:if|whether) you\b"
    r"|\b(?:can|could|may) (?:i|we) (?:have|get)\b|\b(?:i|we)(?:'ll| will| still| do)? need\b.{0,120}\bfrom you\b"
    r"|\b(?:don't forget|remember|make sure|be sure) (?:to|you)\b|\blet (?:me|us) (?:know|have)\b"
    r"|\byour\b.{1,80}\b(?:is|are) (?:now |still )?(?:due|overdue|required|needed|outstanding)\b"
    r"|\b(?:assigned to|over to) you\b"
)
LEAD_IN = _cue(
    r"\b(?:(?:can|could|would|will) (?:you|u)(?: please| also| be able to)*|please|pls|kindly|you must|need you to)"
    rf" (?={_ACTION}\b)"
)
WEAK_REQUEST = _cue(
    rf"{_START}{_ACTION} (?:me|us|the|your|it|this|these|them|a|an|off|in|out|up|over|back)\b"
    r"|\baction (?:required|needed)\b|\b(?:i|we)(?:'ll| will| still)? need (?:the|a|an)\b|\bmust be \w+ed\b"
    rf"|\b(?:must|needs? to) {_ACTION}\b"
)
PROMISE = _cue(
    rf"\bi(?:'ll| will| shall|'m going to| am going to| can| promise to| promised to) (?:\w+ )?"
    rf"(?!take\b.{{0,40}}\boff\b)(?:{_ACTION}|have|do|let you)\b"
    r"|\bi owe you\b|\byou(?:'ll| will) have\b|\bleave (?:it|that|.{1,60}) with me\b"
)
SECOND_PERSON = _cue(r"\b(?:you|your|yours|u)\b")
FROM_SPEAKER = _cue(
    r"\bfrom (?:me|us)\b|\b(?:with|to) you (?:by|before|on|no later)\b|\bin your (?:inbox|hands)\b"
    r"|^\W*i(?:'ll| will| shall| should| aim to| plan to| expect to)\b(?! (?:need|want|be (?:away|out|off|back))\b)"
)
WANT = _cue(
    rf"{_START}{_ACTION}\b|\b(?:needs?|needed|required|must|ha(?:s|ve) to)\b"
    r"|\b(?:like|love|good|great|help|helpful|useful|keen|hop\w+|want) to (?:have|get|see)\b"
)
FORECAST = _cue(r"\b(?:will|should|may|might|expected to)\b|'ll\b")
COURTESY = _cue(
    r"\bif (?:you (?:have|need|want|spot|see|notice|find|prefer|think|wish|are|do not|did not)\b(?! (?:a|the) (?:moment"
    r"|minute|chance|time))|you'd like|you would like|you're|there|any|that|this|it|anything|not|so)\b"
    r"|\bunsubscribe\b|\bhesitate\b|\bany questions\b|\bconsider the environment\b|\bintended recipient\b"
    r"|\b(?:(?:page|ping|call|ring|message) (?:me|us) if|if (?:i'm|i am|something))\b|: *(?:none|nothing|0)\W*$"
)
STANDING = _cue(r"\b(?:always|every|each|whenever(?! you)|in (?:the )?future|from now on|going forward)\b")
"""A rule to keep, which is never finished."""
POINTS_BACK = _cue(
    rf"\b(?:{_ACTION}|have|need|do|at|over|through) (?:me |us |you )?"
    r"(?:it|them|th(?:is|at|ese|ose)(?= by| from|\W*$))\b"
)
NO_ACTION = _cue(
    r"\bno (?:action|reply|response) (?:is )?(?:needed|required|necessary)|\bnothing (?:for you|to do|needed)"
    r"|\b(?:information|fyi) only\b"
)
CHASE = _cue(
    r"\b(?:remind\w*|nudg\w+|chas(?:e|ing)|bump\w*|follow(?:ing)?[ -]up|circling back|checking in|overdue"
    r"|still (?:need\w*|a?wait\w*|miss\w+|owe[sd]?|outstanding|open|due|no\w*|ha\w+n't|have not)"
    r"|any (?:news|update|progress|word|luck)|instead|more time|extend\w*|extension|can wait|final notice"
    r"|(?:moved|pushed|brought|slipped) (?:it )?(?:to|back|forward))\b"
)
ANOTHER = _cue(
    r"^\W*(?:and |oh,? )?(?:also|separately|second(?:ly)?|one more|another|finally)\b|\b(?:you|please) also\b"
    r"|^(?:[-*•]|\d[.)]) "
)
DELIVERY = _cue(
    r"\b(?:attached|attaching|enclosed|here(?:'s| is| are| you go| it is| they are)|done|sent|signed|countersigned"
    r"|paid|submitted|approved|finished|completed|uploaded|filed|booked|shared|posted|reviewed|confirmed|fixed"
    r"|merged|returned|delivered|sorted|emailed|forwarded|renewed|ordered|taken care of|went (?:out|in)"
    r"|gone (?:out|to)|(?:is|are) (?:now )?(?:with you|ready))\b"
)
RECEIPT = _cue(
    r"\b(?:received|arrived|came through|got (?:it|them|the|your)|all set|(?:is|are) (?:now )?complete"
    r"|(?:thanks|thank you) for (?:the|your|(?!agreeing|offering|taking|looking|letting)\w+ing))\b"
)
WITHDRAWAL = _cue(
    r"\b(?:never ?mind|no longer (?:need|require|necessary)\w*|(?:don't|do not|won't) need|no need (?:to|for)"
    r"|not needed|disregard|ignore (?:my|that|the)|scratch that|forget (?:it|that|about|my|the)|withdraw\w*"
    r"|(?:don't|do not) bother|off your (?:plate|list)|cancell?ed|called off|stand down|you can (?:drop|skip)"
    r"|(?:did|done|sorted|handled|found) (?:\w+ ){1,4}myself)\b"
)
NOT_YET = _cue(
    r"\b(?:not|never|yet|will|shall|should|would|going to|once|when|until|if|almost|nearly|half|partly|be|needs?|must"
    r"|get|can|could|hope|plan)\b|n't\b|'ll\b|\?"
)
ASIDE = _cue(
    r"(?:^|(?<=[.!?] )|(?<=\n))(?:separately|unrelated|by the way|btw|incidentally|p\.?s\b"
    r"|on (?:another|a different|a separate|an unrelated) (?:note|matter|topic)"
    r"|one more thing)"
)
UNRELATED = _cue(r"\b(?:unrelated to|not (?:about|for|part of|related to)|separate from|apart from)\b[^.,;:!?]*")
SUBORDINATE = _cue(r"\b(?:before|after|once|until|when|because|so(?: that)?) (?:i|we|he|she|they)\b[^.,;!?]*")
"""Its verb is not the thing that is asked."""

_DEADLINE = _cue(r"\b(?:by|before|due|until|till|deadline|later than|closes?|expires?)\b[^.,;]{0,28}$")
_BY = _cue(r"(?<=\w),? (?:ideally |preferably )?(?:by|before|no later than) (?:the )?$")
_SOON = _cue(r"\b(?:eod|cob|end of (?:the )?day|close of (?:business|play))\b")
_CLAUSE = re.compile(r"[;:—–]|, | - |\b(?:but|and|so)\b")


def due_date(sentence: str, said: datetime, *, marked_only: bool = False) -> date | None:
    """The last date that is marked as a deadline, or else the last that lies ahead."""
    ahead = [span for span in find_dates(sentence, said) if span.last >= said.date()]
    ahead = [
        s for s in ahead if not re.search(r"\b(?:not|of|than|from) $", sentence[: s.start].replace("later than", "by"))
    ]
    marked = [span for span in ahead if _DEADLINE.search(sentence[: span.start])]
    if found := marked or ([] if marked_only else ahead):
        return found[-1].last
    return said.date() if _SOON.search(sentence) else None


def has_deadline(sentence: str, said: datetime) -> bool:
    """Whether something is to be done by a day, and does not merely fall on it."""
    ahead = (span for span in find_dates(sentence, said) if span.last >= said.date())
    return any(_BY.search(sentence[: span.start]) for span in ahead)


def without_deadline(task: str, said: datetime) -> str:
    """A follow-up can move the date, so a title does not end with it."""
    dates = find_dates(task, said)
    if dates and not task[dates[-1].end :].strip("?.! ") and (marker := _BY.search(task[: dates[-1].start])):
        return task[: marker.start()]
    return task


def has_happened(cue: re.Pattern[str], text: str) -> bool:
    """Whether the cue stands in a clause that is no denial, question or plan."""
    clauses = (clause for sentence in sentences(text) for clause in _CLAUSE.split(sentence))
    return any(cue.search(clause) and not NOT_YET.search(clause) for clause in clauses)


def opens_with_delivery(text: str) -> bool:
    """A bare "Done" or "Here you go" answers what came before it, whatever follows."""
    return bool(DELIVERY.fullmatch(re.split(r"[.,!:;—–\n]| - ", text, maxsplit=1)[0].strip()))


def topic(text: str, said: datetime) -> frozenset[str]:
    """The stems that say what a text is about."""
    return frozenset(terms(without_dates(text, find_dates(text, said)))) - _FILLER_TERMS
